// Chooses among a world's translations. The page's own words stay English.

import { html } from "../ui/dom.js";

/**
 * "Deutsch" for `de`.
 * @param {string} tag
 */
function ownName(tag) {
  try {
    return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag; // a world may use a tag that the browser refuses
  }
}

/**
 * The best for someone who reads these languages, or else the world's own, which is the first.
 * @param {string[]} offered
 * @param {readonly string[]} read The best first.
 */
export function bestLanguage(offered, read) {
  const base = (/** @type {string} */ tag) => tag.split("-")[0];
  const matches = read.flatMap((tag) => [
    ...offered.filter((each) => each.toLowerCase() === tag.toLowerCase()),
    ...offered.filter((each) => base(each) === base(tag)),
  ]);
  return matches[0] ?? offered[0];
}

/**
 * @param {string[]} offered
 * @param {string} chosen
 */
export const languageOptions = (offered, chosen) =>
  offered.map((tag) => html("option", { value: tag, lang: tag, selected: tag === chosen }, ownName(tag)));

/**
 * @param {string[]} offered
 * @param {string} chosen
 * @param {(tag: string) => void} choose
 */
export const languageMenu = (offered, chosen, choose) =>
  html(
    "select",
    { class: "language", "aria-label": "Language", onchange: ({ target }) => choose(target.value) },
    languageOptions(offered, bestLanguage(offered, [chosen])),
  );
