// The story so far. What only a designer should see has the class `designer`, and what replaces it, `tester`.

/** @import {Attempt, Line, StepLine} from "../game/chronicle.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { exchange, spokenTiding, tidingLine } from "../systems/lines.js";
import { html, patch, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note, notesShown } from "../ui/shell.js";
import { placeholder } from "../ui/widgets.js";
import { counted, scoreChange, STATUS_WORDS } from "../ui/words.js";
import { intentions } from "../game/intentions.js";

const MOST_LINES = 300;

/**
 * A tester's numbers leave out the unseen steps, since a gap would give them away.
 * @param {Attempt} attempt
 * @param {number} index
 */
function numbers({ steps }, index) {
  const seen = steps.slice(0, index + 1).filter((step) => step.witnessed !== false);
  return [html("span", { class: "designer" }, index + 1), html("span", { class: "tester" }, seen.length)];
}

/**
 * @param {Omit<StepLine, "kind" | "witnessed"> & {witnessed?: boolean}} line
 * @param {Playthrough} playthrough
 */
function stepLine({ text, action, step, attempt, move, witnessed = true, undone }, playthrough) {
  const { atlas } = playthrough;
  const actor = step ? step.agents[0] : atlas.actor(action);
  const offstage = !witnessed;
  const conflicts = attempt?.story.conflicts.filter((conflict) => conflict.step === step?.index) ?? [];
  const marks = [
    (step?.player ?? actor === atlas.player) ? "own" : "other",
    offstage && "offstage designer",
    undone && "undone",
  ];
  return html(
    "li",
    { class: ["step", ...marks.filter(Boolean)].join(" "), "--hue": actor && atlas.hue(actor), title: note(action) },
    html("span", { class: "bead", "aria-hidden": true }, attempt && step && numbers(attempt, step.index)),
    html(
      "p",
      { class: "text" },
      html("span", {}, text),
      offstage && html("small", {}, "unseen"),
      undone && html("small", {}, "undone"),
    ),
    move && exchange(move, playthrough),
    step?.reasons.map((reason) => html("p", { class: "reason designer" }, reason.text)),
    [...new Set(conflicts.map((conflict) => conflict.text))].map((words) =>
      html(
        "p",
        { class: "conflict designer" },
        icon("conflict"),
        html("span", { class: "unseen" }, "Conflict: "),
        words,
      ),
    ),
  );
}

/** @param {Attempt} attempt */
function intendedLine(attempt) {
  const plans = intentions(attempt).map(({ after, steps }) => [
    html("p", { class: "label" }, `Intended ${after === 0 ? "from the start" : `after step ${after}`}, never done`),
    html(
      "ul",
      {},
      steps.map(({ text, action }) => html("li", { title: action }, text)),
    ),
  ]);
  return plans.length > 0 && html("li", { class: "intended designer" }, plans);
}

/**
 * @param {Line} line
 * @param {Playthrough} playthrough
 */
function draw(line, playthrough) {
  switch (line.kind) {
    case "step":
    case "move":
      return stepLine(line, playthrough);
    case "attempt": {
      const { number, plan, spared } = line.attempt;
      const mercy = spared && html("small", { class: "designer" }, "spared by mercy");
      return html(
        "li",
        { class: "attempt" },
        html("h3", {}, `Plan ${number}`, html("small", {}, counted(plan.length, "step")), mercy),
      );
    }
    case "aftermath":
      return intendedLine(line.attempt);
    case "outcome":
      return html("li", { class: `fate ${line.status}` }, html("strong", {}, STATUS_WORDS[line.status]), line.text);
    case "achievement": {
      const { title, points } = line.achievement;
      return html(
        "li",
        { class: "aside award" },
        icon("award"),
        html("strong", {}, title),
        html("small", {}, scoreChange(points)),
      );
    }
    case "blocked":
      return html("li", { class: "aside blocked" }, icon("conflict"), html("span", {}, line.text));
    case "rewind":
    case "stop":
    case "look":
    case "talk": {
      const about = line.about && html("strong", { class: "label" }, playthrough.atlas.label(line.about));
      return html("li", { class: `aside ${line.kind}` }, icon(line.kind), html("span", {}, about, line.text));
    }
    default:
      return tidingLine(line, playthrough);
  }
}

/**
 * What a screen reader says of a new line.
 * @param {Line} line
 */
export function spoken(line) {
  if (line.kind === "achievement") return `Achievement: ${line.achievement.title}`;
  if (line.kind === "outcome") return `${STATUS_WORDS[line.status]}. ${line.text}`;
  if (line.kind === "step" && !line.witnessed) return "";
  if (line.kind === "step" && line.move) return spokenTiding({ ...line, kind: "move", move: line.move });
  if ("undone" in line && line.kind !== "step") return spokenTiding(line);
  return "text" in line ? line.text : "";
}

/**
 * @param {Playthrough} playthrough
 * @returns {Panel}
 */
export function storyPanel(playthrough) {
  const element = html("div", { class: "scroller story" });
  /** @type {Line[] | undefined} */
  let drawn;
  let count = 0;
  let drawnNotes = notesShown();

  function render() {
    const { lines } = playthrough.chronicle;
    if (lines === drawn && lines.length === count && drawnNotes === notesShown()) return;
    const hidden = Math.max(lines.length - MOST_LINES, 0);
    const items = lines.slice(hidden).map((line, at) => {
      const item = draw(line, playthrough);
      return item && set(item, { "data-key": hidden + at, "data-new": lines === drawn && hidden + at >= count });
    });
    [drawn, count, drawnNotes] = [lines, lines.length, notesShown()];
    const { goal } = playthrough.description;
    patch(
      element,
      hidden > 0 && placeholder(`Wind the transcript back for ${counted(hidden, "earlier line")}.`),
      count === 0 &&
        html(
          "div",
          { class: "prologue" },
          html("p", { class: "label" }, "The story you want"),
          html("p", {}, goal?.text ?? "Whatever you please."),
        ),
      count === 0 &&
        html(
          "div",
          { class: "prologue designer" },
          html("p", { class: "label" }, "The story the director wants"),
          html("p", {}, playthrough.description.stakes.text),
        ),
      html("ol", {}, items),
    );
    element.scrollTop = element.scrollHeight;
  }

  return { element, render };
}
