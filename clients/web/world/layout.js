// Lays a graph out on a page that has room for each place. Nothing is random, so a world looks the same every time.

import { addTo } from "./facts.js";
import { embed } from "./stress.js";

/** @typedef {{x: number, y: number}} Point */

const ROUNDS = 60;

// The room that one place needs, and the margin for what stands on it.
const CELL = { x: 130, y: 88 };
const MARGIN = { x: 78, top: 72, bottom: 62 };

// A map of this many places is made as compact as it can be, so that all of it fits its panel.
const TOWN = { fewest: 21, most: 60, cellsEach: 1.12, aspect: 1.38 };

/** @type {(points: Point[], axis: "x" | "y") => number} */
const extent = (points, axis) =>
  Math.max(...points.map((point) => point[axis])) - Math.min(...points.map((point) => point[axis]));

/**
 * Turns the longest axis level, with the first node to the left.
 * @param {Point[]} points
 */
function levelled(points) {
  const mean = (/** @type {(point: Point) => number} */ of) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const centre = { x: mean(({ x }) => x), y: mean(({ y }) => y) };
  const skew = mean(({ x, y }) => (x - centre.x) * (y - centre.y));
  const angle =
    Math.atan2(
      2 * skew,
      mean(({ x, y }) => (x - centre.x) ** 2 - (y - centre.y) ** 2),
    ) / 2;
  const turned = points.map(({ x, y }) => ({
    x: (x - centre.x) * Math.cos(angle) + (y - centre.y) * Math.sin(angle),
    y: (y - centre.y) * Math.cos(angle) - (x - centre.x) * Math.sin(angle),
  }));
  return turned[0].x > 0 ? turned.map(({ x, y }) => ({ x: -x, y })) : turned;
}

/**
 * Turns the points to fill the smallest rectangle, which squares a town's streets with the page.
 * @param {Point[]} points
 */
function squared(points) {
  const turns = Array.from({ length: 90 }, (_, degrees) => {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    return points.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
  });
  const area = (/** @type {Point[]} */ turned) => extent(turned, "x") * extent(turned, "y");
  const best = turns.reduce((least, turned) => (area(turned) < area(least) ? turned : least));
  return extent(best, "x") < extent(best, "y") ? best.map(({ x, y }) => ({ x: y, y: x })) : best;
}

/**
 * Stretches one axis over a range. One that is all but flat, as a single road's is, goes to the middle.
 * @param {Point[]} points
 * @param {"x" | "y"} axis
 * @param {number[]} range
 */
function stretch(points, axis, [from, to]) {
  const values = points.map((point) => point[axis]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const scale = Math.min((to - from) / (most - least), 1.5 * CELL[axis]);
  for (const point of points) point[axis] = (from + to) / 2 + (point[axis] - (least + most) / 2) * scale;
}

/**
 * Pushes two points apart if their cells overlap.
 * @param {Point} point
 * @param {Point} other
 */
function repel(point, other) {
  const x = (point.x - other.x) / CELL.x || 0.01;
  const y = (point.y - other.y) / CELL.y || 0.01;
  const push = (1 / Math.sqrt(x * x + y * y) - 1) / 2;
  if (push <= 0) return;
  point.x += push * x * CELL.x;
  point.y += push * y * CELL.y;
  other.x -= push * x * CELL.x;
  other.y -= push * y * CELL.y;
}

/**
 * Each point meets only those in its own square of a grid, and in the eight around it.
 * @param {Point[]} points
 * @param {number} width
 */
function separate(points, width) {
  const columns = Math.ceil(width / CELL.x) + 2;
  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  /** @type {Map<number, Point[]>} */
  const squares = new Map();
  for (const point of points) {
    const square = Math.floor(point.y / CELL.y) * columns + Math.floor(point.x / CELL.x);
    for (const step of around) squares.get(square + step)?.forEach((other) => repel(point, other));
    addTo(squares, square, point);
  }
}

/**
 * @param {string[]} names At least one.
 * @param {string[][]} edges
 */
export function layOut(names, edges) {
  const numbers = new Map(names.map((name, index) => [name, index]));
  const guess = embed(
    names.length,
    edges.map((ends) => ends.map((name) => numbers.get(name) ?? 0)),
  );

  const town = names.length >= TOWN.fewest && names.length <= TOWN.most;
  const growth = Math.max(1, Math.sqrt(names.length / 15));
  const townHeight = Math.sqrt((names.length * TOWN.cellsEach * CELL.x * CELL.y) / TOWN.aspect) + MARGIN.top / 2;
  const [width, height] = (town ? [TOWN.aspect * townHeight, townHeight] : [760 * growth, 455 * growth]).map(
    Math.round,
  );
  const points = town ? squared(guess) : levelled(guess);
  stretch(points, "x", [MARGIN.x, width - MARGIN.x]);
  stretch(points, "y", [MARGIN.top, height - MARGIN.bottom]);
  for (let round = 0; round < ROUNDS; ++round) {
    separate(points, width);
    for (const point of points) {
      point.x = Math.min(Math.max(point.x, MARGIN.x), width - MARGIN.x);
      point.y = Math.min(Math.max(point.y, MARGIN.top), height - MARGIN.bottom);
    }
  }
  return { width, height, points: new Map(names.map((name, index) => [name, points[index]])) };
}
