// One whole game in a second browser.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ERRAND, launchFirefox, ROOT, startServer, Tester } from "./harness.js";

test("in Firefox the goblin is ambushed, rewinds and wins", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "agley-firefox-"));
  cpSync(join(ROOT, "domains/goblin"), join(folder, "worlds/goblin"), { recursive: true });
  // One thwart is all, since this player only sends the same plan again.
  writeFileSync(join(folder, "worlds/goblin/game.json"), JSON.stringify({ mercy: { max_thwarts: 1 } }));
  const server = await startServer(folder);
  context.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const tester = await Tester.visit(browser, server.port);
  const { page } = tester;

  await tester.submitGame();
  await tester.role("button", /^Walk to the crossroads/).dblclick();
  await tester.phase("choosing");
  assert.deepEqual(await tester.texts(".plan li"), ["Walk to the crossroads"]);
  await tester.role("combobox", "Find an action").focus();
  await tester.type(ERRAND[1]);
  await tester.take(...ERRAND.slice(2));
  let phase = await tester.press("Set out");
  assert.equal(phase, "fallen");
  assert.match((await tester.texts(".story .step .text")).at(-1), /bandit .* kills the goblin/);
  assert.equal(await page.locator(".vertex.played").count(), 10);
  await tester.screenshot("firefox");

  await page.reload();
  await tester.phase("fallen");
  for (let plans = 1; phase === "fallen"; ++plans) {
    assert.ok(plans < 6, "the goblin should be home by now");
    await tester.press("Rewind");
    await tester.press("Reuse");
    phase = await tester.press("Set out");
  }
  assert.deepEqual(await tester.texts(".turn h2"), ["You won"]);

  const told = await tester.texts(".story li");
  await tester.role("link", "Transcript").click();
  await tester.sees('.winder[aria-busy="false"]');
  assert.deepEqual(await tester.texts(".story li"), told);
  assert.deepEqual([...(await tester.texts("[role=alert] p")), ...tester.faults], []);
});
