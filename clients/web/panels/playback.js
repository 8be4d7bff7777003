// The controls of a story that is unfolding.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { fill, html } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

const SPEEDS = { Slow: 2400, Normal: 1100, Fast: 300, "At once": 0 };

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
    const last = game.chronicle.lines.findLast(({ kind }) => kind === "step" || kind === "chapter");
    const unseen = last?.kind === "step" && last.step?.witnessed === false;
    fill(now, last?.kind !== "step" ? "You set out." : unseen ? "Meanwhile, somewhere else…" : last.text);
    const toggle = () => game.pause(!game.paused);
    const step = () => {
      game.pause(true);
      game.advance();
    };
    fill(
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
