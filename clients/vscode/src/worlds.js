// What the commands do to a world. Nothing here needs VS Code.
const { execFile, spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

const RELOAD_TIMEOUT_MS = 60_000;

/** The folder of the world that a file is in. @param {string} file */
function worldOf(file) {
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (["world.json", "domain.pddl"].every((name) => fs.existsSync(path.join(folder, name)))) return folder;
  }
  return undefined;
}

/** @param {string} program @param {Error} error */
const cannotRun = (program, error) =>
  new Error(`Cannot run "${program}": ${error.message}. Install agley, or say where it is in the setting agley.path.`);

/**
 * @param {string} program @param {string} folder
 * @returns {Promise<{errors: number, warnings: number, diagnostics: {rendered: string}[], undecided?: string[]}>}
 */
function check(program, folder) {
  return new Promise((resolve, reject) => {
    execFile(program, ["check", "--json", folder], { maxBuffer: 2 ** 26 }, (error, report, complaint) => {
      if (report.startsWith("{")) resolve(JSON.parse(report));
      else reject(complaint || !error ? new Error(complaint.trim()) : cannotRun(program, error));
    });
  });
}

/**
 * Starts a server for one world, which reloads it on every save and ends with this process.
 * @param {string} program @param {string} folder @param {string[]} more @param {(line: string) => void} log
 * @returns {Promise<{folder: string, url: string, isRunning: () => boolean, stop: () => Promise<unknown>}>}
 */
function serve(program, folder, more, log) {
  const child = spawn(program, ["serve", "--watch", "--worlds", folder, "--parent-pid", `${process.pid}`, ...more]);
  const closed = new Promise((resolve) => child.once("close", resolve));
  readline.createInterface(child.stderr).on("line", log);
  return new Promise((resolve, reject) => {
    child.once("error", (error) => reject(cannotRun(program, error)));
    closed.then(() => reject(new Error("The server did not start. The output says why.")));
    readline.createInterface(child.stdout).once("line", (line) => {
      if (!line.startsWith("{")) return;
      resolve({
        folder,
        url: `http://localhost:${JSON.parse(line).http_port}`,
        isRunning: () => child.exitCode === null && child.signalCode === null,
        stop: () => (child.kill(), closed),
      });
    });
  });
}

/**
 * The event that answers: `reloaded` or `error`.
 * @param {string} url @param {string} folder @param {string | undefined} token
 * @returns {Promise<{type: string, message?: string, diagnostics?: {rendered: string}[]}>}
 */
async function reload(url, folder, token) {
  try {
    const response = await fetch(`${url.replace(/\/$/, "")}/v1/reload`, {
      method: "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: JSON.stringify({ world: path.basename(folder) }),
      signal: AbortSignal.timeout(RELOAD_TIMEOUT_MS),
    });
    return JSON.parse((await response.text()).split("\n")[0]);
  } catch {
    throw new Error(`No agley server answers at ${url}. Play the world, or change the setting agley.serverUrl.`);
  }
}

module.exports = { check, reload, serve, worldOf };
