// The game master's preferences and norms, as lines that a designer can change in the middle of a game.

/** @import {Game} from "../game/game.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {GuideTree} from "../net/news.js" */
/** @import {Page} from "../ui/widgets.js" */
import { fill, html, set } from "../ui/dom.js";

/**
 * @param {string} label
 * @param {string} example
 * @param {boolean} readonly
 */
function lines(label, example, readonly) {
  const name = label.toLowerCase();
  const input = html("textarea", {
    placeholder: example,
    readonly,
    spellcheck: "false",
    "aria-describedby": `${name}-fault`,
  });
  const fault = html("p", { class: "conflict", id: `${name}-fault`, role: "status" });
  const words = html("small");
  const blame = (/** @type {string} */ message) => {
    fill(fault, message);
    set(input, { "aria-invalid": message !== "" });
  };
  const element = html("div", {}, html("label", {}, html("span", { class: "label" }, label), input), fault, words);
  return { name, element, input, words, blame };
}

/**
 * @param {string} label
 * @param {string[]} values
 * @param {boolean} disabled
 */
function choice(label, values, disabled) {
  const options = values.map((value) => html("option", {}, value));
  const input = html("select", { disabled }, options);
  return { input, element: html("label", { class: "aim" }, html("small", {}, label), input) };
}

/** @param {{name: string}[]} items */
const names = (items) => items.map(({ name }) => name).join(", ") || "none";

/**
 * @param {Playthrough} playthrough
 * @param {Game} [game] Without one, they can only be read.
 * @returns {Page}
 */
export function policyPanel(playthrough, game) {
  const preferences = lines("Preferences", "prefer THEME 0 to 10", !game);
  const norms = lines("Norms", "prohibit ACTION else SANCTION\noblige ACTION else SANCTION", !game);
  const chooser = choice("Choose by", ["scores", "random"], !game);
  const voice = choice("Speak in", ["hints", "orders"], !game);
  const apply = html("button", { class: "primary" }, "Apply");
  const footer = html("div", { class: "footnote" }, chooser.element, voice.element, game && apply);
  const form = html("form", {}, preferences.element, norms.element, footer);
  let drawn = "";

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (game?.phase !== "choosing") return;
    const policy = { preferences: preferences.input.value, norms: norms.input.value };
    const faults = await Promise.all(Object.entries(policy).map(([name, text]) => game.faultIn({ [name]: text })));
    [preferences, norms].forEach((field, index) => field.blame(faults[index]));
    if (!faults.some(Boolean))
      game.decide("steer", { ...policy, chooser: chooser.input.value, voice: voice.input.value });
  };

  /** @param {GuideTree} tree */
  function listWords({ themes, actions, sanctions }) {
    fill(preferences.words, `Themes: ${themes.join(", ")}.`);
    fill(norms.words, `Actions: ${names(actions.filter(({ player }) => player))}. Sanctions: ${names(sanctions)}.`);
  }

  function render() {
    const { policy, tree } = playthrough.systems;
    if (!policy || !tree) return;
    set(apply, { "aria-disabled": game?.phase !== "choosing" });
    const values = [
      Object.entries(policy.preferences)
        .map(([theme, weight]) => `prefer ${theme} ${weight}`)
        .join("\n"),
      policy.norms.map(({ norm }) => norm).join("\n"),
      policy.chooser,
      policy.voice,
    ];
    // What the designer is typing stays until the policy itself changes.
    if (drawn === values.join()) return;
    drawn = values.join();
    [preferences, norms, chooser, voice].forEach(({ input }, index) => (input.value = values[index]));
    [preferences, norms].forEach((field) => field.blame(""));
    listWords(tree);
  }

  return { element: html("div", { class: "scroller policy" }, form), render };
}
