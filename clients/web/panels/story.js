// The story so far. What only a designer should see has the class `designer`, and what replaces it, `tester`.

/** @import {Attempt, Line, StepLine} from "../game/chronicle.js" */
/** @import {Game} from "../game/game.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Tiding} from "../game/tidings.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { exchange, spokenTiding, tidingLine } from "../systems/lines.js";
import { html, patch, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note, notesShown } from "../ui/shell.js";
import { placeholder } from "../ui/widgets.js";
import { asSeenBy, counted, OMEN, scoreChange, STATUS_WORDS } from "../ui/words.js";
import { intentions } from "../game/intentions.js";
import { latestPassages } from "../game/passages.js";
import { help } from "./help.js";
import { schemeLine, threatInWords, threatLine } from "./scheme.js";

const MOST_LINES = 300;
const READING_PX = 80;
const NOTICES = /** @type {const} */ ({
  goal: { picture: "flag", label: "New goal" },
  happening: { picture: "clock", label: "" },
  failure: { picture: "conflict", label: "The game could not do this" },
});

/**
 * @param {import("../net/protocol.js").Chapter} chapter
 * @param {boolean} undone
 */
const chapterLine = ({ number, title, text }, undone) =>
  html(
    "li",
    { class: undone ? "chapter undone" : "chapter" },
    html("p", { class: "label" }, `Chapter ${number}`),
    html("h3", {}, title),
    text !== title && html("p", {}, text),
  );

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
    (step?.player ?? playthrough.players.includes(actor ?? "")) ? "own" : "other",
    offstage && "offstage designer",
    step?.foreshadowing && "omen",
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
    step?.foreshadowing && html("p", { class: "warning" }, icon("warning"), OMEN),
    move && exchange(move, playthrough),
    step?.reasons.map(({ text: why, mistaken = [] }) => [
      html("p", { class: "reason designer" }, why),
      mistaken.length > 0 &&
        html(
          "p",
          { class: "mistaken designer" },
          mistaken.map((fact) => html("code", {}, fact)),
        ),
    ]),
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

/**
 * @param {Attempt} attempt
 * @param {Playthrough} playthrough
 */
function intendedLine(attempt, { atlas }) {
  const plans = intentions(attempt).map(({ after, believers, steps }) => [
    html("p", { class: "label" }, `Intended ${after === 0 ? "from the start" : `after step ${after}`}, never done`),
    believers.length > 0 && html("p", { class: "label" }, asSeenBy(believers.map((who) => atlas.title(who)))),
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
      return [intendedLine(line.attempt, playthrough), schemeLine(line.attempt, playthrough.atlas)];
    case "threat":
      return threatLine(line.attempt, playthrough.atlas);
    case "turn":
      return html("li", { class: "time label" }, `Turn ${line.clock}`);
    case "chapter":
      return chapterLine(line.chapter, line.undone);
    case "goal":
    case "happening":
    case "failure": {
      const { picture, label } = NOTICES[line.kind];
      const marks = [line.kind, line.kind === "failure" && "designer", line.undone && "undone"].filter(Boolean);
      const words = html("span", {}, label && html("strong", { class: "label" }, label), line.text);
      return html("li", { class: `aside ${marks.join(" ")}` }, icon(picture), words);
    }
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
 * @param {Playthrough} playthrough
 */
export function spoken(line, { atlas }) {
  if (line.kind === "threat") return threatInWords(line.attempt, atlas);
  if (line.kind === "step" && line.step?.foreshadowing) return `${line.text} ${OMEN}.`;
  if (line.kind === "achievement") return `Achievement: ${line.achievement.title}`;
  if (line.kind === "outcome") return `${STATUS_WORDS[line.status]}. ${line.text}`;
  if (line.kind === "chapter") return `${line.chapter.title}. ${line.chapter.text}`;
  if (line.kind === "goal") return `New goal: ${line.text}`;
  if (line.kind === "happening") return line.text;
  if (line.kind === "turn" || line.kind === "failure" || (line.kind === "step" && !line.witnessed)) return "";
  if (line.kind === "step" && line.move) return spokenTiding({ ...line, kind: "move", move: line.move });
  if ("undone" in line && line.kind !== "step") return spokenTiding(/** @type {Tiding} */ (line));
  return "text" in line ? line.text : "";
}

/**
 * @param {Playthrough} playthrough
 * @param {Game} [game] A transcript has none.
 * @returns {Panel}
 */
export function storyPanel(playthrough, game) {
  const element = html("div", { class: "scroller story", lang: playthrough.language ?? playthrough.session.language });
  /** @type {Line[] | undefined} */
  let drawn;
  let count = 0;
  /** @type {Line | undefined} */
  let last;
  let drawnNotes = notesShown();

  /** @type {Set<number>} The crowds that the reader has unfolded, by their first line. */
  const unfolded = new Set();

  /**
   * @param {number} at
   * @param {StepLine[]} crowd
   */
  function crowdLine(at, crowd) {
    const open = unfolded.has(at);
    const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) => {
      if (target.open === unfolded.has(at)) return;
      if (!unfolded.delete(at)) unfolded.add(at);
      redraw(true);
    };
    const summary = html("summary", {}, `${counted(crowd.length, "step")} out of sight`);
    const steps = open && crowd.map((line) => stepLine(line, playthrough));
    const marks = crowd[0].undone ? "crowd undone" : "crowd";
    return html("li", { class: marks }, html("details", { open, ontoggle }, summary, html("ol", {}, steps)));
  }

  function render() {
    const { lines } = playthrough.chronicle;
    if (lines === drawn && lines.at(-1) === last && drawnNotes === notesShown()) return;
    // The clock must not drag a reader away from an earlier line.
    const isReading = element.scrollHeight - element.scrollTop - element.clientHeight > READING_PX;
    redraw(isReading && lines === drawn && Boolean(game?.pace.running));
  }

  /** @param {boolean} stays Whether it is left scrolled as it is. */
  function redraw(stays) {
    const { lines } = playthrough.chronicle;
    const { passages, hidden } = latestPassages(lines, MOST_LINES, notesShown());
    const items = passages.map(({ at, crowd }) =>
      [crowd ? crowdLine(at, crowd) : draw(lines[at], playthrough)]
        .flat()
        .map(
          (item) =>
            item instanceof Element && set(item, { "data-key": at, "data-new": lines === drawn && at >= count }),
        ),
    );
    [drawn, count, last, drawnNotes] = [lines, lines.length, lines.at(-1), notesShown()];
    const { goal, description } = playthrough;
    const opening = hidden === 0 && description.chapters?.[0];
    patch(
      element,
      hidden > 0 && placeholder(`Wind the transcript back for ${counted(hidden, "earlier line")}.`),
      opening && html("ul", {}, chapterLine(opening, false)),
      count === 0 &&
        !opening &&
        html(
          "div",
          { class: "prologue" },
          html("p", { class: "label" }, "The story you want"),
          html("p", {}, goal?.text ?? "Whatever you please."),
        ),
      count === 0 && game && help(game),
      count === 0 &&
        html(
          "div",
          { class: "prologue designer" },
          html("p", { class: "label" }, "The story the director wants"),
          html("p", {}, playthrough.description.stakes.text),
        ),
      html("ol", {}, items),
    );
    if (!stays) element.scrollTop = count === 0 ? 0 : element.scrollHeight;
  }

  return { element, render };
}
