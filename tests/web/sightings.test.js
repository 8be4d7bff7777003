import assert from "node:assert/strict";
import { test } from "node:test";
import { Sightings } from "../../clients/web/game/sightings.js";
import { Atlas } from "../../clients/web/world/atlas.js";
import { change } from "../../clients/web/world/facts.js";

const START = ["(at hero a)", "(at thief b)", "(at coin b)", "(alive hero)", "(alive thief)"];
const typed = (type, ...names) => names.map((name) => ({ name, type, types: [type], title: name }));
const atlas = new Atlas({
  player: "hero",
  objects: [...typed("place", "a", "b", "c", "d"), ...typed("person", "hero", "thief"), ...typed("item", "coin")],
  predicates: [{ name: "at", parameters: ["object", "place"], static: false }],
  facts: START,
});

const moved = (who, from, to) => ({ add: [`(at ${who} ${to})`], remove: [`(at ${who} ${from})`] });
const walk = (who, from, to) => ({ ...moved(who, from, to), action: `(walk ${who} ${from} ${to})` });
const unseen = (difference) => ({ ...difference, unseen: true });

/** What the player believes of the thief and the coin after these changes. */
function believed(...differences) {
  const [facts, sightings] = [new Set(START), new Sightings(atlas)];
  for (const difference of differences) {
    change(facts, difference);
    if (difference.unseen) sightings.miss(difference);
    else sightings.see(difference, facts);
  }
  return [...sightings.believed(facts)].filter((fact) => /thief|coin/.test(fact)).sort();
}

const AT_FIRST = believed();
const SNEAK = unseen(walk("thief", "b", "c"));

test("someone who moves unseen stays where they were last seen, until they are met or missed", () => {
  assert.deepEqual(believed(SNEAK, walk("hero", "a", "d")), AT_FIRST);
  assert.deepEqual(believed(SNEAK, walk("thief", "c", "a")), AT_FIRST.with(2, "(at thief a)"));
  assert.deepEqual(believed(SNEAK, walk("hero", "a", "c")), AT_FIRST.with(2, "(at thief c)"));
  assert.deepEqual(believed(SNEAK, walk("hero", "a", "b")), AT_FIRST.slice(0, 2));
});

test("a death or a theft is learnt on the spot, and stays known", () => {
  const deed = unseen({ add: ["(has thief coin)"], remove: ["(at coin b)", "(alive thief)"] });
  assert.deepEqual(believed(deed), AT_FIRST);
  assert.deepEqual(believed(deed, walk("hero", "a", "b"), walk("hero", "b", "a")), [
    "(at thief b)",
    "(has thief coin)",
  ]);
});

test("a rewind of unseen steps gives nothing away", () => {
  const on = unseen(walk("thief", "c", "d"));
  assert.deepEqual(believed(SNEAK, on, moved("thief", "d", "c")), AT_FIRST);
  assert.deepEqual(believed(SNEAK, on, moved("thief", "d", "b"), walk("hero", "a", "b")), AT_FIRST);
});

test("of one batch, the player learns only the steps that they saw", () => {
  const [facts, sightings] = [new Set(START), new Sightings(atlas)];
  const steps = [walk("thief", "b", "c"), walk("hero", "a", "d")];
  const actions = steps.map(({ action }, index) => ({ action, witnessed: index === 1 }));
  const batch = { actions, add: steps.flatMap(({ add }) => add), remove: steps.flatMap(({ remove }) => remove) };
  sightings.follow(batch, change(facts, batch), true);
  assert.deepEqual(sightings.believed(facts), new Set(START.with(0, "(at hero d)")));
});
