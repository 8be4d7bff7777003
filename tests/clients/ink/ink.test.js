// The example dialogue, on ink's runtime and against a real server.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Compiler } from "inkjs/full";
import { bind, lines } from "../../../clients/ink/dialogue.js";
import { Session } from "../../../clients/ink/session.js";
import { ROOT, startServer } from "../../web/server.js";

const WENNA = readFileSync(join(ROOT, "clients/ink/wenna.ink"), "utf8");
const folder = mkdtempSync(join(tmpdir(), "agley-ink-"));
const server = await startServer(folder, 0, { worlds: join(ROOT, "domains/cove") });
const address = `http://127.0.0.1:${server.port}`;

after(async () => {
  await server.kill();
  rmSync(folder, { recursive: true });
});

async function begin(state, source = WENNA) {
  const story = new Compiler(source).Compile();
  const session = await Session.open(address, { world: "cove", seed: 1, state });
  bind(story, session);
  const choices = () => story.currentChoices.map(({ text }) => text);
  async function read(choice) {
    if (choice) story.ChooseChoiceIndex(choices().findIndex((text) => text.includes(choice)));
    const told = [];
    for await (const line of lines(story, session)) told.push(line);
    return told;
  }
  return { session, choices, read };
}

test("a choice reports its step, and the very next choices know of it", async () => {
  const { session, choices, read } = await begin();
  await read();
  assert.deepEqual(choices(), ['"Where are you off to?"', `"There's a boat coming tonight."`, '"Good day."']);
  assert.deepEqual(await read("boat"), ["You tell her about the keg."]);
  assert.deepEqual(choices(), ['"Where are you off to?"', '"And the constable?"', '"Good day."']);
  assert.deepEqual(await read("Good day"), ['"Until dark," she says.']);

  const status = await fetch(`${address}/v1/status`, { method: "POST", body: JSON.stringify({ session: session.id }) });
  const { facts, steps } = JSON.parse((await status.text()).split("\n")[0]);
  assert.deepEqual([facts.includes("(on-watch Wenna)"), steps], [true, 1]);
});

test("her answer follows the reason that the planner gave her", async () => {
  const usual = await begin();
  await usual.read();
  const working = [`"The quay. Nets don't mend themselves."`, "(Wenna wants to be at the quay.)"];
  assert.deepEqual(await usual.read("off to"), working);

  const late = await begin({ add: ["(night)"] });
  await late.read();
  assert.ok(!late.choices().includes('"Where are you off to?"'), "at night she is where she wants to be");

  const curious = await begin({
    remove: ["(by-day Wenna quay)", "(intends Wenna (at Wenna quay))"],
    add: ["(by-day Wenna church)"],
  });
  await curious.read();
  assert.deepEqual(await curious.read("off to"), ['"Never you mind."', "(Wenna wants to be at the church.)"]);
});

test("the facts choose the lines", async () => {
  const away = await begin({ set: ["(at Wenna inn)"] });
  assert.deepEqual([await away.read(), away.choices()], [["Wenna's door is shut, and her nets are gone."], []]);

  const dry = await begin({ add: ["(on-watch Wenna)"], remove: ["(has-flask Wenna)"] });
  await dry.read();
  assert.ok(!dry.choices().some((text) => text.includes("boat")));
  assert.deepEqual(await dry.read("constable"), ['"My flask is dry. Take the cliff."']);
});

test("a step that cannot run is an error, after which the session goes on", async () => {
  const { session, read } = await begin({}, "You sell it. # report: (sell hero)\n");
  await assert.rejects(read(), /\(sell hero\)/);
  await session.report("(walk hero cottages market)");
  assert.ok(session.holds("(AT Hero market)") && !session.holds("(at hero cottages)"));
});

test("the dialogue runs without a game, as it does in Inky", () => {
  const story = new Compiler(WENNA).Compile();
  story.allowExternalFunctionFallbacks = true;
  story.ContinueMaximally();
  assert.equal(story.currentChoices.length, 4);
});
