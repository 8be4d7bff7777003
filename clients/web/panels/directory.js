// A large world's characters or things, each with where it was last seen. Choosing one shows it on the map.

/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Page} from "../ui/widgets.js" */
import { factsShown } from "../map/scenes.js";
import { html, patch } from "../ui/dom.js";
import { placeholder, roving } from "../ui/widgets.js";
import { capitalized } from "../ui/words.js";

const MOST_ROWS = 300;

/**
 * @param {Playthrough} playthrough
 * @param {"character" | "thing"} kind
 * @param {(name: string) => void} show
 * @returns {Page}
 */
export function directoryPanel(playthrough, kind, show) {
  const { atlas } = playthrough;
  const words = `Find a ${kind}, or a place`;
  const input = html("input", { type: "search", "aria-label": words, placeholder: words, oninput: render });
  const list = roving(html("ul"));
  const shortfall = html("div");

  function entries() {
    const survey = atlas.survey(factsShown(playthrough));
    const things = () => [...survey.placeOf.keys(), ...survey.holderOf.keys()].filter((n) => !atlas.characters.has(n));
    const names = new Set(kind === "thing" ? things() : atlas.characters);
    names.delete(atlas.player);
    return [...names].map((name) => {
      const [holder, place] = [survey.holderOf.get(name), survey.placeOf.get(name)];
      const where = holder ? `with ${atlas.title(holder)}` : place ? atlas.label(place) : "out of sight";
      return { name, label: capitalized(atlas.label(name)), where: survey.dead.has(name) ? `dead, ${where}` : where };
    });
  }

  function render() {
    const wanted = input.value.trim().toLowerCase();
    const found = entries().filter(({ label, where }) => `${label} ${where}`.toLowerCase().includes(wanted));
    found.sort((a, b) => a.label.localeCompare(b.label));
    const focused = found.find(({ name }) => document.activeElement?.getAttribute("data-name") === name) ?? found[0];
    const row = (/** @type {(typeof found)[number]} */ { name, label, where }) =>
      html(
        "li",
        { "data-key": name, "--hue": kind === "character" && atlas.hue(name) },
        html(
          "button",
          { type: "button", tabindex: name === focused.name ? 0 : -1, "data-name": name, onclick: () => show(name) },
          html("strong", {}, label),
          html("small", {}, where),
        ),
      );
    patch(list, found.slice(0, MOST_ROWS).map(row));
    patch(
      shortfall,
      found.length === 0 && placeholder("Nothing matches that."),
      found.length > MOST_ROWS && placeholder(`Type to narrow down ${found.length - MOST_ROWS} more.`),
    );
  }

  const element = html("div", { class: "scroller directory" }, input, list, shortfall);
  return { element, render, shown: () => atlas.isTown };
}
