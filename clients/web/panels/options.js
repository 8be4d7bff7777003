// What the action menu lists.

/** @import {Game} from "../game/game.js" */
/** @import {Move} from "../net/news.js" */
/** @import {Choice, Menu} from "../net/protocol.js" */
/** @import {IconName} from "../ui/icons.js" */
import { destination } from "../game/travel.js";
import { isOffer, isTaken, questName } from "../systems/quests.js";
import { capitalized } from "../ui/words.js";
import { change } from "../world/facts.js";

const TOP_MOVES = 5;
const FEW_IN_SIGHT = 60; // of more, only what is where the player stands is listed, until they search

/**
 * @typedef {object} Option
 * @property {string} text
 * @property {IconName} picture
 * @property {() => void} pick
 * @property {string} [action]
 * @property {Move} [move]
 * @property {boolean} [advised] It is the next step of a quest.
 * @property {string} [family] In a long menu, the options of one family are folded together.
 * @property {number} [members] How many are folded under this one.
 * @property {boolean} [isOpen] Whether those follow it.
 * @property {boolean} [nested] It is one of those.
 */

/**
 * Answers to quests, and the plot points within reach. These happen at once, so a plan must not have begun.
 * @param {Game} game
 * @param {Menu} menu
 * @returns {Option[]}
 */
function decisions(game, menu) {
  if (menu.plan.length > 0) return [];
  const { systems, atlas } = game;
  /** @type {(picture: IconName, text: string, type: string, fields: object) => Option} */
  const option = (picture, text, type, fields) => ({ picture, text, pick: () => game.decide(type, fields) });
  const answers = [...systems.quests.values()].flatMap((each) => {
    const { quest, status, steps } = each;
    if (isOffer(each)) return option("quest", `Accept: ${questName(each)}`, "accept_quest", { quest });
    return status === "ready" && steps.length === 0
      ? option("quest", `Hand in: ${questName(each)}`, "hand_in_quest", { quest })
      : [];
  });
  if (systems.placed.size === 0) return answers;
  const survey = atlas.survey(game.facts);
  const here = atlas.whereabouts(survey, atlas.player);
  const finds = [...systems.placed.values()]
    .filter(({ space }) => (atlas.whereabouts(survey, space) ?? here) === here)
    .map(({ point, space }) => option("find", `Investigate ${atlas.title(space)}`, "find", { point }));
  return [...answers, ...finds];
}

/**
 * @param {Game} game
 * @param {Menu} menu
 * @param {{searching: boolean, responder: string}} view
 * @returns {Option[]}
 */
function actions(game, menu, { searching, responder }) {
  const { repertoire, live, systems, atlas } = game;
  const quests = [...systems.quests.values()].filter(isTaken);
  const advice = new Set(
    quests
      .filter((quest) => game.plan.every((step, at) => step === quest.steps[at]))
      .map((quest) => quest.steps[game.plan.length]),
  );
  const whose = (/** @type {string[]} */ [agent] = []) =>
    game.players.length > 1 && agent ? `${capitalized(game.atlas.label(agent))}: ` : "";
  /** @type {(picture: IconName, step: {text: string, action: string, agents?: string[]}, move?: Move) => Option} */
  const option = (picture, { text, action, agents }, move) => ({
    picture,
    text: whose(agents?.filter((agent) => game.players.includes(agent))) + text,
    action,
    move,
    advised: advice.has(action),
    pick: () => game.choose(action),
  });
  const top = searching
    ? repertoire.ranked
    : repertoire.ranked.filter((move) => !responder || move.responder === responder).slice(0, TOP_MOVES);
  const listed = new Set(top.map(({ action }) => action));
  const rest = menu.actions.filter(({ name, action }) => !listed.has(action) && !(live && name === "pass-turn"));
  const lesser = rest.filter((step) => (searching || advice.has(step.action)) && repertoire.isOnOffer(step));
  /** @type {Option} */
  const pass = {
    picture: "pause",
    text: "Wait, and let the others move",
    pick: () => (systems.society ? game.pass() : game.tick()),
  };
  const moves = [...top.map((move) => option("move", move, move)), ...lesser.map((step) => option("move", step))];
  const steps = rest.filter(({ name }) => !repertoire.isMove(name));
  // In a town the map is for getting about, so the menu begins with what can be done here.
  const goes = (/** @type {Choice} */ step) =>
    atlas.isTown && step.objects.length > 1 && Boolean(destination(atlas, step, ""));
  const plain = [
    ...steps.filter((step) => !goes(step)).map((step) => ({ ...option("act", step), family: step.name })),
    ...steps.filter(goes).map((step) => option("act", step)),
  ];
  // A game of plans is mostly about getting somewhere, so there the moves come second.
  return live
    ? [...moves, ...plain, ...(game.journey || (game.pace.realTime && !systems.society) ? [] : [pass])]
    : [...plain, ...moves];
}

/**
 * Picks what to list of all that is in sight. In a world that sets no bounds to that, it is everything.
 * @param {Game} game
 * @param {Menu} menu
 * @param {boolean} searching
 * @returns {(names: string[]) => string[]}
 */
function sight({ atlas, facts }, menu, searching) {
  if (searching || menu.look.length <= FEW_IN_SIGHT) return (names) => names;
  const survey = atlas.survey(change(new Set(facts), menu));
  const here = atlas.whereabouts(survey, atlas.player);
  return (names) => names.filter((name) => !here || atlas.whereabouts(survey, name) === here);
}

/**
 * @param {Game} game
 * @param {{searching: boolean, responder: string}} view Unless the player is searching, only the top moves and what is near are listed.
 * @returns {Option[]}
 */
export function optionsOf(game, view) {
  const { menu, atlas } = game;
  if (!menu) return [];
  const listed = sight(game, menu, view.searching);
  /** @type {(kind: "look" | "talk", verb: string) => Option[]} */
  const examining = (kind, verb) =>
    listed(menu[kind]).map((name) => ({
      text: `${verb} ${atlas.title(name)}`,
      picture: kind,
      family: ` ${kind}`, // no action has such a name
      pick: () => game.examine(kind, name),
    }));
  const affordable = game.live || menu.mana > 0;
  /** @type {Option[]} */
  const halt = game.journey ? [{ picture: "stop", text: "Stop here", pick: () => game.endJourney() }] : [];
  /** @type {Option[]} */
  const journeys = [...(view.searching && affordable ? atlas.places : [])].map((place) => ({
    picture: "compass",
    text: `Find the way to ${atlas.title(place)}`,
    pick: () => game.travel(place),
  }));
  return [
    ...halt,
    ...decisions(game, menu),
    ...(affordable ? actions(game, menu, view) : []),
    ...examining("talk", "Talk to"),
    ...examining("look", "Look at"),
    ...journeys,
  ];
}
