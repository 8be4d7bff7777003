// The part of a map that seldom changes: the land, and the roads on it.

/** @import {Point} from "../world/layout.js" */
/** @import {Box} from "./camera.js" */
import { svg } from "../ui/dom.js";
import { meets } from "./camera.js";

const NEIGHBOURING = 200;

// The land is the roads drawn very thick, several times over: ripples, a coast, and then dry ground.
const SHORES = /** @type {const} */ ([
  ["ripple far", 146],
  ["water", 144],
  ["ripple", 124],
  ["shallows", 122],
  ["coast", 105],
  ["ground", 102],
  ["meadow", 58],
]);

/**
 * The middle point of a road's gentle curve, which is the same from either end.
 * @param {Point} one
 * @param {Point} other
 */
function bend(one, other) {
  const [from, to] = one.x < other.x || (one.x === other.x && one.y < other.y) ? [one, other] : [other, one];
  const lean = Math.floor(from.x + to.y) % 2 === 0 ? 0.13 : -0.13;
  return { x: (from.x + to.x) / 2 + (to.y - from.y) * lean, y: (from.y + to.y) / 2 - (to.x - from.x) * lean };
}

/**
 * Path data for a way through these points.
 * @param {Point[]} points
 */
export function way(points) {
  const legs = points.slice(1).map((to, index) => {
    const middle = bend(points[index], to);
    return `Q${middle.x} ${middle.y} ${to.x} ${to.y}`;
  });
  return `M${points[0].x} ${points[0].y}${legs.join("")}`;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function arrow(from, to) {
  const middle = bend(from, to);
  const [x, y] = [(from.x + 2 * middle.x + to.x) / 4, (from.y + 2 * middle.y + to.y) / 4];
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", { class: "one-way", d: "M-4-5l9 5-9 5z", transform: `translate(${x} ${y}) rotate(${angle})` });
}

/**
 * @param {Point[]} places
 * @param {Point[][]} allPaths Each from one of the places to another.
 * @param {Box} box What lies outside it is left out.
 * @param {boolean} solid Whether land also lies between neighbours that no road joins.
 */
export function terrain(places, allPaths, box, solid) {
  const paths = allPaths.filter((ends) => meets(box, ...ends));
  const key = (/** @type {Point[]} */ ends) => ends.map(({ x, y }) => `${x} ${y}`).join();
  const known = new Set(paths.map(key));
  const oneWay = paths.filter(([from, to]) => !known.has(key([to, from])));
  const roads = [...oneWay, ...paths.filter(([from, to]) => key([from]) < key([to]) && known.has(key([to, from])))];
  const d = roads.map(way).join("");
  // Two spurs from each place keep the coast from looking machined.
  const spurs = places.flatMap(({ x, y }, index) =>
    (meets(box, { x, y }) ? [2.4 * index, 2.4 * index + 2.2] : []).map(
      (angle) => `M${x} ${y}l${17 * Math.cos(angle)} ${11 * Math.sin(angle) - 4}`,
    ),
  );
  const infill = (solid ? places : []).flatMap((from, index) =>
    places
      .slice(index + 1)
      .filter((to) => Math.hypot(to.x - from.x, to.y - from.y) < NEIGHBOURING)
      .map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  const meadow = d + spurs.join("");
  return [
    SHORES.map(([name, width]) =>
      svg("path", { class: name, d: name === "meadow" ? meadow : meadow + infill.join(""), "stroke-width": width }),
    ),
    svg("path", { class: "road", d }),
    oneWay.map(([from, to]) => arrow(from, to)),
  ];
}
