// Draws one state of any world: a map if it has places, and otherwise its characters.

/** @import {Placement} from "../net/news.js" */
/** @import {Choice} from "../net/protocol.js" */
/** @import {Panel} from "../ui/widgets.js" */
/** @import {Atlas, Survey} from "../world/atlas.js" */
/** @import {Point} from "../world/layout.js" */
import { html, mount, patch, set, svg } from "../ui/dom.js";
import { card, roving } from "../ui/widgets.js";
import { capitalized, shortened } from "../ui/words.js";
import { layOut } from "../world/layout.js";
import { Camera, contains, meets, widened } from "./camera.js";
import { figures, MOST_FIGURES } from "./figures.js";
import { castBoard, inventory, placeInWords } from "./roster.js";
import { terrain, way } from "./terrain.js";
import { mapTools } from "./tools.js";

const MOST_PLACES = 10_000;
const WHOLE_PLACES = 60; // a map of more is drawn only around what is in view
const OVERHANG = 110; // how far from a place its name, its figures and its coast can reach
const SLACK = 260; // how far the view can move before the map is drawn again
const MOST_ITEMS = 4;
const FLAG = "M-16 11v-19h-13l3 4.5-3 4.5h13";
const STAR = "M-23-9l2.5 6.5 6.5 2.5-6.5 2.5-2.5 6.5-2.5-6.5-6.5-2.5 6.5-2.5z";

/**
 * @typedef {object} Scene
 * @property {Set<string>} facts
 * @property {string} [note] Said over the map.
 * @property {string[]} [route] Places.
 * @property {string[]} [aims] Objects, at each of which a flag is drawn.
 * @property {string[]} [acting] Characters.
 * @property {string[]} [imagined] Characters who are not really as they are drawn.
 * @property {string[]} [menacing] Characters whom the player has cause to fear.
 * @property {Choice[]} [choices] Those that name only places can be taken on the map.
 * @property {(action: string) => void} [choose]
 * @property {(place: string) => void} [travel] For a place that no choice leads to.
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
 * @returns {Panel & {show: (name: string) => void}}
 */
