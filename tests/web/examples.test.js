// One short game of each example world that shows off a system.

import assert from "node:assert/strict";
import { pageTest } from "./suite.js";

const tabs = (page) => page.locator(".inspector [role=tab]:visible").allTextContents();

/**
 * What `read` sees must be the same after a reload, and at the end of the transcript, where this leaves the page.
 * It returns what `read` sees at the transcript's start.
 */
async function survives(tester, read) {
  const { page } = tester;
  const look = async () => [await read(), await tester.texts(".story > ol > li")];
  const played = await look();
  await page.reload();
  await tester.phase("choosing");
  assert.deepEqual(await look(), played);
  await tester.go(`transcript/${tester.session}`);
  await tester.sees('.winder[aria-busy="false"]');
  assert.deepEqual(await look(), played);
  await tester.role("slider", "Moment").press("Home");
  await tester.sees('.winder[aria-busy="false"]');
  return read();
}

pageTest("the village's quests are declined, abandoned, taken back and handed in", async (tester, page) => {
  await tester.startGame("village", { director: "None", mode: "Live" });
  assert.deepEqual(await tabs(page), ["Quests", "Budget", "Facts"]);
  assert.match((await tester.texts(".sheet.offered .scores"))[0], /mix/);
  const log = () => tester.texts(".sheet:not(.offered) .badge");
  await tester.press("Decline");
  await tester.press("Accept");
  await tester.press("Abandon");
  assert.deepEqual(await log(), ["abandoned", "declined"]);
  await tester.press("Take back your move");
  assert.deepEqual(await log(), ["active", "declined"]);
  await tester.screenshot("village");
  for (let taken = 0; await tester.role("button", "Take the next step").count(); ++taken) {
    assert.ok(taken < 20, "the quest should be ready by now");
    assert.equal(await page.locator(".options .badge").count(), 1);
    await tester.press("Take the next step");
  }
  await tester.press("Hand in");
  assert.deepEqual(await tester.texts(".tiding.quest:not(.undone) .label"), [
    "Quest declined",
    "Quest accepted",
    "Quest ready to hand in",
    "Quest completed",
  ]);
  assert.deepEqual(await survives(tester, log), []);
});

pageTest("the manor's moves are explained, answered and taken back", async (tester, page) => {
  await tester.chooseWorld("manor");
  await tester.role("checkbox", "Kindly").check();
  assert.equal(await page.locator(".traits input:invalid").count(), 1);
  await tester.role("checkbox", "Manipulative").uncheck();
  await tester.submitGame();
  assert.deepEqual(await tabs(page), ["Journal", "Budget", "Direction", "Facts", "Plot"]);
  assert.match((await tester.texts(".people .sheet")).at(-1), /confident, kindly/);
  assert.equal(await page.locator("[role=option].move").count(), 5);
  assert.equal(await tester.role("option", /^Look at the cult/).count(), 0);
  const weights = (await tester.texts(".reasons .reckoning > ul .weight")).map((text) =>
    Number(text.replace("−", "-")),
  );
  assert.equal(
    weights.reduce((sum, weight) => sum + weight),
    Number((await tester.texts("[aria-selected=true] .weight"))[0]),
  );

  const read = () => tester.texts(".people .sheet");
  const start = await read();
  await tester.take("help violet", "accept locket", "hunt locket");
  const before = await read();
  await tester.take("give locket violet");
  assert.notDeepEqual(await read(), before);
  await tester.press("Take back your move");
  assert.deepEqual(await read(), before);
  await tester.take("give locket violet", "hand in");
  assert.deepEqual(await tester.texts(".sheet.completed .title"), ["Her mother's locket"]);
  await tester.role("combobox", "Find an action").fill("offer to help colonel");
  assert.deepEqual(await tester.texts("[role=option]"), [], "he has no quest to give");
  await page.keyboard.press("Escape");
  assert.match((await tester.texts(".tiding.completed .shift")).join(), /from \d+ to \d+/);
  assert.doesNotMatch((await tester.texts(".quests .sheet")).join(), /unclassified/);
  for (const told of [".step.own .speech", ".step.other", ".tiding.completed .speech"])
    assert.ok(await page.locator(told).count(), told);
  assert.deepEqual(await survives(tester, read), start);
});

pageTest("the island's points are found, and lost again by a rewind", async (tester, page) => {
  await tester.startGame("island");
  assert.deepEqual(await tabs(page), ["Journal", "Budget", "Direction", "Facts", "Plot"]);
  const read = async () => ({
    journal: await tester.texts(".learnt li strong"),
    model: await page.locator(".radar").getAttribute("aria-label"),
    stars: await page.locator(".star").count(),
  });
  const start = await read();
  assert.deepEqual([start.journal, start.stars], [[], 10]);
  await tester.role("button", /^Investigate the jetty/).press("Enter");
  await tester.watch();
  const found = await read();
  assert.equal(found.journal.length, 1);
  assert.notEqual(found.model, start.model);
  await tester.take("walk village", "search");
  assert.equal((await read()).journal.length, 2);
  await tester.screenshot("island");
  await tester.press("Take back your move");
  assert.deepEqual(await read(), found);
  await tester.tab("Plot");
  assert.deepEqual([await page.locator(".node").count(), await page.locator(".node.revealed").count()], [150, 1]);
  await tester.tab("Journal");
  assert.deepEqual(await survives(tester, read), start);
});

pageTest("the keep's game master hints, falls back, is steered and punishes", async (tester, page) => {
  await tester.startGame("keep", { director: "None" });
  assert.deepEqual(await tabs(page), ["Budget", "Facts", "Plan tree", "Norms"]);
  const read = async () => ({
    next: await tester.texts(".guidance p"),
    committed: await tester.texts(".node.committed text:not(.score)"),
    failed: await tester.texts(".node.closed text:not(.score)"),
  });
  const start = await read();
  assert.deepEqual(start.committed, ["RaidTheKeep", "EnterOverTheWall", "BorrowRope"]);
  await tester.press("Another way");
  assert.deepEqual((await read()).failed, ["BorrowRope"]);
  await tester.screenshot("keep");
  await tester.press("Take back your move");
  assert.deepEqual(await read(), start);

  await tester.tab("Norms");
  await tester.role("textbox", "Preferences").fill("persuasion 8\nbribery 4");
  await tester.role("textbox", "Norms").fill("prohibit walk else Find");
  await tester.press("Apply");
  await page.getByText('did you mean "Fined"?').waitFor();
  await tester.role("textbox", "Norms").fill("prohibit walk else CaptainAlerted");
  await tester.press("Apply");
  await tester.sees(".tiding.steer");
  await tester.tab("Plan tree");
  await tester.role("img", /^PersuadeChristovToGiveKey\. Scores 9\./).waitFor();
  await tester.take("walk gate");
  assert.match((await tester.texts(".tiding.sanction")).join(), /A bell rings/);
  assert.deepEqual(await survives(tester, read), start);
});
