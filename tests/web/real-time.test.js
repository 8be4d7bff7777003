// The cove, where turns pass by themselves.

import assert from "node:assert/strict";
import { pageTest } from "./suite.js";

const clock = async (tester) => (await tester.ask("status")).clock;

/** Presses Next turn from inside the page, until the clock reads this. */
function passUntil(tester, turn) {
  return tester.page.evaluate(async (last) => {
    const { document, waitFor } = globalThis;
    while (parseInt(document.querySelector(".turn h2").textContent.slice("Turn".length)) < last) {
      document.querySelector(".clock button:not(.primary)").click();
      await waitFor('.turn[aria-busy="false"]');
    }
  }, turn);
}

pageTest("the village walks about while the player stands still, and the keg is sold", async (tester, page) => {
  await tester.startGame("cove");
  assert.deepEqual(await tester.texts(".turn h2"), ["Turn 0paused"]);
  // From inside the page, so that no turn passes between seeing the carter and pausing.
  await page.evaluate(async () => {
    const { document, waitFor } = globalThis;
    document.querySelector(".clock label:last-child").click();
    document.querySelector(".clock .primary").click();
    await waitFor('[data-character="carter"][data-place="market"]');
    document.querySelector(".clock .primary").click();
  });
  await tester.phase("choosing");
  assert.equal(await tester.placeOf("hero"), "cottages");
  const paused = await clock(tester);
  assert.deepEqual(await tester.texts(".turn h2"), [`Turn ${paused}paused`]);
  assert.match((await tester.texts(".goal")).join(), /^The Landing · Goal: You have the keg/);

  await passUntil(tester, 8);
  await tester.sees(".sea[data-night]");
  assert.match((await tester.texts(".story .happening")).join(), /^Night falls/);
  await tester.screenshot("cove");
  await tester.press("Back one turn");
  assert.deepEqual([await clock(tester), await page.locator(".sea[data-night]").count()], [7, 0]);

  await tester.take("walk market", "walk cliff", "walk cove", "keg");
  assert.match((await tester.texts(".goal")).join(), /^The Delivery · Goal:/);
  assert.equal(await clock(tester), 11, "a step of the player's leaves the clock paused");
  await tester.take("walk cliff", "walk market", "walk lock-up", "walk inn", "sell", "walk lock-up", "walk market");
  await tester.screenshot("cove-night");
  await tester.take("walk cottages");
  assert.deepEqual(await tester.texts(".turn h2"), ["You won"]);
  assert.deepEqual(await tester.texts(".story .chapter h3"), ["The Landing", "The Delivery", "The Alibi"]);

  const told = await tester.texts(".story li");
  await tester.go(`transcript/${tester.session}`);
  assert.deepEqual(await tester.texts(".story li"), told);
  await tester.role("slider", "Moment").press("Home");
  assert.match((await tester.texts(".goal")).join(), /^The Landing · Goal: You have the keg/);
});

pageTest("a choice made during a tick is kept, and the page follows an engine's reports", async (tester, page) => {
  await tester.openGame("cove", { mode: "live", players: ["hero", "Wenna"] });
  const start = await clock(tester);
  await page.evaluate(() => {
    const { document } = globalThis;
    document.querySelector(".clock button:not(.primary)").click();
    document.querySelector('[role=option][title="(walk Wenna cottages church)"]').click();
  });
  await tester.phase("choosing");
  assert.deepEqual([await clock(tester), await tester.placeOf("Wenna")], [start + 2, "church"]);
  assert.deepEqual(await tester.texts(".story .own .text"), ["Wenna walks to the church."]);

  let { seq } = await tester.ask("status");
  await tester.ask("report", { seq: ++seq, action: "(walk baker market quay)", failed: true });
  await tester.ask("report", { seq: ++seq, goal: "(at hero inn)", state: { set: ["(at landlady lockup)"] } });
  const { applied } = await tester.ask("tick", { seq: ++seq, apply_unseen: true });
  await page.evaluate(() => globalThis.dispatchEvent(new globalThis.Event("focus")));
  await tester.sees(".story .failure");
  await tester.phase("choosing");
  assert.match((await tester.texts(".story .failure")).join(), /baker walks to the quay/);
  assert.match((await tester.texts(".tally .goal")).join(), /You are at the inn/);
  assert.ok(applied.includes("(walk landlady lockup market)"), applied.join());
  assert.equal(await tester.placeOf("landlady"), "market");
  await tester.role("switch", "Designer").uncheck();
  assert.notEqual(await tester.placeOf("landlady"), "market");

  await tester.role("switch", "Real time").uncheck();
  await tester.take("wait");
  await tester.watch();
  assert.equal(await clock(tester), start + 4);
});
