/** @import {Story} from "../net/protocol.js" */

/**
 * A plan that explains a step, but was never carried out.
 * @typedef {object} Intention
 * @property {number} after
 * @property {{action: string, text: string}[]} steps
 * @property {number[]} worlds The indices in `intended` that it stands for.
 */

/**
 * A story's intended worlds, where one that is the beginning of another is told as part of that one.
 * @param {Story} story
 */
export function intentions({ intended }) {
  /** @type {Intention[]} */
  const found = [];
  const longestFirst = [...intended.entries()].sort(
    ([, a], [, b]) => a.after - b.after || b.steps.length - a.steps.length,
  );
  for (const [index, { after, steps, step_texts }] of longestFirst) {
    const whole = found.find(
      (each) => each.after === after && steps.every((action, at) => each.steps[at].action === action),
    );
    if (whole) whole.worlds.push(index);
    else
      found.push({ after, steps: steps.map((action, at) => ({ action, text: step_texts[at].text })), worlds: [index] });
  }
  return found;
}
