// Small parts that several panels use.

/** @import {Attributes, Child} from "./dom.js" */
/** @import {IconName} from "./icons.js" */
import { html, set } from "./dom.js";
import { icon } from "./icons.js";
import { rounded } from "./words.js";

/**
 * A part of a screen, which draws its model again whenever it is asked to.
 * @typedef {{element: HTMLElement, render: () => void}} Panel
 */

/**
 * A panel under a tab, which may come and go, and may show a count.
 * @typedef {Panel & {shown?: () => boolean, count?: () => number}} Page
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
 * @param {string} label
 * @param {number} value
 * @param {{minimum: number, maximum: number}} range
 */
export function meter(label, value, { minimum, maximum }) {
  const range = { "aria-valuenow": value, "aria-valuemin": minimum, "aria-valuemax": maximum };
  return html(
    "div",
    { class: "reading", role: "meter", "aria-label": label, ...range },
    html("span", {}, label),
    html("span", { class: "gauge", "--share": (value - minimum) / (maximum - minimum || 1) }),
    html("span", {}, rounded(value)),
  );
}

/**
 * Makes a group one tab stop, in which the arrow keys, Home and End move among the members that have a `tabindex`.
 * @template {HTMLElement | SVGElement} T
 * @param {T} group
 */
export function roving(group) {
  return set(group, {
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const drawn = /** @type {Element} */ (event.currentTarget);
      const all = [.../** @type {NodeListOf<HTMLElement>} */ (drawn.querySelectorAll("[tabindex]:not([hidden])"))];
      const at = all.findIndex((member) => member === event.target);
      const moves = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 };
      if (at < 0 || !(event.key in moves) || event.altKey) return;
      event.preventDefault();
      const next = all.at(moves[/** @type {keyof moves} */ (event.key)] % all.length);
      for (const member of all) set(member, { tabindex: member === next ? 0 : -1 });
      next?.focus();
    },
  });
}

/**
 * A card that shows one of several panels, and hides while none of them is to be shown.
 * @param {string} name
 * @param {string} label
 * @param {Record<string, Page>} panels By title.
 * @param {object} options
 * @param {string[]} [options.favourites] Until the user chooses, the first of these that is shown is open.
 * @param {boolean} [options.folded] If this is given, the card can be folded down to its tabs, and starts so or not.
 * @returns {Panel}
 */
export function tabbed(name, label, panels, { favourites = [], folded } = {}) {
  let picked = "";
  const fold = () => {
    folded = !folded;
    render();
  };
  const folder =
    folded !== undefined && button("", fold, { picture: "down", class: "quiet fold", "aria-label": label });
  const pages = Object.entries(panels).map(([title, panel], index) => {
    const id = `${name}-${index}`;
    const choose = () => {
      picked = title;
      folded &&= false;
      render();
    };
    const tab = html("button", { type: "button", role: "tab", id: `${id}-tab`, "aria-controls": id }, title);
    set(tab, { onfocus: choose, onclick: choose });
    set(panel.element, { role: "tabpanel", id, tabindex: 0, "aria-labelledby": tab.id });
    return { title, tab, panel };
  });
  const tabs = pages.map(({ tab }) => tab);
  const element = card(
    name,
    label,
    roving(html("div", { role: "tablist", "aria-label": label }, tabs)),
    folder,
    pages.map(({ panel }) => panel.element),
  );

  function render() {
    const shown = pages.filter(({ panel }) => panel.shown?.() ?? true);
    const [chosen = shown.at(0)] = [picked, ...favourites].flatMap((title) =>
      shown.filter((page) => page.title === title),
    );
    element.hidden = !chosen;
    element.classList.toggle("folded", Boolean(folded));
    if (folder) set(folder, { "aria-expanded": String(!folded), title: folded ? "Open" : "Make room for the map" });
    for (const page of pages) {
      const open = page === chosen && !folded;
      set(page.tab, {
        "aria-selected": String(open),
        tabindex: page === chosen ? 0 : -1,
        "data-count": page.panel.count?.() || null,
      });
      page.tab.hidden = !shown.includes(page);
      page.panel.element.hidden = !open;
    }
    if (!folded) chosen?.panel.render();
  }

  return { element, render };
}
