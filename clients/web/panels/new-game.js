// The form that opens a session.

/** @import {Connection} from "../net/connection.js" */
/** @import {Description} from "../net/protocol.js" */
import { storeRealTime } from "../net/own-games.js";
import { openGame } from "../net/saves.js";
import { traitsField } from "../systems/traits.js";
import { html, mount } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { capitalized } from "../ui/words.js";
import { Atlas } from "../world/atlas.js";
import { terms } from "../world/facts.js";
import { bestLanguage, languageOptions } from "./language.js";

const DIRECTORS = {
  planner: ["Planner", "The others thwart you, for reasons of their own."],
  scripted: ["Scripted", "They follow the triggers that the author wrote."],
  none: ["None", "Nobody else acts."],
};
const MODES = {
  plans: ["Plans", "Make a whole plan, then watch it unfold."],
  live: ["Live", "Play turn by turn, and the others answer."],
  "real-time": ["Real time", "Turns pass whether you act or not."],
};

/**
 * Planning a whole route needs a goal that a plan can reach, and someone who might get in the way. No plan foresees a
 * plot point.
 * @param {Description} description
 */
function suitsPlans({ goal, facts, player, directors }) {
  const opposed = facts.map(terms).some(([name, who]) => name === "intends" && who !== player);
  const plotted = /\((plot-complete|revealed|quest-completed|quest-outcome)[ )]/i;
  return goal !== null && !plotted.test(goal.goal) && (opposed || directors.includes("scripted"));
}

/**
 * A town is easier to learn without a clock.
 * @param {Atlas} atlas
 */
function suggestedMode({ description, isTown }) {
  if (suitsPlans(description) && (isTown || !description.scheduled)) return "plans";
  return description.scheduled ? "real-time" : "live";
}

/**
 * @param {string} name
 * @param {Record<string, string[]>} options A title and a hint for each value.
 * @param {string} chosen
 */
function radios(name, options, chosen) {
  return Object.entries(options).map(([value, [title, hint]]) =>
    html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name, value, checked: value === chosen }),
      html("strong", {}, title),
      html("small", {}, hint),
    ),
  );
}

/**
 * @param {Connection} connection
 * @param {string[]} worlds
 * @param {(atlas: Atlas) => void} preview Called for each world that is chosen.
 */
export async function newGameForm(connection, worlds, preview) {
  const world = html(
    "select",
    { name: "world" },
    worlds.map((name) => html("option", { value: name }, name)),
  );
  const companion = html("select", { title: "Another character for you to control" });
  /** @type {string[]} The world's own. */
  let players = [];
  const directors = html("fieldset");
  const modes = html("fieldset");
  const traits = traitsField();
  const seed = html("input", {
    name: "seed",
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    placeholder: "any",
  });
  const field = (/** @type {string} */ name, /** @type {Element} */ control) =>
    html("label", { class: "field" }, html("span", { class: "label" }, name), control);
  const language = html("select", { name: "language" });
  const languageField = field("Language", language);
  const start = html("button", { class: "primary" }, icon("play"), "Start the game");
  const form = html(
    "form",
    { class: "card new-game", "aria-label": "New game" },
    html("h2", {}, "New game"),
    html("div", { class: "pair" }, field("World", world), field("Companion", companion)),
    languageField,
    traits.element,
    directors,
    modes,
    html(
      "div",
      { class: "pair" },
      field("Label", html("input", { name: "label", placeholder: "a tester, a slot", autocomplete: "off" })),
      field("Seed", seed),
    ),
    start,
  );

  async function describe() {
    /** @type {[Description, any[]]} */
    const [description, [society]] = await Promise.all([
      connection.get({ type: "describe", world: world.value }),
      connection.askIfAble({ type: "social", world: world.value }),
    ]);
    if (description.world !== world.value) return;
    localStorage.setItem("agley-world", world.value);
    const offered = Object.entries(DIRECTORS).filter(([name]) => description.directors.includes(name));
    mount(
      directors,
      html("legend", { class: "label" }, "Director"),
      radios("director", Object.fromEntries(offered), "planner"),
    );
    const atlas = new Atlas(description, society);
    const mode = suggestedMode(atlas);
    mount(modes, html("legend", { class: "label" }, "Mode"), radios("mode", MODES, mode));
    players = description.players ?? [description.player];
    const others = [...atlas.characters].filter((who) => !players.includes(who));
    mount(
      companion,
      html("option", { value: "" }, "None"),
      others.map((who) => html("option", { value: who }, capitalized(atlas.label(who)))),
    );
    const { languages = [] } = description;
    const read = [localStorage.getItem("agley-language") ?? [], navigator.languages].flat();
    mount(language, languageOptions(languages, bestLanguage(languages, read)));
    languageField.hidden = language.disabled = languages.length < 2;
    traits.offer(society);
    preview(atlas);
  }

  async function open() {
    await described;
    const fields = new FormData(form);
    fields.delete("trait");
    const choices = { seed: seed.value ? seed.valueAsNumber : null, state: { add: traits.chosen() } };
    const party = companion.value && { players: [...players, companion.value] };
    const realTime = fields.get("mode") === "real-time";
    if (realTime) fields.set("mode", "live");
    const session = await openGame(connection, { ...Object.fromEntries(fields), ...choices, ...party });
    storeRealTime(session, realTime);
    return session;
  }

  let opening = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (opening) return;
    opening = true;
    const session = await open().finally(() => (opening = false));
    location.hash = `play/${session}`;
  };
  language.onchange = () => localStorage.setItem("agley-language", language.value);
  world.onchange = () => (described = describe());
  const preferred = [localStorage.getItem("agley-world") ?? "", "harbour", "goblin"];
  world.value = preferred.find((name) => worlds.includes(name)) ?? worlds[0];
  let described = describe();
  await described;
  return form;
}
