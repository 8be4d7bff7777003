// Which of a menu's actions are social moves, and how the player's moves rank.

/** @import {Connection} from "../net/connection.js" */
/** @import {Move} from "../net/news.js" */
/** @import {Choice, Menu} from "../net/protocol.js" */

const MOST_MOVES = 100; // the server's limit

export class Repertoire {
  /** @type {Move[]} At the end of the plan so far, the strongest first. */
  ranked = [];
  /** @type {Map<string, boolean>} Whether each action, by name, is a move. */
  #known = new Map();

  /** @param {string} name */
  isMove(name) {
    return this.#known.get(name) ?? false;
  }

  /**
   * Whether the server would take a move. Past the end of a full ranking, that is a guess by its kind.
   * @param {Choice} choice
   */
  isOnOffer({ name, action }) {
    const full = this.ranked.length === MOST_MOVES;
    return this.ranked.some((each) => (full ? each.move === name : each.action === action));
  }

  /**
   * @param {Connection} connection
   * @param {object} subject
   * @param {Menu} menu
   */
  async read(connection, subject, { add, remove, actions }) {
    const request = { type: "moves", ...subject, state: { add, remove } };
    this.ranked = (await connection.get({ ...request, count: MOST_MOVES })).moves;
    for (const { move } of this.ranked) this.#known.set(move, true);
    // A move may be possible and yet not on offer, as when it has no quest to give.
    for (const { name, args } of actions) {
      if (this.#known.has(name) || !("initiator" in args)) continue;
      this.#known.set(name, (await connection.askIfAble({ ...request, move: name, count: 1 })).length > 0);
    }
  }
}
