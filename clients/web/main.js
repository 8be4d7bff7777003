// Shows the screen that the address names: `#play/ID`, `#transcript/ID`, or else the lobby.

/** @import {Screen} from "./ui/shell.js" */
import { Connection } from "./net/connection.js";
import { storedToken, takeTokenFromLink } from "./net/token.js";
import { watchWorlds } from "./net/watch.js";
import { lobbyScreen } from "./screens/lobby.js";
import { playScreen } from "./screens/play.js";
import { transcriptScreen } from "./screens/transcript.js";
import { showProblems } from "./ui/problems.js";
import { ignoreRepeats } from "./ui/repeats.js";
import { clearError, shell, showError, showRole } from "./ui/shell.js";
import { askForToken } from "./ui/token-prompt.js";

const address = new URL("v1/ws", location.href);
address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
takeTokenFromLink();
ignoreRepeats();
const connection = new Connection(address, storedToken());
const show = shell(connection);
connection.addEventListener("unauthorized", () => {
  const problem = storedToken() ? "That token is not this server's." : "This server needs one.";
  askForToken(`${problem} Ask its designer.`, { required: true });
});

/** @type {Screen | undefined} */
let shown;
let visits = 0;
/** @type {import("./net/watch.js").WorldStatus[]} */
let statuses = [];
/** Only these have their warnings shown, since nobody is at work on the others. */
const editedWorlds = new Set();
let misfit = "";

/** @param {string} world */
const isShown = (world) => (shown?.world ?? world) === world;

function drawProblems() {
  const telling = statuses.filter((each) => each.broken || (editedWorlds.has(each.world) && each.diagnostics.length));
  showProblems(
    telling.filter(({ world }) => isShown(world)),
    misfit,
  );
}

async function openScreen() {
  const { role } = await connection.get({ type: "hello" });
  showRole(role);
  const [name, session] = location.hash.slice(1).split("/");
  try {
    if (name === "play") return await playScreen(connection, session);
    if (name === "transcript") return await transcriptScreen(connection, session);
  } catch (error) {
    showError(error);
    history.replaceState(null, "", "#");
  }
  return lobbyScreen(connection, role);
}

async function visit() {
  const number = ++visits;
  shown?.close?.();
  shown = undefined;
  clearError();
  const screen = await openScreen();
  if (number !== visits) return screen.close?.();
  [shown, misfit] = [screen, ""];
  show(screen);
  drawProblems();
}

/** The old screen stays until the new one is ready, so an edit that strands the game does not take it away. */
async function renew() {
  if (!shown?.renewed) return;
  const number = ++visits;
  const screen = await shown.renewed().catch((error) => void (number === visits && (misfit = error.message)));
  if (number !== visits) return screen?.close?.();
  if (screen) {
    const tabs = [...document.querySelectorAll(".card:not(.folded) [role=tab][aria-selected=true]")];
    shown.close?.();
    [shown, misfit] = [screen, ""];
    show(screen);
    for (const { id } of tabs) document.getElementById(id)?.click();
  }
  drawProblems();
}

addEventListener("hashchange", () => (takeTokenFromLink() ? location.reload() : visit()));
addEventListener("renew", renew);
addEventListener("unhandledrejection", (event) => showError(event.reason));
visit();
watchWorlds(connection, (latest, edited) => {
  statuses = latest;
  for (const world of edited) editedWorlds.add(world);
  drawProblems();
  if (edited.some(isShown)) renew();
});
