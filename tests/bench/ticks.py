#!/usr/bin/env python3
"""Measures ticks in a county in which everyone goes to work by day and home by night.

    tests/bench/ticks.py ../shared/corpus/towns [--ticks 100000] [--day 96] [--shown] [--explore] [--keep FOLDER]

The folder has the town's domain.pddl, county.pddl and world.json. Homes and workplaces are drawn at random, and
everyone keeps the errands that the county gives them. The store is in memory, so no flush is counted. A time is the
client's, for the whole round trip over TCP. The server takes the steps out of sight, unless --shown has them all
offered; offered steps are reported in one batch, which is timed apart. At the end the session is exported and imported.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ("server", "sessions")]

from harness import AGLEY, Server  # noqa: E402
from long_game import import_in_parts  # noqa: E402
from playing import whole  # noqa: E402
from sessions import timed_ms  # noqa: E402

WINDOW = 960  # ticks: whole days, at the usual length
DAILY_LIFE = """(:predicates (night) (home ?p - person ?l - place) (workplace ?p - person ?l - place))
  (:action nightfall :effect (night)) (:action dawn :effect (not (night))))"""


def write_county(towns, world, day):
    world.mkdir(parents=True)
    domain, problem = (towns / "domain.pddl").read_text(), (towns / "county.pddl").read_text()
    people, chance = re.findall(r"\(at (\w+) \w+\)", problem), random.Random(1)
    streets = sorted(set(re.findall(r"\bstreet\d+", problem)))
    haunts = [f"({kind} {who} {chance.choice(streets)})" for who in people for kind in ("home", "workplace")]
    routine = {"who": "person", "vars": "(?l - place)", "goal": "(at ?self ?l)"}
    schedule = {
        "events": [{"at": day // 2, "every": day, "do": "(nightfall)"}, {"at": day, "every": day, "do": "(dawn)"}],
        "routines": [
            {**routine, "where": "(workplace ?self ?l)", "when": "(not (night))"},
            {**routine, "where": "(home ?self ?l)", "when": "(night)"},
        ],
    }
    (world / "domain.pddl").write_text(f"{domain.rstrip()[:-1]}\n  {DAILY_LIFE}\n")
    (world / "problem.pddl").write_text(problem.replace("(:init", f"(:init {' '.join(haunts)}"))
    (world / "world.json").write_text((towns / "world.json").read_text())
    (world / "schedule.json").write_text(json.dumps(schedule, indent=2))
    return len(people)


class Idleness:
    """Knows the town's rules for itself, so it does not take the server's word for which goals are in reach."""

    def __init__(self, facts):
        self.facts, self.turns, self.longest = set(facts), Counter(), 0

    def follow(self, changed):
        self.facts = self.facts - set(changed["remove"]) | set(changed["add"])

    def end_turn(self, steps):
        by_head = defaultdict(list)
        for fact in self.facts:
            head, *arguments = fact.replace("(", "").replace(")", "").split()
            by_head[head].append(arguments)
        place, lying, holder = dict(by_head["at"]), dict(by_head["lies"]), {item: who for who, item in by_head["has"]}
        helpless = {who for kind in ("down", "jailed") for who, in by_head[kind]}
        lawful = {who for who, in by_head["lawful"]}

        def is_in_reach(who, kind, *arguments):
            if kind == "at":
                return place[who] != arguments[1]
            if kind == "has":
                item = arguments[1]
                spot = lying.get(item) or ("" if who in lawful or holder[item] == who else place[holder[item]])
                return spot.startswith("street")
            if kind == "jailed":
                return f"(jailed {arguments[0]})" not in self.facts
            return f"(wanted {arguments[0]})" not in self.facts

        moved = {step.split()[1] for step in steps} | helpless | {"hero"}
        idle = {goal[0] for goal in by_head["intends"] if goal[0] not in moved and is_in_reach(*goal)}
        self.turns = Counter({who: self.turns[who] + 1 for who in idle})
        self.longest = max(self.longest, *self.turns.values(), 0)


class Town:
    def __init__(self, client, is_shown):
        self.client, self.is_shown, self.seq = client, is_shown, 0
        opened = self.ask("open", world="county", mode="live", seed=1)[0]
        self.session, self.idleness = opened["session"], Idleness(opened["facts"])
        self.ticks, self.batches, self.steps = [], [], []

    def ask(self, kind, **fields):
        events = whole(self.client.ask({"type": kind, **fields}))
        assert events[-1]["type"] == "done", events[-1]
        return events

    def change(self, times, kind, **fields):
        self.seq += 1
        ms, events = timed_ms(self.ask, kind, session=self.session, seq=self.seq, **fields)
        times.append(ms)
        assert events[0]["status"] == "playing", events[0]
        if len(self.ticks) <= WINDOW:
            self.idleness.follow(events[0])
        return events[0].get("applied", []), [event["action"] for event in events if event["type"] == "step"]

    def turn(self):
        taken, offered = self.change(self.ticks, "tick", apply_unseen=not self.is_shown)
        while offered:
            applied, more = self.change(self.batches, "report", actions=offered, apply_unseen=not self.is_shown)
            taken, offered = taken + offered + applied, more
        self.steps.append(len(taken))
        if len(self.ticks) <= WINDOW:
            self.idleness.end_turn(taken)


def summary(times):
    ranked = sorted(times)
    return (
        f"median {statistics.median(ranked):.2f} ms, 99% {ranked[len(ranked) * 99 // 100]:.1f}, worst {ranked[-1]:.1f}"
    )


def measure(worlds, ticks, is_shown):
    with Server("--worlds", worlds, "--store", ":memory:") as server:
        town = Town(server.tcp(), is_shown)
        for _ in range(ticks):
            town.turn()
        print(f"{ticks} ticks, {sum(town.steps)} steps: {summary(town.ticks)}")
        for start in sorted({0, 11 * WINDOW, (ticks // WINDOW - 1) * WINDOW}):
            if 0 <= start <= ticks - WINDOW:
                print(f"  {WINDOW} ticks from {start}: {summary(town.ticks[start : start + WINDOW])}")
        rush = [ms for ms, steps in zip(town.ticks, town.steps) if steps >= 100]
        for title, times in ("ticks of 100 steps or more", rush), ("batches", town.batches):
            print(f"  {len(times)} {title}: {summary(times)}" if times else f"  no {title}")
        print(f"longest idle with a goal in reach, in the first {WINDOW} ticks: {town.idleness.longest}")

        ms, (exported, _) = timed_ms(town.ask, "export", session=town.session)
        print(f"export: {exported['length']} bytes, history {exported['history']}, {ms:.0f} ms")
        ms, copy = timed_ms(import_in_parts, town.ask, exported["save"])
        print(f"import: {ms:.0f} ms")
        assert copy["facts"] == town.ask("status", session=town.session)[0]["facts"]
        futures = [
            town.ask("tick", session=session, seq=seq + 1, apply_unseen=True)[0]["applied"]
            for session, seq in ((copy["session"], copy["seq"]), (town.session, town.seq))
        ]
        assert futures[0] == futures[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("towns", type=Path)
    parser.add_argument("--ticks", type=int, default=100_000)
    parser.add_argument("--day", type=int, default=96)
    parser.add_argument("--shown", action="store_true")
    parser.add_argument("--explore", action="store_true", help="also explore 1,000 ticks")
    parser.add_argument("--keep", type=Path, help="write the world into this folder of worlds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        worlds = options.keep or Path(folder)
        print(f"{write_county(options.towns, worlds / 'county', options.day)} people, {options.day} ticks a day")
        measure(worlds, options.ticks, options.shown)
        if options.explore:
            start = time.perf_counter()
            command = [AGLEY, "explore", worlds / "county", "--mode", "live", "--runs", "1", "--json"]
            findings = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            print(f"explore: {findings['live']}, {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
