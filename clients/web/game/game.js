// Plays a session. It holds no rules: the server says what can be done, and what comes of it.

/** @import {Connection} from "../net/connection.js" */
/** @import {Menu, Message, Order} from "../net/protocol.js" */
import { ServerError } from "../net/connection.js";
import { first } from "../net/protocol.js";
import { planProgress } from "./chronicle.js";
import { Playthrough, readSetting } from "./playthrough.js";

// A resumed game tells this many of its latest entries. The transcript has them all.
const RESUMED_ENTRIES = 500;

/** Besides `change`, it fires an ErrorEvent `error` when a request fails, and `stale` if it must be loaded again. */
export class Game extends Playthrough {
  /** @type {Menu | undefined} What the player can do at the end of the plan so far. */
  menu;
  budget = { ...this.defaultBudget };
  busy = false;
  paused = false;
  stepMs = 1100;
  #connection;
  #timer = 0;
  #left = false;
  #tasks = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Connection} connection
   * @param {import("./playthrough.js").Setting} setting
   */
  constructor(connection, setting) {
    super(setting);
    this.#connection = connection;
  }

  /**
   * @param {Connection} connection
   * @param {string} id
   */
  static async load(connection, id) {
    const game = new Game(connection, await readSetting(connection, id));
    const { seq } = game.session;
    const from = Math.max(seq - RESUMED_ENTRIES, 0);
    const entries = await connection.transcript(id, from);
    for (const entry of entries.slice(0, seq + 1 - from)) game.chronicle.record(entry);
    game.paused = game.phase === "watching";
    const { chapter } = game.chronicle;
    if (chapter && game.phase !== "choosing") game.course = chapter.orders;
    if (game.phase === "choosing") await game.#rehearse([]);
    return game;
  }

  get phase() {
    const { status, rewind_due } = this.standing;
    if (rewind_due > 0 || status === "died") return "fallen";
    if (status === "won" || status === "lost") return "ended";
    return this.chronicle.offered.length > 0 ? "watching" : "choosing";
  }

  /** The plan so far. */
  get plan() {
    return this.menu?.plan.map(({ action }) => action) ?? [];
  }

  /** What was never played of the last plan. */
  get leftover() {
    const { chapter } = this.chronicle;
    if (!chapter?.closed) return [];
    const undone = this.chronicle.lines.filter(
      (line) => line.kind === "step" && line.chapter === chapter && line.undone && line.step?.player,
    );
    return chapter.plan.slice(planProgress(chapter) - undone.length);
  }

  /**
   * Adds a step to the plan or, in live mode, takes it. A choice from a menu that is being replaced is dropped.
   * @param {string} action
   */
  choose(action) {
    if (this.busy) return;
    this.#run("choosing", () => (this.live ? this.#report(action) : this.#rehearse([...this.plan, action])));
  }

  undo() {
    this.#run("choosing", () => this.#rehearse(this.plan.slice(0, -1)));
  }

  /** @param {string[]} plan */
  replacePlan(plan) {
    this.#run("choosing", () => this.#rehearse(plan));
  }

  /**
   * @param {"look" | "talk"} kind
   * @param {string} object
   */
  examine(kind, object) {
    this.#run("choosing", async () => {
      const { text } = await this.#connection.get(this.#request(kind, { object, plan: this.plan }));
      this.chronicle.lines.push({ kind, text, about: object });
    });
  }

  commit() {
    this.#run("choosing", async () => {
      await this.#change("commit", "commit", { plan: this.plan, budget: { ...this.budget } });
      this.course = this.chronicle.chapter?.orders ?? [];
      this.paused = false;
    });
  }

  /** Shows the next step that is on offer. */
  advance() {
    this.#run("watching", () => this.#report(this.chronicle.offered[0].action));
  }

  stop() {
    this.#run("watching", async () => this.chronicle.close());
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#schedule();
    this.notify();
  }

  /** Goes back to before a death or a setback, or else by one step, or in live mode to before the player's last move. */
  rewind() {
    this.#run(this.phase, async () => {
      const steps = this.standing.rewind_due || (this.live && this.chronicle.lastTurn) || 1;
      await this.#change("rewind", "rewind", { steps });
      if (this.live) this.course = [];
    });
  }

  leave() {
    this.#left = true;
    this.#schedule();
  }

  /**
   * Runs tasks one at a time, and drops one whose phase has passed by its turn.
   * @param {Game["phase"]} phase
   * @param {() => Promise<unknown>} task
   */
  #run(phase, task) {
    ++this.#waiting;
    this.busy = true;
    this.#schedule();
    this.notify();
    this.#tasks = this.#tasks.then(async () => {
      try {
        if (this.phase === phase) await task();
        if (this.phase === "choosing" && !this.menu) await this.#rehearse([]);
      } catch (error) {
        this.paused = true;
        const stale = error instanceof ServerError && error.code === "seq_conflict";
        this.dispatchEvent(stale ? new Event("stale") : new ErrorEvent("error", { error }));
      }
      this.busy = --this.#waiting > 0;
      this.#schedule();
      this.notify();
    });
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (this.phase !== "watching" || this.paused || this.busy || this.#left) return;
    this.#timer = setTimeout(() => this.advance(), this.stepMs);
  }

  /**
   * @param {string} type
   * @param {object} fields
   * @returns {Message}
   */
  #request(type, fields) {
    return { type, session: this.session.session, ...fields };
  }

  /**
   * @param {string} type
   * @param {string} kind As a transcript calls it.
   * @param {object} fields
   */
  async #change(type, kind, fields) {
    const events = await this.#connection.ask(this.#request(type, { seq: this.standing.seq + 1, ...fields }));
    this.apply({ kind, events, ...fields });
    this.menu = undefined;
    return first(events, "changed");
  }

  /** @param {string[]} plan */
  async #rehearse(plan) {
    this.menu = await this.#connection.get(this.#request("actions", { plan }));
  }

  /** @param {string} action */
  async #report(action) {
    const byPlayer = this.phase === "choosing";
    const { predicted } = await this.#change("report", "action", { action, budget: { ...this.budget } });
    if (byPlayer) this.paused = false;
    if (byPlayer || predicted?.length > 0) this.course = await this.#word(predicted ?? []);
  }

  /**
   * The words for a plan that starts now. One that the server will not rehearse is shown as PDDL.
   * @param {string[]} plan
   * @returns {Promise<Order[]>}
   */
  async #word(plan) {
    if (plan.length === 0) return [];
    try {
      return (await this.#connection.get(this.#request("actions", { plan }))).plan;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      return plan.map((action) => ({ action, text: action }));
    }
  }
}
