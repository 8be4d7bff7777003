// What the page works out for the player: a way across the map, a shorter menu, and a language.

import assert from "node:assert/strict";
import { test } from "node:test";
import { findWay } from "../../clients/web/game/travel.js";
import { folded, sharedWords } from "../../clients/web/panels/families.js";
import { bestLanguage } from "../../clients/web/panels/language.js";
import { Atlas } from "../../clients/web/world/atlas.js";

/** The roads are a ring a-b-c-d-e-a. Resolves to the places on the way from a, and how many menus were asked for. */
async function wayTo(target, locked = []) {
  const places = [..."abcde"];
  const roads = places.flatMap((from, at) => [1, 4].map((step) => [from, places[(at + step) % 5]]));
  const facts = ["(at hero a)", "(at-night hero d)", ...roads.map((ends) => `(road ${ends.join(" ")})`)];
  const object = (name, type) => ({ name, title: name, type, types: [type] });
  const atlas = new Atlas({
    player: "hero",
    facts,
    objects: [object("hero", "person"), ...places.map((name) => object(name, "place"))],
    predicates: ["at", "at-night"].map((name) => ({ name, parameters: ["person", "place"], static: name !== "at" })),
  });
  assert.equal(atlas.survey(facts.slice(1)).placeOf.get("hero"), undefined, "a routine is not a position");
  let asked = 0;
  const steps = await findWay(atlas, new Set(facts), target, async (taken) => {
    ++asked;
    const here = taken.at(-1) ?? "a";
    const open = roads.filter(([from, to]) => from === here && !locked.includes(from + to));
    const actions = open.map((objects) => ({ action: objects[1], objects }));
    return { add: here === "a" ? [] : [`(at hero ${here})`], actions };
  });
  return [steps?.join(""), asked];
}

test("a way is the shortest that is open", async () => {
  assert.deepEqual(await wayTo("c"), ["bc", 3]);
  assert.deepEqual(await wayTo("c", ["bc"]), ["edc", 5]);
  assert.deepEqual(await wayTo("c", ["bc", "dc"]), [undefined, 4]);
  assert.deepEqual(await wayTo("a"), ["", 1]);
});

test("a longer title hides one that it contains", () => {
  const titles = { gaol: "the gaol", key: "the gaol key", inn: "the inn", Kit: "Kit" };
  const objects = Object.entries(titles).map(([name, title]) => ({ name, title, types: [] }));
  const atlas = new Atlas({ player: "Kit", objects, facts: [], predicates: [] });
  assert.deepEqual(atlas.mentionedIn("The gaol key is at the inn, in the kitchen."), ["key", "inn"]);
});

test("a family is named by the words that it shares, wherever the verb stands", () => {
  assert.equal(sharedWords(["Pick up the fan", "Pick up the wig"]), "Pick up …");
  assert.equal(sharedWords(["Den Fächer kaufen", "Die Perücke kaufen"]), "… kaufen");
  assert.equal(sharedWords(["Kneel", "Wave at Kit"]), "");
});

test("folding keeps every option within reach, and a quest's step in sight", () => {
  const family = (name, count) => Array.from({ length: count }, (_, at) => ({ family: name, text: `${name} ${at}` }));
  const options = [...family("Buy", 11), ...family("Sell", 2), { family: "Buy", text: "Buy rope", advised: true }];
  const texts = (listed, opened) => folded(listed, opened).map(({ text }) => text);
  assert.deepEqual(texts(options, ""), ["Buy …", "Sell 0", "Sell 1", "Buy rope"]);
  assert.deepEqual(texts(options, "Buy"), ["Buy …", ...options.map(({ text }) => text)]);
  assert.equal(texts(options.slice(2), "").length, 12);
});

test("the reader's first language that the world has is chosen", () => {
  const offered = ["en", "pt", "pt-BR", "de"];
  assert.equal(bestLanguage(offered, ["fr", "de-AT", "en"]), "de");
  assert.equal(bestLanguage(offered, ["pt-br"]), "pt-BR");
  assert.equal(bestLanguage(offered, ["ja"]), "en");
});
