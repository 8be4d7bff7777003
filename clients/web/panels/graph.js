// The causal-link graph of the latest story. Pointing at a step, or moving to it with the arrow keys, picks out its links.

/** @import {Edge, Vertex} from "../game/causality.js" */
/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { causalGraph } from "../game/causality.js";
import { html, mount, patch, set, svg } from "../ui/dom.js";
import { placeholder, roving } from "../ui/widgets.js";
import { shortened } from "../ui/words.js";

const RADIUS = 10;
const LEFT = 92;
const TOP = 30;
const LANES = { narrowest: 32, widest: 46 };
const COLUMNS = { narrowest: 34, widest: 56 };

const LEGEND = { link: "causal link", intent: "intended", conflict: "conflict" };

/**
 * @param {Vertex} vertex
 * @param {Edge[]} edges
 */
function explanation(vertex, edges) {
  const needs = (/** @type {Edge["kind"]} */ kind, /** @type {string} */ words) =>
    edges
      .filter((edge) => edge.to === vertex && edge.kind === kind)
      .map((edge) => `${words} step ${edge.from.column + 1}: ${edge.facts.join(" ")}.`);
  return [...needs("link", "Relies on"), ...needs("conflict", "Undone by")].join(" ");
}

/**
 * @param {Edge} edge
 * @param {(vertex: Vertex) => number[]} centre
 */
function curve({ from, to }, centre) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const reach = RADIUS + 2;
  if (from.column === to.column) return `M${x1} ${y1}V${y2 - Math.sign(y2 - y1) * reach}`;
  const way = Math.sign(x2 - x1);
  if (Math.abs(to.column - from.column) === 1) {
    return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${x1 + way * 4} ${y2} ${x2 - way * reach} ${y2}`;
  }
  if (from.lane !== to.lane) {
    // Along the gutter beside its own lane, so that it passes through no other step.
    const down = Math.sign(y2 - y1);
    const gutter = y1 + down * (LANES.narrowest / 2 + 1);
    const leave = `M${x1} ${y1}Q${x1 + way * 6} ${gutter} ${x1 + way * 24} ${gutter}`;
    return `${leave}H${x2 - way * 34}Q${x2 - way * 14} ${gutter} ${x2 - way * 6} ${y2 - down * 10}`;
  }
  const top = y1 - Math.min(22 + 2 * Math.abs(to.column - from.column), 32);
  return `M${x1} ${y1}C${x1 + way * 12} ${top} ${x2 - way * 22} ${top} ${x2 - way * 7} ${y2 - 9}`;
}

/** @param {string} kind */
const arrowhead = (kind) =>
  svg(
    "marker",
    {
      id: `head-${kind}`,
      class: kind,
      viewBox: "0 0 6 6",
      refX: 5,
      refY: 3,
      markerWidth: 7,
      markerHeight: 7,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    svg("path", { d: "M0 .5L6 3 0 5.5z" }),
  );

/**
 * @param {Playthrough} playthrough
 * @returns {Panel}
 */
export function graphPanel(playthrough) {
  const canvas = html("div", { class: "canvas" });
  const caption = html("p", { class: "caption" });
  const legend = Object.entries(LEGEND).map(([kind, name]) => html("span", { class: `key ${kind}` }, name));
  const element = html("div", { class: "graph" }, canvas, caption);

  function render() {
    const { atlas, chronicle } = playthrough;
    mount(caption, chronicle.attempt && legend);
    if (!chronicle.attempt)
      return void patch(canvas, placeholder("Set out, and this shows which step makes which possible."));
    const { lanes, vertices, edges } = causalGraph(chronicle.attempt, atlas);
    const columns = Math.max(chronicle.attempt.plan.length, ...vertices.map(({ column }) => column + 1));
    const pitch = Math.min(Math.max((canvas.clientWidth - LEFT - 4) / columns, COLUMNS.narrowest), COLUMNS.widest);
    const room = (canvas.clientHeight - TOP - 17) / Math.max(lanes.length - 1, 1);
    const depth = Math.floor(Math.min(Math.max(room, LANES.narrowest), LANES.widest));
    const centre = (/** @type {Vertex} */ { column, lane }) => [LEFT + RADIUS + column * pitch, TOP + lane * depth];
    const width = Math.floor(Math.max(LEFT + columns * pitch, canvas.clientWidth - 1));
    const lines = edges.map((edge) =>
      svg("path", { class: `edge ${edge.kind}`, d: curve(edge, centre), "marker-end": `url(#head-${edge.kind})` }),
    );

    const pickOut = (/** @type {Vertex | null} */ vertex) => () => {
      canvas.querySelectorAll("path.edge").forEach((line, at) => {
        const { from, to } = edges[at];
        set(/** @type {SVGElement} */ (line), { "data-faint": vertex !== null && from !== vertex && to !== vertex });
      });
      mount(
        caption,
        vertex ? html("span", {}, html("strong", {}, vertex.text), " ", explanation(vertex, edges)) : legend,
      );
    };
    const drawVertex = (/** @type {Vertex} */ vertex, /** @type {number} */ index) => {
      const name = vertex.kind === "intended" ? "Intended" : `Step ${vertex.column + 1}`;
      return svg(
        "g",
        {
          class: `vertex ${vertex.kind}`,
          transform: `translate(${centre(vertex).join(" ")})`,
          "--hue": vertex.actor && atlas.hue(vertex.actor),
          role: "img",
          "aria-label": `${name}: ${vertex.text} ${explanation(vertex, edges)}`,
          "data-key": `vertex ${index}`,
          tabindex: index === 0 ? 0 : -1,
          onpointerenter: pickOut(vertex),
          onpointerleave: pickOut(null),
          onfocus: pickOut(vertex),
          onblur: pickOut(null),
        },
        svg("circle", { r: vertex.kind === "intended" ? RADIUS - 2 : RADIUS }),
        vertex.kind !== "intended" && svg("text", { y: 3.8 }, vertex.column + 1),
      );
    };
    const drawLane = (/** @type {(typeof lanes)[number]} */ { label, actor }, /** @type {number} */ lane) =>
      svg(
        "g",
        {
          class: actor ? "lane named" : "lane",
          "--hue": actor && atlas.hue(actor),
          transform: `translate(0 ${TOP + lane * depth})`,
        },
        svg("path", { d: `M${LEFT - 6} 0H${width - 12}` }),
        svg("text", { x: LEFT - 14, y: 4 }, shortened(label, 11)),
      );
    patch(
      canvas,
      svg(
        "svg",
        { width, height: TOP + (lanes.length - 1) * depth + 16, role: "group", "aria-label": "Causal links" },
        svg("defs", {}, Object.keys(LEGEND).map(arrowhead)),
        svg("g", { "aria-hidden": true }, lanes.map(drawLane), lines),
        roving(svg("g", {}, vertices.map(drawVertex))),
      ),
    );
  }

  return { element, render };
}
