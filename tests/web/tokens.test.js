import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, startServer, Tester } from "./harness.js";
import { browser } from "./suite.js";

const FLAGS = { token: "a+b/c&d%=", "designer-token": "designer", "max-rate": 50, "max-burst": 2 };

test("playtesters see their own games, and the designer sees all", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "agley-tokens-"));
  cpSync(join(ROOT, "tests/web/worlds/parlour"), join(folder, "worlds/parlour"), { recursive: true });
  const server = await startServer(folder, 0, FLAGS);
  context.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });

  async function enter(tester, token) {
    await tester.page.getByLabel("Token", { exact: true }).fill(token);
    await Promise.all([tester.page.waitForEvent("load"), tester.page.keyboard.press("Enter")]);
  }

  async function labels(tester) {
    await tester.role("heading", "Stored games").waitFor();
    return tester.texts(".sessions tbody small");
  }

  async function play(tester, label) {
    await tester.role("textbox", "Label").fill(label);
    await tester.role("button", "Start the game").click();
    await tester.phase("choosing");
    assert.equal(await tester.role("tab", "Budget").isVisible(), false);
    await tester.role("link", "agley").click();
    assert.deepEqual(await labels(tester), [label]);
    assert.deepEqual(await tester.texts("[role=alert] p"), []);
  }

  const linked = await Tester.visit(browser, server.port, `/#token=${FLAGS.token}`);
  await play(linked, "by link");
  await linked.page.goBack();
  await linked.page.goBack();
  assert.doesNotMatch(linked.page.url(), /token/);
  assert.deepEqual(linked.faults, []);

  const asked = await Tester.visit(browser, server.port);
  await enter(asked, "wrong");
  await asked.page.getByText("That token is not this server's.").waitFor();
  await asked.screenshot("token");
  await enter(asked, ` ${FLAGS.token} `);
  await play(asked, "by prompt");
  await asked.screenshot("playtester");
  await asked.role("button", "Designer?").click();
  await enter(asked, FLAGS["designer-token"]);
  assert.deepEqual(await labels(asked), ["by prompt", "by link"]);
  assert(await asked.role("switch", "Designer").isChecked());
  assert.deepEqual(asked.faults, []);
});
