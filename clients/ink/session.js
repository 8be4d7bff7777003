// As much of an agley session as a dialogue needs, over HTTP. ink cannot wait for an answer in the middle of a line, so
// all that it may ask is kept here, and brought up to date after each change.

// The server reads PDDL in any letter case, and so a writer may use any.
const key = (pddl) => pddl.toLowerCase();

async function ask(address, type, fields) {
  const response = await fetch(new URL(`/v1/${type}`, address), { method: "POST", body: JSON.stringify(fields) });
  const lines = (await response.text()).trim().split("\n");
  const events = lines.map((line) => JSON.parse(line));
  if (events.at(-1).type === "error") throw new Error(events.at(-1).message);
  return events;
}

export class Session {
  #address;
  #seq;
  #facts;
  #menu = new Set();
  #reasons = new Map();

  constructor(address, { session, seq, facts }) {
    this.id = session;
    this.#address = address;
    this.#seq = seq;
    this.#facts = new Set(facts.map(key));
  }

  /** Opens a live game, and lets a turn pass, so that everyone has a step in mind. */
  static async open(address, fields) {
    const [opened] = await ask(address, "open", { mode: "live", ...fields });
    const session = new Session(address, opened);
    await session.#change("tick", {});
    return session;
  }

  holds(fact) {
    return this.#facts.has(key(fact));
  }

  can(action) {
    return this.#menu.has(key(action));
  }

  /** The `goal` and `text` of the reason for a character's next step, or undefined if they have none. */
  reasonOf(who) {
    return this.#reasons.get(key(who));
  }

  report(action) {
    return this.#change("report", { action });
  }

  async #change(type, fields) {
    const session = this.id;
    const [changed, ...rest] = await ask(this.#address, type, { session, seq: this.#seq + 1, ...fields });
    this.#seq = changed.seq;
    for (const fact of changed.remove) this.#facts.delete(key(fact));
    for (const fact of changed.add) this.#facts.add(key(fact));
    const reasons = rest.filter((event) => event.type === "step").flatMap((step) => step.reasons);
    // Someone may be offered two steps, and the first is the one to speak of.
    this.#reasons = new Map(reasons.reverse().map((reason) => [key(reason.character), reason]));
    const [menu] = await ask(this.#address, "actions", { session });
    this.#menu = new Set(menu.actions.map(({ action }) => key(action)));
  }
}
