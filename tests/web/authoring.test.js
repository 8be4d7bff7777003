// The page beside an author's editor, and in a translation.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, pageTest } from "./suite.js";

pageTest("an edit reaches a game in progress, and a broken one leaves it playable", async (tester, page) => {
  const files = ["domain.pddl", "problem.pddl"].map((name) => join(folder, "worlds/drafted", name));
  const originals = files.map((file) => readFileSync(file, "utf8"));
  async function save(edit) {
    files.forEach((file, at) => writeFileSync(file, edit(originals[at])));
    const request = { method: "POST", body: JSON.stringify({ world: "drafted" }) };
    await (await fetch(new URL("/v1/reload", page.url()), request)).text();
  }
  await tester.openGame("drafted", { director: "none" });
  await tester.take("walk ford");
  const planned = await tester.texts(".plan li");

  await save((text) => text.replace(":effect", ":efect"));
  await tester.sees(".problems .errors");
  assert.match((await tester.texts(".problems")).join(), /drafted have errors.*domain\.pddl:\d+:\d+/s);
  await tester.screenshot("broken");
  await tester.take("walk shrine");
  await tester.press("Undo");

  const whistle = "(:action whistle :parameters (?who - person) :agents (?who) :effect (blessed ?who))";
  await save((text) => text.replace("(:action", `${whistle} (:action`));
  await tester.sees('#options [title="(whistle pilgrim)"]');
  assert.deepEqual([await tester.texts(".plan li"), await tester.texts(".problems .errors")], [planned, []]);
  assert.match((await tester.texts(".remark")).join(), /^The world was reloaded/);

  await tester.ask("report", { seq: 1, action: await page.locator(".plan li").getAttribute("title") });
  await save((text) => text.replaceAll(/\bford\b/g, "crossing"));
  await tester.sees(".problems .errors");
  assert.match((await tester.texts(".problems")).join(), /does not fit the edited world.*ford/s);
  await save((text) => text);
  await tester.sees("body:not(:has(.problems .errors))");
  assert.equal(await tester.placeOf("pilgrim"), "ford");
});

pageTest("a game is played in the language that was chosen, and changes it", async (tester, page) => {
  await tester.chooseWorld("cove");
  await tester.role("combobox", "Language").selectOption({ label: "Deutsch" });
  await tester.submitGame({ mode: "Plans" });
  const { language, goal } = await tester.ask("status");
  assert.equal(language, "de");
  assert.ok((await tester.texts(".tally .goal")).join().endsWith(goal.text));
  await page.locator('#options [title="(walk hero cottages market)"]').click();
  await tester.sees(".plan li");
  assert.match((await tester.texts(".plan li")).join(), /Markt/);
  await tester.screenshot("german");

  await tester.role("combobox", "Language").selectOption("en");
  await tester.sees('.story[lang="en"]');
  assert.deepEqual(await tester.texts(".plan li"), ["Walk to the market"]);
});
