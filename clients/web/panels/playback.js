// The controls of a story that is unfolding.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { html, patch } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { OFFSTAGE } from "../ui/words.js";

const SPEEDS = { Slow: 2400, Normal: 1100, Fast: 300, "At once": 0 };

/** @param {Game} game */
function latest({ chronicle }) {
  const last = chronicle.lines.findLast(({ kind }) => ["attempt", "step", "move", "pass"].includes(kind));
  if (last?.kind === "step" && !last.witnessed) return OFFSTAGE;
  return last && "text" in last ? last.text : "You set out.";
}

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function playbackPanel(game) {
  const now = html("p", { class: "now" });
  const buttons = html("div", { class: "buttons" });
  const speed = (/** @type {[string, number]} */ [name, ms]) => {
    const onchange = () => {
      game.stepMs = ms;
      game.pause(game.paused);
    };
    return html(
      "label",
      {},
      html("input", { type: "radio", name: "speed", checked: ms === game.stepMs, onchange }),
      name,
    );
  };
  const speeds = html(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": "Speed" },
    Object.entries(SPEEDS).map(speed),
  );

  function render() {
    patch(now, latest(game));
    const toggle = () => game.pause(!game.paused);
    const step = () => {
      game.pause(true);
      game.advance();
    };
    patch(
      buttons,
      button(game.paused ? "Play" : "Pause", toggle, {
        picture: game.paused ? "play" : "pause",
        class: "primary",
        "data-key": "pause",
        "data-primary": true,
      }),
      button("Step", step, { picture: "next" }),
      !game.live && button("Stop", () => game.stop(), { picture: "stop", title: "Stop here, and make a new plan" }),
    );
  }

  return { element: html("div", { class: "playback" }, now, buttons, speeds), render };
}
