// Finds the steps that take the player to a distant place. Only the server knows which doors are open, so this is an A*
// search whose every expansion asks for a menu. The map's roads guide it, and so it seldom asks off the way.

/** @import {Choice, Menu} from "../net/protocol.js" */
/** @import {Atlas} from "../world/atlas.js" */
import { addTo } from "../world/facts.js";

const MOST_QUESTIONS = 200;

/**
 * Where a choice leads, if it names only places.
 * @param {Atlas} atlas
 * @param {Choice} choice
 * @param {string} from
 */
export const destination = (atlas, { objects }, from) =>
  objects.every((name) => atlas.places.has(name)) ? objects.findLast((name) => name !== from) : undefined;

/**
 * How many roads lie between each place and this one.
 * @param {string[][]} paths
 * @param {string} target
 */
function distancesTo(paths, target) {
  /** @type {Map<string, string[]>} */
  const sources = new Map();
  for (const [from, to] of paths) addTo(sources, to, from);
  const distances = new Map([[target, 0]]);
  for (const [place, distance] of distances)
    for (const source of sources.get(place) ?? []) if (!distances.has(source)) distances.set(source, distance + 1);
  return distances;
}

/**
 * Resolves to undefined if it finds no way.
 * @param {Atlas} atlas
 * @param {Set<string>} facts The present ones.
 * @param {string} target
 * @param {(steps: string[]) => Promise<Menu | undefined>} menuAfter Undefined if the steps cannot be taken.
 */
export async function findWay(atlas, facts, target, menuAfter) {
  const { paths, placeOf } = atlas.survey(facts);
  const distances = distancesTo(paths, target);
  const visited = new Set();
  /** @type {{steps: string[], to?: string, cost: number}[]} */
  const open = [{ steps: [], cost: 0 }];
  for (let asked = 0; asked < MOST_QUESTIONS;) {
    const next = open.sort((a, b) => a.cost - b.cost || b.steps.length - a.steps.length).shift();
    if (!next) break;
    if (visited.has(next.to)) continue;
    ++asked;
    const menu = await menuAfter(next.steps);
    const here = menu && (atlas.survey(menu.add).placeOf.get(atlas.player) ?? placeOf.get(atlas.player));
    if (here === target) return next.steps;
    if (!here || visited.has(here)) continue;
    visited.add(here);
    for (const choice of menu.actions) {
      const to = destination(atlas, choice, here);
      const steps = [...next.steps, choice.action];
      if (to) open.push({ steps, to, cost: steps.length + (distances.get(to) ?? atlas.places.size) });
    }
  }
  return undefined;
}
