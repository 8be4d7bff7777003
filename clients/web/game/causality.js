// Arranges a attempt for the causal-link graph: time runs to the right, each character has a lane, and so has each plan
// that was intended but never carried out.

/** @import {Atlas} from "../world/atlas.js" */
/** @import {Attempt} from "./chronicle.js" */
import { intentions } from "./intentions.js";

/**
 * @typedef {object} Vertex
 * @property {number} lane
 * @property {number} column
 * @property {string} text
 * @property {string | undefined} actor
 * @property {"played" | "unplayed" | "intended"} kind
 * @property {string} [action] Unless it is a step of the story.
 */

/** @typedef {{from: Vertex, to: Vertex, kind: "link" | "intent" | "conflict", facts: string[]}} Edge */

/**
 * Until a attempt is closed, it has only the steps that have been played.
 * @param {Attempt} attempt
 * @param {Atlas} atlas
 */
export function causalGraph({ steps, story, orders, played, closed }, atlas) {
  /** @type {{label: string, actor?: string}[]} */
  const lanes = [{ label: atlas.label(atlas.player), actor: atlas.player }];
  const laneOf = (/** @type {string | undefined} */ actor) => {
    const found = lanes.findIndex((lane) => lane.actor === actor);
    return found >= 0 ? found : lanes.push({ label: actor ? atlas.label(actor) : "happenings", actor }) - 1;
  };

  /** @type {Vertex[]} */
  const vertices = steps.slice(0, closed ? steps.length : played).map(({ player, agents, text }, column) => {
    const actor = player ? atlas.player : agents[0];
    return { lane: laneOf(actor), column, text, actor, kind: column < played ? "played" : "unplayed" };
  });
  /** @type {Edge[]} */
  const edges = [];
  /** @type {(from: Vertex | undefined, to: Vertex | undefined, kind: Edge["kind"], fact?: string) => void} */
  const join = (from, to, kind, fact) => {
    if (!from || !to) return;
    const facts = fact ? [fact] : [];
    const known = edges.find((edge) => edge.from === from && edge.to === to && edge.kind === kind);
    if (known) known.facts.push(...facts);
    else edges.push({ from, to, kind, facts });
  };
  for (const { from, to, fact } of story.links) join(vertices[from], vertices[to], "link", fact);
  if (!closed) return { lanes, vertices, edges };

  /**
   * @param {number} lane
   * @param {number} after
   * @param {Vertex | undefined} start
   * @param {{action: string, text: string}[]} wishes
   */
  function addUnplayed(lane, after, start, wishes) {
    /** @type {Vertex[]} */
    const chain = wishes.map((wish, at) => ({
      ...wish,
      lane,
      column: after + at,
      actor: atlas.actor(wish.action),
      kind: "intended",
    }));
    chain.forEach((vertex, at) => join(chain[at - 1] ?? start, vertex, "intent"));
    vertices.push(...chain);
    return chain;
  }

  const executed = story.rank.plan_executed;
  const rest = orders.slice(executed);
  const dropped = addUnplayed(
    0,
    steps.length,
    vertices.findLast(({ lane }) => lane === 0),
    rest,
  );
  const chains = intentions({ story, steps, played }).map(({ after, steps: wishes, worlds }) => {
    const lane = lanes.push({ label: "intended" }) - 1;
    return { worlds, chain: addUnplayed(lane, after, vertices[after - 1], wishes) };
  });
  for (const { step, blocked, plan_index, intended_index, fact } of story.conflicts) {
    const wished = chains.find(({ worlds }) => intended_index !== null && worlds.includes(intended_index));
    const victim =
      plan_index === null ? wished?.chain.find(({ action }) => action === blocked) : dropped[plan_index - executed];
    join(vertices[step], victim, "conflict", fact);
  }
  return { lanes, vertices, edges };
}
