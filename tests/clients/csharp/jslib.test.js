// Runs the WebGL bridge against the real server, with stand-ins for Emscripten's runtime and the browser's WebSocket.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import WebSocket from "ws";

const path = (relative) => fileURLToPath(new URL(`../../../${relative}`, import.meta.url));

/** Emscripten copies a library's functions as text, so they are cut off from the rest of their file here too. */
function textOf(value) {
  if (typeof value !== "object") return String(value);
  return `{${Object.entries(value).map(([name, member]) => `${name}: ${textOf(member)}`)}}`;
}

/** Gives the bridge's functions as C# calls them, with strings in place of pointers. */
function loadBridge() {
  const library = {};
  runInNewContext(readFileSync(path("clients/unity/Runtime/Unity/Plugins/AgleyWebSocket.jslib"), "utf8"), {
    LibraryManager: { library },
    mergeInto: Object.assign,
    autoAddDeps: (functions, name) => assert.ok(name in functions),
  });

  const blocks = [null];
  const runtime = {
    WebSocket,
    _malloc: (size) => blocks.push(Buffer.alloc(size, 0xff)) - 1,
    lengthBytesUTF8: (text) => Buffer.byteLength(text),
    stringToUTF8: (text, pointer, size) => (blocks[pointer][blocks[pointer].write(text, 0, size - 1)] = 0),
    UTF8ToString: (pointer) => blocks[pointer].toString("utf8", 0, blocks[pointer].indexOf(0)),
  };
  for (const [name, value] of Object.entries(library)) {
    runInNewContext(`var ${name.replace("$", "")} = ${textOf(value)};`, runtime);
  }
  const pass = (text) => blocks.push(Buffer.from(`${text}\0`)) - 1;
  const take = (pointer) => (pointer === 0 ? null : runtime.UTF8ToString(pointer));
  return {
    open: (address) => runtime.AgleyOpen(pass(address)),
    send: (handle, message) => runtime.AgleySend(handle, pass(JSON.stringify(message))),
    receive: (handle) => JSON.parse(take(runtime.AgleyReceive(handle))),
    closeReason: (handle) => take(runtime.AgleyCloseReason(handle)),
    close: runtime.AgleyClose,
  };
}

async function poll(read) {
  for (let value; ; await setTimeout(2)) if ((value = read()) !== null) return value;
}

test("the bridge carries a story, and reports how a connection ends", { timeout: 60_000 }, async (context) => {
  const flags = ["--worlds", path("domains/goblin"), "--store", ":memory:", "--http-port", "0", "--tcp-port", "0"];
  const program = process.env.AGLEY_TEST_PROGRAM ?? path("build/agley");
  const server = spawn(program, ["serve", ...flags], { env: {}, stdio: ["ignore", "pipe", "ignore"] });
  context.after(() => server.kill());
  const [ready] = await once(createInterface(server.stdout), "line");
  const address = `ws://127.0.0.1:${JSON.parse(ready).http_port}/v1/ws`;
  const bridge = loadBridge();

  const [handle, other] = [bridge.open(address), bridge.open(address)];
  const errand = JSON.parse(readFileSync(path("domains/goblin/errand.json"), "utf8"));
  bridge.send(handle, { ...errand, id: "ü 🧌", quests: 0, budget: { ms: 30_000 } }); // before the socket is open
  const events = [];
  while (events.at(-1)?.type !== "done") events.push(await poll(() => bridge.receive(handle)));
  assert.equal(events[0].text, "The goblin walks to the crossroads.");
  assert.equal(events.at(-2).outcome, "thwarted");
  assert.ok(events.every((event) => event.id === "ü 🧌"));
  assert.equal(bridge.closeReason(handle), null);

  assert.equal(bridge.receive(other), null);
  bridge.close(other);
  bridge.send(other, { type: "hello" });
  assert.equal(bridge.receive(other), null);

  bridge.send(handle, { type: "hello" });
  assert.equal((await poll(() => bridge.receive(handle))).type, "hello");
  server.kill();
  await once(server, "exit");
  assert.match(await poll(() => bridge.closeReason(handle)), /1001/);

  const refused = bridge.open(address);
  assert.match(await poll(() => bridge.closeReason(refused)), /is the server running/);
  assert.match(bridge.closeReason(bridge.open("no address")), /URL/);
});
