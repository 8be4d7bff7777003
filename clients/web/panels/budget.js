// What the latest search spent and found.

/** @import {Game} from "../game/game.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Story} from "../net/protocol.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { html, patch } from "../ui/dom.js";
import { placeholder } from "../ui/widgets.js";

const UNITS = /** @type {const} */ ([
  ["nodes", "Nodes"],
  ["ms", "Milliseconds"],
]);

/** @param {number} value */
const rounded = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });

/** @param {Story} story */
function verdict({ director, outcome, proven }) {
  if (director !== "planner") return outcome === "thwarted" ? "Thwarted by the script." : "Unopposed.";
  if (outcome === "thwarted")
    return proven ? "Thwarted. Proven to be the best story." : "Thwarted. A better story may exist.";
  return proven
    ? "Unopposed. Proven: no story thwarts this plan."
    : "Unopposed. No story was found, though one may exist.";
}

/** @param {Story} story */
function findings(story) {
  const { goals_achieved, plan_executed, length, goals_attempted } = story.rank;
  const rank = {
    "goals achieved": goals_achieved,
    "steps of the plan": plan_executed,
    "steps in all": length,
    "goals attempted": goals_attempted,
  };
  return [
    html("p", {}, html("strong", {}, verdict(story))),
    html(
      "dl",
      {},
      Object.entries(rank).map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    ),
  ];
}

/** @param {Game} game */
function budgetFields(game) {
  const field = (/** @type {(typeof UNITS)[number]} */ [unit, name]) => {
    const input = html("input", {
      type: "number",
      required: true,
      min: 1,
      max: game.limits[`max_${unit}`],
      value: game.budget[unit],
    });
    // Each key counts, since Ctrl+Enter sets out with the focus still here.
    input.oninput = () => input.validity.valid && game.setBudget({ ...game.budget, [unit]: input.valueAsNumber });
    input.onchange = () => input.reportValidity();
    return html("label", {}, name, input);
  };
  return html("fieldset", {}, html("legend", { class: "label" }, "For the next story"), UNITS.map(field));
}

/**
 * @param {Playthrough} playthrough
 * @param {Game} [game] Without one, there is no next story.
 * @returns {Panel}
 */
export function budgetPanel(playthrough, game) {
  const spent = html("div", { class: "spent" });

  function render() {
    const { effort, attempt } = playthrough.chronicle;
    if (!effort) return void patch(spent, placeholder("Nothing has been searched for yet."));
    const { search, budget = playthrough.defaultBudget } = effort;
    const meter = (/** @type {(typeof UNITS)[number]} */ [unit, name]) =>
      html(
        "p",
        { class: search.stopped_by === unit ? "meter exhausted" : "meter" },
        html("span", {}, name),
        html("span", { class: "gauge", "--share": Math.min(search[unit] / budget[unit], 1) }),
        html("span", {}, `${rounded(search[unit])} of ${effort.budget ? "" : "the default "}${rounded(budget[unit])}`),
      );
    const stop =
      search.stopped_by &&
      html(
        "p",
        { class: "conflict" },
        `The search ran out of ${search.stopped_by === "ms" ? "time" : search.stopped_by}.`,
      );
    patch(spent, UNITS.map(meter), stop, attempt && findings(attempt.story));
  }

  return {
    element: html("div", { class: "scroller budget" }, spent, game && budgetFields(game)),
    render,
  };
}
