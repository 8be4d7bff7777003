// The world as the player last saw it. What an unseen step changes is held back until the player meets it.

/** @import {Changed, Difference} from "../net/protocol.js" */
/** @import {Atlas} from "../world/atlas.js" */
import { relation } from "../world/facts.js";

export class Sightings {
  /** @type {Map<string, boolean>} For each fact that the player is wrong about, whether they take it to be true. */
  #mistakes = new Map();
  #atlas;

  /** @param {Atlas} atlas */
  constructor(atlas) {
    this.#atlas = atlas;
  }

  /** @param {Set<string>} facts The true ones. */
  believed(facts) {
    const believed = new Set(facts);
    for (const [fact, holds] of this.#mistakes) {
      if (holds) believed.add(fact);
      else believed.delete(fact);
    }
    return believed;
  }

  /**
   * One change may hold several steps, of which the player saw some. Its facts go with whomever they are about.
   * @param {Difference & Pick<Changed, "action" | "actions" | "applied" | "failed">} changed
   * @param {Set<string>} facts The true ones, after it.
   * @param {boolean} witnessed Whether the player saw its `action`.
   */
  follow({ add, remove, action, actions = [], applied = [], failed }, facts, witnessed) {
    if (failed) return;
    const steps = action ? [{ action, witnessed }] : actions;
    const seen = steps.filter((step) => step.witnessed).map((step) => step.action);
    const unseen = [...applied, ...steps.filter((step) => !step.witnessed).map((step) => step.action)];
    const hidden = new Set(unseen.flatMap((step) => this.#subjects(step)));
    for (const name of seen.flatMap((step) => this.#subjects(step))) hidden.delete(name);
    const isMissed = (/** @type {string} */ fact) =>
      (steps.length > 0 && seen.length === 0) || this.#subjects(fact).some((name) => hidden.has(name));
    this.miss({ add: add.filter(isMissed), remove: remove.filter(isMissed) });
    const rest = { add: add.filter((fact) => !isMissed(fact)), remove: remove.filter((fact) => !isMissed(fact)) };
    if (steps.length === 0) this.see(rest, facts);
    for (const step of seen) this.see({ ...rest, action: step }, facts);
  }

  /** @param {Difference} difference That of a step which the player did not see. */
  miss({ add, remove }) {
    for (const fact of remove) this.#hide(fact, false);
    for (const fact of add) this.#hide(fact, true);
  }

  /**
   * @param {Difference & {action?: string}} difference That of any other change, a rewind too.
   * @param {Set<string>} facts The true ones, after it.
   */
  see({ add, remove, action }, facts) {
    if (this.#mistakes.size === 0) return;
    const lost = new Set([...this.#mistakes.keys()].flatMap((fact) => this.#subjects(fact)));
    const isAboutLost = (/** @type {string} */ fact) =>
      this.#mistakes.has(fact) || this.#subjects(fact).some((name) => lost.has(name));
    if (action) {
      for (const fact of [...add, ...remove]) this.#mistakes.delete(fact);
      this.#meet(this.#subjects(action));
    } else {
      this.miss({ add: add.filter(isAboutLost), remove: remove.filter(isAboutLost) });
    }
    const arrival = this.#atlas.survey(add).placeOf.get(this.#atlas.player);
    if (arrival) this.#lookAround(arrival, facts);
  }

  /**
   * @param {string} fact
   * @param {boolean} holds
   */
  #hide(fact, holds) {
    if (this.#mistakes.get(fact) === holds) this.#mistakes.delete(fact);
    else this.#mistakes.set(fact, !holds);
  }

  /**
   * The other characters and the things that a fact or an action names.
   * @param {string} text
   */
  #subjects(text) {
    const { places, player } = this.#atlas;
    return relation(text)
      .slice(1)
      .filter((name) => name !== player && !places.has(name));
  }

  /** @param {string[]} names */
  #meet(names) {
    for (const fact of this.#mistakes.keys())
      if (relation(fact).some((name) => names.includes(name))) this.#mistakes.delete(fact);
  }

  /**
   * Whoever has left the place is then nowhere, since the player does not know where they went.
   * @param {string} place
   * @param {Set<string>} facts
   */
  #lookAround(place, facts) {
    const present = this.#atlas.survey([...facts].filter((fact) => fact.includes(place))).contents.get(place) ?? [];
    this.#meet([place, ...present.filter((name) => name !== this.#atlas.player)]);
  }
}
