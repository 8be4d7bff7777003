// Winds a transcript to any moment.

/** @import {Replay} from "../game/replay.js" */
/** @import {Entry} from "../net/protocol.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { all, first } from "../net/protocol.js";
import { html, patch, set } from "../ui/dom.js";
import { notesShown } from "../ui/shell.js";
import { card } from "../ui/widgets.js";
import { counted, OFFSTAGE } from "../ui/words.js";

/** @param {Replay} replay */
function summary({ entries, moment, chronicle }) {
  const { kind, plan = [], steps = 0, decision, events } = entries[moment];
  if (kind === "open") return "The game begins.";
  if (kind === "earlier") return "The server no longer keeps what came before.";
  if (kind === "commit") return `A plan of ${counted(plan.length, "step")}.`;
  if (kind === "rewind") return `A rewind of ${counted(steps, "step")}.`;
  if (kind === "tick") return `Turn ${first(events, "changed").clock} begins.`;
  if (kind === "batch") return "Several steps are taken at once.";
  if (kind === "failure") return "The game could not carry a step out.";
  if (kind === "stop") return chronicle.obstacle || "The story is stopped.";
  if (kind === "decision")
    return first(events, "move")?.text ?? (notesShown() ? `A decision: ${decision}` : "You make a choice.");
  const line = chronicle.lines.findLast((each) => each.kind === "step");
  if (kind === "action" && !line?.witnessed && !notesShown()) return OFFSTAGE;
  return first(events, "changed")?.text ?? "The game changes the world.";
}

/**
 * @param {Replay} replay
 * @returns {Panel}
 */
export function winderPanel(replay) {
  const { entries, session } = replay;
  const slider = html("input", { type: "range", min: 0, max: entries.length - 1, "aria-label": "Moment" });
  slider.oninput = () => replay.windTo(slider.valueAsNumber);
  const position = html("small");
  const now = html("p", { class: "now" });

  // A plan's button leads to the last moment of its story, where its graph is whole.
  const plans = entries.flatMap((entry, seq) => (entry.kind === "commit" ? [seq] : []));
  const ends = plans.map((seq) => {
    let end = seq;
    while (["action", "batch"].includes(entries[end + 1]?.kind)) ++end;
    return end;
  });
  const marks = html("div", { class: "scroller" });

  /**
   * A tester learns a story's outcome only once the slider has passed all its steps.
   * @param {number} seq
   * @param {number} index
   */
  function mark(seq, index) {
    const { plan = [], events } = entries[seq];
    const { moment } = replay;
    const known = notesShown() || Math.min(ends[index], moment) - seq >= all(events, "step").length;
    const detail = [counted(plan.length, "step"), known && first(events, "story")?.outcome].filter(Boolean).join(", ");
    const current = seq <= moment && moment < (plans[index + 1] ?? Infinity);
    const onclick = () => replay.windTo(ends[index]);
    return html(
      "button",
      { type: "button", "aria-current": current, onclick },
      `Plan ${index + 1}`,
      html("small", {}, detail),
    );
  }

  function render() {
    const { moment } = replay;
    const words = summary(replay);
    set(element, { "aria-busy": String(replay.busy) });
    slider.value = String(moment);
    set(slider, { "aria-valuetext": `${moment}: ${words}` });
    patch(position, `${moment} of ${entries.length - 1}`);
    patch(now, words);
    patch(marks, plans.map(mark));
  }

  const element = card(
    "winder",
    "Transcript",
    html("h2", {}, "Transcript", position),
    slider,
    now,
    marks,
    html(
      "footer",
      { class: "buttons" },
      html("a", { class: "button primary", href: `#play/${session.session}` }, "Open this game"),
    ),
  );
  return { element, render };
}
