import { svg } from "./dom.js";

// Strokes on a grid of 16 by 16.
const PATHS = {
  act: "M3 8h10M9 4l4 4-4 4",
  award: "M8 1.8l1.9 4 4.3.6-3.1 3 .7 4.3L8 11.7l-3.8 2 .7-4.3-3.1-3 4.3-.6z",
  check: "M3 8.5l3.5 3.5L13 4.5",
  clock: "M1.5 8a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M8 4.5V8l2.5 1.5",
  compass: "M1.5 8a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M10.6 5.4L9.2 9.2l-3.8 1.4 1.4-3.8z",
  conflict: "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
  down: "M3.5 6L8 10.5 12.5 6",
  find: "M8 1.5l1.7 4.8L14.5 8 9.7 9.7 8 14.5 6.3 9.7 1.5 8l4.8-1.7z",
  flag: "M4 14V2.5h8.5L10.5 5.5l2 3H4",
  look: "M1.5 8C3 5 5.3 3.5 8 3.5S13 5 14.5 8C13 11 10.7 12.5 8 12.5S3 11 1.5 8zM6.2 8a1.8 1.8 0 103.6 0 1.8 1.8 0 10-3.6 0",
  minus: "M3 8h10",
  move: "M8 13.5C4 10.7 2 8.5 2 6a3.1 3.1 0 016-1 3.1 3.1 0 016 1c0 2.5-2 4.7-6 7.5z",
  next: "M4 3.5v9L10.5 8zM12.5 3.5v9",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3v10L13 8z",
  plus: "M3 8h10M8 3v10",
  quest: "M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2",
  rewind: "M2.5 3v3.5H6M2.8 6.5A5.5 5.5 0 113 10.2",
  stop: "M4 4h8v8H4z",
  talk: "M2.5 3h11v7.5H8l-3 3v-3H2.5z",
  target: "M4 8a4 4 0 108 0 4 4 0 10-8 0M8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.7v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
