// The page shows what the server keeps: after a reload, beside another client, and through a save.

import assert from "node:assert/strict";
import { ERRAND } from "./harness.js";
import { pageTest } from "./suite.js";

async function reload(tester) {
  await tester.page.reload();
  return tester.phase("choosing", "watching", "fallen", "ended");
}

async function dismiss(tester, words) {
  await tester.role("alert").getByText(words).waitFor();
  await tester.role("button", "Dismiss").click();
  await tester.phase("choosing");
}

pageTest("in live mode waiting lets the bandit strike, and the predicted plan stays", async (tester) => {
  const predicted = () => tester.texts(".plan li");
  await tester.openGame("goblin", { mode: "live" });
  let phase;
  for (const move of ERRAND) {
    await tester.take(move);
    phase = await tester.watch();
    if (phase === "fallen") break;
  }
  assert.equal(phase, "fallen");
  await tester.press("Rewind");
  const homeward = await predicted();
  assert.match(homeward.at(-1), /Dark Tower/);
  await reload(tester);
  assert.deepEqual(await predicted(), homeward);

  await tester.take("wait");
  assert.equal(await tester.watch(), "fallen");
  assert.match((await tester.texts(".story .step:not(.undone) .text")).at(-1), /bandit .* kills the goblin/);
  await tester.press("Rewind");
  await tester.press("Take back your move");
  assert.deepEqual(await predicted(), homeward);
  assert.equal(await tester.placeOf("goblin"), await tester.placeOf("bandit"));
});

pageTest("a typed budget is used at once, and kept", async (tester, page) => {
  await tester.openGame("goblin");
  await tester.take(...ERRAND);
  await tester.tab("Budget");
  await tester.role("spinbutton", "Nodes").fill("0");
  await page.keyboard.press("Control+Enter");
  assert.equal(await tester.phase("choosing", "watching"), "choosing");
  await tester.role("spinbutton", "Nodes").fill("7");
  await page.keyboard.press("Control+Enter");
  await tester.phase("watching");
  assert.match((await tester.texts(".meter"))[0], / of 7$/);
  await reload(tester);
  await tester.tab("Budget");
  assert.equal(await tester.role("spinbutton", "Nodes").inputValue(), "7");
});

pageTest("a page that has fallen behind catches up, and keeps what was typed", async (tester, page) => {
  await tester.openGame("goblin", { director: "none", mode: "live" });
  const { budget } = tester;
  const walk = (seq, from, to) => tester.ask("report", { seq, budget, action: `(walk goblin ${from} ${to})` });
  await walk(1, "tower", "crossroads");
  await walk(2, "crossroads", "forest");
  // The server takes this for the first report sent again, and so refuses nothing.
  await tester.take("walk crossroads");
  assert.equal(await tester.placeOf("goblin"), "forest");
  assert.ok((await tester.texts("[role=option]")).includes("Look at the forest"));

  await walk(3, "forest", "crossroads");
  await tester.take("look forest");
  await dismiss(tester, "played on elsewhere");
  assert.deepEqual([await tester.placeOf("goblin"), await tester.texts(".story .look")], ["crossroads", []]);

  await walk(4, "crossroads", "bridge");
  await page.evaluate(() => globalThis.dispatchEvent(new globalThis.Event("focus")));
  await tester.sees('[data-character="goblin"][data-place="bridge"]');

  await tester.tab("Norms");
  const box = tester.role("textbox", "Preferences");
  await box.fill("# mine");
  await tester.ask("steer", { seq: 5, voice: "orders" });
  await tester.role("button", "Apply").click();
  await dismiss(tester, "played on elsewhere");
  assert.deepEqual([await box.inputValue(), await tester.texts(".policy .state")], ["# mine", ["Not applied yet."]]);
  assert.equal(await tester.role("combobox", "Speak in").inputValue(), "orders");
});

pageTest("emptied norms are lifted, and comments are kept", async (tester, page) => {
  await tester.openGame("keep", { director: "none" });
  await tester.tab("Norms");
  const typed = "# loud\nviolence 9 ; very";
  await tester.role("textbox", "Preferences").fill(typed);
  await tester.role("textbox", "Norms").fill("");
  await tester.role("button", "Apply").click();
  await page.getByText("In force.").waitFor();
  const { preferences, norms } = await tester.ask("guidance");
  assert.deepEqual([preferences, norms], [{ violence: 9 }, []]);
  await reload(tester);
  await tester.tab("Norms");
  assert.equal(await tester.role("textbox", "Preferences").inputValue(), typed);
  assert.equal(await tester.role("textbox", "Norms").inputValue(), "");
});

