// Shortens a long menu. Options of one kind, such as everything that can be bought, fold into one line that opens.

/** @import {Option} from "./options.js" */
import { addTo } from "../world/facts.js";

const FEW_OPTIONS = 12;
const SMALLEST_FAMILY = 3;

/**
 * The words with which they all begin or, in a language that puts the verb last, end. It is "" if there are none.
 * @param {string[]} texts
 */
export function sharedWords(texts) {
  /** @param {string[][]} lists */
  const shared = ([first, ...rest]) => {
    const differs = first.findIndex((word, at) => rest.some((words) => words[at] !== word));
    return differs < 0 ? first : first.slice(0, differs);
  };
  const lists = texts.map((text) => text.split(" "));
  const [start, end] = [shared(lists), shared(lists.map((words) => words.toReversed())).reverse()];
  if (start.length > 0) return `${start.join(" ").replace(/ (the|an?)$/, "")} …`;
  return end.length > 0 ? `… ${end.join(" ")}` : "";
}

/**
 * @param {Option[]} options
 * @param {string} opened The family whose members are listed.
 * @param {(family: string) => void} open
 * @returns {Option[]}
 */
export function folded(options, opened, open) {
  if (options.length <= FEW_OPTIONS) return options;
  /** @type {Map<string, Option[]>} */
  const families = new Map();
  for (const option of options) if (option.family && !option.advised) addTo(families, option.family, option);
  return options.flatMap((option) => {
    const { family, advised, picture } = option;
    const members = (!advised && family && families.get(family)) || [];
    if (!family || members.length < SMALLEST_FAMILY) return option;
    if (option !== members[0]) return [];
    const text = sharedWords(members.map((member) => member.text));
    if (!text) return members;
    const isOpen = family === opened;
    const head = { picture, text, members: members.length, isOpen, pick: () => open(isOpen ? "" : family) };
    return [head, ...(isOpen ? members.map((member) => ({ ...member, nested: true })) : [])];
  });
}
