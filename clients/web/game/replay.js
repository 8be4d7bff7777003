/** @import {Entry} from "../net/protocol.js" */
/** @import {Setting} from "./playthrough.js" */
import { Chronicle } from "./chronicle.js";
import { Playthrough } from "./playthrough.js";

/** A stored session, which can be wound to any of its entries and changes nothing on the server. */
export class Replay extends Playthrough {
  moment = 0;

  /**
   * @param {Setting} setting
   * @param {Entry[]} entries All of them, from the opening.
   */
  constructor(setting, entries) {
    super(setting);
    this.entries = entries;
    this.windTo(entries.length - 1);
  }

  /** @param {number} moment The `seq` of the last entry to show. */
  windTo(moment) {
    this.moment = moment;
    this.chronicle = new Chronicle();
    this.facts = new Set(this.entries[0].facts);
    this.achievements = [];
    const counts = { seq: 0, score: 0, plans: 0, thwarts: 0, reports: 0, rewind_due: 0 };
    this.standing = { ...counts, status: /** @type {const} */ ("playing"), outcome: null, mana: this.description.mana };
    for (const entry of this.entries.slice(1, moment + 1)) this.apply(entry);
    this.notify();
  }
}
