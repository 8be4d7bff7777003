// A playthrough as it is told: lines made from the session's entries. A game in progress, a resumed one and a
// transcript all feed it the same entries, so all three read the same.

/** @import {Achievement, Budget, Changed, Entry, Order, Quest, Search, Step, Story} from "../net/protocol.js" */
import { all, first } from "../net/protocol.js";

/**
 * One plan, and the story that answered it.
 * @typedef {object} Chapter
 * @property {number} number
 * @property {string[]} plan
 * @property {Order[]} orders The plan in words.
 * @property {Step[]} steps
 * @property {Story} story
 * @property {Quest[]} quests
 * @property {boolean} spared
 * @property {number} played How many of its steps have been reported.
 * @property {boolean} closed No more of them will be.
 */

/**
 * @typedef {{kind: "step", text: string, action: string, step?: Step, chapter?: Chapter, undone: boolean}} StepLine
 * @typedef {StepLine
 *   | {kind: "chapter" | "aftermath", chapter: Chapter}
 *   | {kind: "outcome", status: Changed["status"], text: string}
 *   | {kind: "achievement", achievement: Achievement}
 *   | {kind: "rewind" | "stop" | "look" | "talk", text: string, about?: string}} Line
 */

export class Chronicle {
  /** @type {Line[]} */
  lines = [];
  /** @type {Chapter | undefined} The latest. */
  chapter;
  /** @type {Step[]} What the director has offered that is not yet reported. */
  offered = [];
  /** @type {{search: Search, budget?: Budget} | undefined} The latest. */
  effort;
  /** @type {StepLine[]} The reports that a rewind could undo. */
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
    if (entry.kind === "commit") this.#begin(entry, changed);
    else if (entry.kind === "rewind") this.#rewind(entry.steps ?? 0);
    else this.#report(entry, changed);
    const { status, outcome } = changed;
    const fate = status === "setback" ? `${status} ${outcome?.text}` : status;
    const isReport = entry.kind !== "commit" && entry.kind !== "rewind";
    if (outcome && isReport && fate !== this.#fate) this.lines.push({ kind: "outcome", status, text: outcome.text });
    this.#fate = fate;
    for (const achievement of changed.earned) this.lines.push({ kind: "achievement", achievement });
  }

  /** In live mode, the reports since the player's last move, with that move: it is the one that nobody offered. */
  get lastTurn() {
    return (
      this.#standing.length -
      Math.max(
        this.#standing.findLastIndex((line) => !line.step),
        0,
      )
    );
  }

  /** Drops what is on offer, as when the player stops a story part-way. */
  close() {
    this.offered = [];
    const { chapter } = this;
    if (!chapter || chapter.closed) return;
    chapter.closed = true;
    const cutShort = chapter.played < chapter.steps.length;
    this.lines.push(cutShort ? { kind: "stop", text: "The story stops here." } : { kind: "aftermath", chapter });
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #begin({ events, plan = [] }, changed) {
    this.close();
    this.offered = all(events, "step");
    this.chapter = {
      number: changed.plans,
      plan,
      orders: changed.plan ?? plan.map((action) => ({ action, text: action })),
      steps: all(events, "step"),
      story: first(events, "story"),
      quests: all(events, "quest"),
      spared: changed.spared ?? false,
      played: 0,
      closed: false,
    };
    this.lines.push({ kind: "chapter", chapter: this.chapter });
  }

  /** @param {number} steps */
  #rewind(steps) {
    this.close();
    for (const line of this.#standing.splice(-steps)) line.undone = true;
    this.lines.push({ kind: "rewind", text: `Time runs back ${steps === 1 ? "one step" : `${steps} steps`}.` });
  }

  /**
   * @param {Entry} entry
   * @param {Changed} changed
   */
  #report({ events }, { action = "", text = "The game changes the world.", status, rewind_due }) {
    // A game may report a story's steps in another order, with steps of its own between them.
    const at = this.offered.findIndex((each) => each.action === action);
    const [step] = at < 0 ? [] : this.offered.splice(at, 1);
    const chapter = this.chapter?.closed ? undefined : this.chapter;
    /** @type {StepLine} */
    const line = { kind: "step", text, action, step, chapter, undone: false };
    this.lines.push(line);
    this.#standing.push(line);
    if (!chapter) this.offered = all(events, "step");
    else if (step) ++chapter.played;
    if (this.offered.length === 0 || status === "won" || status === "lost" || rewind_due > 0) this.close();
  }
}

/**
 * How many of the plan's steps have been played.
 * @param {Chapter} chapter
 */
export const planProgress = ({ steps, played }) => steps.slice(0, played).filter((step) => step.player).length;