pageTest("a sanction that spoils a plan stops it with a reason, and gold is shown", async (tester) => {
  await tester.openGame("keep", { director: "none", mode: "plans" });
  assert.deepEqual(await tester.texts(".tally .amount"), ["Gold3"]);
  await tester.ask("steer", { seq: 1, norms: "prohibit walk else Fined" });
  await reload(tester);
  await tester.take("walk gate", "slip porter", "walk courtyard", "walk hall", "jalek round", "slip christov");
  await tester.take("walk courtyard", "walk cellar", "unlock", "walk strongroom", "charter");
  await tester.take(...["cellar", "courtyard", "gate", "village"].map((place) => `walk ${place}`));
  assert.equal(await tester.press("Set out"), "choosing");
  const told = async () => (await tester.texts(".remark, .story .blocked, .sanction .shift, .tally .amount")).join("|");
  const stopped = await told();
  assert.match(
    stopped,
    /^Gold0\|You cannot slip Christov[^(]* Make a new plan\.\|Your gold falls from 3 to 1\.\|You cannot/,
  );
  await tester.screenshot("spoilt");
  assert.equal(await reload(tester), "choosing");
  assert.equal(await told(), stopped);
  await tester.press("Reuse");
  assert.match((await tester.texts(".remark")).join(), /^Step 1 of that plan cannot be taken/);
});

pageTest("an ending counts only the player's steps, and leaves no hint", async (tester, page) => {
  await tester.openGame("keep", { director: "none", mode: "live" });
  await tester.take("walk gate");
  await tester.press("Another way");
  await tester.ask("report", { seq: 3, state: { add: ["(jailed hero)"] } });
  assert.equal(await reload(tester), "ended");
  assert.match((await tester.texts(".figures")).join(), / 1 step /);
  assert.equal(await page.locator(".guidance").isVisible(), false);
});

pageTest("a quest's steps replace the plan until Undo", async (tester) => {
  await tester.openGame("goblin", { director: "none" });
  await tester.tab("Quests");
  await tester.ask("accept_quest", { seq: 1, quest: "merchant (has merchant silver)", budget: tester.budget });
  await reload(tester);
  await tester.take("walk crossroads", "walk forest");
  const own = await tester.texts(".plan li");
  await tester.tab("Quests");
  await tester.press("Plan these steps");
  assert.deepEqual(await tester.texts(".plan li"), await tester.texts(".sheet.active ol li"));
  assert.deepEqual(await tester.texts(".verdict"), [
    "Undo brings back your plan of 2 steps.",
    "Ready. It adds 8 to your score.",
  ]);
  await tester.screenshot("quest-plan");
  await tester.press("Undo");
  assert.deepEqual(await tester.texts(".plan li"), own);
});

pageTest("a tester is shown nothing that the player has not seen", async (tester, page) => {
  await tester.openGame("paper");
  await tester.take(...ERRAND.with(5, "steal tonic"));
  await page.keyboard.press("Control+Enter");
  await tester.phase("watching");
  await tester.press("Pause", "watching");
  while ((await page.locator(".story .offstage").count()) === 0) await tester.press("Step", "watching");
  assert.equal(await tester.placeOf("bandit"), "junction");
  await tester.role("switch", "Designer").uncheck();
  assert.equal(await tester.placeOf("bandit"), "camp");
  await reload(tester);
  assert.equal(await tester.placeOf("bandit"), "camp");
  assert.equal(await page.locator('[title^="("], .figure.acting').count(), 0);

  await tester.go(`transcript/${tester.session}`);
  await tester.sees('.winder[aria-busy="false"]');
  assert.deepEqual(await tester.texts(".winder :is(.now, button small)"), ["Meanwhile, somewhere else…", "11 steps"]);
  assert.equal(await tester.placeOf("bandit"), "camp");

  await tester.role("link", "Open this game").click();
  await tester.phase("watching");
  assert.equal(await tester.press("Play"), "fallen");
  assert.equal(await tester.placeOf("bandit"), "town");
  await tester.role("switch", "Designer").check();
  const done = await tester.texts(".story .step .text span");
  const intended = await tester.texts(".story .intended li");
  assert.ok(intended.length > 0 && !intended.some((step) => done.includes(step)), intended.join());
});

pageTest("a game is exported and imported", async (tester, page) => {
  await tester.openGame("goblin", { director: "none", mode: "live", label: "slot 1" });
  await tester.take("walk crossroads");
  const exported = page.url();
  const [download] = await Promise.all([page.waitForEvent("download"), tester.role("button", "Export").click()]);
  assert.equal(download.suggestedFilename(), "goblin slot 1.save");

  await tester.role("link", "agley").click();
  const choose = async (file) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tester.role("button", "Import").click()]);
    await chooser.setFiles(file);
  };
  await choose({ name: "notes.txt", mimeType: "text/plain", buffer: globalThis.Buffer.from("no save") });
  await tester.role("alert").getByText("notes.txt was not imported").waitFor();
  await choose(await download.path());
  await tester.phase("choosing");
  assert.notEqual(page.url(), exported);
  assert.deepEqual(await tester.texts(".story .step .text"), ["The goblin walks to the crossroads."]);
});
