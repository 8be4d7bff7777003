// A playthrough as it is told: lines made from the session's entries. A game in progress, a resumed one and a
// transcript all feed it the same entries, so all three read the same.

/** @import {Exchange} from "../net/news.js" */
/** @import {Achievement, Budget, Changed, Chapter, Entry, Order, Search, Step, Story} from "../net/protocol.js" */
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
 * @typedef {{kind: "turn", clock: number}
 *   | {kind: "chapter", chapter: Chapter}
 *   | {kind: "goal" | "happening" | "failure", text: string}} Notice
 * @typedef {StepLine | ((Tiding | Notice) & {undone: boolean})} ReportLine
 * @typedef {ReportLine
 *   | {kind: "attempt" | "aftermath" | "threat", attempt: Attempt}
 *   | {kind: "outcome", status: Changed["status"], text: string}
 *   | {kind: "achievement", achievement: Achievement}
 *   | {kind: "rewind" | "stop" | "blocked" | "look" | "talk", text: string, about?: string}} Line
 */

/** @param {Changed} changed */
const isOver = ({ status, rewind_due }) => status === "won" || status === "lost" || rewind_due > 0;

/** @type {(line: Tiding | Notice) => ReportLine} */
const standing = (line) => ({ ...line, undone: false });

/** @type {(step: Omit<StepLine, "kind" | "undone">) => StepLine} */
const stepLine = (step) => ({ ...step, kind: "step", undone: false });

/**
 * What a report brought about besides its steps.
 * @param {Changed} changed
 * @returns {Notice[]}
 */
function noticesOf({ failed, actions = [], text, happened = [], chapter, goal }) {
  /** @type {(kind: "goal" | "happening" | "failure") => (told: {text: string}) => Notice} */
  const notice = (kind) => (told) => ({ kind, text: told.text });
  return [
    ...(failed ? (text ? [{ text }] : actions).map(notice("failure")) : []),
    ...happened.map(notice("happening")),
    ...(chapter ? [/** @type {Notice} */ ({ kind: "chapter", chapter })] : []),
    ...(goal ? [notice("goal")(goal)] : []),
  ];
}

export class Chronicle {
  /** @type {Line[]} */
  lines = [];
  /** @type {Attempt | undefined} The latest. */
  attempt;
  /** @type {Step[]} What the director has offered that is not yet reported. */
  offered = [];
  /** @type {string[]} In live mode, the player's likely plan. */
  predicted = [];
  /** @type {import("../net/protocol.js").Goal | null} The goal that it leads to. */
  predictedGoal = null;
  /** Why the story stopped, if the latest entry stopped it at a step that could not be taken. */
  obstacle = "";
  /** @type {Step | undefined} The step that foreshadows a blow, if the latest entry showed one. */
  omen;
  /** @type {Attempt | undefined} The one whose scheme has outlasted a rewind, until the next plan. */
  threat;
  /** Whether the story that is being told can no longer run to its end. */
  stale = false;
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
    this.predictedGoal = changed.predicted_goal ?? null;
    this.obstacle = changed.blocked?.text ?? "";
    this.stale = changed.stale ?? false;
    this.omen = undefined;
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

  /** In live mode, the reports since the player's last move or tick, with that one: it is the one that nobody offered. */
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
    const { outcome, conflicts } = attempt.story;
    // A story also ends where a sanction or the like leaves the plan's next step unable to run.
    const barred = outcome === "unopposed" && conflicts.find(({ plan_index }) => plan_index === planProgress(attempt));
    const spoiled = attempt.story.spoiled ?? barred;
    if (!cutShort && spoiled) this.lines.push({ kind: "blocked", text: (this.obstacle = spoiled.text) });
    this.lines.push(cutShort ? { kind: "stop", text: "The story stops here." } : { kind: "aftermath", attempt });
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #begin({ events, plan = [] }, changed) {
    this.#close();
    this.threat = undefined;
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
    const { attempt } = this;
    if (this.threat || !attempt?.story.scheme || attempt.played <= attempt.story.scheme.blow) return;
    if (attempt.story.fair === false) return; // the server drops a scheme that left no way out
    this.threat = attempt;
    this.lines.push({ kind: "threat", attempt });
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #decide(entry, changed) {
    this.#stand(false, [...tidingsOf(entry), ...noticesOf(changed)].map(standing));
    // A game may take a decision in the middle of a story, but in live mode it replaces what was on offer.
    if (!this.attempt || this.attempt.closed) this.offered = all(entry.events, "step");
    if (isOver(changed)) this.#close();
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #report(entry, changed) {
    const attempt = this.attempt?.closed ? undefined : this.attempt;
    const steps = changed.failed ? [] : this.#stepLines(entry, changed, attempt);
    const offered = steps.filter((line) => line.step);
    this.omen = offered.findLast((line) => line.step?.foreshadowing)?.step;
    const tidings = tidingsOf(entry).filter(
      (tiding) => tiding.kind !== "move" || !steps.some((line) => line.move === tiding.move),
    );
    /** @type {Notice[]} */
    const turn = entry.kind === "tick" ? [{ kind: "turn", clock: changed.clock ?? 0 }] : [];
    // Of a run of turns in which nothing happens, only the last is told.
    if (turn.length > 0 && this.lines.at(-1)?.kind === "turn") this.lines.pop();
    const isOthers = Boolean(changed.failed) || (offered.length > 0 && offered.length === steps.length);
    this.#stand(isOthers, [
      ...turn.map(standing),
      ...steps,
      ...[...tidings, ...noticesOf(changed)].map(standing),
      ...(changed.applied ?? []).map((action) => stepLine({ action, text: action, witnessed: false })),
    ]);
    if (!attempt) this.offered = all(entry.events, "step");
    else attempt.played += offered.length;
    if (this.offered.length === 0 || isOver(changed)) this.#close();
  }

  /**
   * Takes the reported steps out of the offer. A game may report them in another order, with its own between them.
   * @param {Entry} entry
   * @param {Changed} changed
   * @param {Attempt | undefined} attempt
   * @returns {StepLine[]}
   */
  #stepLines({ kind, events }, changed, attempt) {
    const { action = "", text = "The game changes the world.", actions } = changed;
    const isSilent = kind === "tick" || (!action && changed.add?.length === 0 && changed.remove.length === 0);
    const reported = actions ?? (isSilent ? [] : [{ action, text, witnessed: this.isWitnessed(changed) }]);
    return reported.map((each) => {
      const at = this.offered.findIndex((step) => step.action === each.action);
      const [step] = at < 0 ? [] : this.offered.splice(at, 1);
      const move = all(events, "move").find((event) => !actions || event.action === each.action);
      return stepLine({ ...each, step, attempt, move });
    });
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
