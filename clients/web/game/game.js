// Plays a session. It holds no rules: the server says what can be done, and what comes of it.

/** @import {Connection} from "../net/connection.js" */
/** @import {Budget, Entry, Menu, Order} from "../net/protocol.js" */
import { ServerError } from "../net/connection.js";
import { storeBudget, storedBudget, storedRealTime, storeRealTime } from "../net/own-games.js";
import { all, first } from "../net/protocol.js";
import { terms } from "../world/facts.js";
import { planProgress } from "./chronicle.js";
import { Draft } from "./draft.js";
import { Repertoire } from "./moves.js";
import { Playthrough, readSetting } from "./playthrough.js";
import { readSystems } from "./systems.js";

// A resumed game tells this many of its latest entries. The transcript has them all.
const RESUMED_ENTRIES = 500;
// While the clock runs, the quest offers last for this many changes.
const OFFERS_LIFE = 20;
const MOST_BATCHED = 1000;
export const SPEEDS = { Slow: 2400, Normal: 1100, Fast: 300 };
const TOO_LATE = "The moment for that has passed.";
const OVERTAKEN = "This game was played on elsewhere, so that was not done. The page has caught up.";

/**
 * @param {unknown} error Is thrown again, unless it is the server's answer.
 * @returns {asserts error is ServerError}
 */
function unlessRefused(error) {
  if (!(error instanceof ServerError)) throw error;
}

/** Besides `change`, it fires an ErrorEvent `error` when something could not be done. */
export class Game extends Playthrough {
  /** @type {Menu | undefined} What the player can do at the end of the plan so far. */
  menu;
  draft = new Draft();
  repertoire = new Repertoire();
  /** @type {Order[]} In live mode, the plan that the server predicts. */
  predicted = [];
  /** The answer to the player's last choice, if it changed nothing in the game. */
  remark = "";
  /** @type {Budget} */
  budget;
  busy = false;
  paused = false;
  /** How long a step is shown or, in real time, how long a turn lasts. */
  stepMs = SPEEDS.Normal;
  /** Turns pass by themselves, and in each the others' steps are shown together. */
  realTime;
  #connection;
  #timer = 0;
  #left = false;
  /** @type {Promise<unknown>} */
  #tasks = Promise.resolve();
  #waiting = 0;
  /** How many of the waiting tasks are the clock's. */
  #ticking = 0;
  /** The `seq` at which the offers were asked for. */
  #offersAt = -Infinity;

  /**
   * @param {Connection} connection
   * @param {import("./playthrough.js").Setting} setting
   */
  constructor(connection, setting) {
    super(connection, setting);
    this.#connection = connection;
    const { nodes, ms } = { ...this.defaultBudget, ...storedBudget(this.session.session) };
    this.budget = { nodes: Math.min(nodes, this.limits.max_nodes), ms: Math.min(ms, this.limits.max_ms) };
    this.realTime = this.live && (storedRealTime(this.session.session) ?? Boolean(this.description.scheduled));
  }

  /**
   * @param {Connection} connection
   * @param {string} id
   * @returns {Promise<Game>}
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
    // Another client may have played between these requests.
    if (first(log, "quest_log").seq !== seq) return Game.load(connection, id);
    game.systems.hear([...systems, ...log]);
    game.recall(entries.slice(0, seq + 1 - from));
    game.paused = game.realTime ? seq > 0 : game.phase === "watching";
    await game.#prepare();
    return game;
  }

  get phase() {
    const { status, rewind_due } = this.standing;
    if (rewind_due > 0 || status === "died") return "fallen";
    if (status === "won" || status === "lost") return "ended";
    return this.chronicle.offered.length > 0 && !this.realTime ? "watching" : "choosing";
  }

  /** Whether the clock is running. */
  get running() {
    return this.realTime && !this.paused && this.phase === "choosing";
  }

  /** Whether the menu is being replaced after a choice. A choice made during a tick waits for it instead. */
  get answering() {
    return this.#waiting > this.#ticking;
  }

  /** The plan so far. */
  get plan() {
    return this.draft.steps;
  }

  /** What was never played of the last plan. */
  get leftover() {
    const { attempt } = this.chronicle;
    if (!attempt?.closed) return [];
    const undone = this.chronicle.lines.filter(
      (line) => line.kind === "step" && line.attempt === attempt && line.undone && line.step?.player,
    );
    return attempt.plan.slice(planProgress(attempt) - undone.length);
  }

  /** @param {Budget} budget */
  setBudget(budget) {
    this.budget = budget;
    storeBudget(this.session.session, budget);
  }