function chart(atlas, sceneOf) {
  const { width, height, points } = layOut([...atlas.places], atlas.survey(atlas.description.facts).paths);
  const pointOf = (/** @type {string} */ name) => /** @type {Point} */ (points.get(name));
  const land = svg("g", { class: "terrain" });
  const route = svg("path", { class: "route" });
  const places = roving(svg("g"));
  const people = figures(atlas);
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Places" });
  const large = points.size > WHOLE_PLACES;
  const zoom = large ? 0.85 : 0.66; // a small map is rather seen whole
  const camera = new Camera(mount(picture, land, route, places, people.element), { width, height, zoom }, keepUp);
  const note = html("p", { class: "map-note" });
  const caption = html("p", { class: "caption" });
  const carried = html("p", { class: "inventory", role: "group", "aria-label": "What you carry", tabindex: 0 });
  /** @type {{scene: Scene, survey: Survey, home: string} | undefined} */
  let shown;
  let drawn = { left: 0, top: 0, right: large ? 0 : width, bottom: large ? 0 : height };
  let drawnLand = "unset";
  /** The place that the caption is about when no other is pointed at. */
  let subject = "";

  /** @param {string} about */
  const tell = (about) => shown && patch(caption, placeInWords(atlas, shown.survey, about));

  /**
   * @param {string} name
   * @param {Scene} scene
   * @param {Survey} survey
   * @param {string} home Where the player is.
   */
  function place(name, scene, survey, home) {
    const leadsHere = (/** @type {Choice} */ { objects }) =>
      name !== home && objects.includes(name) && objects.every((object) => atlas.places.has(object));
    const move = scene.choices?.find(leadsHere);
    const hidden = scene.placed?.find(({ space }) => atlas.whereabouts(survey, space) === name);
    const aimed = scene.aims?.some((object) => atlas.whereabouts(survey, object) === name);
    const find = name === home && hidden && scene.find;
    const travel = !move && name !== home && scene.travel;
    const go = () => (find ? find(hidden.point) : travel ? travel(name) : move && scene.choose?.(move.action));
    const deed = find ? `Investigate ${atlas.title(hidden.space)}` : move?.text;
    const contents = (survey.contents.get(name) ?? [])
      .map((each) => atlas.title(each))
      .concat(hidden ? "something to find" : [])
      .join(", ");
    const focused = document.activeElement?.getAttribute("data-key");
    const marks = [
      deed && "near",
      travel && "far",
      scene.route?.includes(name) && "on-route",
      name === subject && name !== home && "sought",
    ];
    const { x, y } = pointOf(name);
    return svg(
      "g",
      {
        class: ["place", ...marks.filter(Boolean)].join(" "),
        transform: `translate(${x} ${y})`,
        role: deed || travel ? "button" : "img",
        "aria-label": `${deed ?? (travel ? `Find the way to ${atlas.title(name)}` : capitalized(atlas.title(name)))}${contents && `. Here: ${contents}`}`,
        "data-key": `place ${name}`,
        tabindex: (focused?.startsWith("place ") ? focused === `place ${name}` : name === home) ? 0 : -1,
        onclick: go,
        onkeydown: (event) => (event.key === "Enter" || event.key === " ") && (event.preventDefault(), go()),
        onpointerenter: () => tell(name),
        onpointerleave: () => tell(subject),
        onfocus: () => tell(name),
        onblur: () => tell(subject),
      },
      svg("circle", { class: "reach", r: 26 }),
      svg("circle", { class: "halo", r: 14 }),
      svg("circle", { class: "spot", r: 8 }),
      svg("text", { class: "name", y: 28 }, shortened(capitalized(atlas.label(name)), 18)),
      belongings(atlas, survey, name),
      hidden ? svg("path", { class: "star", d: STAR }) : aimed && svg("path", { class: "flag", d: FLAG }),
    );
  }

  const needed = () => widened(camera.view, OVERHANG);
  const outdated = () => large && !contains(drawn, needed());

  function keepUp() {
    if (outdated()) draw();
  }

  function draw() {
    if (!shown) return;
    const { scene, survey, home } = shown;
    if (outdated() || (large && !contains(widened(needed(), 2 * SLACK), drawn))) drawn = widened(needed(), SLACK);
    const wantedLand = [Object.values(drawn), survey.paths].join();
    if (drawnLand !== wantedLand) {
      drawnLand = wantedLand;
      const paths = survey.paths.map((ends) => ends.map(pointOf));
      patch(land, terrain([...points.values()], paths, drawn, atlas.isTown && !large));
    }
    // The player's place is always drawn, since it is where the keyboard enters the map.
    const near = new Map([...points].filter(([name, point]) => name === home || meets(drawn, point)));
    patch(
      places,
      [...near.keys()].map((name) => place(name, scene, survey, home)),
    );
    people.place(near, survey, scene);
  }

  /** @param {string} name Of any object. */
  function show(name) {
    const where = shown && atlas.whereabouts(shown.survey, name);
    if (!where) return void patch(caption, html("small", {}, `${capitalized(atlas.label(name))}: not on the map`));
    subject = where;
    camera.centreOn(pointOf(where));
    draw();
    tell(where);
  }

  function render() {
    const scene = sceneOf();
    const survey = atlas.survey(scene.facts);
    const home = survey.placeOf.get(atlas.player) ?? [...atlas.places][0];
    if (home !== shown?.home) camera.centreOn(pointOf((subject = home)));
    shown = { scene, survey, home };
    set(route, { d: scene.route?.length ? way(scene.route.map(pointOf)) : null });
    set(camera.element, { "data-night": survey.night });
    patch(note, scene.note);
    patch(carried, inventory(atlas, survey, scene.facts));
    draw();
    tell(subject);
  }

  const tools = atlas.isTown && mapTools(atlas, camera, show);
  const element = card("map", "Map", camera.element, note, tools, caption, atlas.hasCarrying && carried);
  return { element, render, show };
}

/**
 * @param {Atlas} atlas
 * @param {() => Scene} sceneOf
 * @returns {Panel & {show?: (name: string) => void}}
 */
export function mapPanel(atlas, sceneOf) {
  if (atlas.places.size > 0 && atlas.places.size <= MOST_PLACES) return chart(atlas, sceneOf);
  const element = card("map", "Characters");
  const render = () => {
    const { facts, acting = [], note } = sceneOf();
    patch(element, castBoard(atlas, atlas.survey(facts), acting), html("p", { class: "map-note" }, note));
  };
  return { element, render };
}
