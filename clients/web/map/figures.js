// The characters on a map. Each keeps its element from one state to the next, so that it glides when it moves.

/** @import {Atlas, Survey} from "../world/atlas.js" */
/** @import {Point} from "../world/layout.js" */
import { set, svg } from "../ui/dom.js";
import { shortened } from "../ui/words.js";

export const MOST_FIGURES = 6; // at one place
const ROW_HEIGHT = 21;

/**
 * @param {Atlas} atlas
 * @param {string} who
 */
function figure(atlas, who) {
  const label = shortened(atlas.label(who), 13);
  const width = 16 + 6.4 * [...label].length;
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
   * @param {{acting?: string[], imagined?: string[]}} scene
   */
  function place(points, survey, { acting = [], imagined = [] }) {
    const placed = new Set();
    for (const [name, { x, y }] of points) {
      const here = (survey.contents.get(name) ?? []).filter((who) => cast.has(who));
      here.sort((a, b) => Number(b === atlas.player) - Number(a === atlas.player));
      here.slice(0, MOST_FIGURES).forEach((who, index) => {
        const beside = cast.get(here[index ^ 1]);
        const shift = beside ? (beside.width / 2 + 1) * (index % 2 === 0 ? -1 : 1) : 0;
        const marks = [
          who === atlas.player && "player",
          survey.dead.has(who) && "dead",
          acting.includes(who) && "acting",
          imagined.includes(who) && "imagined",
        ];
        set(cast.get(who)?.element ?? element, {
          class: ["figure", ...marks.filter(Boolean)].join(" "),
          "data-place": name,
          "--x": `${x + shift}px`,
          "--y": `${y - 22 - ROW_HEIGHT * Math.floor(index / 2)}px`,
        });
        placed.add(who);
      });
    }
    for (const [who, each] of cast) if (!placed.has(who)) set(each.element, { class: "figure absent" });
  }

  return { element, place };
}
