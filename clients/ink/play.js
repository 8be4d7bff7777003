// Plays wenna.ink in a terminal. Usage: node clients/ink/play.js [SERVER]

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Compiler } from "inkjs/full";
import { bind, lines } from "./dialogue.js";
import { Session } from "./session.js";

async function play(address) {
  const story = new Compiler(readFileSync(new URL("wenna.ink", import.meta.url), "utf8")).Compile();
  const session = await Session.open(address, { world: "cove" });
  bind(story, session);

  /** Resolves to whether there is a choice to make. */
  async function show() {
    for await (const line of lines(story, session)) console.log(line);
    for (const { index, text } of story.currentChoices) console.log(`  ${index + 1}. ${text}`);
    return story.currentChoices.length > 0;
  }

  if (!(await show())) return;
  for await (const typed of createInterface({ input: process.stdin })) {
    const choice = story.currentChoices[Number(typed) - 1];
    if (choice) story.ChooseChoiceIndex(choice.index);
    else console.log("Type the number of a choice.");
    if (!(await show())) return;
  }
}

const address = process.argv[2] ?? "http://127.0.0.1:7700";
try {
  await play(address);
  process.stdin.destroy();
} catch (error) {
  console.error(`${address}: ${error.cause?.message ?? error.message}`);
  process.exitCode = 1;
}
