// The one browser, window and server that the tests in Chromium share.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, ROOT, startServer, Tester } from "./harness.js";

export const MARKUP = `<img src=x onerror="document.title='hacked'"><b>Bold</b> &amp;`;
export const folder = mkdtempSync(join(tmpdir(), "agley-page-"));

function writeWorlds() {
  const copy = (from, name) => cpSync(join(ROOT, from), join(folder, "worlds", name), { recursive: true });
  for (const name of ["goblin", "village", "manor", "island", "keep", "cove", "harbour"]) copy(`domains/${name}`, name);
  // Without foresight and suspense the bandit follows a thief into town, and sets out unseen.
  copy("domains/goblin", "paper");
  copy("tests/play/papers_goblin.json", "paper/world.json");
  for (const name of ["parlour", "alibi"]) copy(`tests/web/worlds/${name}`, name);
  for (const name of ["markup", "drafted"]) copy("tests/protocol/worlds/ford", name);
  const files = {
    "text.json": {
      names: { object: `${MARKUP} {name}` },
      actions: { walk: `{who} [walk] to {to} ${MARKUP}`, offer: "{who} [offer] {what}", steal: "{who} [steal] {what}" },
      predicates: { blessed: "{who} [be] blessed", has: "{who} [have] {what}" },
    },
    "game.json": {
      goal: "(blessed pilgrim)",
      endings: { blessed: { text: MARKUP } },
      achievements: { done: { title: MARKUP, text: MARKUP, points: 1, on_winning: true } },
      look: { coin: MARKUP },
    },
  };
  for (const [name, value] of Object.entries(files))
    writeFileSync(join(folder, "worlds/markup", name), JSON.stringify(value));
}

writeWorlds();
export const browser = await launchBrowser();
export let server = await startServer(folder);
let tester;

after(async () => {
  await Promise.all([server.kill(), browser.close()]);
  rmSync(folder, { recursive: true });
});

/** For a server that has been killed. */
export async function restartServer() {
  server = await startServer(folder, server.port);
}

export function pageTest(name, play) {
  test(name, async () => {
    await tester?.startAfresh();
    tester ??= await Tester.visit(browser, server.port);
    try {
      await play(tester, tester.page);
      assert.deepEqual(await tester.texts("[role=alert] p"), []);
    } catch (error) {
      await tester.screenshot("failure");
      throw error;
    } finally {
      const unexpected = tester.faults.splice(0).filter((fault) => !fault.startsWith("WebSocket connection"));
      assert.deepEqual(unexpected, []);
    }
  });
}
