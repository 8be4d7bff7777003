// What the map shows of a playthrough.

/** @import {Game} from "../game/game.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Scene} from "./map.js" */
import { planProgress } from "../game/chronicle.js";
import { knownSchemer } from "../panels/scheme.js";
import { notesShown } from "../ui/shell.js";
import { asSeenBy, counted } from "../ui/words.js";
import { change } from "../world/facts.js";

/**
 * The designer is shown the truth, and a tester what the player last saw.
 * @param {Playthrough} playthrough
 */
export const factsShown = ({ facts, sightings }) => (notesShown() ? new Set(facts) : sightings.believed(facts));

/**
 * @param {Playthrough} playthrough
 * @param {string[]} plan Starting now.
 */
function routeOf({ atlas, facts }, plan) {
  const start = plan.length > 0 && atlas.survey(facts).placeOf.get(atlas.player);
  return start ? atlas.route(start, plan) : [];
}

/**
 * Those whom the player has cause to fear: whoever gave a warning in this story, or struck before the rewind.
 * @param {Playthrough} playthrough
 */
function menacing({ chronicle: { attempt, threat, omen }, players }) {
  const warnings = attempt?.steps.slice(0, attempt.played).filter((step) => step.foreshadowing) ?? (omen ? [omen] : []);
  const schemer = threat && knownSchemer(threat);
  const all = [...warnings.flatMap((step) => step.agents), ...(schemer ? [schemer] : [])];
  return all.filter((who) => !players.includes(who));
}

/**
 * What the goal and the game master's hint name, apart from the players and what they have already.
 * @param {Playthrough} playthrough
 */
function aims({ goal, atlas, players, facts, systems }) {
  const terms = new Set(goal?.goal.split(/[\s()]+/));
  const mentioned = atlas.mentionedIn(`${goal?.text ?? ""}. ${systems.guidance?.text ?? ""}`);
  const named = atlas.description.objects.map(({ name }) => name).filter((name) => terms.has(name));
  const { holderOf } = atlas.survey(facts);
  return [...named, ...mentioned].filter((name) => !players.includes(holderOf.get(name) ?? name));
}

/**
 * The world as it is, with the rest of the plan that is unfolding.
 * @param {Playthrough} playthrough
 * @returns {Scene}
 */
export function presentScene(playthrough) {
  const { lines, attempt } = playthrough.chronicle;
  const last = lines.findLast((line) => ["step", "move", "rewind", "attempt", "turn"].includes(line.kind));
  const ahead = attempt && (!attempt.closed || playthrough.standing.rewind_due > 0);
  return {
    facts: factsShown(playthrough),
    placed: [...playthrough.systems.placed.values()],
    acting: last?.kind === "step" && (last.witnessed || notesShown()) ? last.step?.agents : [],
    menacing: menacing(playthrough),
    route: routeOf(playthrough, ahead ? attempt.plan.slice(planProgress(attempt)) : []),
  };
}

/**
 * While a plan is being made, the world as that plan would leave it.
 * @param {Game} game
 * @returns {Scene}
 */
export function gameScene(game) {
  const { menu, plan, journey } = game;
  const planned = plan.length > 0 ? `If all goes to plan: after ${counted(plan.length, "step")}` : "";
  if (!menu || game.phase !== "choosing") return presentScene(game);
  return {
    facts: change(factsShown(game), menu),
    placed: [...game.systems.placed.values()],
    find: plan.length === 0 ? (point) => game.decide("find", { point }) : undefined,
    note: journey ? `On the way to ${game.atlas.title(journey.to)}` : planned,
    menacing: menacing(game),
    aims: aims(game),
    route: routeOf(game, journey?.steps ?? (game.live ? game.predicted.map(({ action }) => action) : plan)),
    travel: (place) => game.travel(place),
    choices: menu.actions,
    choose: (action) => game.choose(action),
  };
}

/**
 * The present as a character believes it to be, if the designer has chosen one.
 * @param {Playthrough} playthrough
 * @returns {Scene | undefined}
 */
export function throughEyes({ viewpoint, atlas, facts }) {
  if (!notesShown() || !viewpoint.facts) return undefined;
  const [believed, truth] = [viewpoint.facts, facts].map((each) => atlas.survey(each));
  const isMisplaced = (/** @type {string} */ who) =>
    believed.placeOf.get(who) !== truth.placeOf.get(who) || believed.dead.has(who) !== truth.dead.has(who);
  return {
    facts: viewpoint.facts,
    note: asSeenBy(viewpoint.believers.map((who) => atlas.title(who))),
    acting: viewpoint.believers.slice(-1),
    imagined: [...atlas.characters].filter(isMisplaced),
  };
}
