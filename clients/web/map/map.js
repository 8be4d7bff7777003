// Draws one state of any world: a map if it has places, and otherwise its characters.

/** @import {Placement} from "../net/news.js" */
/** @import {Choice} from "../net/protocol.js" */
/** @import {Panel} from "../ui/widgets.js" */
/** @import {Atlas, Survey} from "../world/atlas.js" */
/** @import {Point} from "../world/layout.js" */
import { fill, html, set, svg } from "../ui/dom.js";
import { card, roving } from "../ui/widgets.js";
import { capitalized, shortened } from "../ui/words.js";
import { layOut } from "../world/layout.js";
import { figures, MOST_FIGURES } from "./figures.js";
import { castBoard, placeInWords } from "./roster.js";
import { terrain, way } from "./terrain.js";

const MOST_PLACES = 400; // since the layout's cost grows with their square
const MOST_ITEMS = 4;
const STAR = "M-23-9l2.5 6.5 6.5 2.5-6.5 2.5-2.5 6.5-2.5-6.5-6.5-2.5 6.5-2.5z";

/**
 * @typedef {object} Scene
 * @property {Set<string>} facts
 * @property {string} [note] Said over the map.
 * @property {string[]} [route] Places.
 * @property {string[]} [acting] Characters.
 * @property {Choice[]} [choices] Those that name only places can be taken on the map.
 * @property {(action: string) => void} [choose]
 * @property {Placement[]} [placed] Plot points, each drawn as a star.
 * @property {(point: string) => void} [find] For one that is where the player is.
 */

/**
 * @param {Atlas} atlas
 * @param {Survey} survey
 * @param {string} place
 */
function belongings(atlas, survey, place) {
  const here = survey.contents.get(place) ?? [];
  const items = here.filter((name) => !atlas.characters.has(name));
  const shown = items.slice(0, MOST_ITEMS);
  const unshown = items.length - shown.length + Math.max(here.length - items.length - MOST_FIGURES, 0);
  return [
    shown.map((item, index) =>
      svg("path", { class: "loot", d: `M${15 + 11 * index} 0l5-6 5 6-5 6z` }, svg("title", {}, atlas.title(item))),
    ),
    unshown > 0 && svg("text", { class: "more", x: 17 + 11 * shown.length, y: 4 }, `+${unshown}`),
  ];
}

/**
 * @param {Atlas} atlas
 * @param {() => Scene} sceneOf
 * @returns {Panel}
 */
function chart(atlas, sceneOf) {
  const { width, height, points } = layOut([...atlas.places], atlas.survey(atlas.description.facts).paths);
  const pointOf = (/** @type {string} */ name) => /** @type {Point} */ (points.get(name));
  const land = svg("g", { class: "terrain" });
  const route = svg("path", { class: "route" });
  const places = roving(svg("g"));
  const people = figures(atlas);
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Places" });
  const sea = html("div", { class: "sea", "--width": `${width}px`, "--height": `${height}px` });
  const note = html("p", { class: "map-note" });
  const caption = html("p", { class: "caption" });
  fill(sea, fill(picture, land, route, places, people.element));
  let drawnPaths = "unset";
  let followed = "";

  /**
   * @param {string} name
   * @param {Scene} scene
   * @param {Survey} survey
   * @param {string} home The place that the caption is about when no other is pointed at.
   */
  function place(name, scene, survey, home) {
    const leadsHere = (/** @type {Choice} */ { objects }) =>
      name !== home && objects.includes(name) && objects.every((object) => atlas.places.has(object));
    const move = scene.choices?.find(leadsHere);
    const tell = (/** @type {string} */ about) => () => fill(caption, placeInWords(atlas, survey, about));
    const hidden = scene.placed?.find(({ space }) => atlas.whereabouts(survey, space) === name);
    const find = name === home && hidden && scene.find;
    const go = () => (find ? find(hidden.point) : move && scene.choose?.(move.action));
    const deed = find ? `Investigate ${atlas.title(hidden.space)}` : move?.text;
    const contents = (survey.contents.get(name) ?? [])
      .map((each) => atlas.title(each))
      .concat(hidden ? "something to find" : [])
      .join(", ");
    const focused = document.activeElement?.getAttribute("data-key");
    const { x, y } = pointOf(name);
    return svg(
      "g",
      {
        class: `place ${deed ? "near" : ""} ${scene.route?.includes(name) ? "on-route" : ""}`,
        transform: `translate(${x} ${y})`,
        role: deed ? "button" : "img",
        "aria-label": `${deed ?? capitalized(atlas.title(name))}${contents && `. Here: ${contents}`}`,
        "data-key": `place ${name}`,
        tabindex: (focused?.startsWith("place ") ? focused === `place ${name}` : name === home) ? 0 : -1,
        onclick: go,
        onkeydown: (event) => (event.key === "Enter" || event.key === " ") && (event.preventDefault(), go()),
        onpointerenter: tell(name),
        onpointerleave: tell(home),
        onfocus: tell(name),
        onblur: tell(home),
      },
      svg("circle", { class: "reach", r: 26 }),
      svg("circle", { class: "halo", r: 14 }),
      svg("circle", { class: "spot", r: 8 }),
      svg("text", { class: "name", y: 28 }, shortened(capitalized(atlas.label(name)), 18)),
      belongings(atlas, survey, name),
      hidden && svg("path", { class: "star", d: STAR }),
    );
  }

  /**
   * Scrolls a map that is larger than its panel.
   * @param {string} name
   */
  function follow(name) {
    if (name === followed) return;
    followed = name;
    const { x, y } = pointOf(name);
    sea.scrollTo(
      (x / width) * sea.scrollWidth - sea.clientWidth / 2,
      (y / height) * sea.scrollHeight - sea.clientHeight / 2,
    );
  }

  function render() {
    const scene = sceneOf();
    const survey = atlas.survey(scene.facts);
    const home = survey.placeOf.get(atlas.player) ?? [...atlas.places][0];
    if (drawnPaths !== survey.paths.join()) {
      drawnPaths = survey.paths.join();
      fill(
        land,
        terrain(
          [...points.values()],
          survey.paths.map((ends) => ends.map(pointOf)),
        ),
      );
    }
    set(route, { d: scene.route?.length ? way(scene.route.map(pointOf)) : null });
    fill(
      places,
      [...atlas.places].map((name) => place(name, scene, survey, home)),
    );
    people.place(points, survey, scene.acting ?? []);
    fill(note, scene.note);
    fill(caption, placeInWords(atlas, survey, home));
    follow(home);
  }

  return { element: card("map", "Map", sea, note, caption), render };
}

/**
 * @param {Atlas} atlas
 * @param {() => Scene} sceneOf
 * @returns {Panel}
 */
export function mapPanel(atlas, sceneOf) {
  if (atlas.places.size > 0 && atlas.places.size <= MOST_PLACES) return chart(atlas, sceneOf);
  const element = card("map", "Characters");
  const render = () => {
    const { facts, acting = [], note } = sceneOf();
    fill(element, castBoard(atlas, atlas.survey(facts), acting), html("p", { class: "map-note" }, note));
  };
  return { element, render };
}
