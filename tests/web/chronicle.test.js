// Transcripts that the page did not play itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chronicle } from "../../clients/web/game/chronicle.js";
import { latestPassages } from "../../clients/web/game/passages.js";

const changed = (fields) => ({
  type: "changed",
  status: "playing",
  outcome: null,
  rewind_due: 0,
  earned: [],
  ...fields,
});
const report = (action) => ({ kind: "action", events: [changed({ action, text: action })] });

function told(...entries) {
  const steps = ["(a)", "(b)", "(a)"].map((action, index) => ({ type: "step", action, index }));
  const chronicle = new Chronicle();
  chronicle.record({ kind: "commit", plan: ["(a)", "(a)"], events: [changed(), ...steps, { type: "story" }] });
  for (const entry of entries) chronicle.record(entry);
  return chronicle.lines.slice(1);
}

test("steps keep their reasons when a game reorders them, or adds its own", () => {
  const overrule = { kind: "overrule", events: [changed()] };
  const lines = told(report("(b)"), overrule, report("(a)"), report("(c)"), report("(a)"));
  assert.deepEqual(
    lines.map((line) => line.step?.index ?? line.kind),
    [1, "step", 0, "step", 2, "aftermath"],
  );
});

test("an outcome is told once, until a rewind undoes it", () => {
  const won = { kind: "overrule", events: [changed({ status: "won", outcome: { text: "Home." } })] };
  const outcomes = (...entries) => told(...entries).filter((line) => line.kind === "outcome").length;
  assert.equal(outcomes(won, won), 1);
  assert.equal(outcomes(won, { kind: "rewind", steps: 1, events: [changed()] }, won), 2);
});

test("a rewind undoes only reports that still stand", () => {
  const rewind = (steps) => ({ kind: "rewind", steps, events: [changed()] });
  const lines = told(report("(a)"), report("(b)"), report("(c)"), rewind(1), report("(d)"), rewind(2));
  assert.deepEqual(
    lines.filter((line) => line.undone === false).map((line) => line.action),
    ["(a)"],
  );
});

test("a batch plays several steps of a story, and a failed one plays none", () => {
  const listed = (...actions) => actions.map((action) => ({ action, text: action, witnessed: true }));
  const failure = { kind: "failure", events: [changed({ failed: true, actions: listed("(a)") })] };
  const batch = { kind: "batch", events: [changed({ actions: listed("(b)", "(a)", "(a)") })] };
  assert.deepEqual(
    told(failure, batch).map((line) => line.step?.index ?? line.kind),
    ["failure", 1, 0, 2, "aftermath"],
  );
});

test("turns in which nothing happens are told as one", () => {
  const tick = (clock, happened) => ({ kind: "tick", events: [changed({ clock, happened })] });
  assert.deepEqual(
    told(tick(1), tick(2), tick(3, [{ text: "Dusk." }]), tick(4)).map((line) => line.clock ?? line.text),
    [3, "Dusk.", 4],
  );
});

test("a scheme is said to remain once, and only if it has struck", () => {
  const rewind = { kind: "rewind", steps: 1, events: [changed()] };
  const threats = (...entries) => {
    const steps = [{ action: "(a)", foreshadowing: true }, { action: "(b)" }].map((step) => ({
      ...step,
      type: "step",
    }));
    const chronicle = new Chronicle();
    chronicle.record({ kind: "commit", events: [changed(), ...steps, { type: "story", scheme: { blow: 1 } }] });
    for (const entry of entries) chronicle.record(entry);
    return [chronicle.omen?.action, chronicle.lines.filter((line) => line.kind === "threat").length];
  };
  assert.deepEqual(threats(report("(a)")), ["(a)", 0]);
  assert.deepEqual(threats(report("(a)"), rewind), [undefined, 0]);
  assert.deepEqual(threats(report("(a)"), report("(b)"), rewind, rewind), [undefined, 1]);
});

test("a town's unseen steps are one passage for a designer, and none for a tester", () => {
  const step = (witnessed) => ({ kind: "step", step: {}, witnessed });
  const crowd = Array.from({ length: 10 }, () => step(false));
  const lines = [{ kind: "turn" }, ...crowd, { kind: "turn" }, ...crowd, step(true), step(false)];
  const shown = (most, designer) => {
    const { passages, hidden } = latestPassages(lines, most, designer);
    return [passages.map((each) => (each.crowd ? `${each.crowd.length} unseen` : each.at)), hidden];
  };
  assert.deepEqual(shown(300, true), [[0, "10 unseen", 11, 22, "11 unseen"], 0]);
  assert.deepEqual(shown(300, false), [[11, 22], 0]);
  assert.deepEqual(shown(2, true), [[22, 23], 22]);
});
