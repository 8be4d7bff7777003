// Works out from a world's description which objects are places and characters, and which predicates put things
// somewhere. PDDL does not say, so this goes by the shape of the facts and by common names. docs/playtest.md has the
// rules. A wrong guess spoils only the picture, never the game.

/** @import {Description, Predicate} from "../net/protocol.js" */
import { addTo, relation, terms } from "./facts.js";

const LOCATES = /(^|[-_])(at|in|inside|located|location)($|[-_])/i;
const PLACE_TYPE = /(^|[-_])(place|location|loc|room|area|region|site|zone)s?$/i;
const HOLDS = /(^|[-_])(has|have|holds|holding|held|carries|carrying|carried|wields)($|[-_])/i;
const ALIVE = /^(is[-_]?)?(alive|living)$/i;
const DEAD = /^(is[-_]?)?dead$/i;
const NIGHT = /^(is[-_]?)?(night|nighttime|dark)$/i;

const FEW_PLACES = 20;

const PLAYER_HUE = 160;
const HUES = [255, 65, 300, 115, 205, 340, 45, 280, 225, 90];

/** @param {string} text */
const asWords = (text) =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/**
 * Where everything is in one state.
 * @typedef {object} Survey
 * @property {[string, string][]} paths
 * @property {Map<string, string>} placeOf
 * @property {Map<string, string>} holderOf
 * @property {Map<string, string[]>} contents By place or by holder.
 * @property {Map<string, string[]>} traits The predicates that are true of an object alone.
 * @property {Set<string>} dead
 * @property {boolean} night
 */

export class Atlas {
  /** @type {Map<string, string[][]>} The arguments of the first state's facts, by predicate. */
  #rows = new Map();
  #titles;
  #hues;
  #locating;
  #mortals;
  /** The last answer, since every render asks again. */
  #mentions = { text: "", names: /** @type {string[]} */ ([]) };

