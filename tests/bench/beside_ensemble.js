// Times the volitions of 50 characters beside Ensemble (github.com/ensemble-engine/ensemble), on the same random
// society and rules, and fails unless both give the same volitions. Prints the table of docs/performance.md.
//
//   node tests/bench/beside_ensemble.js VOLITION_BENCH ENSEMBLE_JS
//
// VOLITION_BENCH is that target of a release build, and ENSEMBLE_JS is Ensemble's standalone library.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const numbered = (prefix, count) => Array.from({ length: count }, (_, index) => prefix + index);

const TRAITS = numbered("trait", 12);
const STATUSES = numbered("status", 4);
const RELATIONSHIPS = ["friendship", "trust", "romance"];
const INTENTS = RELATIONSHIPS.flatMap((type) => [`${type}-up`, `${type}-down`]);
const NEUTRAL = 50;

function seeded(seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}

// Facts are in Ensemble's form. They are few, since Ensemble reads through all of them for each condition.
function society(size) {
  const { below, pick } = seeded(1);
  const cast = numbered("c", size);
  const facts = new Map();
  const add = (fact) => facts.set([fact.type, fact.first, fact.second].join(), fact);
  for (const first of cast) {
    const others = cast.filter((other) => other !== first);
    for (let count = 0; count < 3; ++count) {
      add({ category: "trait", type: pick(TRAITS), first, value: true });
      add({ category: "status", type: pick(STATUSES), first, second: pick(others), value: true });
      for (const type of RELATIONSHIPS)
        add({ category: "network", type, first, second: pick(others), value: below(101) });
    }
  }
  return { cast, facts: [...facts.values()] };
}

// Every third rule has a third role.
function rules(count) {
  const { below, pick } = seeded(2);
  const trait = (first) => ({ category: "trait", type: pick(TRAITS), first, value: below(3) > 0 });
  const between = (first, second) =>
    below(3) === 0
      ? { category: "status", type: pick(STATUSES), first, second, value: below(3) > 0 }
      : {
          category: "network",
          type: pick(RELATIONSHIPS),
          first,
          second,
          operator: pick([">", "<"]),
          value: 10 + 10 * below(9),
        };
  return Array.from({ length: count }, (_, index) => ({
    conditions:
      index % 3 === 2
        ? [between("initiator", "third"), between("responder", "third"), trait("third")]
        : [trait(pick(["initiator", "responder"])), between("initiator", "responder")],
    intent: pick(INTENTS),
    weight: pick([-1, 1]) * (1 + below(10)),
  }));
}

function atom({ type, first, second }, prefix = "") {
  return `(${[type, ...[first, second].filter(Boolean).map((term) => prefix + term)].join(" ")})`;
}

function inPddl(condition) {
  const term = atom(condition, "?");
  if (condition.operator) return `(${condition.operator} ${term} ${condition.value})`;
  return condition.value ? term : `(not ${term})`;
}

// An action can change every fact and number, so that grounding can fold none of them away.
function worldFiles({ cast, facts }, ruleList) {
  const predicates = (types) =>
    [...TRAITS.map((name) => `(${name} ?a${types})`), ...STATUSES.map((name) => `(${name} ?a ?b${types})`)].join(" ");
  const values = new Map();
  for (const type of RELATIONSHIPS) {
    for (const first of cast) for (const second of cast) values.set(atom({ type, first, second }), NEUTRAL);
  }
  for (const fact of facts) if (fact.category === "network") values.set(atom(fact), fact.value);
  const initial = [
    ...facts.filter((fact) => fact.value === true).map((fact) => atom(fact)),
    ...[...values].map(([term, value]) => `(= ${term} ${value})`),
  ];
  const volition = ruleList.map(({ conditions, intent, weight }) => ({
    intent,
    weight,
    when: `(and ${conditions.map(inPddl).join(" ")})`,
    for_each: conditions.some(({ second }) => second === "third") ? "(?third - character)" : null,
  }));
  return {
    "domain.pddl": `(define (domain society) (:types character) (:predicates ${predicates(" - character")})
      (:functions ${RELATIONSHIPS.map((name) => `(${name} ?a ?b - character)`).join(" ")} - (integer 0 100))
      (:action change :parameters (?a ?b - character)
        :effect (and ${predicates("")} ${RELATIONSHIPS.map((name) => `(increase (${name} ?a ?b) 1)`).join(" ")})))`,
    "problem.pddl": `(define (problem party) (:objects ${cast.join(" ")} - character) (:init ${initial.join(" ")}) (:goal (or)))`,
    "social.json": JSON.stringify({
      characters: "character",
      intents: Object.fromEntries(INTENTS.map((name) => [name, name])),
      theories: { all: { volition } },
    }),
  };
}

