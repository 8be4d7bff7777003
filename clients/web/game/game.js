// Plays a session. It holds no rules: the server says what can be done, and what comes of it.

/** @import {Connection} from "../net/connection.js" */
/** @import {Budget, Direction, Entry, Menu, Order} from "../net/protocol.js" */
import { ServerError } from "../net/connection.js";
import { storeBudget, storedBudget } from "../net/own-games.js";
import { all, first } from "../net/protocol.js";
import { terms } from "../world/facts.js";
import { planProgress } from "./chronicle.js";
import { Draft } from "./draft.js";
import { Repertoire } from "./moves.js";
import { Pace } from "./pace.js";
import { Playthrough, readSetting } from "./playthrough.js";
import { OVERTAKEN, SessionLink, unlessRefused } from "./session-link.js";
import { readSystems } from "./systems.js";
import { findWay } from "./travel.js";

// A resumed game tells this many of its latest entries. The transcript has them all.
const RESUMED_ENTRIES = 500;
// While the clock runs, or in a town's live game, the quest offers last for this many changes.
const OFFERS_LIFE = 20;
const MOST_BATCHED = 1000;
const TOO_LATE = "The moment for that has passed.";

/** @type {(description: any) => Direction} */
const directionOf = ({ variety = 0, fair = false, suspense = false }) => ({ variety: Number(variety), fair, suspense });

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
  /** @type {{to: string, steps: string[]} | undefined} In live mode, the rest of the way to a distant place. */
  journey;
  #link;
  /** Whether the session's direction may have changed since it was read. */
  #redirected = false;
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
    this.#link = new SessionLink(connection, this);
    const { nodes, ms } = { ...this.defaultBudget, ...storedBudget(this.session.session) };
    this.budget = { nodes: Math.min(nodes, this.limits.max_nodes), ms: Math.min(ms, this.limits.max_ms) };
    this.pace = new Pace(this);
    this.direction = directionOf(this.description);
  }

  /**
   * @param {Connection} connection
   * @param {string} id
   * @param {Game} [before] Its language is taken over, and its plan as far as that can still be carried out.
   * @returns {Promise<Game>}
   */
  static async load(connection, id, before) {
    const game = new Game(connection, await readSetting(connection, id, before?.language));
    const { seq } = game.session;
    const from = Math.max(seq - RESUMED_ENTRIES, 0);
    const [entries, systems, log] = await Promise.all([
      connection.transcript(id, from),
      readSystems(connection, game.subject),
      connection.ask({ type: "quest_log", ...game.subject }),
    ]);
    // Another client may have played between these requests.
    if (first(log, "quest_log").seq !== seq) return Game.load(connection, id, before);
    game.systems.hear([...systems, ...log]);
    game.recall(entries.slice(0, seq + 1 - from));
    game.pace.paused = game.pace.realTime || game.phase === "watching";
    if (before) [game.draft, game.pace.stepMs] = [before.draft, before.pace.stepMs];
    await game.#prepare();
    return game;
  }

  get phase() {
    const { status, rewind_due } = this.standing;
    if (rewind_due > 0 || status === "died") return "fallen";
    if (status === "won" || status === "lost") return "ended";
    return this.chronicle.offered.length > 0 && !this.pace.realTime ? "watching" : "choosing";
  }

  /** Whether the menu is being replaced after a choice. A choice made during a tick waits for it instead. */
  get answering() {
    return this.#waiting > this.#ticking;
  }

  /** Resolves once nothing is under way. */
  get settled() {
    return this.#tasks;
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

  /** @param {Entry} entry */
  apply(entry) {
    const told = this.chronicle.lines.length;
    super.apply(entry);
    if (this.live) this.#heed(this.chronicle.lines.slice(told));
    this.menu = undefined;
    this.#redirected ||= entry.kind === "rewind" || entry.kind === "overrule";
    if (entry.kind === "rewind" || entry.kind === "decision") this.#offersAt = -Infinity;
    if (entry.kind === "commit") this.draft = new Draft();
    if (entry.kind === "rewind" || this.standing.status !== "playing") this.journey = undefined;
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
      this.journey = undefined;
      if (late && !this.menu?.actions.some((each) => each.action === action)) this.remark = TOO_LATE;
      else if (this.repertoire.isMove(terms(action)[0])) await this.#move({ action }, action);
      else await this.#takeTurn("report", { kind: "action" }, { action });
    });
  }

  /**
   * Adds the way to a place to the plan or, in live mode, sets out on it.
   * @param {string} to
   */
  travel(to) {
    if (this.answering) return;
    this.#run("choosing", async () => {
      const steps = await findWay(this.atlas, this.facts, to, (more) =>
        this.#link.consult("actions", { plan: [...this.plan, ...more] }).catch((error) => {
          if (error.code !== "plan_invalid") throw error;
        }),
      );
      if (!steps) this.remark = `You find no way to ${this.atlas.title(to)} that is open and short enough.`;
      else if (!this.live) await this.#rehearse(this.draft.withAll(steps));
      else if (steps.length > 0) await this.#walkOn({ to, steps });
    });
  }

  endJourney() {
    this.journey = undefined;
    this.pace.pause(this.pace.paused);
  }

  /** Lets a turn pass, or takes a journey's next step. What the player was last told stays in sight. */
  async tick() {
    const { remark } = this;
    ++this.#ticking;
    await this.#run("choosing", async () => {
      if (this.journey) return this.#walkOn(this.journey);
      await this.#takeTurn("tick", { kind: "tick" }, {});
      if (this.pace.realTime) this.remark ||= remark;
    });
    --this.#ticking;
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

  /** @param {Partial<Direction>} keys */
  direct(keys) {
    this.direction = { ...this.direction, ...keys };
    this.#run("choosing", () => this.#takeTurn("report", { kind: "overrule" }, keys));
  }

  /**
   * What is wrong with these preferences or norms, or "".
   * @param {object} policy
   */
  async faultIn(policy) {
    try {
      await this.#link.ask("guide", policy);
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
      const { text } = await this.#link.consult(kind, { object, plan: this.plan });
      this.chronicle.lines.push({ kind, text, about: object });
      this.remark = text;
    });
  }

  commit() {
    this.#run("choosing", async () => {
      await this.#change("commit", { kind: "commit" }, { plan: this.plan });
      this.pace.paused = false;
    });
  }

  /**
   * Shows the next step that is on offer. If a sanction or the like has spoilt it, the story stops there. In live mode
   * a whole town may be moving, so the steps out of sight go with the next one that is seen.
   */
  advance() {
    this.#run("watching", () => {
      const seen = this.chronicle.offered.findIndex((step) => step.witnessed);
      return this.#reportOffered(!this.live ? 1 : seen < 0 ? MOST_BATCHED : seen + 1);
    });
  }

  stop() {
    this.#run("watching", () => this.#change("stop", { kind: "stop" }, {}));
  }

  /** Goes back to before a death or a setback, or else by one step, or in live mode to before the player's last move. */
  rewind() {
    if (this.answering) return;
    if (this.pace.realTime) this.pace.paused = true;
    this.#run(this.phase, () => {
      const steps = this.standing.rewind_due || (this.live && this.chronicle.lastTurn) || 1;
      return this.#change("rewind", { kind: "rewind" }, { steps });
    });
  }

  /** Follows whatever another client has played. Only then is the game busy, so that no click is lost to this. */
  async refresh() {
    if ((await this.#link.missedEntries()).length > 0) this.#run(this.phase, () => this.#catchUp());
  }

  /**
   * Runs tasks one at a time, and drops one whose phase has passed by its turn. Resolves to whether it was done.
   * @param {Game["phase"]} phase
   * @param {() => Promise<unknown>} task
   */
  #run(phase, task) {
    ++this.#waiting;
    this.busy = true;
    this.pace.schedule();
    this.notify();
    const running = this.#tasks.then(async () => {
      let done = false;
      try {
        this.remark = "";
        if (this.phase === phase) done = await this.#try(task);
        await this.#prepare();
      } catch (error) {
        this.pace.paused = true;
        this.dispatchEvent(new ErrorEvent("error", { error }));
      }
      this.busy = --this.#waiting > 0;
      this.pace.schedule();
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

  /**
   * @param {string} type
   * @param {{kind: string, decision?: string}} entry As a transcript has it.
   * @param {object} fields
   */
  #change(type, entry, fields) {
    return this.#link.change(type, entry, { budget: this.budget, ...fields });
  }

  /**
   * Gives the player time to think when they see a warning, or someone does something to them.
   * @param {import("./chronicle.js").Line[]} lines
   */
  #heed(lines) {
    const steps = lines.flatMap((line) => (line.kind === "step" && line.witnessed && !line.move && line.step) || []);
    const alarm = steps.find((step) => step.foreshadowing || terms(step.action).includes(this.atlas.player));
    if (!alarm) return;
    if (this.pace.running) this.remark = `${alarm.text} The clock has stopped for you to think.`;
    if (this.pace.realTime) this.pace.paused = true;
    else this.journey = undefined;
  }

  /** @param {{to: string, steps: string[]}} journey */
  async #walkOn({ to, steps: [action, ...steps] }) {
    const open = this.menu?.actions.some((each) => each.action === action);
    this.journey = open && steps.length > 0 ? { to, steps } : undefined;
    if (open) await this.#takeTurn("report", { kind: "action" }, { action });
    else this.remark = `The way to ${this.atlas.title(to)} is no longer open.`;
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
    if (!this.pace.realTime) this.pace.paused = false;
    await this.#change(type, entry, fields);
    while (this.pace.realTime && this.phase === "choosing" && this.chronicle.offered.length > 0)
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

  /** Resolves to whether the session was ahead. A story that another client is playing is left to that one. */
  async #catchUp() {
    const entries = await this.#link.missedEntries();
    if (entries.length === 0) return false;
    this.pace.paused = true;
    await this.#link.follow(entries);
    return true;
  }

  /**
   * Reads what the page shows beside the facts, if the game has moved on.
   * @returns {Promise<void>}
   */
  async #prepare() {
    try {
      if (this.#redirected) this.direction = directionOf((await this.#link.ask("describe"))[0]);
      this.#redirected = false;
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
    const hurried = (this.pace.running && !this.answering) || (this.live && this.atlas.isTown);
    if (this.standing.seq - this.#offersAt < (hurried ? OFFERS_LIFE : 1)) return;
    this.#offersAt = this.standing.seq;
    // The game goes on without offers if the server is too busy to make them.
    const events = await this.#link
      .ask("quests", { seed: this.session.seed, budget: this.budget })
      .catch(unlessRefused);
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
      const menu = await this.#link.consult("actions", { plan: draft.steps });
      if (this.systems.society) await this.repertoire.read(this.#link.connection, this.subject, menu);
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
    const [menu] = (await this.#link.ask("actions", { plan }).catch(unlessRefused)) ?? [];
    this.predicted = menu?.plan ?? plan.map((action) => ({ action, text: action }));
  }
}
