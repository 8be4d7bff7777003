// The page under a mouse and on a small screen. The other tests mostly play by keyboard.

import assert from "node:assert/strict";
import { ERRAND } from "./harness.js";
import { pageTest } from "./suite.js";

const PHONE = { width: 375, height: 667 };

async function pointAt(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await locator.page().mouse.move(x + width / 2, y + height / 2);
}

/** The page has answered the first click by the time of the second, which lands on whatever is there then. */
async function doubleClick(tester, locator) {
  await pointAt(locator);
  for (const clickCount of [1, 2]) {
    await tester.page.mouse.down({ clickCount });
    await tester.page.mouse.up({ clickCount });
    await tester.phase("choosing", "watching", "fallen");
  }
}

/** Whether all of it is in the window and uncovered, with no scrolling. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const hits = (x, y) => element.contains(element.ownerDocument.elementFromPoint(x, y));
    return hits(left + 4, top + 4) && hits(right - 4, bottom - 4) && element.scrollWidth <= element.clientWidth;
  });

pageTest("a double click acts once", async (tester, page) => {
  const changes = async () => (await tester.ask("status")).seq;
  await tester.openGame("village", { director: "none", mode: "live" });
  let expected = 0;
  for (const name of ["Decline", "Accept", "Take the next step", "Take back your move"]) {
    await doubleClick(tester, tester.role("button", name).first());
    assert.equal(await changes(), ++expected, name);
  }
  await doubleClick(tester, page.locator("[role=option].act").first());
  assert.equal(await changes(), ++expected);

  await tester.openGame("keep", { director: "none", mode: "live" });
  await doubleClick(tester, tester.role("button", "Another way"));
  assert.equal(await changes(), 1);
  await tester.role("combobox", "Find an action").focus();
  for (let repeats = 0; repeats < 3; ++repeats) {
    await page.keyboard.down("Enter");
    await tester.phase("choosing");
  }
  await page.keyboard.up("Enter");
  assert.equal(await changes(), 2, "nor does a held Enter act again");
});

pageTest(
  "a click on Pause counts though steps are drawn meanwhile, and one on Rewind plans nothing",
  async (tester, page) => {
    await tester.openGame("goblin");
    await tester.take(...ERRAND);
    await page.keyboard.press("Control+Enter");
    await tester.phase("watching");
    await pointAt(tester.role("button", "Pause"));
    await page.mouse.down();
    const shown = await page.locator(".story .step").count();
    await page.locator(".story .step").nth(shown).waitFor();
    await page.mouse.up();
    assert.deepEqual(await tester.texts(".playback .primary"), ["Play"]);

    assert.equal(await tester.press("Play"), "fallen");
    await doubleClick(tester, tester.role("button", "Rewind"));
    assert.equal((await tester.ask("status")).rewinds, 1);
    assert.deepEqual(await tester.texts(".plan li"), []);
  },
);

pageTest("the goal, the menu, its answers and Apply are in sight on any screen", async (tester, page) => {
  await tester.openGame("goblin", { label: "a label of some length" });
  await tester.tab("Achievements");
  for (const size of [{ width: 1280, height: 720 }, PHONE]) {
    await page.setViewportSize(size);
    await page.evaluate(() => globalThis.scrollTo(0, 0));
    for (const part of [page.locator(".goal"), page.locator("[role=option]").first()])
      assert.ok(await isInSight(part), `${part} at ${size.width}`);
    await tester.role("option", "Look at the Dark Tower").click();
    await tester.phase("choosing");
    assert.match((await tester.texts(".remark")).join(), /basalt/);
    assert.ok(await isInSight(page.locator(".remark")));
    await tester.screenshot(`look-${size.width}`);
  }

  await page.locator(".inspector").evaluate((card) => card.scrollIntoView());
  assert.ok(await isInSight(tester.role("tab", "Norms")));
  await tester.role("tab", "Norms").click();
  await page.locator(".inspector").evaluate((card) => card.scrollIntoView());
  assert.ok(await isInSight(tester.role("button", "Apply")));
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), PHONE.width);
  await tester.screenshot("phone-norms");
});
