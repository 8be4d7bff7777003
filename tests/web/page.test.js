import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ERRAND } from "./harness.js";
import { folder, MARKUP, pageTest, restartServer, server } from "./suite.js";

pageTest("the goblin is ambushed, rewinds and wins", async (tester, page) => {
  await tester.startGame("goblin", { label: "first try" });
  assert.equal(await page.locator(".place").count(), 15);
  await tester.role("button", /^Walk to the crossroads/).click();
  await tester.sees('[data-character="goblin"][data-place="crossroads"]');
  await tester.role("option", "Walk to the forest").click();
  await tester.sees('[data-character="goblin"][data-place="forest"]');
  await tester.role("combobox", "Find an action").press("Control+z");
  await tester.sees('[data-character="goblin"][data-place="crossroads"]');
  assert.equal(await tester.role("button", "Set out").getAttribute("aria-disabled"), "true");

  await tester.type(...ERRAND.slice(1, 5), "talk chemist", "look tonic");
  assert.equal((await tester.texts(".story :is(.talk, .look)")).length, 2);
  await tester.screenshot("planning");
  await tester.type(...ERRAND.slice(5));
  assert.equal(await tester.figure("mana"), 14);
  await page.keyboard.press("Control+Enter");
  assert.equal(await tester.watch(), "fallen");
  assert.deepEqual(await tester.texts(":focus"), ["Rewind"]);

  assert.equal(await tester.figure("score"), 11);
  assert.match((await tester.texts(".story .step .text")).at(-1), /bandit .* kills the goblin/);
  assert.match((await tester.texts(".story .reason")).at(-1), /bandit wants .* tonic/);
  assert.match((await tester.texts(".story .conflict")).join(), /cannot walk to the bridge/);
  assert.match((await tester.texts(".story .intended")).join(), /bandit picks up the hair tonic/);
  assert.equal(await page.locator(".vertex.played").count(), 10);
  for (const edge of ["link", "intent", "conflict"]) assert.ok(await page.locator(`.edge.${edge}`).count(), edge);
  await page.mouse.move(0, 0);
  await tester.screenshot("ambush");
  await tester.role("tab", "Causal links").press("ArrowRight");
  assert.match((await tester.texts(".meter"))[0], /^Nodes[\d,]+ of 5,000$/);
  await tester.role("switch", "Dark").check();
  await tester.screenshot("budget");
  await tester.role("switch", "Designer").uncheck();
  assert.equal(await page.locator(".story .reason").last().isVisible(), false);
  assert.equal(await tester.role("tab", "Budget").isVisible(), false);
  await tester.role("switch", "Designer").check();

  // The bandit waits for a goblin who only runs on, but every thwart leaves a way out.
  let score = 11;
  await tester.role("button", "Rewind").focus();
  for (let phase = "fallen"; phase !== "ended"; phase = await tester.watch()) {
    assert.ok(score < 60, "the goblin should be home by now");
    await page.keyboard.press("Enter");
    await tester.phase("choosing");
    assert.match((await tester.texts(".remark")).join(), /^The danger from .* is still there/);
    await tester.role("button", "Plan the way out").click();
    await tester.sees(".verdict.ready");
    score += (await tester.texts(".plan li")).length;
    await tester.role("button", "Set out").click();
  }
  await tester.role("heading", "You won").waitFor();
  assert.match((await tester.texts(".story .award")).join(), /Mr\. Nice Guy/);
  const points = (await tester.texts(".story .award small")).map((text) => Number(text.slice(1)));
  assert.equal(
    await tester.figure("score"),
    points.reduce((left, each) => left - each, score),
  );
  await tester.role("tab", "Causal links").click();
  await tester.screenshot("won");

  const told = await tester.texts(".story li:not(.talk, .look)");
  await tester.role("link", "agley").click();
  await tester.role("switch", "Dark").uncheck();
  await tester.role("row", /first try won/).waitFor();
  await tester.screenshot("lobby");
  await tester
    .role("row", /first try won/)
    .getByRole("link", { name: "Transcript" })
    .click();
  await tester.role("slider", "Moment").waitFor();
  assert.deepEqual(await tester.texts(".story li"), told);
  await tester.role("button", /^Plan 1/).click();
  await tester.sees('.figure.dead[data-character="goblin"][data-place="junction"]');
  await tester.screenshot("transcript");
  await tester.role("slider", "Moment").press("Home");
  await tester.sees('.figure:not(.dead)[data-character="goblin"][data-place="tower"]');
});

