// The layout that playing and reading a transcript share. A new panel for both is one more tab here.

/** @import {Game} from "../game/game.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Scene} from "../map/map.js" */
/** @import {Screen} from "../ui/shell.js" */
/** @import {Page, Panel} from "../ui/widgets.js" */
import { mapPanel } from "../map/map.js";
import { throughEyes } from "../map/scenes.js";
import { achievementsPanel } from "../panels/achievements.js";
import { beliefsPanel } from "../panels/beliefs.js";
import { budgetPanel } from "../panels/budget.js";
import { directionPanel } from "../panels/direction.js";
import { directoryPanel } from "../panels/directory.js";
import { factsPanel } from "../panels/facts.js";
import { graphPanel } from "../panels/graph.js";
import { helpPanel } from "../panels/help.js";
import { storyPanel } from "../panels/story.js";
import { guidancePanel } from "../systems/guidance.js";
import { journalPanel } from "../systems/journal.js";
import { peoplePanel } from "../systems/people.js";
import { planTreePanel } from "../systems/plan-tree.js";
import { plotGraphPanel } from "../systems/plot-graph.js";
import { policyPanel } from "../systems/policy.js";
import { questsPanel } from "../systems/quests.js";
import { html } from "../ui/dom.js";
import { notesShown } from "../ui/shell.js";
import { card, tabbed } from "../ui/widgets.js";

/**
 * @param {Page} page
 * @param {() => unknown} applies
 * @returns {Page}
 */
const forDesigner = (page, applies = () => true) => ({ ...page, shown: () => notesShown() && Boolean(applies()) });

/** @param {Playthrough} playthrough */
const hasOnlyPeople = ({ atlas, systems }) => atlas.places.size === 0 && systems.society !== undefined;

/**
 * A social world with no places has its people where the map would be.
 * @param {Playthrough} playthrough
 * @param {() => Scene} scene
 * @returns {Panel & {show?: (name: string) => void}}
 */
function stage(playthrough, scene) {
  if (!hasOnlyPeople(playthrough)) return mapPanel(playthrough.atlas, scene);
  const { element, render } = peoplePanel(playthrough);
  return { element: card("map society", "People", element), render };
}

/**
 * The tabs under the map. Each is there only if the world has its system.
 * @param {Playthrough} playthrough
 * @param {(name: string) => void} show Goes to an object on the map.
 * @param {Game} [game]
 */
function inspectorCard(playthrough, show, game) {
  const pages = {
    Cast: directoryPanel(playthrough, "character", show),
    Things: directoryPanel(playthrough, "thing", show),
    ...(!hasOnlyPeople(playthrough) && { People: peoplePanel(playthrough) }),
    Journal: journalPanel(playthrough),
    Quests: questsPanel(playthrough, game),
    Beliefs: forDesigner(beliefsPanel(playthrough), () => playthrough.description.characters?.length),
    "Causal links": forDesigner(graphPanel(playthrough), () => !playthrough.live),
    Budget: forDesigner(budgetPanel(playthrough, game)),
    ...(game && { Direction: forDesigner(directionPanel(game), () => game.session.director === "planner") }),
    Facts: forDesigner(factsPanel(playthrough)),
    Plot: forDesigner(plotGraphPanel(playthrough), () => playthrough.systems.plot),
    "Plan tree": forDesigner(planTreePanel(playthrough), () => playthrough.systems.tree?.goals.length),
    Norms: forDesigner(policyPanel(playthrough, game), () => playthrough.systems.tree),
  };
  const favourites = ["Beliefs", "Causal links", "Quests", "People", "Journal", "Plan tree"];
  return tabbed("inspector", "In detail", pages, { favourites, folded: playthrough.atlas.isTown });
}

/**
 * @param {Playthrough} playthrough
 * @param {{tally: Panel, controls: Panel[], scene: () => Scene, game?: Game}} parts A transcript has no `game`.
 * @returns {Screen}
 */
export function table(playthrough, { tally, controls, scene, game }) {
  const map = stage(playthrough, () => throughEyes(playthrough) ?? scene());
  const guidance = guidancePanel(playthrough, game);
  const journal = tabbed("journal", "So far", {
    Story: storyPanel(playthrough, game),
    Achievements: achievementsPanel(playthrough),
    ...(game && { Help: helpPanel(game) }),
  });
  const inspector = inspectorCard(playthrough, (name) => map.show?.(name), game);

  const render = () => [tally, ...controls, guidance, map, journal, inspector].forEach((panel) => panel.render());
  playthrough.addEventListener("change", render);
  const resizing = new ResizeObserver(inspector.render);
  resizing.observe(inspector.element);
  const switching = new MutationObserver(render);
  switching.observe(document.documentElement, { attributeFilter: ["data-notes"] });

  const element = html(
    "div",
    { class: playthrough.atlas.isTown ? "table town" : "table" },
    html(
      "div",
      { class: "column controls" },
      controls.map((panel) => panel.element),
    ),
    html("div", { class: "column world" }, guidance.element, map.element, inspector.element),
    journal.element,
  );
  return {
    title: playthrough.session.world,
    world: playthrough.session.world,
    heading: tally.element,
    element,
    render,
    close: () => [resizing, switching].forEach((observer) => observer.disconnect()),
  };
}
