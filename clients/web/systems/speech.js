/** @import {Speech} from "../net/news.js" */
/** @import {Atlas} from "../world/atlas.js" */
import { html } from "../ui/dom.js";
import { capitalized } from "../ui/words.js";

/**
 * @param {Speech[]} lines One with no speaker is narration.
 * @param {Atlas} atlas
 */
export const dialogue = (lines, atlas) =>
  lines.map(({ speaker, text }) =>
    speaker
      ? html(
          "p",
          { class: "speech", "--hue": atlas.hue(speaker) },
          html("strong", {}, capitalized(atlas.label(speaker))),
          " ",
          text,
        )
      : html("p", { class: "speech narration" }, text),
  );
