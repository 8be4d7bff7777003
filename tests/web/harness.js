// Starts a server and a headless Chromium, and drives the playtest page by its roles and labels.
//
//   AGLEY_TEST_PROGRAM   the binary; build/agley by default
//   AGLEY_CHROMIUM       the browser, if it is not on PATH
//   AGLEY_WEB            clients/web, to test an edit without building
//   AGLEY_SCREENSHOTS    a folder for pictures of the page

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PATIENCE_MS = 60_000; // only a failing test waits this long

export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.AGLEY_CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "there is no chromium on PATH; install it, or set AGLEY_CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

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

export class Tester {
  /** What the page threw or logged as an error, and what it asked of any other server. */
  faults = [];

  static async visit(browser, port, fragment = "") {
    const tester = new Tester();
    const origin = `http://127.0.0.1:${port}`;
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => tester.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && tester.faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || tester.faults.push(request.url()));
    await page.goto(origin + fragment);
    return Object.assign(tester, { page });
  }

  role(role, name) {
    return this.page.getByRole(role, { name, exact: typeof name === "string" });
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  async figure(name) {
    return Number(await this.page.locator(`.tally .${name} dd`).textContent());
  }

  /** Waits until the game is at rest in one of these phases, and says which. */
  async phase(...phases) {
    const choices = phases.map((phase) => `[data-phase="${phase}"]`).join();
    return this.page.locator(`.turn[aria-busy="false"]:is(${choices})`).getAttribute("data-phase");
  }

  async chooseWorld(world) {
    const preview = await this.page.locator(".preview > *").elementHandle();
    await this.role("combobox", "World").selectOption(world);
    await preview.waitForElementState("hidden");
  }

  async startGame(world, { director = "Planner", mode = "Plans", label = "" } = {}) {
    await this.chooseWorld(world);
    await this.role("radio", new RegExp(`^${director}`)).check();
    await this.role("radio", new RegExp(`^${mode}`)).check();
    await this.role("textbox", "Label").fill(label);
    await this.role("button", "Start the game").click();
    await this.phase("choosing");
    // So that a slow machine tells the same stories.
    await this.role("tab", "Budget").click();
    await this.role("spinbutton", "Milliseconds").fill("30000");
    await this.role("tab", "Causal links").click();
    await this.role("combobox", "Find an action").focus();
  }

  /** Takes each option of the menu by keyboard alone. The menu must have the focus. */
  async type(...options) {
    for (const words of options) {
      await this.page.keyboard.insertText(words);
      await this.page.keyboard.press("Enter");
      await this.phase("choosing", "watching", "fallen", "ended");
    }
  }

  /** Plays the story that has begun to its end. */
  async watch() {
    await this.phase("watching");
    // A short story may end at any moment and take its controls with it, so this does not wait for them.
    await this.page.getByText("Fast", { exact: true }).evaluateAll((labels) => labels.forEach((each) => each.click()));
    if (await this.role("button", "Play").isVisible()) await this.role("button", "Play").click();
    return this.phase("choosing", "fallen", "ended");
  }

  async screenshot(name) {
    const folder = process.env.AGLEY_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }
}
