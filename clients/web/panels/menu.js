// The action menu, with Look At and Talk To: a combobox, so that a few letters and Enter take a step.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
/** @import {Option} from "./options.js" */
import { reckoning } from "../systems/reckoning.js";
import { html, patch, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note, notesShown } from "../ui/shell.js";
import { placeholder } from "../ui/widgets.js";
import { capitalized, OMEN } from "../ui/words.js";
import { folded } from "./families.js";
import { optionsOf } from "./options.js";
import { threatInWords } from "./scheme.js";

const MOST_OPTIONS = 300;
const MOST_REVEALED = 8; // of a family that opens, scrolled into view

/** @param {Option} option */
const label = ({ picture, text, move, advised, members }) => [
  icon(picture),
  html("span", { class: "words" }, text, move && html("small", {}, " ", move.intent.text)),
  members && html("small", { class: "members" }, members, icon("down")),
  advised && html("span", { class: "badge active" }, "quest"),
  move && html("span", { class: "weight" }, move.volition.score),
];

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function menuPanel(game) {
  const list = html("ul", { class: "options", id: "options", role: "listbox", "aria-label": "Actions", tabindex: -1 });
  const shortfall = html("div");
  const remark = html("p", { class: "remark", tabindex: 0, hidden: true });
  const company = html("div", { class: "chips company", role: "radiogroup", "aria-label": "Top moves with" });
  const why = html("div", { class: "reasons", role: "group", "aria-label": "Why this move", tabindex: 0 });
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
  let responder = "";
  let opened = "";
  /** @type {unknown[]} */
  let drawnFrom = [];

  /** @param {Option | undefined} option */
  function explain(option) {
    const move = option?.move;
    // Beside a plan the menu is too short to keep room for this.
    why.hidden = game.live ? game.repertoire.ranked.length === 0 : !move;
    patch(
      why,
      move ? reckoning(move, game.atlas, false) : placeholder("Point at a move to see why it scores as it does."),
    );
  }

  function drawCompany() {
    const { ranked } = game.repertoire;
    const present = [...new Set(ranked.flatMap((move) => move.responder ?? []))].sort();
    if (!present.includes(responder)) responder = "";
    const pill = (/** @type {string} */ who) => {
      const onchange = () => {
        responder = who;
        draw();
      };
      const radio = {
        type: "radio",
        name: "responder",
        checked: who === responder,
        "data-key": `with ${who}`,
        onchange,
      };
      return html(
        "label",
        { class: "pill" },
        html("input", radio),
        who ? capitalized(game.atlas.label(who)) : "Anyone",
      );
    };
    company.hidden = !game.live || present.length < 2;
    patch(company, ["", ...present].map(pill));
  }

  /**
   * @param {number} index
   * @param {boolean} scroll Whether to bring it into view.
   */
  function activate(index, scroll = true) {
    active = options.length > 0 ? (index + options.length) % options.length : 0;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", String(at === active)));
    set(input, { "aria-activedescendant": list.children[active]?.id });
    explain(options[active]);
    const option = list.children[active];
    if (!scroll || !(option instanceof HTMLElement)) return;
    const lowest = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), option.offsetTop);
  }

  /** @param {Option | undefined} option */
  function pick(option) {
    if (!option || game.answering) return;
    if (option.members) active = options.indexOf(option);
    option.pick();
    if (input.value === "") return;
    input.value = "";
    draw();
  }

  /** @param {string} family Or "", to fold the one that is open. */
  function open(family) {
    const head = options[active];
    opened = family;
    draw(head);
    if (family) activate(active + Math.min(options[active].members ?? 0, MOST_REVEALED));
    activate(options.findIndex(({ text }) => text === head.text));
  }

  /** @param {Option} [kept] Stays the active option, if it is still there. */
  function draw(kept) {
    const words = input.value.toLowerCase().split(/\s+/);
    const searching = input.value.trim() !== "";
    const matching = optionsOf(game, { searching, responder }).filter(({ text }) =>
      words.every((word) => text.toLowerCase().includes(word)),
    );
    const found = searching || !game.atlas.isTown ? matching : folded(matching, opened, open);
    options = found.slice(0, MOST_OPTIONS);
    const row = (/** @type {Option} */ option, /** @type {number} */ index) =>
      html(
        "li",
        {
          role: "option",
          id: `option-${index}`,
          class: [option.picture, option.nested && "nested", option.isOpen && "open"].filter(Boolean).join(" "),
          title: note(option.action),
          "data-key": option.action ?? option.text,
          onclick: () => pick(option),
          onpointermove: () => option.move && index !== active && activate(index),
        },
        label(option),
      );
    patch(list, options.map(row));
    patch(
      shortfall,
      found.length === 0 && placeholder(input.value ? "Nothing here matches that." : "There is nothing to do here."),
      found.length > options.length && placeholder(`Type to narrow down ${found.length - options.length} more.`),
    );
    activate(
      Math.max(
        options.findIndex(({ text }) => text === kept?.text),
        0,
      ),
      !kept,
    );
  }

  set(input, {
    oninput: () => draw(),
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
    // The story has these words too, but it may be under another tab, or far down a small screen.
    const obstacle = game.plan.length === 0 && game.chronicle.obstacle;
    const { threat, omen } = game.chronicle;
    const danger = omen
      ? `${OMEN}: ${omen.text}`
      : threat && game.plan.length === 0 && threatInWords(threat, game.atlas);
    const words = game.remark || (obstacle && `${obstacle}${game.live ? "" : " Make a new plan."}`) || danger;
    patch(set(remark, { "data-danger": Boolean(words) && words === danger }), words).hidden = !words;
    const basis = [game.menu, game.journey, notesShown()];
    if (!game.menu || basis.every((each, at) => each === drawnFrom[at])) return;
    drawnFrom = basis;
    if (!game.pace.running) opened = "";
    drawCompany();
    draw(game.pace.realTime ? options[active] : undefined); // a tick must not move the keyboard's place
  }

  return { element: html("div", { class: "menu" }, input, company, shortfall, list, remark, why), render };
}
