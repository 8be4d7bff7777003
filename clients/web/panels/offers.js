/** @import {Playthrough} from "../game/playthrough.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { fill, html } from "../ui/dom.js";
import { placeholder } from "../ui/widgets.js";
import { capitalized } from "../ui/words.js";

/**
 * The quest offers that came with the latest story.
 * @param {Playthrough} playthrough
 * @returns {Panel}
 */
export function offersPanel(playthrough) {
  const element = html("div", { class: "scroller" });

  function render() {
    const { atlas, chronicle } = playthrough;
    const rows = (chronicle.chapter?.quests ?? []).map(({ giver, text, motivation, step_texts }) =>
      html(
        "li",
        { "--hue": atlas.hue(giver) },
        html("strong", {}, capitalized(atlas.title(giver))),
        html("small", { class: "designer" }, motivation),
        html("blockquote", {}, text),
        html("p", { class: "designer" }, step_texts.map((step) => step.text).join(" · ")),
      ),
    );
    fill(
      element,
      rows.length > 0
        ? html("ul", { class: "offers" }, rows)
        : placeholder("Offers come with a story, in worlds that have quests."),
    );
  }

  return { element, render };
}
