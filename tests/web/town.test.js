// The page in a generated county: 200 people, 300 places and 1,000 things.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, startServer, Tester } from "./harness.js";
import { browser } from "./suite.js";

const place = (page, name) => page.locator(`[data-key="place ${name}"]`);

async function isInView(page, name) {
  const [sea, spot] = await Promise.all(
    [page.locator(".sea"), place(page, name).locator(".spot")].map((each) => each.boundingBox()),
  );
  return spot.x > sea.x && spot.x < sea.x + sea.width && spot.y > sea.y && spot.y < sea.y + sea.height;
}

async function exploreMap(tester, page) {
  assert.ok(await isInView(page, "Quay1x1"));
  assert.ok((await page.locator(".place").count()) < 100, "only the neighbourhood is drawn");

  await tester.role("combobox", "Find on the map").fill("quay17x14");
  await page.keyboard.press("Enter");
  assert.ok(await isInView(page, "Quay17x14"));
  assert.deepEqual(await tester.texts(".map .caption strong"), ["Quay17x14"]);
  await tester.role("combobox", "Find on the map").fill("docker100");
  await page.keyboard.press("Enter");
  assert.match((await tester.texts(".map .caption")).join(), /Docker100/);

  for (let times = 0; times < 4; ++times) await tester.role("button", "Zoom out").press("Enter");
  assert.equal(await page.locator(".place").count(), 300);
  await tester.screenshot("county");
  for (let times = 0; times < 4; ++times) await tester.role("button", "Zoom in").press("Enter");
  await tester.role("button", "Back to the player").press("Enter");
  assert.ok(await isInView(page, "Quay1x1"));

  // A drag that begins on a ringed place moves the map, and takes no step.
  const { x, y } = await place(page, "Quay2x1").locator(".spot").boundingBox();
  await page.mouse.move(x + 4, y + 4);
  await page.mouse.down();
  await page.mouse.move(x - 96, y + 4, { steps: 2 });
  await page.mouse.up();
  assert.ok(Math.abs((await place(page, "Quay2x1").locator(".spot").boundingBox()).x - (x - 100)) < 2);
  await tester.phase("choosing");
  assert.deepEqual(await tester.texts(".plan li"), []);
}

async function searchLists(tester, page) {
  const options = () => tester.texts("#options li");
  assert.ok((await options()).includes("Look at Quay1x1"));
  assert.ok((await options()).length < 40, "only what is at hand is listed");
  await tester.role("combobox", "Find an action").fill("look store299");
  assert.deepEqual(await options(), ["Look at Store299"]);
  await page.keyboard.press("Escape");

  await tester.tab("Facts");
  await tester.role("searchbox", "Find a fact").fill("at courier");
  assert.ok((await tester.texts(".facts li")).includes("(at courier Quay1x1)"));
  await tester.tab("Causal links");
}

test("a county is explored on the map, and its first errand ends in an ambush", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "agley-town-"));
  const errands = execFileSync("python3", ["-B", join(ROOT, "tests/towns/generate.py"), join(folder, "worlds/county")]);
  const { plan } = JSON.parse(errands.toString().split("\n")[0]);
  const server = await startServer(folder);
  const tester = await Tester.visit(browser, server.port);
  const { page } = tester;
  context.after(async () => {
    await page.close();
    await server.kill();
    rmSync(folder, { recursive: true });
  });

  await tester.submitGame({ mode: "Plans" });
  await exploreMap(tester, page);
  await searchLists(tester, page);

  await place(page, plan[0].slice(0, -1).split(" ").at(-1)).locator(".spot").click();
  await tester.sees(".plan li");
  for (const action of plan.slice(1)) {
    await page.locator(`#options [title="${action}"]`).click();
    await tester.sees(`.plan li:last-child[title="${action}"]`);
  }
  assert.equal(await tester.press("Set out"), "fallen");
  assert.match((await tester.texts(".story .step .text")).at(-1), /knocks you down/);
  assert.ok(await isInView(page, await page.locator(".figure.player").getAttribute("data-place")));
  await tester.screenshot("county-ambush");
  assert.deepEqual([...(await tester.texts("[role=alert] p")), ...tester.faults], []);
});
