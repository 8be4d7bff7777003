// The harbour, a town of forty people that must stay readable.

import assert from "node:assert/strict";
import { pageTest } from "./suite.js";

async function travel(tester, place) {
  await tester.page.locator(`[data-key="place ${place}"] .spot`).click();
  await tester.phase("choosing", "watching", "fallen");
}

pageTest("the whole harbour is in sight, and a plan is made on its map", async (tester, page) => {
  await tester.openGame("harbour", { director: "none" });
  assert.ok(await page.locator(".sea").evaluate((sea) => sea.scrollHeight <= sea.clientHeight + 1));
  assert.equal(await page.locator('[data-key="place gaol"] .flag').count(), 1);
  assert.match((await tester.texts(".story .help")).join(), /Click a place on the map/);

  await travel(tester, "ragFair");
  assert.equal(await tester.placeOf("hero"), "ragFair");
  assert.equal(await tester.role("option", /^Buy the/).count(), 0);
  await tester.role("option", /^Buy …/).click();
  await tester.role("option", /^Buy the picklocks/).click();
  await tester.phase("choosing");
  assert.ok((await tester.texts(".inventory .item")).includes("picklocks"));
  await tester.press("Undo");
  await tester.press("Undo");
  assert.deepEqual(await tester.texts(".plan li"), [], "a way is undone as a whole");

  await tester.tab("Things");
  await tester.role("searchbox", "Find a thing, or a place").fill("parrot");
  await tester.role("button", /^Parrot/).click();
  assert.deepEqual(await tester.texts(".map .caption strong"), ["Rookery"]);
  await tester.take("way to the gaol");
  assert.equal(await tester.placeOf("hero"), "gaol");
});

pageTest("a warning is marked, and a scheme is still there after the rewind", async (tester, page) => {
  await tester.openGame("harbour");
  await tester.tab("Direction");
  await tester.role("switch", "Suspense").uncheck();
  await tester.phase("choosing");
  assert.equal((await tester.ask("describe")).suspense, false);
  await tester.role("switch", "Suspense").check();
  await tester.phase("choosing");
  await tester.role("button", "In detail").click();

  await travel(tester, "market");
  await travel(tester, "gaol");
  await tester.take("grating");
  assert.equal(await tester.press("Set out"), "fallen");
  assert.match((await tester.texts(".story .scheme")).join(), / wants .*Fair, with \d ways? out/);
  assert.equal((await tester.texts(".story .omen .warning"))[0], "A warning sign");
  await tester.screenshot("harbour");
  await tester.press("Rewind");
  assert.match((await tester.texts(".remark")).join(), /^The danger from .* is still there/);
  assert.ok((await page.locator(".figure.menacing").count()) > 0);

  await tester.press("Plan the way out");
  const actions = (selector) => page.locator(selector).evaluateAll((items) => items.map(({ title }) => title));
  assert.deepEqual(await actions(".plan li"), await actions(".scheme li"));
  await tester.sees(".verdict.ready");
  await tester.role("switch", "Designer").uncheck();
  const visible = (selector) => page.locator(selector).first().isVisible();
  const parts = [".scheme", ".plan button.designer", ".omen .warning", ".threat"];
  assert.deepEqual(await Promise.all(parts.map(visible)), [false, false, true, true]);
});

pageTest("in real time a journey takes a step a turn, and the clock stops for a warning", async (tester) => {
  await tester.openGame("harbour", { mode: "live", director: "none" });
  await travel(tester, "market");
  assert.deepEqual(
    [await tester.placeOf("hero"), await tester.texts(".map-note")],
    ["gate", ["On the way to the market"]],
  );
  await tester.press("Next turn");
  assert.equal(await tester.placeOf("hero"), "inn");
  await tester.take("stop here");
  await tester.press("Next turn");
  assert.equal(await tester.placeOf("hero"), "inn");

  await tester.openGame("harbour", { mode: "live", state: { set: ["(at hero parade)"] } });
  await tester.page.getByText("Fast", { exact: true }).click();
  await tester.role("button", "Play").click();
  await tester.sees(".remark:not([hidden])");
  await tester.phase("choosing");
  assert.match((await tester.texts(".remark")).join(), /\. The clock has stopped/);
  assert.match((await tester.texts(".inventory")).join(), /guiltydebt, vagrancy/);
  await tester.take("walk gaol"); // in a large world only the player's own step brings a prediction
  assert.match((await tester.texts(".towards")).join(), /Kit/);
});
