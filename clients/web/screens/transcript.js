/** @import {Connection} from "../net/connection.js" */
import { readSetting } from "../game/playthrough.js";
import { Replay } from "../game/replay.js";
import { presentScene } from "../map/scenes.js";
import { tallyPanel } from "../panels/tally.js";
import { winderPanel } from "../panels/winder.js";
import { table } from "./table.js";

/**
 * @param {Connection} connection
 * @param {string} id
 */
export async function transcriptScreen(connection, id) {
  const replay = new Replay(await readSetting(connection, id), await connection.transcript(id, 0));
  return table(replay, {
    tally: tallyPanel(replay),
    controls: [winderPanel(replay)],
    scene: () => presentScene(replay),
  });
}
