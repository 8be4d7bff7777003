#!/usr/bin/env python3
"""Measures stories, reports and ticks in domains/harbour, with variety, fairness, suspense and foresight on.

    tests/bench/harbour.py [--seeds 5] [--ticks 200] [--processor-time] [--verbose]

Each seed plays each way to win in a session. Before every third step it asks for the story of the rest of that chapter,
and then it reports the step. The ticks are those of a live session, in which the server takes the steps out of sight.
The store is in memory, and a time is the client's, for the whole round trip over TCP. The exit status is 1 if the
median story takes more than 50 ms.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "server"))

from harness import Server  # noqa: E402

MOST_MS = 50
SHORTEST_PLAN = 4
STEPS_BETWEEN_STORIES = 3


def write_world(folder):
    shutil.copytree(ROOT / "domains" / "harbour", folder)
    settings = json.loads((folder / "world.json").read_text())
    settings.setdefault("direction", {}).update(variety=True, fair=True, suspense=True)
    settings["believability"]["foresight"] = True
    (folder / "world.json").write_text(json.dumps(settings))


class Bench:
    def __init__(self, server, options):
        self.client, self.options = server.tcp(), options
        self.threads = Path(f"/proc/{server.process.pid}/task")
        self.times, self.villains = defaultdict(list), Counter()
        self.session, self.seq = None, 0

    def now_ms(self):
        if not self.options.processor_time:
            return 1000 * time.perf_counter()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in self.threads.iterdir()) / 1e6

    def ask(self, kind, **fields):
        start = self.now_ms()
        events = self.client.ask({"type": kind, **fields})
        ms = self.now_ms() - start
        assert events[-1]["type"] == "done", events[-1]
        return ms, events

    def open(self, **fields):
        self.session, self.seq = self.ask("open", world="harbour", **fields)[1][0]["session"], 0

    def change(self, title, kind, **fields):
        self.seq += 1
        ms, events = self.ask(kind, session=self.session, seq=self.seq, **fields)
        self.times[title].append(ms)
        return [event["action"] for event in events if event["type"] == "step"]

    def tell(self, plan):
        ms, events = self.ask("story", session=self.session, plan=plan, quests=0)
        story = next(event for event in events if event["type"] == "story")
        self.times["stories"].append(ms)
        self.times[f"  {story['outcome']}"].append(ms)
        if story.get("scheme"):
            self.villains[story["scheme"]["character"]] += 1
        if self.options.verbose:
            print(f"{ms:6.1f} ms, {len(plan)} steps from {plan[0]}: {story['outcome']}, fair: {story.get('fair')}")
            print("".join(f"    {event['action']}\n" for event in events if event.get("reasons")), end="")

    def play(self, chapters, seed):
        self.open(seed=seed)
        for plan in chapters:
            for index, step in enumerate(plan):
                if index % STEPS_BETWEEN_STORIES == 0 and len(plan) - index >= SHORTEST_PLAN:
                    self.tell(plan[index:])
                self.change("reports", "report", action=step)

    def watch(self, ticks):
        self.open(mode="live", seed=1)
        for _ in range(ticks):
            offered = self.change("ticks", "tick", apply_unseen=True)
            while offered:
                offered = self.change("live reports", "report", actions=offered, apply_unseen=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--ticks", type=int, default=200)
    parser.add_argument("--processor-time", action="store_true", help="the server's, on Linux, for a busy machine")
    parser.add_argument("--verbose", action="store_true", help="print each story")
    options = parser.parse_args()
    ways = json.loads((ROOT / "tests" / "harbour" / "ways.json").read_text())
    with tempfile.TemporaryDirectory() as worlds:
        write_world(Path(worlds) / "harbour")
        with Server("--worlds", worlds, "--store", ":memory:", "--log-level", "off") as server:
            bench = Bench(server, options)
            for seed in range(1, options.seeds + 1):
                for chapters in ways.values():
                    bench.play(chapters, seed)
            bench.watch(options.ticks)

    for title, times in sorted(bench.times.items(), key=lambda each: "stories" != each[0] and each[0][0] != " "):
        ranked = sorted(times)
        print(
            f"{title:14}{len(times):5}: median {statistics.median(times):5.1f} ms, "
            f"90% under {ranked[len(ranked) * 9 // 10]:5.1f}, worst {ranked[-1]:5.1f}"
        )
    print(f"{len(bench.villains)} villains: {dict(bench.villains.most_common())}")
    return int(statistics.median(bench.times["stories"]) > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
