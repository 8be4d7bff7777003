// Asks for a token, and starts the page again with it.

import { storeToken } from "../net/token.js";
import { html } from "./dom.js";

/**
 * @param {string} reason
 * @param {{required: boolean}} terms Escape closes it only if the page can go on without.
 */
export function askForToken(reason, { required }) {
  if (document.querySelector(".token-prompt")) return;
  // It has no name, so that no submission could put it in an address.
  const input = html("input", { type: "password", autocomplete: "off" });
  const form = html(
    "form",
    {},
    html("h2", {}, "Enter your token"),
    html("p", {}, reason),
    html("label", {}, html("span", { class: "label" }, "Token"), input),
    html("button", { class: "primary" }, "Continue"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    storeToken(input.value);
    location.reload();
  };
  const dialog = html("dialog", { class: "token-prompt", "aria-label": "Enter your token" }, form);
  dialog.onclose = () => (required ? dialog.showModal() : dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
