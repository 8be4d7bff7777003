// What is wrong with the worlds' files, under the top bar. It stays until they are mended.

/** @import {WorldStatus} from "../net/watch.js" */
import { html, patch } from "./dom.js";
import { icon } from "./icons.js";
import { counted } from "./words.js";

export const problems = html("section", { class: "problems", role: "status", "aria-label": "The world's files" });

/**
 * @param {string} kind
 * @param {string} heading
 * @param {string[]} lines
 */
const report = (kind, heading, lines) =>
  html(
    "details",
    { class: kind, open: kind === "errors", "data-key": `${kind} ${heading}` },
    html("summary", {}, icon("warning"), heading),
    lines.length > 0 && html("pre", { tabindex: 0 }, lines.join("\n")),
  );

/** @param {WorldStatus} status */
function statusReport({ world, version, broken, diagnostics }) {
  const lines = diagnostics.map(({ rendered }) => rendered.trimEnd());
  if (!broken) return report("warnings", `${world} was loaded with ${counted(lines.length, "warning")}.`, lines);
  const meanwhile = version ? "Games go on in the last version that loaded." : "It cannot be played yet.";
  return report("errors", `The files of ${world} have errors. ${meanwhile}`, lines);
}

/**
 * @param {WorldStatus[]} statuses Those that have something to say.
 * @param {string} misfit Why the game that is shown cannot go on in its edited world, or "".
 */
export function showProblems(statuses, misfit) {
  patch(
    problems,
    misfit &&
      report("errors", "This game does not fit the edited world. It is kept, and goes on once it does.", [misfit]),
    statuses.map(statusReport),
  );
}
