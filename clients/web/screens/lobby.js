/** @import {Connection} from "../net/connection.js" */
/** @import {Screen} from "../ui/shell.js" */
import { mapPanel } from "../map/map.js";
import { newGameForm } from "../panels/new-game.js";
import { sessionsCard } from "../panels/sessions.js";
import { html, mount } from "../ui/dom.js";
import { placeholder } from "../ui/widgets.js";

/**
 * @param {Connection} connection
 * @param {string} role
 * @returns {Promise<Screen>}
 */
export async function lobbyScreen(connection, role) {
  /** @type {{worlds: {name: string}[]}} */
  const { worlds } = await connection.get({ type: "worlds" });
  const renewed = () => lobbyScreen(connection, role);
  // Under `--watch` a server starts although its only world is broken.
  if (worlds.length === 0)
    return { title: "Playtest", element: placeholder("No world has loaded yet."), render() {}, renewed };
  const preview = html("div", { class: "preview" });
  const [form, sessions] = await Promise.all([
    newGameForm(
      connection,
      worlds.map(({ name }) => name),
      (atlas) => {
        const { description } = atlas;
        const map = mapPanel(atlas, () => ({
          facts: new Set(description.facts),
          note: description.goal ? `Goal: ${description.goal.text}` : "",
        }));
        mount(preview, map.element);
        map.render();
      },
    ),
    sessionsCard(connection, role),
  ]);
  return {
    title: "Playtest",
    heading: html(
      "div",
      { class: "tally" },
      html("h1", {}, "Playtest"),
      html("p", { class: "goal" }, "Make a plan, and see who has other ideas."),
    ),
    element: html("div", { class: "lobby" }, form, preview, sessions),
    render() {},
    renewed,
  };
}
