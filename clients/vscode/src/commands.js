// The commands in the palette. Each saves the open files, and acts on the world of the file being edited.
const path = require("node:path");
const vscode = require("vscode");
const worlds = require("./worlds.js");

const settings = () => vscode.workspace.getConfiguration("agley");
const program = () => settings().get("path", "agley");

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Asks, if no file of a world is being edited and the workspace has several. */
async function chooseWorld() {
  const edited = vscode.window.activeTextEditor?.document.uri;
  const own = edited?.scheme === "file" ? worlds.worldOf(edited.fsPath) : undefined;
  if (own) return own;
  const files = await vscode.workspace.findFiles("**/world.json");
  const folders = [...new Set(files.flatMap((file) => worlds.worldOf(file.fsPath) ?? []))].sort();
  if (folders.length === 0) throw new Error("There is no world here. Make one with agley new.");
  return folders.length === 1 ? folders[0] : vscode.window.showQuickPick(folders, { placeHolder: "Which world?" });
}

class Commands {
  /** @param {vscode.OutputChannel} output */
  constructor(output) {
    this.output = output;
    /** @type {Awaited<ReturnType<typeof worlds.serve>> | undefined} */
    this.server = undefined;
  }

  /** @param {"check" | "play" | "reload"} name */
  async run(name) {
    try {
      const folder = await chooseWorld();
      if (!folder) return;
      await vscode.workspace.saveAll();
      await this[name](folder);
    } catch (error) {
      this.output.show(true);
      vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {string} folder */
  async check(folder) {
    const report = await worlds.check(program(), folder);
    this.list([...report.diagnostics.map((each) => each.rendered), ...(report.undecided ?? [])]);
    const summary = `${counted(report.errors, "error")} and ${counted(report.warnings, "warning")}`;
    vscode.window.showInformationMessage(`${path.basename(folder)} has ${summary}.`);
  }

  /** @param {string} folder */
  async play(folder) {
    let server = this.serverOf(folder);
    if (!server) {
      await this.dispose();
      const log = (/** @type {string} */ line) => this.output.appendLine(line);
      server = this.server = await worlds.serve(program(), folder, settings().get("serveArguments", []), log);
    }
    await vscode.env.openExternal(vscode.Uri.parse(server.url));
  }

  /** @param {string} folder */
  async reload(folder) {
    const url = this.serverOf(folder)?.url ?? settings().get("serverUrl", "");
    const answer = await worlds.reload(url, folder, process.env.AGLEY_DESIGNER_TOKEN);
    this.list((answer.diagnostics ?? []).map((each) => each.rendered));
    if (answer.type !== "reloaded") throw new Error(answer.message);
    vscode.window.showInformationMessage(`${path.basename(folder)} was reloaded.`);
  }

  async dispose() {
    await this.server?.stop();
    this.server = undefined;
  }

  /** @param {string} folder */
  serverOf(folder) {
    return this.server?.folder === folder && this.server.isRunning() ? this.server : undefined;
  }

  /** @param {string[]} lines */
  list(lines) {
    for (const line of lines) this.output.appendLine(line);
    if (lines.length > 0) this.output.show(true);
  }
}

module.exports = { Commands, program };
