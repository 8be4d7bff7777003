import assert from "node:assert/strict";
import { pageTest } from "./suite.js";

pageTest("the designer sees the world as the guard does, and why he goes the wrong way", async (tester, page) => {
  const lookAs = async (label, who, sign) => {
    await tester.role("combobox", new RegExp(`^${label}`)).selectOption(who);
    await tester.sees(sign);
  };
  await tester.openGame("alibi", { mode: "live" });
  assert.equal(await tester.placeOf("thief"), "inn");
  await lookAs("See the world as", "guard", '.imagined[data-character="thief"][data-place="mill"]');
  assert.deepEqual(await tester.texts(".beliefs li"), ["(= (location thief) mill)", "(= (location thief) inn)"]);
  assert.deepEqual(await tester.texts(".map-note"), ["As seen by guard"]);

  await tester.take("wait");
  await tester.watch();
  assert.match((await tester.texts(".story .reason"))[0], /thinking that .*mill/);
  assert.deepEqual(await tester.texts(".story .mistaken code"), ["(= (location thief) mill)"]);
  assert.deepEqual([await tester.placeOf("guard"), await tester.placeOf("thief")], ["mill", "mill"]);
  await tester.screenshot("beliefs");
  await tester.role("switch", "Designer").uncheck();
  assert.equal(await tester.placeOf("thief"), "inn");
  await tester.role("switch", "Designer").check();

  await tester.go(`transcript/${tester.session}`);
  await lookAs("See the world as", "maid", '.imagined[data-character="guard"][data-place="street"]');
  await lookAs("imagining", "guard", '.acting[data-character="guard"]');
  assert.deepEqual(await tester.texts(".map-note"), ["As seen by guard, according to maid"]);
  await tester.role("slider", "Moment").press("Home");
  await tester.sees('.winder[aria-busy="false"]');
  assert.equal(await page.locator(".imagined").count(), 0, "the maid does not know what the guard was told");
});
