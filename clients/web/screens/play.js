/** @import {Connection} from "../net/connection.js" */
/** @import {Screen} from "../ui/shell.js" */
import { Game } from "../game/game.js";
import { gameScene } from "../map/scenes.js";
import { languageMenu } from "../panels/language.js";
import { canCommit, planPanel } from "../panels/plan.js";
import { exportButton } from "../panels/saves.js";
import { spoken } from "../panels/story.js";
import { tallyPanel } from "../panels/tally.js";
import { turnPanel } from "../panels/turn.js";
import { announce, clearError, showError } from "../ui/shell.js";
import { counted } from "../ui/words.js";
import { table } from "./table.js";

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function shortcut(game, event) {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.target instanceof HTMLTextAreaElement) return;
  const typing =
    event.target instanceof HTMLInputElement && event.target.type !== "checkbox" && event.target.value !== "";
  const mistyped = event.target instanceof HTMLInputElement && !event.target.validity.valid;
  if (event.key === "Enter" && mistyped) event.target.reportValidity();
  else if (event.key === "Enter" && canCommit(game)) game.commit();
  else if (event.key.toLowerCase() === "z" && !typing && game.draft.previous) game.undo();
  else return;
  event.preventDefault();
}

/**
 * Tells a screen reader what is new.
 * @param {Game} game
 */
function narrate(game) {
  let told = game.chronicle.lines.length;
  let planned = 0;
  game.addEventListener("change", () => {
    const { lines } = game.chronicle;
    const news = lines.slice(told).map((line) => spoken(line, game));
    news.filter(Boolean).forEach(announce);
    told = lines.length;
    const steps = game.plan.length;
    if (game.menu && steps !== planned)
      announce(`${counted(steps, "step")} planned.${canCommit(game) ? " Ready to set out." : ""}`);
    planned = steps;
  });
}

/**
 * @param {Connection} connection
 * @param {string} id
 * @param {Game} [before] The same game, as it was shown until its world was edited or its language changed.
 * @returns {Promise<Screen>}
 */
export async function playScreen(connection, id, before) {
  const game = await Game.load(connection, id, before);
  const screen = table(game, {
    tally: tallyPanel(game, () => game.menu?.mana ?? game.standing.mana),
    controls: [turnPanel(game), planPanel(game)],
    scene: () => gameScene(game),
    game,
  });
  const { languages = [] } = game.description;
  const language = game.language ?? game.session.language ?? "";
  /** @param {string} tag The session keeps it from the next change on. */
  const speak = (tag) => {
    game.language = tag;
    dispatchEvent(new Event("renew"));
  };
  if (languages.length > 1) screen.heading?.append(languageMenu(languages, language, speak));
  screen.heading?.append(exportButton(connection, id));
  const leaving = new AbortController();
  const { signal } = leaving;
  narrate(game);
  addEventListener("keydown", (event) => shortcut(game, event), { signal });
  game.addEventListener("change", () => game.busy && clearError(), { signal });
  game.addEventListener("error", (event) => showError(/** @type {ErrorEvent} */ (event).error), { signal });
  // Another tab may have played on meanwhile.
  addEventListener("focus", () => game.refresh(), { signal });
  // The world waits for a player who is in another tab.
  document.addEventListener("visibilitychange", () => document.hidden && game.pace.running && game.pace.pause(true), {
    signal,
  });
  const aside = game.session.aside_facts.length;
  const setAside = aside > 0 ? ` Set aside: ${counted(aside, "fact")}.` : "";
  const edited = before && before.description.world_hash !== game.description.world_hash;
  if (edited) game.remark = `The world was reloaded.${setAside} ${game.remark}`;
  else if (!before && game.session.world_changed)
    showError(`The world was edited since this game was last played.${setAside}`);

  const close = () => {
    leaving.abort();
    game.pace.stop();
    screen.close?.();
  };
  async function renewed() {
    game.pace.pause(true);
    await game.settled;
    return playScreen(connection, id, game);
  }
  return { ...screen, close, renewed };
}
