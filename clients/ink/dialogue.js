// Joins an ink story to an agley session.

const REPORT = "report:";

/** None is marked as safe for lookahead, or ink would read past a line before its step had been reported. */
export function bind(story, session) {
  story.BindExternalFunction("holds", (fact) => session.holds(fact));
  story.BindExternalFunction("can", (action) => session.can(action));
  story.BindExternalFunction("wants", (who) => session.reasonOf(who)?.goal ?? "");
  story.BindExternalFunction("reason", (who) => session.reasonOf(who)?.text ?? "");
}

/** Yields the lines up to the next choice. A line's step is reported once the line has been shown. */
export async function* lines(story, session) {
  while (story.canContinue) {
    const line = story.Continue().trim();
    if (line) yield line;
    for (const tag of story.currentTags) if (tag.startsWith(REPORT)) await session.report(tag.slice(REPORT.length));
  }
}
