// The controls over a large map.

/** @import {Atlas} from "../world/atlas.js" */
/** @import {Camera} from "./camera.js" */
import { html, patch } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

const MOST_SUGGESTIONS = 20;
const ZOOM_STEP = 1.5;

/**
 * @param {Atlas} atlas
 * @param {Camera} camera
 * @param {(name: string) => void} show Goes to where an object is.
 */
export function mapTools(atlas, camera, show) {
  const labelled = atlas.description.objects.map(({ name }) => ({ name, label: atlas.label(name) }));
  labelled.sort((a, b) => a.label.length - b.label.length); // so that a whole name comes before those that it begins
  const suggestions = html("datalist", { id: "map-objects" });
  const input = html("input", {
    type: "search",
    list: suggestions.id,
    "aria-label": "Find on the map",
    placeholder: "Find",
    autocomplete: "off",
  });

  function matches() {
    const words = input.value.trim().toLowerCase();
    if (words === "") return [];
    return labelled.filter(({ name, label }) => label.toLowerCase().includes(words) || name.toLowerCase() === words);
  }

  function go() {
    const [best] = matches();
    if (best) show(best.name);
  }

  input.oninput = () => {
    const options = matches().slice(0, MOST_SUGGESTIONS);
    patch(
      suggestions,
      options.map(({ label }) => html("option", { value: label })),
    );
  };
  input.onchange = go;
  input.onkeydown = (event) => void (event.key === "Enter" && go());

  /** @type {(label: string, picture: import("../ui/icons.js").IconName, act: () => void) => HTMLElement} */
  const tool = (label, picture, act) =>
    button("", act, { picture, "aria-label": label, title: label, "data-repeats": true });
  return html(
    "div",
    { class: "map-tools" },
    input,
    suggestions,
    tool("Zoom out", "minus", () => camera.zoomBy(1 / ZOOM_STEP)),
    tool("Zoom in", "plus", () => camera.zoomBy(ZOOM_STEP)),
    tool("Back to the player", "target", () => show(atlas.player)),
  );
}
