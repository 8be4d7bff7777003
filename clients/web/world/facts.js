/** @import {Difference} from "../net/protocol.js" */

/**
 * The head and arguments of a fact or an action. An argument in brackets stays whole.
 * @param {string} text Such as `(intends bandit (has bandit tonic))`.
 */
export function terms(text) {
  if (!text.includes("(", 1)) return text.slice(1, -1).split(" ");
  const found = [""];
  let depth = 0;
  for (const letter of text.slice(1, -1)) {
    if (letter === "(") ++depth;
    if (letter === ")") --depth;
    if (letter === " " && depth === 0) found.push("");
    else found[found.length - 1] += letter;
  }
  return found;
}

/**
 * The same, but an object fluent reads as a predicate: `(= (location ada) mill)` as `(location ada mill)`.
 * @param {string} text
 */
export function relation(text) {
  const found = terms(text);
  const [head, fluent, value] = found;
  return head === "=" && Number.isNaN(Number(value)) ? [...terms(fluent), value] : found;
}

/**
 * The value of each numeric fluent among these facts.
 * @param {string[]} facts Such as `(= (trust aunt guest) 25)`.
 */
export function numbers(facts) {
  const equations = facts.map(relation).filter(([head]) => head === "=");
  return new Map(equations.map(([, fluent, value]) => [fluent, Number(value)]));
}

/**
 * @param {Set<string>} facts
 * @param {Difference} difference
 */
export function change(facts, { add, remove }) {
  for (const fact of remove) facts.delete(fact);
  for (const fact of add) facts.add(fact);
  return facts;
}

/**
 * @template Key, Value
 * @param {Map<Key, Value[]>} groups
 * @param {Key} key
 * @param {Value} value
 */
export function addTo(groups, key, value) {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
