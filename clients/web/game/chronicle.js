// A playthrough as it is told: lines made from the session's entries. A game in progress, a resumed one and a
// transcript all feed it the same entries, so all three read the same.

/** @import {Exchange} from "../net/news.js" */
/** @import {Achievement, Budget, Changed, Entry, Order, Search, Step, Story} from "../net/protocol.js" */
/** @import {Tiding} from "./tidings.js" */
import { all, first } from "../net/protocol.js";
import { tidingsOf } from "./tidings.js";

/**
 * One plan, and the story that answered it.
 * @typedef {object} Attempt
 * @property {number} number
 * @property {string[]} plan
 * @property {Order[]} orders The plan in words.
 * @property {Step[]} steps
 * @property {Story} story
 * @property {boolean} spared
 * @property {number} played How many of its steps have been reported.
 * @property {boolean} closed No more of them will be.
 */

/**
 * @typedef {{kind: "step", text: string, action: string, step?: Step, attempt?: Attempt, move?: Exchange, witnessed: boolean, undone: boolean}} StepLine
 * @typedef {StepLine | (Tiding & {undone: boolean})} ReportLine
 * @typedef {ReportLine
 *   | {kind: "attempt" | "aftermath", attempt: Attempt}
 *   | {kind: "outcome", status: Changed["status"], text: string}
 *   | {kind: "achievement", achievement: Achievement}
 *   | {kind: "rewind" | "stop" | "blocked" | "look" | "talk", text: string, about?: string}} Line
 */

/** @param {Changed} changed */
const isOver = ({ status, rewind_due }) => status === "won" || status === "lost" || rewind_due > 0;

export class Chronicle {
  /** @type {Line[]} */
  lines = [];
  /** @type {Attempt | undefined} The latest. */
  attempt;
  /** @type {Step[]} What the director has offered that is not yet reported. */
  offered = [];
  /** @type {string[]} In live mode, the player's likely plan. */
  predicted = [];
  /** Why the story stopped, if the latest entry stopped it at a step that could not be taken. */
  obstacle = "";
  /** @type {{search: Search, budget?: Budget} | undefined} The latest. */
  effort;
  /** @type {{offered: boolean, lines: ReportLine[]}[]} The reports that a rewind could undo. */
  #standing = [];
  /** How the entry before left the game. Each report after a win or a death repeats its outcome. */
  #fate = "playing";

  /** @param {Entry} entry */
  record(entry) {
    /** @type {Changed | undefined} */
    const changed = first(entry.events, "changed");
    if (!changed) return;
    const search = first(entry.events, "story")?.search ?? changed.search;
    if (search && (entry.kind === "commit" || search.nodes > 0)) this.effort = { search, budget: entry.budget };
    this.predicted = changed.predicted ?? [];
    this.obstacle = changed.blocked?.text ?? "";
    if (entry.kind === "commit") this.#begin(entry, changed);
    else if (entry.kind === "stop") this.#stop();
    else if (entry.kind === "rewind") this.#rewind(entry.steps ?? 0);
    else if (entry.kind === "decision") this.#decide(entry, changed);
    else this.#report(entry, changed);
    const { status, outcome } = changed;
    const fate = status === "setback" ? `${status} ${outcome?.text}` : status;
    const isReport = !["commit", "rewind", "stop"].includes(entry.kind);
    if (outcome && isReport && fate !== this.#fate) this.lines.push({ kind: "outcome", status, text: outcome.text });
    this.#fate = fate;
    for (const achievement of changed.earned) this.lines.push({ kind: "achievement", achievement });
  }

  /** In live mode, the reports since the player's last move, with that move: it is the one that nobody offered. */
  get lastTurn() {
    return (
      this.#standing.length -
      Math.max(
        this.#standing.findLastIndex((report) => !report.offered),
        0,
      )
    );
  }

  /**
   * Whether the player sees the change that comes next. An older release said so only in the step that it offered.
   * @param {Changed} changed
   */
  isWitnessed({ witnessed, action }) {
    return witnessed ?? this.offered.find((step) => step.action === action)?.witnessed ?? true;
  }

  #stop() {
    if (this.obstacle) this.lines.push({ kind: "blocked", text: this.obstacle });
    this.#close();
  }

  /** Drops what is on offer. */
  #close() {
    this.offered = [];
    const { attempt } = this;
    if (!attempt || attempt.closed) return;
    attempt.closed = true;
    const cutShort = attempt.played < attempt.steps.length;
    this.lines.push(cutShort ? { kind: "stop", text: "The story stops here." } : { kind: "aftermath", attempt });
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #begin({ events, plan = [] }, changed) {
    this.#close();
    this.offered = all(events, "step");
    this.attempt = {
      number: changed.plans,
      plan,
      orders: changed.plan ?? plan.map((action) => ({ action, text: action })),
      steps: all(events, "step"),
      story: first(events, "story"),
      spared: changed.spared ?? false,
      played: 0,
      closed: false,
    };
    this.lines.push({ kind: "attempt", attempt: this.attempt });
  }

  /** @param {number} steps */
  #rewind(steps) {
    this.#close();
    for (const line of this.#standing.splice(-steps).flatMap((report) => report.lines)) line.undone = true;
    this.lines.push({ kind: "rewind", text: `Time runs back ${steps === 1 ? "one step" : `${steps} steps`}.` });
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #decide(entry, changed) {
    this.#stand(
      false,
      tidingsOf(entry).map((tiding) => ({ ...tiding, undone: false })),
    );
    // A game may take a decision in the middle of a story, but in live mode it replaces what was on offer.
    if (!this.attempt || this.attempt.closed) this.offered = all(entry.events, "step");
    if (isOver(changed)) this.#close();
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #report(entry, changed) {
    const { action = "", text = "The game changes the world." } = changed;
    const witnessed = this.isWitnessed(changed);
    // A game may report a story's steps in another order, with steps of its own between them.
    const at = this.offered.findIndex((each) => each.action === action);
    const [step] = at < 0 ? [] : this.offered.splice(at, 1);
    const attempt = this.attempt?.closed ? undefined : this.attempt;
    const tidings = tidingsOf(entry).filter((tiding) => tiding.kind !== "move");
    this.#stand(step !== undefined, [
      { kind: "step", text, action, step, attempt, move: first(entry.events, "move"), witnessed, undone: false },
      ...tidings.map((tiding) => ({ ...tiding, undone: false })),
    ]);
    if (!attempt) this.offered = all(entry.events, "step");
    else if (step) ++attempt.played;
    if (this.offered.length === 0 || isOver(changed)) this.#close();
  }

  /**
   * @param {boolean} offered
   * @param {ReportLine[]} lines
   */
  #stand(offered, lines) {
    this.lines.push(...lines);
    this.#standing.push({ offered, lines });
  }
}

/**
 * How many of the plan's steps have been played.
 * @param {Attempt} attempt
 */
export const planProgress = ({ steps, played }) => steps.slice(0, played).filter((step) => step.player).length;
