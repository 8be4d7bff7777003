// The top bar of a playthrough: its world, the player's goal, mana, own numbers and score.

/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { html, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { capitalized, exact, spaced } from "../ui/words.js";
import { numbers, terms } from "../world/facts.js";

/**
 * @param {string} name
 * @param {string} hint
 * @param {Child} value
 * @param {string} kind
 */
const figure = (name, hint, value, kind = name.toLowerCase()) =>
  html("div", { class: kind, title: hint }, html("dt", {}, name), html("dd", {}, value));

/**
 * The functions of the player alone, such as gold. The end of a social status is one too, but People shows that.
 * @param {Playthrough} playthrough
 */
function ownNumbers({ facts, atlas, systems }) {
  const equations = [...facts].filter((fact) => fact.startsWith("(= ") && fact.includes(` ${atlas.player}) `));
  return [...numbers(equations.sort())].flatMap(([fluent, value]) => {
    const [name, ...owners] = terms(fluent);
    const shown = owners.length === 1 && !(systems.society && name.endsWith("-until"));
    return shown ? [figure(capitalized(spaced(name)), `Your ${spaced(name)}`, exact(value), "amount")] : [];
  });
}

/**
 * @param {Playthrough} playthrough
 * @param {() => number} manaLeft
 * @returns {Panel}
 */
export function tallyPanel(playthrough, manaLeft = () => playthrough.standing.mana) {
  const { session, description } = playthrough;
  const goal = html("p", { class: "goal" });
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
    goal,
    figures,
  );

  function render() {
    const { score, thwarts } = playthrough.standing;
    const turn = playthrough.systems.society?.turn;
    const gauge = html("span", { class: "gauge", "--share": manaLeft() / Math.max(description.mana, 1) });
    const heading = playthrough.chapter ? `${playthrough.chapter.title} · Goal` : "Goal";
    patch(goal, playthrough.goal && [icon("flag"), html("strong", {}, `${heading}: `), playthrough.goal.text]);
    patch(
      figures,
      !playthrough.live && figure("Mana", "Each step of a plan costs one", [gauge, manaLeft()]),
      turn && figure("Turn", "Each of your social moves begins one", turn),
      ownNumbers(playthrough),
      figure("Score", "Lower is better", score),
      figure("Thwarts", "Deaths and setbacks", thwarts),
    );
  }

  return { element, render };
}
