// Small parts that several panels use.

/** @import {Attributes, Child} from "./dom.js" */
/** @import {IconName} from "./icons.js" */
import { html, set } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A part of a screen, which draws its model again whenever it is asked to.
 * @typedef {{element: HTMLElement, render: () => void}} Panel
 */

/**
 * A button that is not `enabled` can still hold the focus, so that the keyboard does not lose its place.
 * @param {string} label
 * @param {() => unknown} act
 * @param {{picture?: IconName, enabled?: boolean} & Attributes} options
 */
export function button(label, act, { picture, enabled = true, ...attributes } = {}) {
  const onclick = () => enabled && act();
  const own = { type: "button", "data-key": label, "aria-disabled": !enabled, onclick };
  return html("button", { ...own, ...attributes }, picture && icon(picture), label);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Child[]} children
 */
export const card = (name, label, ...children) =>
  html("section", { class: `card ${name}`, "aria-label": label }, children);

/** @param {string} text */
export const placeholder = (text) => html("p", { class: "placeholder" }, text);

/**
 * Makes a group one tab stop, in which the arrow keys, Home and End move among the members that have a `tabindex`.
 * @template {HTMLElement | SVGElement} T
 * @param {T} group
 */
export function roving(group) {
  const members = () => [.../** @type {NodeListOf<HTMLElement>} */ (group.querySelectorAll("[tabindex]"))];
  return set(group, {
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const all = members();
      const at = all.findIndex((member) => member === event.target);
      const moves = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 };
      if (at < 0 || !(event.key in moves) || event.altKey) return;
      event.preventDefault();
      const next = all.at(moves[/** @type {keyof moves} */ (event.key)] % all.length);
      for (const member of all) member.tabIndex = member === next ? 0 : -1;
      next?.focus();
    },
  });
}

/**
 * A card that shows one of several panels.
 * @param {string} name
 * @param {string} label
 * @param {Record<string, Panel>} panels By title.
 * @returns {Panel}
 */
export function tabbed(name, label, panels) {
  let chosen = 0;
  const pages = Object.entries(panels).map(([title, panel], index) => {
    const id = `${name}-${index}`;
    const choose = () => {
      chosen = index;
      render();
    };
    const tab = html("button", { type: "button", role: "tab", id: `${id}-tab`, "aria-controls": id }, title);
    set(tab, { onfocus: choose, onclick: choose });
    set(panel.element, { role: "tabpanel", id, tabindex: 0, "aria-labelledby": tab.id });
    return { tab, panel };
  });

  function render() {
    pages.forEach(({ tab, panel }, index) => {
      set(tab, { "aria-selected": String(index === chosen), tabindex: index === chosen ? 0 : -1 });
      panel.element.hidden = index !== chosen;
    });
    pages[chosen].panel.render();
  }

  const tabs = roving(
    html(
      "div",
      { role: "tablist", "aria-label": label },
      pages.map(({ tab }) => tab),
    ),
  );
  return {
    element: card(
      name,
      label,
      tabs,
      pages.map(({ panel }) => panel.element),
    ),
    render,
  };
}
