// Plays a session. It holds no rules: the server says what can be done, and what comes of it.

/** @import {Connection} from "../net/connection.js" */
/** @import {Menu, Message, Order} from "../net/protocol.js" */
import { ServerError } from "../net/connection.js";
import { all, first } from "../net/protocol.js";
import { terms } from "../world/facts.js";
import { planProgress } from "./chronicle.js";
import { Repertoire } from "./moves.js";
import { Playthrough, readSetting } from "./playthrough.js";
import { readSystems } from "./systems.js";

// A resumed game tells this many of its latest entries. The transcript has them all.
const RESUMED_ENTRIES = 500;

/** @param {unknown} error Is thrown again, unless it is the server's answer. */
function unlessRefused(error) {
  if (!(error instanceof ServerError)) throw error;
}

/** Besides `change`, it fires an ErrorEvent `error` when a request fails, and `stale` if it must be loaded again. */
export class Game extends Playthrough {
  /** @type {Menu | undefined} What the player can do at the end of the plan so far. */
  menu;
  repertoire = new Repertoire();
  budget = { ...this.defaultBudget };
  busy = false;
  paused = false;
  stepMs = 1100;
  #connection;
  #timer = 0;
  #left = false;
  #tasks = Promise.resolve();
  #waiting = 0;
  /** The `seq` at which the offers were asked for. */
  #offersAt = -1;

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
    const [entries, systems, log] = await Promise.all([
      connection.transcript(id, from),
      readSystems(connection, { session: id }),
      connection.ask({ type: "quest_log", session: id }),
    ]);
    game.systems.hear([...systems, ...log]);
    for (const entry of entries.slice(0, seq + 1 - from)) game.chronicle.record(entry);
    game.paused = game.phase === "watching";
    const { chapter } = game.chronicle;
    if (chapter && game.phase !== "choosing") game.course = chapter.orders;
    if (game.phase === "choosing") await game.#prepare();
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
    this.#run("choosing", () => {
      if (!this.live) return this.#rehearse([...this.plan, action]);
      return this.repertoire.isMove(terms(action)[0]) ? this.#move({ action }) : this.#report(action);
    });
  }

  /** Gives the others of a social world their turn. */
  pass() {
    this.#run("choosing", () => this.#move({}, `(pass-turn ${this.atlas.player})`));
  }

  /**
   * Makes a request such as `accept_quest`. The plan so far is kept, if it can still be carried out.
   * @param {string} type
   * @param {object} fields
   */
  decide(type, fields = {}) {
    if (this.busy) return;
    this.#run("choosing", async () => {
      const { plan } = this;
      await this.#change(type, { kind: "decision" }, fields);
      if (plan.length > 0) await this.#rehearse(plan).catch(unlessRefused);
    });
  }

  /**
   * What is wrong with these preferences or norms, or "".
   * @param {object} policy
   */
  async faultIn(policy) {
    try {
      await this.#connection.ask(this.#request("guide", policy));
      return "";
    } catch (error) {
      unlessRefused(error);
      return /** @type {ServerError} */ (error).message;
    }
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
      await this.#change("commit", { kind: "commit" }, { plan: this.plan, budget: { ...this.budget } });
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
      await this.#change("rewind", { kind: "rewind" }, { steps });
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
        if (this.phase === "choosing") await this.#prepare();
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
   * @param {{kind: string, decision?: string}} entry As a transcript has it.
   * @param {object} fields
   */
  async #change(type, entry, fields) {
    const events = await this.#connection.ask(this.#request(type, { seq: this.standing.seq + 1, ...fields }));
    this.apply({ ...entry, events, ...fields });
    this.menu = undefined;
    if (this.systems.society) await this.#hear("social");
    if (first(events, "guidance") ?? first(events, "guide_policy")) await this.#hear("guidance", { tree: true });
    return first(events, "changed");
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  async #hear(type, fields = {}) {
    this.systems.hear(await this.#connection.ask(this.#request(type, fields)));
  }

  /** Reads what the player can choose from, if the game has moved on. */
  async #prepare() {
    if (!this.menu) await this.#rehearse([]);
    if (this.#offersAt === this.standing.seq) return;
    this.#offersAt = this.standing.seq;
    // The game goes on without offers if the server is too busy to make them.
    const request = this.#request("quests", { seed: this.session.seed, budget: this.budget });
    this.offers = all((await this.#connection.ask(request).catch(unlessRefused)) ?? [], "quest");
  }

  /** @param {string[]} plan */
  async #rehearse(plan) {
    /** @type {Menu} */
    const menu = await this.#connection.get(this.#request("actions", { plan }));
    if (this.systems.society) await this.repertoire.read(this.#connection, this.session.session, menu);
    this.menu = menu;
  }

  /**
   * @param {{action?: string}} fields
   * @param {string} [decision]
   */
  async #move(fields, decision = fields.action) {
    await this.#change("move", { kind: "decision", decision }, fields);
    this.course = [];
  }

  /** @param {string} action */
  async #report(action) {
    const byPlayer = this.phase === "choosing";
    const { predicted } = await this.#change("report", { kind: "action" }, { action, budget: { ...this.budget } });
    if (byPlayer) this.paused = false;
    const opposed = this.atlas.characters.size > 1; // alone, the player has no use for the guess
    if (opposed && (byPlayer || predicted?.length > 0)) this.course = await this.#word(predicted ?? []);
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
      unlessRefused(error);
      return plan.map((action) => ({ action, text: action }));
    }
  }
}
