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
const VIEWPORT = { width: 1366, height: 768 };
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

/** Runs in the page. Without a GPU, painting the map's land is slow, and no test looks at it. */
function hideTerrain() {
  const { document, CSSStyleSheet } = globalThis;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".terrain { display: none }");
  document.adoptedStyleSheets = [sheet];
}

export class Tester {
  /** What the page threw or logged as an error, and what it asked of any other server. */
  faults = [];

  static async visit(browser, port, fragment = "") {
    const tester = new Tester();
    const origin = `http://127.0.0.1:${port}`;
    const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => tester.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && tester.faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || tester.faults.push(request.url()));
    if (!process.env.AGLEY_SCREENSHOTS) await page.addInitScript(hideTerrain);
    await page.goto(origin + fragment);
    return Object.assign(tester, { page });
  }

  /** As good as a new visit, at a fraction of the cost of a new window. */
  async startAfresh() {
    await this.page.evaluate(() => globalThis.localStorage.clear());
    await this.page.setViewportSize(VIEWPORT);
    await this.page.goto(new URL(this.page.url()).origin);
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
  phase(...phases) {
    const choices = phases.map((phase) => `[data-phase="${phase}"]`).join();
    // Playwright's own waiting polls at up to half a second, which would be most of these tests' time.
    const settled = ([selector, patience]) =>
      new Promise((resolve, reject) => {
        const { document, MutationObserver, setTimeout } = globalThis;
        const look = () => {
          const turn = document.querySelector(selector);
          if (!turn) return;
          observer.disconnect();
          resolve(turn.dataset.phase);
        };
        const observer = new MutationObserver(look);
        observer.observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
        setTimeout(() => reject(new Error(`never saw ${selector}`)), patience);
        look();
      });
    return this.page.evaluate(settled, [`.turn[aria-busy="false"]:is(${choices})`, PATIENCE_MS]);
  }

  async chooseWorld(world) {
    const preview = await this.page.locator(".preview > *").elementHandle();
    await this.role("combobox", "World").selectOption(world);
    await preview.waitForElementState("hidden");
  }

  /** Without a `mode`, it is the one that the page suggests. */
  async startGame(world, choices) {
    await this.chooseWorld(world);
    await this.submitGame(choices);
  }

  async submitGame({ director, mode, label } = {}) {
    for (const choice of [director, mode].filter(Boolean)) await this.role("radio", new RegExp(`^${choice}`)).check();
    if (label) await this.role("textbox", "Label").fill(label);
    await this.role("spinbutton", "Seed").fill("1");
    await this.page.keyboard.press("Enter");
    await this.phase("choosing");
    // So that a slow machine tells the same stories.
    await this.page.getByLabel("Milliseconds").evaluate((input) => {
      input.value = 30000;
      input.dispatchEvent(new globalThis.Event("change"));
    });
  }

  async tab(name) {
    await this.role("tab", name).focus();
  }

  /** Presses a button by keyboard, and waits for what comes of it. */
  async press(name, within = this.page) {
    await within.getByRole("button", { name, exact: true }).first().press("Enter");
    return this.watch();
  }

  /** Takes each option of the menu by keyboard alone. The menu must have the focus. */
  async type(...options) {
    for (const words of options) {
      await this.page.keyboard.insertText(words);
      await this.page.keyboard.press("Enter");
      await this.phase("choosing", "watching", "fallen", "ended");
    }
  }

  /** Plays any story that has begun to its end. */
  async watch() {
    const phase = await this.phase("choosing", "watching", "fallen", "ended");
    if (phase !== "watching") return phase;
    // A short story may end at any moment and take its controls with it, so this does not wait for them.
    await this.page
      .getByText("At once", { exact: true })
      .evaluateAll((labels) => labels.forEach((each) => each.click()));
    return this.phase("choosing", "fallen", "ended");
  }

  async screenshot(name) {
    const folder = process.env.AGLEY_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }
}
