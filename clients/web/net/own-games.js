// The games that were started in this browser. Only the designer may list the server's, so a playtester gets these.
// The browser also keeps a game's typed budget and whether it runs in real time, which are no part of its session.

/** @import {Connection} from "./connection.js" */
/** @import {Budget, Session} from "./protocol.js" */

const KEY = "agley-games";
const budgetKey = (/** @type {string} */ id) => `agley-budget-${id}`;
const realTimeKey = (/** @type {string} */ id) => `agley-real-time-${id}`;

/** @returns {string[]} The newest first. */
const ownIds = () => localStorage.getItem(KEY)?.split(" ").filter(Boolean) ?? [];

/** @param {string} id */
export function rememberGame(id) {
  localStorage.setItem(KEY, [id, ...ownIds()].join(" "));
}

/** @param {string} id */
export function forgetGame(id) {
  const kept = ownIds().filter((each) => each !== id);
  localStorage.setItem(KEY, kept.join(" "));
  localStorage.removeItem(budgetKey(id));
  localStorage.removeItem(realTimeKey(id));
}

/**
 * @param {string} id
 * @returns {Partial<Budget>}
 */
export const storedBudget = (id) => JSON.parse(localStorage.getItem(budgetKey(id)) ?? "{}");

/**
 * @param {string} id
 * @param {Budget} budget
 */
export function storeBudget(id, budget) {
  localStorage.setItem(budgetKey(id), JSON.stringify(budget));
}

/**
 * @param {string} id
 * @returns {boolean | null} Null if nobody has chosen.
 */
export const storedRealTime = (id) => JSON.parse(localStorage.getItem(realTimeKey(id)) ?? "null");

/**
 * @param {string} id
 * @param {boolean} realTime
 */
export function storeRealTime(id, realTime) {
  localStorage.setItem(realTimeKey(id), String(realTime));
}

/**
 * A page of them, as the request `sessions` would give it.
 * @param {Connection} connection
 * @param {number} count
 * @param {string | null} after
 * @returns {Promise<{sessions: Session[], next: string | null}>}
 */
export async function ownGames(connection, count, after) {
  const all = ownIds();
  const ids = all.slice(after ? all.indexOf(after) : 0);
  /** @param {string} session */
  const listing = (session) =>
    connection.get({ type: "transcript", session, count: 1 }).catch((error) => {
      if (error.code !== "unknown_session") throw error;
    });
  const sessions = await Promise.all(ids.slice(0, count).map(listing));
  return { sessions: sessions.filter(Boolean), next: ids[count] ?? null };
}
