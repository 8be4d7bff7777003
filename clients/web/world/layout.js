// Lays out a graph so that distances on the page follow distances along its edges, by stress majorization. Nothing is
// random, so a world looks the same every time.

/** @typedef {{x: number, y: number}} Point */

const ROUNDS = 120;
const GOLDEN_ANGLE = 2.39996;

// The room that one place needs, and the margin for what stands on it.
const CELL = { x: 130, y: 88 };
const MARGIN = { x: 78, top: 72, bottom: 62 };

/**
 * The number of edges between each two nodes. Parts that are not joined lie a little further off than any that are.
 * @param {number} count
 * @param {number[][]} edges
 */
function distances(count, edges) {
  const neighbours = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const [from, to] of edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  let longest = 0;
  const table = neighbours.map((_, start) => {
    const row = /** @type {number[]} */ (new Array(count).fill(-1));
    const queue = [start];
    row[start] = 0;
    for (const node of queue) {
      longest = Math.max(longest, row[node]);
      for (const next of neighbours[node]) {
        if (row[next] >= 0) continue;
        row[next] = row[node] + 1;
        queue.push(next);
      }
    }
    return row;
  });
  return table.map((row) => row.map((distance) => (distance < 0 ? longest / 2 + 1 : distance)));
}

/**
 * A start without folds: each axis is the difference of the distances from two nodes that lie far apart.
 * @param {number[][]} table
 */
function firstGuess(table) {
  const furthest = (/** @type {number[]} */ ...from) => {
    const nearest = table.map((row) => Math.min(...from.map((node) => row[node])));
    return nearest.indexOf(Math.max(...nearest));
  };
  const west = furthest(furthest(0));
  const east = furthest(west);
  const north = furthest(west, east);
  const south = furthest(west, east, north);
  return table.map((row, node) => ({
    x: (row[west] - row[east]) / 2 + Math.cos(node * GOLDEN_ANGLE) / 8,
    y: (row[north] - row[south]) / 2 + Math.sin(node * GOLDEN_ANGLE) / 8,
  }));
}

/**
 * @param {Point[]} points
 * @param {number[][]} table
 */
function relax(points, table) {
  points.forEach((point, node) => {
    const sum = { x: 0, y: 0, weight: 0 };
    points.forEach((other, index) => {
      if (index === node) return;
      const wanted = table[node][index];
      const weight = 1 / (wanted * wanted);
      const ratio = wanted / (Math.sqrt((point.x - other.x) ** 2 + (point.y - other.y) ** 2) || 1);
      sum.x += weight * (other.x + ratio * (point.x - other.x));
      sum.y += weight * (other.y + ratio * (point.y - other.y));
      sum.weight += weight;
    });
    if (sum.weight > 0) Object.assign(point, { x: sum.x / sum.weight, y: sum.y / sum.weight });
  });
}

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
 * Pushes apart the points whose cells overlap.
 * @param {Point[]} points
 */
function separate(points) {
  points.forEach((point, node) => {
    for (let index = 0; index < node; ++index) {
      const other = points[index];
      const [x, y] = [(point.x - other.x) / CELL.x || 0.01, (point.y - other.y) / CELL.y || 0.01];
      const push = (1 / Math.sqrt(x * x + y * y) - 1) / 2;
      if (push <= 0) continue;
      Object.assign(point, { x: point.x + push * x * CELL.x, y: point.y + push * y * CELL.y });
      Object.assign(other, { x: other.x - push * x * CELL.x, y: other.y - push * y * CELL.y });
    }
  });
}

/**
 * @param {string[]} names At least one.
 * @param {string[][]} edges
 */
export function layOut(names, edges) {
  const numbers = new Map(names.map((name, index) => [name, index]));
  const table = distances(
    names.length,
    edges.map((ends) => ends.map((name) => numbers.get(name) ?? 0)),
  );
  const guess = firstGuess(table);
  for (let round = 0; round < ROUNDS; ++round) relax(guess, table);

  const growth = Math.max(1, Math.sqrt(names.length / 15));
  const [width, height] = [Math.round(760 * growth), Math.round(455 * growth)];
  const points = levelled(guess);
  stretch(points, "x", [MARGIN.x, width - MARGIN.x]);
  stretch(points, "y", [MARGIN.top, height - MARGIN.bottom]);
  for (let round = 0; round < ROUNDS / 2; ++round) {
    separate(points);
    for (const point of points) {
      point.x = Math.min(Math.max(point.x, MARGIN.x), width - MARGIN.x);
      point.y = Math.min(Math.max(point.y, MARGIN.top), height - MARGIN.bottom);
    }
  }
  return { width, height, points: new Map(names.map((name, index) => [name, points[index]])) };
}
