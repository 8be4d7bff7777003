// Winds a transcript to any moment.

/** @import {Replay} from "../game/replay.js" */
/** @import {Entry} from "../net/protocol.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { first } from "../net/protocol.js";
import { fill, html, set } from "../ui/dom.js";
import { card } from "../ui/widgets.js";
import { counted } from "../ui/words.js";

/** @param {Entry} entry */
function summary({ kind, plan = [], steps = 0, decision, events }) {
  if (kind === "open") return "The game begins.";
  if (kind === "commit") return `A plan of ${counted(plan.length, "step")}.`;
  if (kind === "rewind") return `A rewind of ${counted(steps, "step")}.`;
  if (kind === "decision") return first(events, "move")?.text ?? `A decision: ${decision}`;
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
    while (entries[end + 1]?.kind === "action") ++end;
    return end;
  });
  const marks = plans.map((seq, index) => {
    const { plan = [], events } = entries[seq];
    const onclick = () => replay.windTo(ends[index]);
    const detail = html("small", {}, `${counted(plan.length, "step")}, ${first(events, "story")?.outcome}`);
    return html("button", { type: "button", onclick }, `Plan ${index + 1}`, detail);
  });

  function render() {
    const { moment } = replay;
    const words = summary(entries[moment]);
    set(element, { "aria-busy": String(replay.busy) });
    slider.value = String(moment);
    set(slider, { "aria-valuetext": `${moment}: ${words}` });
    fill(position, `${moment} of ${entries.length - 1}`);
    fill(now, words);
    const current = plans.findLastIndex((seq) => seq <= moment);
    marks.forEach((mark, index) => set(mark, { "aria-current": index === current }));
  }

  const element = card(
    "winder",
    "Transcript",
    html("h2", {}, "Transcript", position),
    slider,
    now,
    html("div", { class: "scroller" }, marks),
    html(
      "footer",
      { class: "buttons" },
      html("a", { class: "button primary", href: `#play/${session.session}` }, "Open this game"),
    ),
  );
  return { element, render };
}
