/** @import {Game} from "../game/game.js" */
import { html } from "../ui/dom.js";

/**
 * @param {Game} game
 * @param {Record<string, number>} speeds The milliseconds of a step or a turn, by name.
 */
export function speedControl(game, speeds) {
  const speed = (/** @type {[string, number]} */ [name, ms]) => {
    const onchange = () => game.pace.setSpeed(ms);
    const radio = html("input", { type: "radio", name: "speed", checked: ms === game.pace.stepMs, onchange });
    return html("label", {}, radio, name);
  };
  return html(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": "Speed" },
    Object.entries(speeds).map(speed),
  );
}