function runAgley(program, people, ruleList) {
  const folder = mkdtempSync(join(tmpdir(), "agley-volition-"));
  try {
    for (const [name, text] of Object.entries(worldFiles(people, ruleList))) writeFileSync(join(folder, name), text);
    return JSON.parse(execFileSync(program, [folder], { encoding: "utf8" }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function runEnsemble(library, { cast, facts }, ruleList) {
  const ensemble = new Function("console", `var ensemble;\n${library}\nreturn ensemble;`)({ log() {} });
  const flag = { isBoolean: true, defaultValue: false, actionable: false };
  const scale = { isBoolean: false, defaultValue: NEUTRAL, minValue: 0, maxValue: 100, actionable: true };
  ensemble.init();
  ensemble.loadSocialStructure({
    schema: [
      { category: "trait", types: TRAITS, directionType: "undirected", ...flag },
      { category: "status", types: STATUSES, directionType: "directed", ...flag },
      { category: "network", types: RELATIONSHIPS, directionType: "directed", ...scale },
    ],
  });
  ensemble.addCharacters({ cast: Object.fromEntries(cast.map((name) => [name, { name }])) });
  ensemble.addRules({
    fileName: "rules",
    type: "volition",
    rules: ruleList.map(({ conditions, intent, weight }, index) => {
      const [type, way] = intent.split("-");
      const effect = {
        category: "network",
        type,
        first: "initiator",
        second: "responder",
        weight,
        intentType: way === "up",
      };
      return { name: `rule ${index}`, conditions: conditions.map((each) => ({ ...each })), effects: [effect] };
    }),
  });
  ensemble.setupNextTimeStep();
  for (const fact of facts) ensemble.set({ ...fact });

  const before = process.cpuUsage();
  const result = ensemble.calculateVolition(cast);
  const { user, system } = process.cpuUsage(before);
  const table = result.dump();
  const weightOf = (first, intent, second) =>
    table[first][second].find(({ type, intentType }) => `${type}-${intentType ? "up" : "down"}` === intent)?.weight ??
    0;
  const volitions = cast.flatMap((first) =>
    INTENTS.flatMap((intent) => cast.map((second) => weightOf(first, intent, second))),
  );
  return { ms: (user + system) / 1000, volitions };
}

const [program, libraryPath] = process.argv.slice(2);
assert(libraryPath, "usage: node beside_ensemble.js VOLITION_BENCH ENSEMBLE_JS");
const library = readFileSync(libraryPath, "utf8");
const print = (...cells) => process.stdout.write(`| ${cells.join(" | ")} |\n`);
const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");

// `estimate` stands in for Ensemble where it would take too long.
function compare(size, count, estimate) {
  const [people, ruleList] = [society(size), rules(count)];
  const ours = runAgley(program, people, ruleList);
  let [ms, same] = [estimate, "not compared"];
  if (!estimate) {
    const theirs = runEnsemble(library, people, ruleList);
    assert.deepEqual(ours.volitions, theirs.volitions);
    [ms, same] = [
      theirs.ms,
      `all ${ours.volitions.length}, of which ${ours.volitions.filter(Boolean).length} are not 0`,
    ];
  }
  const note = estimate ? ", extrapolated" : "";
  print(
    size,
    count,
    `${figure(ms)} ms${note}`,
    `${figure(ours.ms)} ms`,
    figure(ms / ours.ms) + note,
    `${figure(ours.load_ms)} ms`,
    same,
  );
  return ms;
}

print("characters", "rules", "Ensemble", "agley", "ratio", "agley's loading, once", "the same volitions");
print(...Array(7).fill("---"));
const forNine = compare(50, 9);
compare(50, 2000, (forNine * 2000) / 9); // Ensemble runs each rule by itself, and the mix of rules is the same
compare(6, 2000);
