// How the story tells of the scheme that thwarted a plan.

/** @import {Attempt} from "../game/chronicle.js" */
/** @import {Atlas} from "../world/atlas.js" */
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";

/**
 * The player is told who it is only if they saw the blow.
 * @param {Attempt} attempt
 */
export const knownSchemer = ({ story: { scheme }, steps }) =>
  scheme && steps[scheme.blow]?.witnessed ? scheme.character : undefined;

/**
 * What the player is told after a rewind.
 * @param {Attempt} attempt
 * @param {Atlas} atlas
 */
export function threatInWords(attempt, atlas) {
  const who = knownSchemer(attempt);
  const again = attempt.story.scheme?.persisted ? "That was the same scheme again. " : "";
  return `${again}The danger${who ? ` from ${atlas.title(who)}` : ""} is still there, so change your plan to answer it.`;
}

/**
 * @param {Attempt} attempt
 * @param {Atlas} atlas
 */
export const threatLine = (attempt, atlas) =>
  html("li", { class: "aside threat" }, icon("warning"), html("span", {}, threatInWords(attempt, atlas)));

/** @param {import("../net/protocol.js").Story} story */
function fairness({ fair, ways_out = 0 }) {
  if (fair === undefined) return "Fairness is off.";
  return fair ? `Fair, with ${counted(ways_out, "way")} out found.` : "No way out was found, so it may not be fair.";
}

/**
 * The way out is folded, since a designer may want to find it unaided.
 * @param {Attempt} attempt
 * @param {Atlas} atlas
 */
export function schemeLine({ story, steps }, atlas) {
  const { scheme, way_out = [] } = story;
  if (!scheme) return false;
  const warnings = steps.filter((step) => step.foreshadowing).length;
  return html(
    "li",
    { class: "scheme designer", "--hue": atlas.hue(scheme.character) },
    html("p", { class: "label" }, scheme.persisted ? "The scheme, as before" : "The scheme"),
    html("p", { class: "motive" }, scheme.text),
    html(
      "p",
      {},
      fairness(story),
      " ",
      warnings > 0 ? `It gave ${counted(warnings, "warning")}.` : "It gave no warning.",
    ),
    way_out.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, `The way out, in ${counted(way_out.length, "step")}`),
        html(
          "ol",
          {},
          way_out.map(({ text, action }) => html("li", { title: action }, text)),
        ),
      ),
  );
}
