// Hears of each time that the server reads a world's files, as `agley serve --watch` does whenever they are saved.

/** @import {Connection} from "./connection.js" */
import { all, first } from "./protocol.js";

const RETRY_MS = 5000;

/**
 * @typedef {object} WorldStatus
 * @property {string} world
 * @property {string | null} version
 * @property {boolean} broken
 * @property {{severity: string, rendered: string}[]} diagnostics
 */

/**
 * Never ends. The server holds each request until there is news.
 * @param {Connection} connection
 * @param {(statuses: WorldStatus[], edited: string[]) => void} heard With the worlds that are new or loaded anew.
 */
export async function watchWorlds(connection, heard) {
  /** @type {Map<string, string | null> | undefined} */
  let versions;
  for (let after = null; ;) {
    /** @type {import("./protocol.js").Message[] | undefined} */
    const events = await connection.ask({ type: "watch", after }).catch(() => undefined);
    if (!events) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS)); // as when the server is busy, or stopping
      continue;
    }
    /** @type {WorldStatus[]} */
    const statuses = all(events, "world_status");
    const edited = statuses.filter(({ world, version }) => version && versions && versions.get(world) !== version);
    versions = new Map(statuses.map(({ world, version }) => [world, version]));
    after = first(events, "done").revision;
    heard(
      statuses,
      edited.map(({ world }) => world),
    );
  }
}
