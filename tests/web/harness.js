// Starts a server and a headless browser, and drives the playtest page by its roles and labels.
//
//   AGLEY_TEST_PROGRAM   the binary; build/agley by default
//   AGLEY_CHROMIUM       the browser, if it is not on PATH
//   AGLEY_FIREFOX        the second browser, likewise
//   AGLEY_WEB            clients/web, to test an edit without building
//   AGLEY_SCREENSHOTS    a folder for pictures of the page

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import playwright, { chromium } from "playwright-core";

export { ROOT, startServer } from "./server.js";

const VIEWPORT = { width: 1366, height: 768 };
const PATIENCE_MS = 60_000; // only a failing test waits this long

const walks = (...places) => places.map((place) => `walk ${place}`);
/** The goblin's shortest plan, as it is typed into the menu. */
export const ERRAND = [
  ...walks("crossroads", "bridge", "junction", "town", "shop"),
  "buy tonic",
  ...walks("town", "junction", "bridge", "crossroads", "tower"),
];

function findBrowser(variable, ...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  assert(found, `there is no ${names[0]} on PATH; install it, or set ${variable}`);
  return found;
}

/** The headless shell is Chromium without the window round the page, which takes much of the time. */
export function launchBrowser() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath: findBrowser("AGLEY_CHROMIUM", ...names), args });
}

/** Playwright's `firefox` drives only its own patched build. This drives any Firefox, by WebDriver BiDi. */
export function launchFirefox() {
  // Each further process costs most of a second to start.
  const firefoxUserPrefs = {
    "fission.autostart": false,
    "dom.ipc.processPrelaunch.enabled": false,
    "browser.tabs.remote.separatePrivilegedContentProcess": false,
    "extensions.webextensions.remote": false,
    "layout.frame_rate": 10,
    "ui.prefersReducedMotion": 1,
  };
  const executablePath = findBrowser("AGLEY_FIREFOX", "firefox-esr", "firefox");
  return playwright._bidiFirefox.launch({ executablePath, firefoxUserPrefs });
}

/** Runs in the page. Without a GPU, painting the map's land is slow, and no test looks at it. */
function hideTerrain() {
  const { document, CSSStyleSheet } = globalThis;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".terrain { display: none }");
  document.adoptedStyleSheets = [sheet];
}

/** Runs in the page. Playwright's own waiting polls at up to half a second, which would be most of these tests' time. */
function provideWaiting(patience) {
  const { document, MutationObserver, setTimeout } = globalThis;
  globalThis.waitFor = (selector) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const found = document.querySelector(selector);
        if (!found) return;
        observer.disconnect();
        resolve(found);
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      setTimeout(() => reject(new Error(`never saw ${selector}`)), patience);
      look();
    });
}

export class Tester {
  /** What the page threw or logged as an error, and what it asked of any other server. */
  faults = [];
  /** That of every game, so that a slow machine tells the same stories. */
  budget = { nodes: 5000, ms: 30000 };

  static async visit(browser, port, fragment = "") {
    const tester = new Tester();
    const origin = `http://127.0.0.1:${port}`;
    const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => tester.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && tester.faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || tester.faults.push(request.url()));
    if (!process.env.AGLEY_SCREENSHOTS) await page.addInitScript(hideTerrain);
    await page.addInitScript(provideWaiting, PATIENCE_MS);
    await page.goto(origin + fragment);
    return Object.assign(tester, { page });
  }

  /** Forgets what an earlier test chose. It does not load the page again, which costs more than many a test. */
  async startAfresh() {
    if (this.page.viewportSize().width !== VIEWPORT.width) await this.page.setViewportSize(VIEWPORT);
    await this.page.evaluate(() => {
      const { document, localStorage } = globalThis;
      const [designer, dark] = document.querySelectorAll(".bar [role=switch]");
      if (!designer.checked) designer.click();
      if (dark.checked) dark.click();
      localStorage.clear();
    });
  }

  /** Follows a link within the page, and waits for the screen that it names. */
  go(fragment) {
    return this.page.evaluate(async (hash) => {
      const { document, location, waitFor } = globalThis;
      if (location.hash.slice(1) === hash) return;
      (await waitFor("main > *")).dataset.left = true;
      document.activeElement.blur();
      location.hash = hash;
      await waitFor("main > :not([data-left])");
    }, fragment);
  }

  get session() {
    return new URL(this.page.url()).hash.split("/")[1];
  }

  role(role, name) {
    return this.page.getByRole(role, { name, exact: typeof name === "string" });
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  placeOf(who) {
    return this.page.locator(`[data-character="${who}"]:not(.absent)`).getAttribute("data-place");
  }

  async figure(name) {
    return Number(await this.page.locator(`.tally .${name} dd`).textContent());
  }

  /** Waits until the game is at rest in one of these phases, and says which. */
  phase(...phases) {
    const choices = phases.map((phase) => `[data-phase="${phase}"]`).join();
    const settled = async (selector) => (await globalThis.waitFor(selector)).dataset.phase;
    return this.page.evaluate(settled, `.turn[aria-busy="false"]:is(${choices})`);
  }

  /** Waits until something matches. */
  async sees(selector) {
    await this.page.evaluate(async (wanted) => void (await globalThis.waitFor(wanted)), selector);
  }

  async chooseWorld(world) {
    await this.go("");
    await this.page.locator(".preview > *").evaluate((preview) => (preview.dataset.left = true));
    await this.role("combobox", "World").selectOption(world);
    await this.sees(".preview > :not([data-left])");
  }

  /** Opens a session as any client would, and plays it. This is for tests that are not about the lobby's form. */
  async openGame(world, fields = {}) {
    const { session } = await this.ask("open", { session: null, world, seed: 1, ...fields });
    await this.page.evaluate(
      ([id, budget]) => globalThis.localStorage.setItem(`agley-budget-${id}`, JSON.stringify(budget)),
      [session, this.budget],
    );
    await this.go(`play/${session}`);
    await this.phase("choosing");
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
    await this.page.getByLabel("Milliseconds").evaluate((input, ms) => {
      input.value = ms;
      input.dispatchEvent(new globalThis.Event("input"));
    }, this.budget.ms);
  }

  /** Makes a request about the page's session, as another client. Resolves to its first event. */
  async ask(type, fields = {}) {
    const { origin } = new URL(this.page.url());
    const data = { session: this.session, ...fields };
    const response = await globalThis.fetch(`${origin}/v1/${type}`, { method: "POST", body: JSON.stringify(data) });
    const text = await response.text();
    assert.ok(response.ok, text);
    return JSON.parse(text.split("\n")[0]);
  }

  async tab(name) {
    await this.role("tab", name).focus();
  }

  /** Presses a button by keyboard, and waits for this phase, or else for the end of any story. */
  async press(name, phase) {
    await this.role("button", name).first().press("Enter");
    return phase ? this.phase(phase) : this.watch();
  }

  /** Takes each option of the menu by keyboard alone. The menu must have the focus. */
  async type(...options) {
    for (const words of options) {
      await this.page.keyboard.insertText(words);
      await this.page.keyboard.press("Enter");
      await this.phase("choosing", "watching", "fallen", "ended");
    }
  }

  /** Does the same from inside the page, in a fraction of the time. */
  async take(...options) {
    await this.page.evaluate(async (all) => {
      const { Event, KeyboardEvent, waitFor } = globalThis;
      for (const words of all) {
        const input = await waitFor(".menu > input");
        input.value = words;
        input.dispatchEvent(new Event("input"));
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        await waitFor('.turn[aria-busy="false"]');
      }
    }, options);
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
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), fullPage: true, caret: "initial" });
  }
}
