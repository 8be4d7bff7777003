// The characters on a map. Each keeps its element from one state to the next, so that it glides when it moves.

/** @import {Atlas, Survey} from "../world/atlas.js" */
/** @import {Point} from "../world/layout.js" */
import { set, svg } from "../ui/dom.js";
import { shortened } from "../ui/words.js";

export const MOST_FIGURES = 6; // at one place
const ROW_HEIGHT = 21;

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
ruler.font = `600 11.5px ${getComputedStyle(document.documentElement).getPropertyValue("--sans")}`;
const widthOf = (/** @type {string} */ label) => ruler.measureText(label).width;

/**
 * @param {Atlas} atlas
 * @param {string} who
 */
function figure(atlas, who) {
  const label = shortened(atlas.isTown ? atlas.shortLabel(who) : atlas.label(who), 13);
  const width = 16 + widthOf(label);
  const element = svg(
    "g",
    { "data-character": who, "--hue": atlas.hue(who) },
    svg("title", {}, atlas.title(who)),
    svg("rect", { x: -width / 2, y: -9.5, width, height: 19, rx: 9.5 }),
    svg("text", { y: 4 }, label),
  );
  return { element, width };
}

/** @param {Atlas} atlas */
export function figures(atlas) {
  const cast = new Map([...atlas.characters].map((who) => [who, figure(atlas, who)]));
  const element = svg(
    "g",
    { "aria-hidden": true },
    [...cast.values()].map((each) => each.element),
  );

  /**
   * @param {Map<string, Point>} points
   * @param {Survey} survey
   * @param {{acting?: string[], imagined?: string[], menacing?: string[]}} scene
   */
  function place(points, survey, { acting = [], imagined = [], menacing = [] }) {
    const placed = new Set();
    for (const [name, { x, y }] of points) {
      const here = (survey.contents.get(name) ?? []).filter((who) => cast.has(who));
      const prominence = (/** @type {string} */ who) => (who === atlas.player ? 2 : Number(menacing.includes(who)));
      here.sort((a, b) => prominence(b) - prominence(a));
      const shown = here.slice(0, MOST_FIGURES);
      const abreast = shown.length > 4 ? 3 : 2; // a third row would cover the name of the place above
      const span = (/** @type {number} */ from, /** @type {number} */ to) =>
        shown.slice(from, to).reduce((sum, who) => sum + (cast.get(who)?.width ?? 0) + 2, 0);
      shown.forEach((who, index) => {
        const start = index - (index % abreast);
        const shift = span(start, index) + (span(index, index + 1) - span(start, start + abreast)) / 2;
        const marks = [
          who === atlas.player && "player",
          survey.dead.has(who) && "dead",
          acting.includes(who) && "acting",
          imagined.includes(who) && "imagined",
          menacing.includes(who) && "menacing",
        ];
        set(cast.get(who)?.element ?? element, {
          class: ["figure", ...marks.filter(Boolean)].join(" "),
          "data-place": name,
          "--x": `${x + shift}px`,
          "--y": `${y - 22 - ROW_HEIGHT * Math.floor(index / abreast)}px`,
        });
        placed.add(who);
      });
    }
    for (const [who, each] of cast) if (!placed.has(who)) set(each.element, { class: "figure absent" });
  }

  return { element, place };
}
