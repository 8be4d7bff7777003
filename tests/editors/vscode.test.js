// Builds the extension's package, unpacks it, and runs what is in it: the grammar on VS Code's own tokenizer, and the
// code, with the real language client and the real agley, against a stand-in for VS Code.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import Module, { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { standIn } from "./vscode-stand-in.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SOURCE = path.join(ROOT, "clients", "vscode");
const home = fs.mkdtempSync(path.join(os.tmpdir(), "agley-vscode-"));
const packed = (...parts) => path.join(home, "extension", ...parts);
const readPacked = (name) => JSON.parse(fs.readFileSync(packed(name), "utf8"));

before(() => {
  const vsix = path.join(home, "agley.vsix");
  execFileSync("npm", ["run", "package", "--", "--out", vsix], { cwd: SOURCE, stdio: "pipe" });
  execFileSync("python3", ["-m", "zipfile", "--extract", vsix, home]);
});
after(() => fs.rmSync(home, { recursive: true }));

test("the package has the schema of each of a world's files", () => {
  const schemas = path.join(ROOT, "protocol", "schema");
  const wanted = fs.readdirSync(schemas).filter((name) => !/^(request|event)\./.test(name));
  const given = readPacked("package.json").contributes.jsonValidation;
  assert.deepEqual(given.map(({ url }) => path.basename(url)).sort(), wanted.sort());
  for (const { url } of given) {
    assert.deepEqual(fs.readFileSync(packed(url)), fs.readFileSync(path.join(schemas, path.basename(url))));
  }
});

test("the grammar tells the parts of a rule apart", async () => {
  const tools = createRequire(path.join(SOURCE, "package.json"));
  const [textmate, oniguruma] = [tools("vscode-textmate"), tools("vscode-oniguruma")];
  await oniguruma.loadWASM(fs.readFileSync(tools.resolve("vscode-oniguruma/release/onig.wasm")));
  const [{ scopeName, path: file }] = readPacked("package.json").contributes.grammars;
  const registry = new textmate.Registry({ onigLib: oniguruma, loadGrammar: async () => readPacked(file) });
  const grammar = await registry.loadGrammar(scopeName);
  const line = '(:include "a b.pddl") (:ACTION pay :vars (?é - old-inn) (and (note l0) (>= (order ?é) -1.5))) ; (or';
  const scopes = grammar
    .tokenizeLine(line, textmate.INITIAL)
    .tokens.filter((token) => token.scopes.length > 1)
    .map((token) => `${line.slice(token.startIndex, token.endIndex)} ${token.scopes.at(-1).replace(".pddl", "")}`);
  assert.deepEqual(scopes, [
    ":include storage.type",
    '"a b.pddl" string.quoted.double',
    ":ACTION storage.type",
    "pay entity.name.function",
    ":vars keyword.other",
    "?é variable.parameter",
    "old-inn entity.name.type",
    "and keyword.control",
    "note support.function",
    ">= keyword.operator",
    "order support.function",
    "?é variable.parameter",
    "-1.5 constant.numeric",
    "; (or comment.line.semicolon",
  ]);
});

test("the extension starts the language server, and checks, plays and reloads a world", async (context) => {
  const world = path.join(home, "the moor");
  fs.cpSync(path.join(ROOT, "tests", "sessions", "worlds", "moor"), world, { recursive: true });
  const settings = {
    path: process.env.AGLEY_TEST_PROGRAM ?? path.join(ROOT, "build", "agley"),
    serveArguments: ["--http-port", "0", "--tcp-port", "0", "--store", path.join(home, "sessions.db")],
  };
  const { vscode, seen } = standIn(settings, path.join(world, "problem.pddl"));
  const load = Module._load;
  context.mock.method(Module, "_load", (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest)));
  const packageJSON = readPacked("package.json");
  const extension = createRequire(packed("package.json"))(`./${packageJSON.main}`);
  const subscriptions = [];
  context.after(() => Promise.all([extension.deactivate(), ...subscriptions.map((each) => each?.dispose())]));
  const run = async (name) => (await seen.commands[`agley.${name}`](), seen.messages.pop());

  await extension.activate({ subscriptions, extension: { packageJSON } });
  assert.deepEqual(seen.messages, [], seen.output.join("\n"));
  for (const kind of ["CompletionItem", "Hover", "Definition", "Reference", "DocumentSymbol", "Rename"]) {
    assert.ok(seen.providers.includes(`register${kind}Provider`), kind);
  }
  assert.deepEqual(
    Object.keys(seen.commands),
    packageJSON.contributes.commands.map((each) => each.command),
  );

  assert.match(await run("check"), /^the moor has 0 errors and \d+ warnings?\.$/);
  assert.equal(await run("play"), undefined, seen.output.join("\n"));
  await run("play");
  assert.equal(seen.opened[1], seen.opened[0]);
  assert.match(await (await fetch(seen.opened[0])).text(), /<html/);
  assert.equal(await run("reload"), "the moor was reloaded.");

  fs.appendFileSync(path.join(world, "game.json"), "}");
  assert.match(await run("reload"), /was not reloaded/);
  assert.match(await run("check"), /has 1 error/);
  assert.match(seen.output.join("\n"), /game\.json:\d+:\d+: error: this is not JSON/);
  settings.path = path.join(home, "nothing");
  assert.match(await run("check"), /Cannot run .* agley\.path/);
});
