// Chooses whose eyes the map is seen through, and lists what they have wrong.

/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Page} from "../ui/widgets.js" */
import { isBelief } from "../game/viewpoint.js";
import { html, patch } from "../ui/dom.js";
import { placeholder } from "../ui/widgets.js";
import { capitalized, counted } from "../ui/words.js";
import { terms } from "../world/facts.js";

const MOST_FACTS = 200;

/**
 * @param {string} heading
 * @param {string[]} facts
 */
const factList = (heading, facts) =>
  facts.length > 0 &&
  html(
    "div",
    { role: "group", "aria-label": heading },
    html("p", { class: "label" }, heading),
    html(
      "ul",
      {},
      facts.slice(0, MOST_FACTS).map((fact) => html("li", {}, fact)),
    ),
    facts.length > MOST_FACTS && placeholder(`There are ${facts.length - MOST_FACTS} more.`),
  );

/**
 * @param {Playthrough} playthrough
 * @returns {Page}
 */
export function beliefsPanel(playthrough) {
  const { viewpoint, atlas, description } = playthrough;
  const element = html("div", { class: "scroller beliefs" });
  const beliefs = () => [...playthrough.facts].filter(isBelief).sort();

  /** @param {number} depth How many minds it is inside. */
  function chooser(depth) {
    const outer = viewpoint.believers.slice(0, depth);
    const held = Map.groupBy(depth === 0 ? beliefs() : [], (fact) => terms(fact)[1]);
    const option = (/** @type {string} */ who) => {
      const count = held.get(who)?.length;
      const words = `${capitalized(atlas.label(who))}${count ? ` (${counted(count, "listed belief")})` : ""}`;
      return html("option", { value: who, selected: who === viewpoint.believers[depth] }, words);
    };
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      viewpoint.lookThrough([...outer, target.value].filter(Boolean));
    return html(
      "label",
      {},
      depth === 0 ? "See the world as" : "imagining",
      html(
        "select",
        { onchange },
        html("option", { value: "" }, depth === 0 ? "It is" : "Nobody"),
        description.characters?.filter((who) => who !== outer.at(-1)).map(option),
      ),
    );
  }

  function findings() {
    if (viewpoint.believers.length === 0)
      return factList("Beliefs that differ from the truth", beliefs()) || placeholder("Nobody is mistaken.");
    if (!viewpoint.facts) return false;
    const { imagined, unknown } = viewpoint.mistakes;
    if (imagined.length + unknown.length === 0) return placeholder("This is just how things are.");
    return [factList("Believed, but false", imagined), factList("True, but not believed", unknown)];
  }

  function render() {
    const depths = Math.min(viewpoint.believers.length + 1, description.belief_depth ?? 1);
    const choosers = Array.from({ length: depths }, (_, depth) => chooser(depth));
    patch(element, html("div", { class: "minds" }, choosers), html("div", { class: "findings" }, findings()));
  }

  return { element, render };
}
