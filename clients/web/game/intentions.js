/** @import {Attempt} from "./chronicle.js" */

/**
 * What was never carried out of a plan that explains a step.
 * @typedef {object} Intention
 * @property {number} after
 * @property {{action: string, text: string}[]} steps
 * @property {string[]} believers The minds that it is imagined in.
 * @property {number[]} worlds The indices in `intended` that it stands for.
 */

/**
 * A story's intended worlds, where one that is the beginning of another is told as part of that one. A world may count
 * on a step that the story takes later, and that step is left out.
 * @param {Pick<Attempt, "story" | "steps" | "played">} attempt
 */
export function intentions({ story, steps: told, played }) {
  /** @type {Intention[]} */
  const found = [];
  const longestFirst = [...story.intended.entries()].sort(
    ([, a], [, b]) => a.after - b.after || b.steps.length - a.steps.length,
  );
  for (const [index, { after, steps, step_texts, believers = [] }] of longestFirst) {
    const done = told.slice(after, played).map(({ action }) => action);
    const undone = steps.map((action, at) => ({ action, text: step_texts[at].text }));
    for (const action of done) {
      const at = undone.findIndex((step) => step.action === action);
      if (at >= 0) undone.splice(at, 1);
    }
    const whole = found.find(
      (each) =>
        each.after === after &&
        each.believers.join() === believers.join() &&
        undone.every(({ action }, at) => each.steps[at]?.action === action),
    );
    if (whole) whole.worlds.push(index);
    else if (undone.length > 0) found.push({ after, believers, steps: undone, worlds: [index] });
  }
  return found;
}
