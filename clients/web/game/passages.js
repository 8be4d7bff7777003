// Which of a chronicle's lines are shown. In a town most steps of a turn are out of sight: a tester gets none of them,
// and a designer gets them as one passage, so that they do not bury what the player saw.

/** @import {Line, StepLine} from "./chronicle.js" */

/** @typedef {{at: number, crowd?: StepLine[]}} Passage The line at that index, or the unseen steps from it on. */

const FEW_UNSEEN = 6; // in one turn

/**
 * @param {Line} line
 * @returns {line is StepLine & {witnessed: false}}
 */
const isErrand = (line) => line.kind === "step" && !line.witnessed && !line.attempt;

/** @param {Line} line */
const beginsTurn = (line) =>
  ["turn", "rewind"].includes(line.kind) || (line.kind === "step" && !line.step && line.witnessed);

/**
 * @param {Line[]} lines
 * @param {number[]} turn The indices of one turn's lines.
 * @param {boolean} designer
 * @returns {Passage[]}
 */
function passagesOf(lines, turn, designer) {
  const unseen = turn.filter((at) => isErrand(lines[at]));
  if (designer && unseen.length <= FEW_UNSEEN) return turn.map((at) => ({ at }));
  const rest = turn.filter((at) => !isErrand(lines[at]) && (designer || lines[at].kind !== "failure"));
  const crowd = { at: unseen[0], crowd: unseen.map((at) => lines[at]).filter(isErrand) };
  return [...rest.map((at) => ({ at })), ...(designer ? [crowd] : [])];
}

/**
 * @param {Line[]} lines
 * @param {number} most It is passed by less than a turn.
 * @param {boolean} designer
 * @returns {{passages: Passage[], hidden: number}} With the number of earlier lines that are left out.
 */
export function latestPassages(lines, most, designer) {
  /** @type {Passage[]} */
  const passages = [];
  let end = lines.length;
  while (end > 0 && passages.length < most) {
    let start = end - 1;
    while (start > 0 && !beginsTurn(lines[start]) && end - start < most) --start;
    const indices = Array.from({ length: end - start }, (_, index) => start + index);
    const turn = passagesOf(lines, indices, designer);
    // A turn in which a tester saw nothing would give away that something happened.
    const empty = !designer && turn.length === 1 && lines[start].kind === "turn" && lines[end]?.kind === "turn";
    if (!empty) passages.unshift(...turn);
    end = start;
  }
  return { passages, hidden: end };
}
