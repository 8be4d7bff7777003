// The card that holds whatever the player can do now. The focus follows it from one phase of the game to the next.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { html, mount, patch, set } from "../ui/dom.js";
import { card } from "../ui/widgets.js";
import { STATUS_WORDS } from "../ui/words.js";
import { clockPanel } from "./clock.js";
import { menuPanel } from "./menu.js";
import { outcomePanel } from "./outcome.js";
import { playbackPanel } from "./playback.js";

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function turnPanel(game) {
  const outcome = outcomePanel(game);
  const panels = { choosing: menuPanel(game), watching: playbackPanel(game), fallen: outcome, ended: outcome };
  const clock = clockPanel(game);
  const heading = html("h2");
  const element = card("turn", "Your turn");
  /** @type {Panel | undefined} */
  let shown;

  function title() {
    if (game.phase === "choosing" && game.pace.realTime)
      return [`Turn ${game.standing.clock ?? 0}`, html("small", {}, game.pace.paused ? "paused" : "time is passing")];
    if (game.phase === "choosing") return game.live ? "Your move" : "Make your plan";
    if (game.phase === "watching") return game.live ? "The others move" : "Watch your story unfold";
    return STATUS_WORDS[game.standing.status];
  }

  function render() {
    const panel = panels[game.phase];
    set(element, { "data-phase": game.phase, "data-status": game.standing.status, "aria-busy": String(game.busy) });
    patch(heading, title());
    const arrives = panel !== shown;
    const focus = document.activeElement;
    const follows = focus === document.body || focus?.matches("main, .turn *, .plan *");
    if (arrives) mount(element, heading, clock.element, panel.element);
    shown = panel;
    clock.render();
    panel.render();
    const primary = element.querySelector("[data-primary]");
    if (arrives && follows && primary instanceof HTMLElement) primary.focus({ preventScroll: true });
  }

  return { element, render };
}
