// The top bar of a playthrough: its world, the player's goal, mana and score.

/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @param {string} name
 * @param {string} hint
 * @param {Child} value
 */
const figure = (name, hint, value) =>
  html("div", { class: name.toLowerCase(), title: hint }, html("dt", {}, name), html("dd", {}, value));

/**
 * @param {Playthrough} playthrough
 * @param {() => number} manaLeft
 * @returns {Panel}
 */
export function tallyPanel(playthrough, manaLeft = () => playthrough.standing.mana) {
  const { session, description } = playthrough;
  const figures = html("dl");
  const director = session.director === "none" ? "no director" : session.director;
  const element = html(
    "div",
    { class: "tally" },
    html(
      "h1",
      {},
      session.world,
      html("small", {}, [session.label, director, playthrough.live && "live"].filter(Boolean).join(" · ")),
    ),
    html(
      "p",
      { class: "goal", title: description.goal?.text },
      description.goal && [icon("flag"), html("strong", {}, "Goal: "), description.goal.text],
    ),
    figures,
  );

  function render() {
    const { score, thwarts } = playthrough.standing;
    const turn = playthrough.systems.society?.turn;
    const gauge = html("span", { class: "gauge", "--share": manaLeft() / Math.max(description.mana, 1) });
    fill(
      figures,
      !playthrough.live && figure("Mana", "Each step of a plan costs one", [gauge, manaLeft()]),
      turn && figure("Turn", "Each of your social moves begins one", turn),
      figure("Score", "Lower is better", score),
      figure("Thwarts", "Deaths and setbacks", thwarts),
    );
  }

  return { element, render };
}
