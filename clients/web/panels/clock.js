// The controls of a game in real time. They stand over the menu, since the player may act at any moment.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { SPEEDS } from "../game/pace.js";
import { html, patch } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { speedControl } from "./speed.js";

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function clockPanel(game) {
  const element = html("div", { class: "clock", role: "group", "aria-label": "Time" });

  function nextTurn() {
    game.pace.pause(true);
    game.tick();
  }

  function render() {
    element.hidden = !game.pace.realTime || game.phase !== "choosing";
    if (element.hidden) return void patch(element);
    patch(
      element,
      html(
        "div",
        { class: "buttons" },
        button(game.pace.paused ? "Play" : "Pause", () => game.pace.pause(!game.pace.paused), {
          picture: game.pace.paused ? "play" : "pause",
          class: "primary",
          "data-key": "pause",
        }),
        button("Next turn", nextTurn, { picture: "next", "data-repeats": true }),
      ),
      speedControl(game, SPEEDS),
    );
  }

  return { element, render };
}
