// Starts the server for a test in Node.js.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Serves FOLDER/worlds, and keeps its sessions in FOLDER. */
export async function startServer(folder, port = 0, more = {}) {
  const flags = { worlds: join(folder, "worlds"), store: join(folder, "store.db"), "http-port": port, "tcp-port": 0 };
  const inherited = Object.entries(process.env).filter(([name]) => name === "AGLEY_WEB" || !name.startsWith("AGLEY_"));
  const child = spawn(
    process.env.AGLEY_TEST_PROGRAM ?? join(ROOT, "build", "agley"),
    [
      "serve",
      "--log-level=error",
      ...Object.entries({ ...flags, ...more }).map(([name, value]) => `--${name}=${value}`),
    ],
    { env: Object.fromEntries(inherited), stdio: ["ignore", "pipe", "inherit"] },
  );
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const kill = () => (child.kill("SIGKILL"), exited);
    return { port: JSON.parse(line).http_port, kill };
  }
  throw new Error("the server did not start");
}
