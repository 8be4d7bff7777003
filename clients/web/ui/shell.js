// What surrounds every screen: the top bar, the error notice, and the line that a screen reader speaks.

/** @import {Connection} from "../net/connection.js" */
import { html, mount, patch, set } from "./dom.js";
import { problems } from "./problems.js";
import { askForToken } from "./token-prompt.js";
import { button } from "./widgets.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {HTMLElement} [heading] Its part of the top bar.
 * @property {() => void} render
 * @property {() => void} [close]
 * @property {string} [world] The one that it shows, unless it shows them all.
 * @property {() => Promise<Screen>} [renewed] The same screen read anew, with what the user was doing. The window's
 *   event `renew` asks for it.
 */

const spoken = html("div", { class: "unseen", role: "log" });
const notice = html("div", { class: "notice", role: "alert" });
const byRole = html("span", {});

/** @param {string} text */
export function announce(text) {
  spoken.append(html("p", {}, text));
  if (spoken.childElementCount > 10) spoken.firstChild?.remove();
}

/** @param {unknown} error */
export function showError(error) {
  const message = error instanceof Error ? error.message : String(error);
  patch(notice, html("p", {}, message), button("Dismiss", clearError));
}

export function clearError() {
  patch(notice);
}

/**
 * A switch that the browser remembers. It sets `data-NAME` on the root, where the styles read it.
 * @param {string} name
 * @param {string} label
 * @param {boolean} initial
 */
function preference(name, label, initial) {
  const input = html("input", { type: "checkbox", role: "switch" });
  const apply = () => set(document.documentElement, { [`data-${name}`]: String(input.checked) });
  input.checked = (localStorage.getItem(`agley-${name}`) ?? String(initial)) === "true";
  input.onchange = () => {
    localStorage.setItem(`agley-${name}`, String(input.checked));
    apply();
  };
  apply();
  return html("label", { class: "switch" }, input, label);
}

export const notesShown = () => document.documentElement.dataset.notes !== "false";

/**
 * A tooltip that only the designer gets.
 * @param {string | undefined} source Such as a step's PDDL.
 */
export const note = (source) => notesShown() && source;

/**
 * A playtester is not shown the designer's notes, which give the story away.
 * @param {string} role
 */
export function showRole(role) {
  if (role === "designer") return void mount(byRole, preference("notes", "Designer", true));
  set(document.documentElement, { "data-notes": "false" });
  const ask = () => askForToken("The designer's token shows every game, and the notes.", { required: false });
  mount(byRole, button("Designer?", ask, { class: "quiet" }));
}

/**
 * Returns the function that puts a screen in it.
 * @param {Connection} connection
 */
export function shell(connection) {
  const heading = html("div", { class: "heading" });
  const main = html("main", { tabindex: -1 });
  const offline = html("p", { class: "offline", role: "status" });
  connection.addEventListener("change", () => patch(offline, !connection.open && "The server is away. Reconnecting…"));
  const bar = html(
    "header",
    { class: "bar" },
    html(
      "a",
      { class: "brand", href: "#", title: "All games" },
      html("img", { src: "web/icon.svg", alt: "" }),
      "agley",
    ),
    heading,
    byRole,
    preference("dark", "Dark", matchMedia("(prefers-color-scheme: dark)").matches),
  );
  mount(document.body, bar, problems, main, offline, notice, spoken);

  return (/** @type {Screen} */ screen) => {
    document.title = `${screen.title} · agley`;
    mount(heading, screen.heading);
    mount(main, screen.element);
    main.focus();
    screen.render();
  };
}
