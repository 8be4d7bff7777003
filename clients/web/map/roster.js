// Who and what is where, in words: the line under a map, and the whole picture of a world that has no places.

/** @import {Atlas, Survey} from "../world/atlas.js" */
import { html } from "../ui/dom.js";
import { capitalized, spaced } from "../ui/words.js";
import { relation } from "../world/facts.js";

/** @type {(survey: Survey, name: string) => string[]} */
const traitsOf = (survey, name) => survey.traits.get(name)?.map(spaced) ?? [];

/**
 * @param {Atlas} atlas
 * @param {Survey} survey
 * @param {string} name
 */
export function chip(atlas, survey, name) {
  const character = atlas.characters.has(name);
  const kind = !character ? "item" : survey.dead.has(name) ? "person dead" : "person";
  const listedApart = name === atlas.player && atlas.hasCarrying;
  const load = listedApart ? [] : (survey.contents.get(name) ?? []).map((item) => atlas.label(item));
  const traits = listedApart && atlas.isTown ? [] : traitsOf(survey, name);
  const notes = [...(survey.dead.has(name) ? ["dead"] : []), ...traits, ...load];
  return html(
    "span",
    { class: `chip ${kind}`, "--hue": character && atlas.hue(name) },
    atlas.label(name),
    notes.length > 0 && html("small", {}, notes.join(", ")),
  );
}

/**
 * @param {Atlas} atlas
 * @param {Survey} survey
 * @param {string} place
 */
export function placeInWords(atlas, survey, place) {
  const here = [...(survey.contents.get(place) ?? [])];
  here.sort((a, b) => Number(atlas.characters.has(b)) - Number(atlas.characters.has(a)));
  return [
    html("strong", {}, capitalized(atlas.label(place))),
    survey.traits.has(place) && html("small", {}, traitsOf(survey, place).join(", ")),
    here.length > 0 ? here.map((name) => chip(atlas, survey, name)) : html("small", {}, "nobody and nothing here"),
  ];
}

/**
 * What play has made true of the player, or of the world as a whole, by the predicates' names.
 * @param {Atlas} atlas
 * @param {Iterable<string>} facts
 */
function circumstances(atlas, facts) {
  const { player, description } = atlas;
  const changing = new Set(description.predicates.filter((each) => !each.static).map(({ name }) => name));
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const [name, ...objects] of [...facts].sort().map(relation)) {
    const others = objects.filter((each) => each !== player);
    if (!changing.has(name) || objects.length > 2 || others.length > Math.max(objects.length - 1, 0)) continue;
    if (atlas.positions(name) || others.some((other) => other.startsWith("("))) continue;
    const heading = `${spaced(name)}${objects[1] === player ? " you" : ""}`;
    groups.set(heading, [...(groups.get(heading) ?? []), ...others.map((other) => atlas.label(other))]);
  }
  return [...groups].map(([heading, names]) =>
    html("span", { class: "chip circumstance" }, heading, names.length > 0 && html("small", {}, names.join(", "))),
  );
}

/**
 * @param {Atlas} atlas
 * @param {Survey} survey
 * @param {Iterable<string>} facts
 */
export function inventory(atlas, survey, facts) {
  const carried = survey.contents.get(atlas.player) ?? [];
  return [
    html("span", { class: "label" }, "Carrying"),
    carried.length > 0 ? carried.map((item) => chip(atlas, survey, item)) : html("small", {}, "nothing"),
    atlas.isTown && circumstances(atlas, facts),
  ];
}

/**
 * @param {Atlas} atlas
 * @param {Survey} survey
 * @param {string[]} acting
 */
export function castBoard(atlas, survey, acting) {
  if (atlas.characters.size === 0)
    return html("p", { class: "cast placeholder" }, "The server no longer has this world.");
  const portrait = (/** @type {string} */ who) => {
    const place = survey.placeOf.get(who);
    const notes = [
      who === atlas.player && atlas.label(who).toLowerCase() !== "you" && "you",
      survey.dead.has(who) && "dead",
      place && atlas.label(place),
    ];
    return html(
      "li",
      { class: acting.includes(who) && "acting", "--hue": atlas.hue(who) },
      html("span", { class: "portrait", "aria-hidden": true }, capitalized([...atlas.label(who)][0] ?? "")),
      html("strong", {}, capitalized(atlas.label(who))),
      html("small", {}, [...notes.filter(Boolean), ...traitsOf(survey, who)].join(", ")),
      html(
        "div",
        {},
        survey.contents.get(who)?.map((item) => chip(atlas, survey, item)),
      ),
    );
  };
  return html("ul", { class: "cast", "aria-label": "Characters" }, [...atlas.characters].map(portrait));
}
