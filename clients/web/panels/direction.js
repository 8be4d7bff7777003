// The director's preferences, which a designer may change for one game. The session keeps them.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { html, patch } from "../ui/dom.js";

const SWITCHES = /** @type {const} */ ([
  ["fair", "Fair", "Prefer a story that leaves the player a way to win."],
  ["suspense", "Suspense", "Among fair stories, prefer one that gives warning and leaves few ways out."],
]);
const VARIETIES = [0, 0.25, 0.5, 0.75, 1];

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function directionPanel(game) {
  const element = html("div", { class: "scroller direction" });

  function render() {
    const { direction } = game;
    const disabled = game.phase !== "choosing";
    const toggle = (/** @type {(typeof SWITCHES)[number]} */ [key, name, hint]) => {
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => game.direct({ [key]: target.checked });
      const input = html("input", { type: "checkbox", role: "switch", checked: direction[key], disabled, onchange });
      return [html("label", { class: "switch" }, input, name), html("small", {}, hint)];
    };
    const shares = [...new Set([...VARIETIES, direction.variety])].sort((a, b) => a - b);
    const variety = html(
      "select",
      { disabled, onchange: ({ target }) => game.direct({ variety: Number(target.value) }) },
      shares.map((value) => html("option", { value, selected: value === direction.variety }, value || "Off")),
    );
    patch(
      element,
      SWITCHES.map(toggle),
      html("label", { class: "aim" }, "Variety", variety),
      html("small", {}, "How much rank may be given up for a story that this game has not seen."),
    );
  }

  return { element, render };
}
