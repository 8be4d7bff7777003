// The plan: as it is made, as it unfolds, or in live mode as the server predicts it.

/** @import {Game} from "../game/game.js" */
/** @import {Panel} from "../ui/widgets.js" */
import { planProgress } from "../game/chronicle.js";
import { html, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/shell.js";
import { button, card, placeholder } from "../ui/widgets.js";
import { counted } from "../ui/words.js";

/** @param {Game} game */
export const canCommit = ({ live, phase, menu }) =>
  !live && phase === "choosing" && menu !== undefined && menu.reaches_goal && menu.plan.length > 0;

/** @param {Game} game */
function verdict(game) {
  const { menu, description } = game;
  if (!menu || menu.plan.length === 0) return "To set out, make a plan that reaches your goal.";
  if (menu.reaches_goal) return `Ready. It adds ${menu.plan.length * description.score_per_step} to your score.`;
  if (menu.status !== "playing") return "This plan ends badly even if nobody interferes.";
  return menu.mana === 0
    ? "Your mana is spent, short of your goal."
    : "To set out, add steps until the plan reaches your goal.";
}

/** @param {Game} game */
function controls(game) {
  const begun = game.plan.length > 0;
  const ready = canCommit(game);
  const reusable = !begun && game.leftover.length > 0;
  const { discarded, previous } = game.draft;
  const wayOut = (game.chronicle.threat?.story.way_out ?? []).map(({ action }) => action);
  return [
    discarded.length > 0 &&
      html(
        "p",
        { class: "verdict" },
        icon("undo"),
        `Undo brings back your plan of ${counted(discarded.length, "step")}.`,
      ),
    html(
      "p",
      { class: ready ? "verdict ready" : "verdict", id: "verdict" },
      icon(ready ? "check" : "flag"),
      verdict(game),
    ),
    html(
      "div",
      { class: "buttons" },
      button("Set out", () => game.commit(), {
        picture: "play",
        class: "primary",
        enabled: ready,
        title: "Ctrl+Enter",
        "aria-describedby": "verdict",
      }),
      button("Undo", () => game.undo(), { enabled: previous !== undefined, title: "Ctrl+Z" }),
      reusable
        ? button("Reuse", () => game.replacePlan(game.leftover), {
            "data-key": "Clear",
            title: "The rest of your last plan",
          })
        : button("Clear", () => game.replacePlan([]), { enabled: begun }),
      wayOut.length > 0 && button("Plan the way out", () => game.replacePlan(wayOut), { class: "designer" }),
    ),
  ];
}

/** @param {Game} game */
function liveControls(game) {
  const enabled = game.phase === "choosing" && game.standing.reports > 0;
  return html(
    "div",
    { class: "buttons" },
    button(game.pace.realTime ? "Back one turn" : "Take back your move", () => game.rewind(), {
      picture: "undo",
      enabled,
    }),
    html(
      "label",
      { class: "switch", title: "Turns pass by themselves" },
      html("input", {
        type: "checkbox",
        role: "switch",
        checked: game.pace.realTime,
        onchange: () => game.pace.setRealTime(!game.pace.realTime),
      }),
      "Real time",
    ),
  );
}

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function planPanel(game) {
  const heading = html("h2");
  const list = html("ol", { class: "steps" });
  const hint = html("div");
  const aim = html("p", { class: "towards" });
  const scroller = html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Steps" }, list, hint);
  const footer = html("footer");
  const element = card(game.live ? "plan predicted" : "plan", "Plan", heading, aim, scroller, footer);

  function render() {
    const making = !game.live && game.phase === "choosing";
    const { attempt } = game.chronicle;
    const orders = game.live ? game.predicted : ((making ? game.menu?.plan : attempt?.orders) ?? []);
    const done = !making && attempt ? planProgress(attempt) : 0;
    const state = (/** @type {number} */ index) => {
      if (making || game.live) return "";
      return index < done ? "done" : attempt?.closed ? "dropped" : index === done ? "next" : "";
    };
    patch(heading, game.live ? "Predicted plan" : "Your plan", html("small", {}, counted(orders.length, "step")));
    patch(
      list,
      orders.map(({ text, action }, index) => html("li", { class: state(index), title: note(action) }, text)),
    );
    const goal = game.live && orders.length > 0 && game.chronicle.predictedGoal;
    patch(aim, goal && [icon("flag"), goal.text]).hidden = !goal;
    element.classList.toggle("idle", game.live && orders.length === 0);
    patch(hint, orders.length === 0 && making && placeholder("Choose an action above, or a place on the map."));
    patch(footer, making && controls(game), game.live && liveControls(game));
    const current = list.children[making ? orders.length - 1 : done];
    if (current instanceof HTMLElement) scroller.scrollTop = current.offsetTop - scroller.clientHeight / 2;
  }

  return { element, render };
}
