// The world through a character's eyes, or as one character thinks that another sees it. The server works it out.

/** @import {Connection} from "../net/connection.js" */
/** @import {Playthrough} from "./playthrough.js" */

export class Viewpoint {
  /** @type {string[]} The chain of minds, the outermost first. With none, the page shows the truth. */
  believers = [];
  /** @type {Set<string> | undefined} What the last of them believes, once the server has said. */
  facts;
  #connection;
  #playthrough;
  #asked = 0;

  /**
   * @param {Connection} connection
   * @param {Playthrough} playthrough
   */
  constructor(connection, playthrough) {
    this.#connection = connection;
    this.#playthrough = playthrough;
  }

  /** @param {string[]} believers */
  async lookThrough(believers) {
    this.believers = believers;
    this.facts = undefined;
    await this.read();
    this.#playthrough.notify();
  }

  /** Call it whenever the true facts have changed. An answer that a later question has overtaken is dropped. */
  async read() {
    const number = ++this.#asked;
    const { believers } = this;
    if (believers.length === 0) return;
    const { facts } = await this.#connection.get({ type: "describe", ...this.#playthrough.subject, believers });
    if (number === this.#asked) this.facts = new Set(facts);
  }

  /** The believed facts that are false, and the true ones that are not believed. Neither has beliefs about beliefs. */
  get mistakes() {
    const truth = this.#playthrough.facts;
    /** @type {(these: Set<string>, those: Set<string>) => string[]} */
    const only = (these, those) => [...these].filter((fact) => !those.has(fact) && !isBelief(fact)).sort();
    return { imagined: only(this.facts ?? truth, truth), unknown: only(truth, this.facts ?? truth) };
  }
}

/** @param {string} fact */
export const isBelief = (fact) => /^\(believes \S+ \(/.test(fact);
