// Keeps a playthrough in step with its session: it sends the changes, and follows what the server answers or what
// another client has played.

/** @import {Connection} from "../net/connection.js" */
/** @import {Budget, Entry} from "../net/protocol.js" */
/** @import {Playthrough} from "./playthrough.js" */
import { ServerError } from "../net/connection.js";
import { first } from "../net/protocol.js";

export const OVERTAKEN = "This game was played on elsewhere, so that was not done. The page has caught up.";

/**
 * @param {unknown} error Is thrown again, unless it is the server's answer.
 * @returns {asserts error is ServerError}
 */
export function unlessRefused(error) {
  if (!(error instanceof ServerError)) throw error;
}

export class SessionLink {
  #playthrough;

  /**
   * @param {Connection} connection
   * @param {Playthrough} playthrough
   */
  constructor(connection, playthrough) {
    this.connection = connection;
    this.#playthrough = playthrough;
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  ask(type, fields = {}) {
    return this.connection.ask({ type, ...this.#playthrough.subject, ...fields });
  }

  /**
   * For a request whose answer is shown beside this page's facts, and so must be about the same moment.
   * @param {string} type
   * @param {object} fields
   * @returns {Promise<any>}
   */
  async consult(type, fields) {
    const [answer] = await this.ask(type, fields);
    if (answer.seq !== this.#playthrough.standing.seq)
      throw new ServerError({ code: "seq_conflict", message: OVERTAKEN });
    return answer;
  }

  /**
   * @param {string} type
   * @param {{kind: string, decision?: string}} entry As a transcript has it.
   * @param {{budget: Budget}} fields
   */
  async change(type, entry, fields) {
    const events = await this.ask(type, { seq: this.#playthrough.standing.seq + 1, ...fields });
    await this.follow([{ ...entry, events, ...fields }]);
  }

  missedEntries() {
    const { session, standing } = this.#playthrough;
    return this.connection.transcript(session.session, standing.seq + 1);
  }

  /** @param {Entry[]} entries */
  async follow(entries) {
    for (const entry of entries) this.#playthrough.apply(entry);
    const { systems, viewpoint } = this.#playthrough;
    const events = entries.flatMap((entry) => entry.events);
    if (systems.society) systems.hear(await this.ask("social"));
    await viewpoint.read();
    if (first(events, "guidance") ?? first(events, "guide_policy"))
      systems.hear(await this.ask("guidance", { tree: true }));
  }
}
