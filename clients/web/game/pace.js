// When a game moves on by itself: to a story's next step, along a journey or, in real time, to the next turn.

/** @import {Game} from "./game.js" */
import { storedRealTime, storeRealTime } from "../net/own-games.js";

export const SPEEDS = { Slow: 2400, Normal: 1100, Fast: 300 };
// A warning is of use only if there is time to act on it.
const LINGERING = 2.5;

export class Pace {
  paused = false;
  /** How long a step is shown or, in real time, how long a turn lasts. */
  stepMs = SPEEDS.Normal;
  /** Turns pass by themselves, and in each the others' steps are shown together. */
  realTime;
  #game;
  #timer = 0;
  #stopped = false;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.realTime = game.live && (storedRealTime(game.session.session) ?? Boolean(game.description.scheduled));
  }

  /** Whether the clock is running. */
  get running() {
    return this.realTime && !this.paused && this.#game.phase === "choosing";
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.schedule();
    this.#game.notify();
  }

  /** @param {number} stepMs */
  setSpeed(stepMs) {
    this.stepMs = stepMs;
    this.pause(this.paused);
  }

  /** @param {boolean} realTime */
  setRealTime(realTime) {
    storeRealTime(this.#game.session.session, realTime);
    this.realTime = realTime;
    this.stepMs = SPEEDS.Normal;
    this.pause(false);
  }

  /** For good, as when the player leaves the screen. */
  stop() {
    this.#stopped = true;
    this.schedule();
  }

  /** Call it whenever the game has changed. */
  schedule() {
    clearTimeout(this.#timer);
    const game = this.#game;
    if (this.paused || game.busy || this.#stopped) return;
    const wait = this.stepMs * (game.chronicle.omen ? LINGERING : 1);
    if (game.phase === "watching") {
      const nothingToSee = game.live && !game.chronicle.offered.some((step) => step.witnessed);
      this.#timer = setTimeout(() => game.advance(), nothingToSee ? 0 : wait);
    } else if (this.running || (game.phase === "choosing" && game.journey)) {
      this.#timer = setTimeout(() => game.tick(), wait);
    }
  }
}