  /**
   * Adds a step to the plan or, in live mode, takes it. A choice from a menu that is being replaced is dropped.
   * @param {string} action
   */
  choose(action) {
    if (this.answering) return;
    const late = this.busy;
    this.#run("choosing", async () => {
      if (!this.live) return this.#rehearse(this.draft.with(action));
      if (late && !this.menu?.actions.some((each) => each.action === action)) this.remark = TOO_LATE;
      else if (this.repertoire.isMove(terms(action)[0])) await this.#move({ action }, action);
      else await this.#takeTurn("report", { kind: "action" }, { action });
    });
  }

  /** Lets a turn pass. What the player was last told stays in sight. */
  async tick() {
    const { remark } = this;
    ++this.#ticking;
    await this.#run("choosing", async () => {
      await this.#takeTurn("tick", { kind: "tick" }, {});
      if (this.realTime) this.remark = remark;
    });
    --this.#ticking;
  }

  /** @param {boolean} realTime */
  setRealTime(realTime) {
    storeRealTime(this.session.session, realTime);
    this.realTime = realTime;
    this.stepMs = SPEEDS.Normal;
    this.pause(false);
  }

  /** Gives the others of a social world their turn. */
  pass() {
    this.#run("choosing", () => this.#move({}, `(pass-turn ${this.atlas.player})`));
  }

  /**
   * Makes a request such as `accept_quest`. The plan so far is kept, as far as it can still be carried out.
   * @param {string} type
   * @param {object} fields
   */
  decide(type, fields = {}) {
    if (!this.answering) this.#run("choosing", () => this.#change(type, { kind: "decision" }, fields));
  }

  /**
   * Resolves to whether it was done.
   * @param {object} policy
   */
  steer(policy) {
    return this.#run("choosing", () => this.#change("steer", { kind: "decision" }, policy));
  }

  /**
   * What is wrong with these preferences or norms, or "".
   * @param {object} policy
   */
  async faultIn(policy) {
    try {
      await this.#ask("guide", policy);
      return "";
    } catch (error) {
      unlessRefused(error);
      return error.message;
    }
  }

  undo() {
    this.#run("choosing", () => this.#rehearse(this.draft.previous ?? this.draft));
  }

  /** @param {string[]} plan */
  replacePlan(plan) {
    this.#run("choosing", () => this.#rehearse(this.draft.replacedBy(plan)));
  }

  /**
   * @param {"look" | "talk"} kind
   * @param {string} object
   */
  examine(kind, object) {
    this.#run("choosing", async () => {
      const { text } = await this.#consult(kind, { object, plan: this.plan });
      this.chronicle.lines.push({ kind, text, about: object });
      this.remark = text;
    });
  }

  commit() {
    this.#run("choosing", async () => {
      await this.#change("commit", { kind: "commit" }, { plan: this.plan });
      this.paused = false;
    });
  }

  /** Shows the next step that is on offer. If a sanction or the like has spoilt it, the story stops there. */
  advance() {
    this.#run("watching", () => this.#reportOffered(1));
  }

  stop() {
    this.#run("watching", () => this.#change("stop", { kind: "stop" }, {}));
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#schedule();
    this.notify();
  }

  /** Goes back to before a death or a setback, or else by one step, or in live mode to before the player's last move. */
  rewind() {
    if (this.answering) return;
    if (this.realTime) this.paused = true;
    this.#run(this.phase, () => {
      const steps = this.standing.rewind_due || (this.live && this.chronicle.lastTurn) || 1;
      return this.#change("rewind", { kind: "rewind" }, { steps });
    });
  }

  /** Follows whatever another client has played. Only then is the game busy, so that no click is lost to this. */
  async refresh() {
    if ((await this.#missedEntries()).length > 0) this.#run(this.phase, () => this.#catchUp());
  }

  leave() {
    this.#left = true;
    this.#schedule();
  }

  /**
   * Runs tasks one at a time, and drops one whose phase has passed by its turn. Resolves to whether it was done.
   * @param {Game["phase"]} phase
   * @param {() => Promise<unknown>} task
   */
  #run(phase, task) {
    ++this.#waiting;
    this.busy = true;
    this.#schedule();
    this.notify();
    const running = this.#tasks.then(async () => {
      let done = false;
      try {
        this.remark = "";
        if (this.phase === phase) done = await this.#try(task);
        await this.#prepare();
      } catch (error) {
        this.paused = true;
        this.dispatchEvent(new ErrorEvent("error", { error }));
      }
      this.busy = --this.#waiting > 0;
      this.#schedule();
      this.notify();
      return done;
    });
    this.#tasks = running;
    return running;
  }

  /**
   * A page that has fallen behind its session may be refused anything, so it catches up before it believes an error.
   * @param {() => Promise<unknown>} task
   */
  async #try(task) {
    try {
      await task();
      return true;
    } catch (error) {
      unlessRefused(error);
      if (!(await this.#catchUp())) throw error;
      this.dispatchEvent(new ErrorEvent("error", { error: OVERTAKEN }));
      return false;
    }
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (this.paused || this.busy || this.#left) return;
    if (this.running) this.#timer = setTimeout(() => this.tick(), this.stepMs);
    else if (this.phase === "watching") this.#timer = setTimeout(() => this.advance(), this.stepMs);
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  #ask(type, fields = {}) {
    return this.#connection.ask({ type, session: this.session.session, ...fields });
  }

  /**
   * For a request whose answer is shown beside this page's facts, and so must be about the same moment.
   * @param {string} type
   * @param {object} fields
   * @returns {Promise<any>}
   */
  async #consult(type, fields) {
    const [answer] = await this.#ask(type, fields);
    if (answer.seq !== this.standing.seq) throw new ServerError({ code: "seq_conflict", message: OVERTAKEN });
    return answer;
  }

  /**
   * @param {string} type
   * @param {{kind: string, decision?: string}} entry As a transcript has it.
   * @param {object} fields
   */
  async #change(type, entry, fields) {
    const { budget } = this;
    const events = await this.#ask(type, { seq: this.standing.seq + 1, budget, ...fields });
    await this.#follow([{ ...entry, events, budget, ...fields }]);
  }

  /**
   * @param {object} fields
   * @param {string} decision
   */
  #move(fields, decision) {
    return this.#takeTurn("move", { kind: "decision", decision }, fields);
  }

  /**
   * A change that gives the others their turn. In real time they take it at once, and the map shows them move together.
   * @param {string} type
   * @param {{kind: string, decision?: string}} entry
   * @param {object} fields
   */
  async #takeTurn(type, entry, fields) {
    if (!this.realTime) this.paused = false;
    await this.#change(type, entry, fields);
    while (this.realTime && this.phase === "choosing" && this.chronicle.offered.length > 0)
      await this.#reportOffered(MOST_BATCHED);
  }

  /** @param {number} most */
  async #reportOffered(most) {
    const actions = this.chronicle.offered.slice(0, most).map(({ action }) => action);
    try {
      if (actions.length > 1) await this.#change("report", { kind: "batch" }, { actions });
      else await this.#change("report", { kind: "action" }, { action: actions[0] });
    } catch (error) {
      if (!(error instanceof ServerError && error.code === "action_invalid")) throw error;
      await this.#change("stop", { kind: "stop" }, actions.length > 1 ? {} : { blocked: actions[0] });
    }
  }

  /** @param {Entry[]} entries */
  async #follow(entries) {
    for (const entry of entries) this.apply(entry);
    this.menu = undefined;
    if (entries.some(({ kind }) => kind === "commit")) this.draft = new Draft();
    const events = entries.flatMap((entry) => entry.events);
    if (this.systems.society) this.systems.hear(await this.#ask("social"));
    await this.viewpoint.read();
    if (first(events, "guidance") ?? first(events, "guide_policy"))
      this.systems.hear(await this.#ask("guidance", { tree: true }));
  }

  #missedEntries() {
    return this.#connection.transcript(this.session.session, this.standing.seq + 1);
  }

  /** Resolves to whether the session was ahead. A story that another client is playing is left to that one. */
  async #catchUp() {
    const entries = await this.#missedEntries();
    if (entries.length === 0) return false;
    this.paused = true;
    await this.#follow(entries);
    return true;
  }

  /**
   * Reads what the page shows beside the facts, if the game has moved on.
   * @returns {Promise<void>}
   */
  async #prepare() {
    try {
      await this.#wordPrediction();
      if (this.phase !== "choosing") return;
      if (!this.menu) await this.#rehearse(this.draft);
      await this.#readOffers();
    } catch (error) {
      unlessRefused(error);
      if (!(await this.#catchUp())) throw error;
      await this.#prepare();
    }
  }

  async #readOffers() {
    if (this.standing.seq - this.#offersAt < (this.running && !this.answering ? OFFERS_LIFE : 1)) return;
    this.#offersAt = this.standing.seq;
    // The game goes on without offers if the server is too busy to make them.
    const events = await this.#ask("quests", { seed: this.session.seed, budget: this.budget }).catch(unlessRefused);
    this.offers = all(events ?? [], "quest");
  }

  /**
   * Makes this the plan, up to any step that cannot be taken.
   * @param {Draft} draft
   * @returns {Promise<void>}
   */
  async #rehearse(draft) {
    try {
      /** @type {Menu} */
      const menu = await this.#consult("actions", { plan: draft.steps });
      if (this.systems.society) await this.repertoire.read(this.#connection, this.session.session, menu);
      [this.menu, this.draft] = [menu, draft];
    } catch (error) {
      unlessRefused(error);
      const blocked = error.code === "plan_invalid" && /^\/plan\/(\d+)$/.exec(error.where);
      if (!blocked) throw error;
      await this.#rehearse(draft.cutTo(Number(blocked[1])));
      this.remark = `Step ${Number(blocked[1]) + 1} of that plan cannot be taken now, so it ends before that step.`;
    }
  }

  async #wordPrediction() {
    const opposed = this.atlas.characters.size > 1; // alone, the player has no use for the guess
    const plan = opposed ? this.chronicle.predicted : [];
    if (plan.join() === this.predicted.map(({ action }) => action).join()) return;
    // One that the server will not rehearse, such as one that is longer than a plan may be, is shown as PDDL.
    const [menu] = (await this.#ask("actions", { plan }).catch(unlessRefused)) ?? [];
    this.predicted = menu?.plan ?? plan.map((action) => ({ action, text: action }));
  }
}