pageTest("a story outlives the page and the server, and can be stopped", async (tester, page) => {
  await tester.openGame("goblin", { director: "none" });
  await tester.take(...ERRAND);
  await page.keyboard.press("Control+Enter");
  await tester.phase("watching");
  await page.reload();
  await tester.phase("watching");
  assert.equal((await tester.texts(".plan li")).length, 11);
  const shown = (await tester.texts(".story .step")).length;

  await server.kill();
  await page.getByText("Reconnecting").waitFor();
  await tester.role("button", "Step").click();
  await restartServer();
  await tester.phase("watching");
  assert.equal((await tester.texts(".story .step")).length, shown + 1);

  await tester.role("button", "Stop").click();
  await tester.phase("choosing");
  await page.reload();
  assert.equal(await tester.phase("choosing", "watching"), "choosing");
  await tester.role("button", "Reuse").click();
  await tester.sees(".verdict.ready");
  assert.equal((await tester.texts(".plan li")).length, 10 - shown);

  for (const width of [900, 380]) {
    await page.setViewportSize({ width, height: 800 });
    await tester.screenshot(`width-${width}`);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), width);
  }
});

pageTest(
  "a reload at a death keeps the plan's words, and a tester sees no gap for an unseen step",
  async (tester, page) => {
    await tester.openGame("paper");
    assert.match((await tester.texts(".goal strong")).join(), /^Goal:/);
    await tester.take(...ERRAND.with(5, "steal tonic"));
    const planned = await tester.texts(".plan li");
    await page.keyboard.press("Control+Enter");
    assert.equal(await tester.watch(), "fallen");
    await page.reload();
    await tester.phase("fallen");
    assert.deepEqual(await tester.texts(".plan li"), planned);
    await tester.role("switch", "Designer").uncheck();
    const numbers = await page.locator(".story .bead:visible").allInnerTexts();
    assert.ok(numbers.length < (await page.locator(".story .bead").count()));
    assert.deepEqual(
      numbers,
      numbers.map((_, index) => String(index + 1)),
    );
  },
);

pageTest("in live mode the others answer each move", async (tester, page) => {
  await tester.startGame("goblin", { director: "Scripted", mode: "Live" });
  let phase = "choosing";
  for (const move of ERRAND) {
    await tester.take(move);
    phase = await tester.watch();
    if (phase !== "choosing") break;
  }
  assert.equal(phase, "fallen");
  assert.match((await tester.texts(".story .other")).at(-1), /kills the goblin/);

  await tester.openGame("goblin", { mode: "live" });
  await tester.take(ERRAND[0]);
  await tester.watch();
  assert.match((await tester.texts(".plan li")).join(), /tonic/);
  await tester.screenshot("live");
  assert.equal(await page.locator(".tally .mana").count(), 0);
  await tester.role("button", "Take back your move").click();
  await tester.sees('[data-character="goblin"][data-place="tower"]');
  assert.deepEqual(await tester.texts(".story .step:not(.undone)"), []);
});

pageTest("a world without places or rules is played on its cast", async (tester, page) => {
  await tester.startGame("parlour", { mode: "Plans" });
  assert.deepEqual(await tester.texts(".cast strong"), ["Host", "Vicar", "Aunt"]);
  await tester.take("show", "boast");
  await page.keyboard.press("Control+Enter");
  await tester.watch();
  assert.match((await tester.texts(".cast > li")).at(-1), /locket/);
  await tester.screenshot("cast");

  // Its transcript outlasts the world.
  const told = await tester.texts(".story .step");
  await server.kill();
  rmSync(join(folder, "worlds/parlour"), { recursive: true });
  await restartServer();
  await tester.role("link", "agley").click();
  await tester
    .role("row", /^parlour/)
    .getByRole("link", { name: "Transcript" })
    .click();
  await tester.role("slider", "Moment").waitFor();
  assert.deepEqual(await tester.texts(".story .step"), told);

  await tester.role("link", "agley").click();
  page.once("dialog", (dialog) => dialog.accept());
  await tester
    .role("row", /^parlour/)
    .getByRole("button", { name: "Delete" })
    .click();
  await tester.role("row", /^parlour/).waitFor({ state: "detached" });
});

pageTest("HTML in a world or a label stays text", async (tester, page) => {
  const shows = async (...selectors) => {
    for (const selector of selectors) assert.ok((await tester.texts(selector)).join().includes(MARKUP), selector);
    assert.equal(await page.locator("b, img:not(.brand img)").count(), 0);
    assert.doesNotMatch(await page.title(), /hacked/);
  };
  await tester.startGame("markup", { director: "None", mode: "Plans", label: MARKUP });
  await tester.take("look coin", "walk ford", "walk shrine", "offer");
  await shows("h1", ".goal", "[role=option]", ".plan li", ".story .look", ".map .caption", ".figure title");
  await page.keyboard.press("Control+Enter");
  assert.equal(await tester.watch(), "ended");
  await page.locator(".vertex").first().focus();
  await shows(".story .step", ".story .award", ".outcome", ".graph .caption");
  await tester.role("link", "agley").click();
  await tester.role("heading", "Stored games").waitFor();
  await shows(".sessions");

  const inject = () => page.locator("main").evaluate((main) => (main.innerHTML = "<b></b>"));
  await assert.rejects(inject, /TrustedHTML/);
  tester.faults = tester.faults.filter((fault) => !fault.includes("TrustedHTML"));
});
