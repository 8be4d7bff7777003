// The action menu, with Look At and Talk To: a combobox, so that a few letters and Enter take a step.

/** @import {Game} from "../game/game.js" */
/** @import {IconName} from "../ui/icons.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { fill, html, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { placeholder } from "../ui/widgets.js";

const MOST_OPTIONS = 300;

/** @typedef {{text: string, picture: IconName, action?: string, pick: () => void}} Option */

/**
 * @param {Game} game
 * @returns {Option[]}
 */
function optionsOf(game) {
  const { menu, atlas } = game;
  if (!menu) return [];
  /** @type {(kind: "look" | "talk", verb: string) => Option[]} */
  const examining = (kind, verb) =>
    menu[kind].map((name) => ({
      text: `${verb} ${atlas.title(name)}`,
      picture: kind,
      pick: () => game.examine(kind, name),
    }));
  /** @type {Option[]} */
  const actions = menu.actions.map(({ text, action }) => ({
    text,
    action,
    picture: "act",
    pick: () => game.choose(action),
  }));
  const affordable = game.live || menu.mana > 0;
  return [...(affordable ? actions : []), ...examining("talk", "Talk to"), ...examining("look", "Look at")];
}

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function menuPanel(game) {
  const list = html("ul", { class: "options", id: "options", role: "listbox", "aria-label": "Actions", tabindex: -1 });
  const remark = html("div");
  const input = html("input", {
    role: "combobox",
    "aria-label": "Find an action",
    "aria-controls": "options",
    "aria-expanded": true,
    "aria-autocomplete": "list",
    "data-primary": true,
    placeholder: "Type to find, ↑ ↓ and Enter",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @type {Option[]} */
  let options = [];
  let active = 0;
  /** @type {unknown} */
  let drawnMenu;

  /** @param {number} index */
  function activate(index) {
    active = options.length > 0 ? (index + options.length) % options.length : 0;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", String(at === active)));
    set(input, { "aria-activedescendant": list.children[active]?.id });
    const option = list.children[active];
    if (!(option instanceof HTMLElement)) return;
    const lowest = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), option.offsetTop);
  }

  /** @param {Option | undefined} option */
  function pick(option) {
    if (!option || game.busy) return;
    option.pick();
    if (input.value === "") return;
    input.value = "";
    draw();
  }

  function draw() {
    const words = input.value.toLowerCase().split(/\s+/);
    const found = optionsOf(game).filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
    options = found.slice(0, MOST_OPTIONS);
    const row = (/** @type {Option} */ option, /** @type {number} */ index) =>
      html(
        "li",
        {
          role: "option",
          id: `option-${index}`,
          class: option.picture,
          title: option.action,
          onclick: () => pick(option),
        },
        icon(option.picture),
        option.text,
      );
    fill(list, options.map(row));
    fill(
      remark,
      found.length === 0 && placeholder(input.value ? "Nothing here matches that." : "There is nothing to do here."),
      found.length > options.length && placeholder(`Type to narrow down ${found.length - options.length} more.`),
    );
    activate(0);
  }

  set(input, {
    oninput: draw,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.isComposing) return;
      if (event.key === "ArrowDown") activate(active + 1);
      else if (event.key === "ArrowUp") activate(active - 1);
      else if (event.key === "Enter") pick(options[active]);
      else if (event.key === "Escape") input.value = "";
      else return;
      if (event.key === "Escape") draw();
      event.preventDefault();
    },
  });

  function render() {
    if (!game.menu || game.menu === drawnMenu) return;
    drawnMenu = game.menu;
    draw();
  }

  return { element: html("div", { class: "menu" }, input, remark, list), render };
}
