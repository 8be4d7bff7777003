// The game master's tree: a box for each goal, with a row for each of its plans, and wires from plans to subgoals.

/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {GuideTree} from "../net/news.js" */
/** @import {Page} from "../ui/widgets.js" */
/** @import {Spot} from "./diagram.js" */
import { svg } from "../ui/dom.js";
import { rounded, shortened } from "../ui/words.js";
import { diagram, wire } from "./diagram.js";

const MOST_GOALS = 300;
const WIDTH = 204;
const GUTTER = 32;
const ROW = 19;
const MARGIN = 8;

/** @typedef {GuideTree["plans"][number]} Plan */
/** @typedef {Spot & {name: string, plans: Plan[]}} Box */

/**
 * Depth first from the root. A shared goal is drawn once, where it is first met.
 * @param {GuideTree} tree
 */
function layOut(tree) {
  const plans = new Map(tree.plans.map((plan) => [plan.name, plan]));
  const goals = new Map(tree.goals.map((goal) => [goal.name, goal]));
  /** @type {Map<string, Box>} */
  const boxes = new Map();
  /** @type {number[]} */
  const bottoms = [];
  /** @type {(name: string, column: number, beside: number) => void} */
  const place = (name, column, beside) => {
    if (boxes.has(name) || boxes.size === MOST_GOALS) return;
    const own = (goals.get(name)?.plans ?? []).flatMap((plan) => plans.get(plan) ?? []);
    // Level with its first subgoal, which keeps the wires short.
    const branches = own.some((plan) => plan.goals.some((goal) => !boxes.has(goal)));
    const y = Math.max(beside, bottoms[column] ?? 0, (branches && bottoms[column + 1]) || 0);
    boxes.set(name, { name, plans: own, x: MARGIN + column * (WIDTH + GUTTER), y });
    bottoms[column] = y + ROW * (own.length + 1) + 4 + MARGIN;
    for (const plan of own) for (const goal of plan.goals) place(goal, column + 1, y);
  };
  if (tree.goals.length > 0) place(tree.goals[0].name, 0, MARGIN);
  return { boxes, width: 2 * MARGIN + bottoms.length * (WIDTH + GUTTER) - GUTTER, height: Math.max(0, ...bottoms) };
}

/** @type {(box: Box, row: number) => Spot} */
const rowOf = ({ x, y }, row) => ({ x, y: y + ROW * (row + 1.5) + 1 });

/**
 * @param {Playthrough} playthrough
 * @returns {Page}
 */
export function planTreePanel(playthrough) {
  const keys = { committed: "committed", closed: "failed or given up", waiting: "each plan, with its score" };
  const { element, canvas, node, draw } = diagram("Goals and plans", keys);
  /** @type {string | undefined} */
  let followed;

  /**
   * @param {Plan} plan
   * @param {Spot} at
   * @param {string[]} path
   */
  function planRow({ name, theme_chances }, at, path) {
    const { scores, failed } = playthrough.systems;
    const score = scores.get(name);
    const [kind, state] = path.includes(name)
      ? ["committed", "Committed."]
      : failed.has(name)
        ? ["closed", "Failed."]
        : [""];
    const themes = Object.entries(theme_chances).map(([theme, chance]) => `${theme} ${rounded(chance)}`);
    const about = [
      state,
      score !== undefined && `Scores ${rounded(score)}.`,
      `Themes: ${themes.join(", ") || "none"}.`,
    ];
    return node(
      { name, about: about.filter(Boolean).join(" "), kind, at },
      svg("rect", { x: 3, y: -ROW / 2 + 0.5, width: WIDTH - 6, height: ROW - 1, rx: 5 }),
      svg("text", { x: 9, y: 4 }, shortened(name, 25)),
      score !== undefined && svg("text", { class: "score", x: WIDTH - 9, y: 4 }, rounded(score)),
    );
  }

  function render() {
    const { tree, guidance } = playthrough.systems;
    if (!tree) return;
    const path = guidance?.path ?? [];
    const { boxes, ...size } = layOut(tree);
    const isPursued = (/** @type {Box} */ box) => box.plans.some((plan) => path.includes(plan.name));
    const rows = [...boxes.values()].flatMap((box) => box.plans.map((plan, row) => ({ plan, at: rowOf(box, row) })));
    const wires = rows.flatMap(({ plan, at }) =>
      plan.goals.map((goal) => {
        const box = boxes.get(goal);
        const lit = box && path.includes(plan.name) && isPursued(box);
        return box && wire({ ...at, x: at.x + WIDTH }, rowOf(box, -1), { class: lit ? "wire lit" : "wire" });
      }),
    );
    const frames = [...boxes.values()].map(({ name, plans, x, y }) => [
      svg("rect", { class: "band", x, y, width: WIDTH, height: ROW * (plans.length + 1) + 4, rx: 7 }),
      svg("text", { class: "heading", x: x + 9, y: y + 14 }, shortened(name, 27)),
    ]);
    draw(
      size,
      [wires, frames],
      rows.map(({ plan, at }) => planRow(plan, at, path)),
    );
    const leaf = rows.find(({ plan }) => plan.name === path.at(-1));
    if (!leaf || leaf.plan.name === followed) return;
    followed = leaf.plan.name;
    canvas.scrollTo(leaf.at.x + WIDTH + MARGIN - canvas.clientWidth, leaf.at.y + 3 * ROW - canvas.clientHeight);
  }

  return { element, render };
}
