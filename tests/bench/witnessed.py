#!/usr/bin/env python3
"""Measures what `"knowledge": "witnessed"` costs: the same stories in the same town, with and without, in one run.

    tests/bench/witnessed.py FOLDER [--size town] [--rounds 5] [--verbose]

The folder has domain.pddl, world.json, SIZE.pddl and cases.jsonl, whose lines have a `world`, a `plan` and a `state`.
The exit status is 1 if the median story takes more than three times as long.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import Server  # noqa: E402

KINDS = ("everything", "witnessed")
MOST_GROWTH = 3


def write_world(source, size, knowledge, folder):
    folder.mkdir()
    shutil.copyfile(source / "domain.pddl", folder / "domain.pddl")
    shutil.copyfile(source / f"{size}.pddl", folder / "problem.pddl")
    settings = json.loads((source / "world.json").read_text())
    settings.setdefault("believability", {})["knowledge"] = knowledge
    (folder / "world.json").write_text(json.dumps(settings))


def tell(client, world, case):
    start = time.perf_counter()
    events = client.ask({"type": "story", "world": world, "plan": case["plan"], "state": case["state"], "quests": 0})
    ms = 1000 * (time.perf_counter() - start)
    assert events[-1]["type"] == "done", events[-1]
    return ms, next(event for event in events if event["type"] == "story")


def measure(client, cases, rounds):
    """By kind of knowledge, each case's median time and its story."""
    results = {kind: [] for kind in KINDS}
    for case in cases:
        runs = [{kind: tell(client, kind, case) for kind in KINDS} for _ in range(rounds)]
        for kind in KINDS:
            results[kind].append((statistics.median(run[kind][0] for run in runs), runs[0][kind][1]))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", default="town")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--verbose", action="store_true", help="print a line for each case")
    options = parser.parse_args()
    cases = [json.loads(line) for line in (options.folder / "cases.jsonl").read_text().splitlines()]
    cases = [case for case in cases if case["world"] == options.size]
    with tempfile.TemporaryDirectory() as worlds:
        for kind in KINDS:
            write_world(options.folder, options.size, kind, Path(worlds) / kind)
        with Server("--worlds", worlds, "--store", ":memory:", "--log-level", "off") as server:
            results = measure(server.tcp(), cases, options.rounds)

    for pair in zip(*results.values()) if options.verbose else ():
        print("   ".join(f"{ms:7.1f} ms {story['outcome']:9} {story['rank']['length']:2} steps" for ms, story in pair))
    medians = {}
    for kind, told in results.items():
        times = [ms for ms, _ in told]
        medians[kind] = statistics.median(times)
        thwarted = sum(story["outcome"] == "thwarted" for _, story in told)
        print(
            f"{kind:12}median {medians[kind]:.1f} ms, mean {statistics.mean(times):.1f} ms, worst {max(times):.0f} ms, "
            f"{thwarted} of {len(told)} thwarted"
        )
    growth = medians["witnessed"] / medians["everything"]
    print(f"{growth:.2f}x at the median; at most {MOST_GROWTH}x")
    return int(growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
