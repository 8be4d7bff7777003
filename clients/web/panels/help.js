// What a new player needs to know, for the mode that they are playing in.

/** @import {Game} from "../game/game.js" */
import { html, patch } from "../ui/dom.js";

const PLANS = [
  "Make a plan that reaches your goal. Click a place on the map to go there, and choose what to do from the menu.",
  "Set out, and watch. If you see a warning sign, you can stop and plan again.",
  "If you are thwarted, rewind. The danger will still be there, so try something else.",
];
const LIVE = [
  "Click a place on the map to go there, or choose what to do from the menu. Each step takes a turn.",
  "Everyone else has a turn too, and acts for reasons of their own. Watch who follows you.",
];
const ALWAYS =
  "Looking and talking are free, and often tell you what to do next. Steps add to your score, and lower is better.";

/** @param {Game} game */
export function help(game) {
  const clock = game.pace.realTime && "Play starts the clock, and Pause stops it whenever you need to think.";
  return html(
    "div",
    { class: "help", lang: "en" },
    html("p", { class: "label" }, "How to play"),
    [clock, ...(game.live ? LIVE : PLANS), ALWAYS].map((text) => text && html("p", {}, text)),
    html("p", { class: "designer" }, "The Designer switch is on, which gives away everyone's secrets."),
  );
}

/**
 * @param {Game} game
 * @returns {import("../ui/widgets.js").Panel}
 */
export function helpPanel(game) {
  const element = html("div", { class: "scroller" });
  const chapter = () => {
    const { title, text } = game.chapter ?? {};
    return text && html("div", { class: "help" }, html("p", { class: "label" }, title), html("p", {}, text));
  };
  return { element, render: () => void patch(element, chapter(), help(game)) };
}
