// The controls of a story that is unfolding.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { SPEEDS } from "../game/pace.js";
import { html, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";
import { OFFSTAGE, OMEN } from "../ui/words.js";
import { speedControl } from "./speed.js";

/** @param {Game} game */
function latest({ chronicle }) {
  const last = chronicle.lines.findLast(({ kind }) => ["attempt", "step", "move", "pass", "turn"].includes(kind));
  if (last?.kind === "turn") return "You let a moment pass.";
  if (last?.kind === "step" && !last.witnessed) return OFFSTAGE;
  return last && "text" in last ? last.text : "You set out.";
}

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function playbackPanel(game) {
  const now = html("div", { class: "now" });
  const buttons = html("div", { class: "buttons" });
  const speeds = html("div");

  function render() {
    const warning = html("small", { class: "stale designer" }, "The rest of this story can no longer run as told.");
    const omen = html("p", { class: "warning" }, icon("warning"), OMEN, !game.live && ". You can still stop.");
    patch(now, latest(game), game.chronicle.omen && omen, game.chronicle.stale && warning);
    patch(speeds, speedControl(game, { ...SPEEDS, "At once": 0 }));
    const toggle = () => game.pace.pause(!game.pace.paused);
    const step = () => {
      game.pace.pause(true);
      game.advance();
    };
    patch(
      buttons,
      button(game.pace.paused ? "Play" : "Pause", toggle, {
        picture: game.pace.paused ? "play" : "pause",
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
