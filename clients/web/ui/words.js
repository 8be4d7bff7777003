/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} text
 * @param {number} most
 */
export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @param {number} points Those of an achievement, which come off the score. */
export const scoreChange = (points) => (points > 0 ? `−${points}` : `+${-points}`);

/** @param {number} value */
export const rounded = (value) => String(Number(value.toFixed(2))).replace("-", "−");

/**
 * A world's own number, whole but for the noise of binary arithmetic.
 * @param {number} value
 */
export const exact = (value) => value.toLocaleString("en", { maximumFractionDigits: 9 }).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value < 0 ? exact(value) : `+${exact(value)}`);

/** @param {string} name Such as `angry-at`. */
export const spaced = (name) => name.replace(/[-_]/g, " ");

/** @param {string[]} titles Those of a chain of minds, the outermost first. */
export const asSeenBy = (titles) => `As seen by ${titles.toReversed().join(", according to ")}`;

export const OFFSTAGE = "Meanwhile, somewhere else…";

export const OMEN = "A warning sign";

export const STATUS_WORDS = {
  playing: "Playing",
  won: "You won",
  lost: "You lost",
  died: "You died",
  setback: "A setback",
};
