// Starts the language server, and registers the commands.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { Commands, program } = require("./commands.js");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const output = vscode.window.createOutputChannel("agley");
  const commands = new Commands(output);
  context.subscriptions.push(output, commands);
  for (const name of /** @type {const} */ (["check", "play", "reload"])) {
    context.subscriptions.push(vscode.commands.registerCommand(`agley.${name}`, () => commands.run(name)));
  }

  // The files that have a schema are the ones that agley reads. The server ignores those outside a world.
  /** @type {{fileMatch: string[]}[]} */
  const schemas = context.extension.packageJSON.contributes.jsonValidation;
  const names = [...schemas.flatMap((each) => each.fileMatch), "guide.txt"];
  const documentSelector = [
    { scheme: "file", language: "pddl" },
    { scheme: "untitled", language: "pddl" },
    ...names.map((name) => ({ scheme: "file", pattern: `**/${name}` })),
  ];
  const server = { command: program(), args: ["lsp"] };
  client = new LanguageClient("agley", "agley", server, { documentSelector, outputChannel: output });
  try {
    await client.start();
  } catch {
    client = undefined;
    vscode.window.showErrorMessage(`Cannot run "${server.command} lsp". Install agley, or set agley.path.`);
  }
}

const deactivate = () => client?.stop();

module.exports = { activate, deactivate };
