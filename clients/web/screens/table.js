// The layout that playing and reading a transcript share. A new panel for both is one more tab here.

/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Scene} from "../map/map.js" */
/** @import {Budget} from "../net/protocol.js" */
/** @import {Screen} from "../ui/shell.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { mapPanel } from "../map/map.js";
import { achievementsPanel } from "../panels/achievements.js";
import { budgetPanel } from "../panels/budget.js";
import { factsPanel } from "../panels/facts.js";
import { graphPanel } from "../panels/graph.js";
import { offersPanel } from "../panels/offers.js";
import { storyPanel } from "../panels/story.js";
import { html } from "../ui/dom.js";
import { tabbed } from "../ui/widgets.js";

/**
 * @param {Playthrough} playthrough
 * @param {{tally: Panel, controls: Panel[], scene: () => Scene, budget?: Budget}} parts
 * @returns {Screen}
 */
export function table(playthrough, { tally, controls, scene, budget }) {
  const map = mapPanel(playthrough.atlas, scene);
  const journal = tabbed("journal", "Journal", {
    Story: storyPanel(playthrough),
    Achievements: achievementsPanel(playthrough),
    Offers: offersPanel(playthrough),
  });
  const inspector = tabbed("inspector", "For the designer", {
    "Causal links": graphPanel(playthrough),
    Budget: budgetPanel(playthrough, budget),
    Facts: factsPanel(playthrough),
  });
  inspector.element.classList.add("designer");

  const render = () => [tally, ...controls, map, journal, inspector].forEach((panel) => panel.render());
  playthrough.addEventListener("change", render);
  const resizing = new ResizeObserver(inspector.render);
  resizing.observe(inspector.element);

  const element = html(
    "div",
    { class: "table" },
    html(
      "div",
      { class: "column controls" },
      controls.map((panel) => panel.element),
    ),
    html("div", { class: "column world" }, map.element, inspector.element),
    journal.element,
  );
  return {
    title: playthrough.session.world,
    heading: tally.element,
    element,
    render,
    close: () => resizing.disconnect(),
  };
}
