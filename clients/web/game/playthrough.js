// What the panels draw: one session at one moment. Game adds the ways to play it, and Replay the ways to wind it.

/** @import {Connection} from "../net/connection.js" */
/** @import {Quest, Society} from "../net/news.js" */
/** @import {Achievement, Budget, Changed, Description, Entry, Session, Standing} from "../net/protocol.js" */
import { all, first } from "../net/protocol.js";
import { Atlas } from "../world/atlas.js";
import { change } from "../world/facts.js";
import { Chronicle } from "./chronicle.js";
import { Sightings } from "./sightings.js";
import { Systems } from "./systems.js";
import { Viewpoint } from "./viewpoint.js";

/**
 * @typedef {object} Setting
 * @property {Session} session
 * @property {Description} description
 * @property {Society} [society]
 * @property {string} [language] In place of the one that the session keeps.
 * @property {Record<string, number>} limits The server's, from `hello`.
 */

/**
 * @param {Connection} connection
 * @param {string} id
 * @param {string} [language]
 * @returns {Promise<Setting>}
 */
export async function readSetting(connection, id, language) {
  const [session, description, { limits }, [society]] = await Promise.all([
    connection.get({ type: "status", session: id, language }),
    connection.get({ type: "describe", session: id, language }),
    connection.get({ type: "hello" }),
    connection.askIfAble({ type: "social", session: id, language }),
  ]);
  return { session, description, limits, language, society: /** @type {any} */ (society) };
}

/**
 * @param {Entry[]} entries
 * @param {Iterable<string>} latest The facts after them.
 */
export function factsBefore(entries, latest) {
  const facts = new Set(latest);
  const changes = entries.flatMap(({ events }) => all(events, "changed"));
  for (const { add, remove } of changes.reverse()) change(facts, { add: remove, remove: add });
  return facts;
}

/** Fires `change` when there is something new to draw. */
export class Playthrough extends EventTarget {
  chronicle = new Chronicle();
  systems = new Systems();
  /** @type {Quest[]} The latest, apart from the standing offers of social moves. */
  offers = [];

  /**
   * @param {Connection} connection
   * @param {Setting} setting
   */
  constructor(connection, { session, description, limits, society, language }) {
    super();
    this.language = language;
    this.session = session;
    this.description = description;
    this.limits = limits;
    this.atlas = new Atlas(description, society);
    this.sightings = new Sightings(this.atlas);
    this.systems.society = society;
    /** @type {Standing} */
    this.standing = session;
    this.facts = new Set(session.facts);
    this.goal = session.goal ?? null;
    this.chapter = session.chapter ?? null;
    this.players = session.players ?? [description.player];
    this.viewpoint = new Viewpoint(connection, this);
    /** @type {Achievement[]} */
    this.achievements = session.achievements;
    /** @type {Budget} */
    this.defaultBudget = { nodes: limits.default_nodes, ms: limits.default_ms };
  }

  get live() {
    return this.session.mode === "live";
  }

  /** @returns {object} The fields with which a request is about this moment. */
  get subject() {
    return { session: this.session.session, language: this.language };
  }

  /** @param {Entry} entry */
  apply(entry) {
    const changed = this.#tell(entry, this.facts);
    if (!changed) return;
    this.standing = changed;
    if (changed.goal !== undefined) this.goal = changed.goal;
    if (changed.chapter !== undefined) this.chapter = changed.chapter;
    if (entry.kind === "commit") this.offers = all(entry.events, "quest");
    else this.systems.hear(entry.events);
    const answered = all(entry.events, "quest_update").map(({ quest }) => quest);
    this.offers = this.offers.filter(({ quest }) => !answered.includes(quest));
    this.achievements = this.achievements.concat(changed.earned);
  }

  /**
   * Tells the entries that led to the present, which stays as it is.
   * @param {Entry[]} entries
   */
  recall(entries) {
    const facts = factsBefore(entries, this.facts);
    for (const entry of entries) this.#tell(entry, facts);
  }

  /**
   * @param {Entry} entry
   * @param {Set<string>} facts Those before it, which become those after it.
   */
  #tell(entry, facts) {
    /** @type {Changed | undefined} */
    const changed = first(entry.events, "changed");
    if (!changed) return;
    change(facts, changed);
    this.sightings.follow(changed, facts, this.chronicle.isWitnessed(changed));
    this.chronicle.record(entry);
    return changed;
  }

  notify() {
    this.dispatchEvent(new Event("change"));
  }
}