  /**
   * @param {Description} description
   * @param {{characters: {name: string}[]}} [society] That of a social world, which names its characters.
   */
  constructor(description, society) {
    for (const [name, ...row] of description.facts.map(relation)) addTo(this.#rows, name, row);
    this.description = description;
    this.player = description.player;
    this.#titles = new Map(description.objects.map(({ name, title }) => [name, title]));
    this.characters = this.#findCharacters([
      ...(society?.characters.map(({ name }) => name) ?? []),
      ...(description.players ?? []),
      ...(description.characters ?? []),
    ]);
    this.places = this.#findPlaces();
    this.#locating = this.#findLocating();
    /** It is too large to take in at a glance. */
    this.isTown = this.places.size > FEW_PLACES;
    this.hasCarrying = description.predicates.some(({ name }) => HOLDS.test(name));
    const living = description.predicates.filter(({ name }) => ALIVE.test(name));
    const mortal = new Set(living.flatMap(({ parameters }) => this.#ofType(parameters[0])));
    this.#mortals = [...this.characters].filter((who) => mortal.has(who));
    const others = [...this.characters].filter((who) => who !== this.player);
    this.#hues = new Map(others.map((who, index) => [who, HUES[index % HUES.length]]));
  }

  /**
   * "the hair tonic"
   * @param {string} name
   */
  title(name) {
    return this.#titles.get(name) ?? name;
  }

  /**
   * "hair tonic"
   * @param {string} name
   */
  label(name) {
    return this.title(name).replace(/^(the|an?) /i, "");
  }

  /**
   * "Hobb" for the object `Hobb`, whose label is "Constable Hobb".
   * @param {string} name
   */
  shortLabel(name) {
    const label = this.label(name);
    return label.split(" ").find((word) => word.toLowerCase() === name.toLowerCase()) ?? label;
  }

  /**
   * The objects whose titles stand in a text. "The gaol key" does not mention the gaol.
   * @param {string} text
   */
  mentionedIn(text) {
    if (this.#mentions.text === text) return this.#mentions.names;
    let rest = asWords(text);
    const found = [...this.#titles].map(([name, title]) => [name, asWords(title)]).filter(([, t]) => rest.includes(t));
    const names = [];
    for (const [name, title] of found.sort(([, a], [, b]) => b.length - a.length)) {
      if (rest.includes(title)) names.push(name);
      rest = rest.replaceAll(title, " . ");
    }
    this.#mentions = { text, names };
    return names;
  }

  /**
   * Whether a predicate says where something is, or who carries it.
   * @param {string} name
   */
  positions(name) {
    return LOCATES.test(name) || HOLDS.test(name);
  }

  /** @param {string} character */
  hue(character) {
    return character === this.player ? PLAYER_HUE : (this.#hues.get(character) ?? HUES[0]);
  }

  /**
   * The first character that an action names, for steps that come without their agents.
   * @param {string} action
   */
  actor(action) {
    return terms(action)
      .slice(1)
      .find((name) => this.characters.has(name));
  }

  /**
   * The places that the player passes through, if the steps that name another place go there.
   * @param {string} start
   * @param {string[]} actions
   */
  route(start, actions) {
    const route = [start];
    for (const action of actions) {
      const to = terms(action)
        .slice(1)
        .findLast((name) => this.places.has(name) && name !== route.at(-1));
      if (to) route.push(to);
    }
    return route;
  }

  /**
   * The place that something is, is at, or is carried at.
   * @param {Survey} survey
   * @param {string} name
   */
  whereabouts({ placeOf, holderOf }, name) {
    if (this.places.has(name)) return name;
    const carrier = holderOf.get(name);
    return placeOf.get(name) ?? (carrier && placeOf.get(carrier));
  }

  /** @param {Iterable<string>} facts */
  survey(facts) {
    /** @type {Survey} */
    const survey = {
      paths: [],
      placeOf: new Map(),
      holderOf: new Map(),
      contents: new Map(),
      traits: new Map(),
      dead: new Set(this.#mortals),
      night: false,
    };
    for (const [name, one, other, third] of [...facts].sort().map(relation)) {
      if (one === undefined && NIGHT.test(name)) survey.night = true;
      if (one === undefined || third !== undefined) continue;
      if (other !== undefined) this.#relate(survey, name, one, other);
      else if (ALIVE.test(name)) survey.dead.delete(one);
      else if (DEAD.test(name)) survey.dead.add(one);
      else addTo(survey.traits, one, name);
    }
    return survey;
  }

  /**
   * @param {Survey} survey
   * @param {string} name
   * @param {string} one
   * @param {string} other
   */
  #relate(survey, name, one, other) {
    if (this.places.has(one) && this.places.has(other)) {
      if (one !== other) survey.paths.push([one, other]);
    } else if (this.#locating.has(name) && this.places.has(other) && !survey.placeOf.has(one)) {
      survey.placeOf.set(one, other);
      addTo(survey.contents, other, one);
    } else if (HOLDS.test(name) || LOCATES.test(name)) {
      if (this.characters.has(one) === this.characters.has(other)) return;
      if (this.characters.has(one) && !HOLDS.test(name)) return;
      const [holder, held] = this.characters.has(one) ? [one, other] : [other, one];
      survey.holderOf.set(held, holder);
      addTo(survey.contents, holder, held);
    }
  }

  /** @param {string} type */
  #ofType(type) {
    const options = type?.startsWith("(") ? terms(type).slice(1) : [type];
    const fitting = this.description.objects.filter(({ types }) => options.some((option) => types.includes(option)));
    return fitting.map(({ name }) => name);
  }

  /** @param {string[]} named */
  #findCharacters(named) {
    const known = new Set([this.player, ...named]);
    for (const [name, rows] of this.#rows) {
      if (name === "intends" || ALIVE.test(name) || DEAD.test(name)) rows.forEach(([who]) => known.add(who));
    }
    const { objects } = this.description;
    const kinds = new Set(
      objects.filter(({ name, type }) => known.has(name) && type !== "object").map(({ type }) => type),
    );
    const found = objects.filter(({ name, types }) => known.has(name) || types.some((type) => kinds.has(type)));
    return new Set(found.map(({ name }) => name));
  }

  /**
   * Whether it could say where things are: it is called so, or it changes and gives nothing two values.
   * @param {Predicate} predicate
   */
  #locates({ name, parameters, static: fixed }) {
    const rows = this.#rows.get(name) ?? [];
    const single = new Set(rows.map(([thing]) => thing)).size === rows.length;
    return parameters.length === 2 && (LOCATES.test(name) || (!fixed && single && rows.length > 0));
  }

  /** A fact that never changes, such as `(at-night ada inn)`, is not the position of someone who can move. */
  #findLocating() {
    const found = this.description.predicates.filter((each) => this.#locates(each));
    const subjects = (/** @type {Predicate} */ { name }) => (this.#rows.get(name) ?? []).map(([thing]) => thing);
    const moving = new Set(found.filter((each) => !each.static && LOCATES.test(each.name)).flatMap(subjects));
    const kept = found.filter((each) => !each.static || !subjects(each).some((thing) => moving.has(thing)));
    return new Set(kept.map(({ name }) => name));
  }

  #findPlaces() {
    const { objects, predicates } = this.description;
    const named = objects.filter(({ types }) => types.some((type) => PLACE_TYPE.test(type))).map(({ name }) => name);
    const candidates = predicates.filter((each) => this.#locates(each));
    candidates.sort((a, b) => Number(LOCATES.test(b.name)) - Number(LOCATES.test(a.name)));
    for (const places of [named, ...candidates.map((each) => this.#placesOf(each))]) {
      const found = new Set(places.filter((name) => !this.characters.has(name)));
      if (found.size > 0) return found;
    }
    return /** @type {Set<string>} */ (new Set());
  }

  /**
   * What a predicate puts characters in, if its name or a network among those objects shows them to be places.
   * @param {Predicate} predicate
   */
  #placesOf({ name, parameters }) {
    const rows = this.#rows.get(name) ?? [];
    if (!rows.some(([who]) => this.characters.has(who))) return [];
    const places = new Set(parameters[1] === "object" ? rows.map(([, where]) => where) : this.#ofType(parameters[1]));
    const things = new Set([...this.characters, ...rows.map(([thing]) => thing)]);
    const links = this.description.predicates
      .filter((each) => each.parameters.length === 2)
      .map((each) => (this.#rows.get(each.name) ?? []).flat())
      .filter((ends) => ends.some((end) => places.has(end)) && !ends.some((end) => things.has(end)))
      .filter((ends) => parameters[1] === "object" || ends.every((end) => places.has(end)));
    return LOCATES.test(name) || links.length > 0 ? [...places, ...links.flat()] : [];
  }
}
