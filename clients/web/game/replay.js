/** @import {Connection} from "../net/connection.js" */
/** @import {Entry, Message} from "../net/protocol.js" */
/** @import {Setting} from "./playthrough.js" */
import { first } from "../net/protocol.js";
import { Chronicle } from "./chronicle.js";
import { factsBefore, Playthrough } from "./playthrough.js";
import { Sightings } from "./sightings.js";
import { readSystems, Systems } from "./systems.js";

/**
 * A long game in real time has lost its first entries. The facts before the rest are found by undoing them.
 * @param {Entry[]} entries
 * @param {string[]} latest The facts after them.
 * @returns {Entry[]}
 */
function withOpening(entries, latest = []) {
  if (entries[0].kind === "open") return entries;
  return [{ kind: "earlier", facts: [...factsBefore(entries, latest)], events: [] }, ...entries];
}

/** A stored session, which can be wound to any of its entries and changes nothing on the server. */
export class Replay extends Playthrough {
  moment = 0;
  /** The society or the viewpoint is still that of another moment. */
  busy = false;
  #connection;
  /** @type {Message[]} How the systems stood at the opening, of which a transcript has no events. */
  #opening = [];
  /** @type {Playthrough["goal"]} The world's own, with which a game starts unless it was given another. */
  #firstGoal = null;

  /**
   * @param {Connection} connection
   * @param {Setting} setting
   * @param {Entry[]} entries All of them, from the opening.
   */
  constructor(connection, setting, entries) {
    super(connection, setting);
    this.#connection = connection;
    this.entries = entries;
  }

  /**
   * @param {Connection} connection
   * @param {Setting} setting
   */
  static async load(connection, setting) {
    const { session, seed, world } = setting.session;
    const replay = new Replay(
      connection,
      setting,
      withOpening(await connection.transcript(session, 0), setting.session.facts),
    );
    // The story can still be read if the world is gone, or no longer fits these facts.
    replay.#opening = await readSystems(connection, replay.#worldWith(replay.entries[0].facts ?? []), { seed }).catch(
      () => [],
    );
    const regoaled = replay.entries.some(({ events }) => first(events, "changed")?.goal !== undefined);
    const start = regoaled ? await connection.get({ type: "describe", world }).catch(() => ({})) : replay;
    replay.#firstGoal = start.goal ?? null;
    replay.windTo(replay.entries.length - 1);
    return replay;
  }

  /** @param {number} moment The index of the last entry to show. */
  windTo(moment) {
    const { society } = this.systems;
    this.moment = moment;
    this.chronicle = new Chronicle();
    this.sightings = new Sightings(this.atlas);
    this.systems = new Systems().hear(this.#opening);
    this.systems.society = society;
    this.facts = new Set(this.entries[0].facts);
    this.goal = this.#firstGoal;
    this.chapter = this.description.chapters?.[0] ?? null;
    this.achievements = [];
    this.offers = [];
    const counts = { seq: 0, score: 0, plans: 0, thwarts: 0, reports: 0, steps: 0, rewind_due: 0 };
    this.standing = { ...counts, status: /** @type {const} */ ("playing"), outcome: null, mana: this.description.mana };
    for (const entry of this.entries.slice(1, moment + 1)) this.apply(entry);
    if (this.systems.society || this.viewpoint.believers.length > 0) this.#readMoment();
    this.notify();
  }

  get subject() {
    return this.#worldWith(this.facts);
  }

  /** @param {Iterable<string>} facts */
  #worldWith(facts) {
    const objects = Object.fromEntries((this.session.objects ?? []).map(({ name, type }) => [name, type]));
    return { world: this.session.world, language: this.session.language, state: { objects, facts: [...facts] } };
  }

  /** Only the server can word a moment's statuses, or say what is believed. One request at a time follows the slider. */
  async #readMoment() {
    if (this.busy) return;
    this.busy = true;
    const { moment } = this;
    const social = this.systems.society ? this.#connection.ask({ type: "social", ...this.subject }) : [];
    const [events] = await Promise.all([social, this.viewpoint.read()]).finally(() => (this.busy = false));
    this.systems.hear(events);
    if (moment !== this.moment) this.#readMoment();
    this.notify();
  }
}
