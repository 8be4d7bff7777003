#!/usr/bin/env python3
"""Times `agley solve --cheapest` beside Fast Downward as whole processes, for docs/performance.md."""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

AGLEY_RUNS = 9


def run(command, folder):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return time.perf_counter() - started, done.stdout


def row(name, cost, ours, theirs):
    print(f"| {name} | {cost} | {1000 * ours:.1f} ms | {theirs:.2f} s | {theirs / ours:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agley", type=Path, help="the binary")
    parser.add_argument("downward", type=Path, help="fast-downward.py, beside a release build")
    parser.add_argument("problems", type=Path, help="a folder of NAME-domain.pddl and NAME-problem.pddl")
    options = parser.parse_args()

    print("| problem | least cost | agley | Fast Downward | ratio |\n| --- | --- | --- | --- | --- |")
    times = []
    for domain in sorted(options.problems.resolve().glob("*-domain.pddl")):
        name = domain.name.removesuffix("-domain.pddl")
        files = [domain, domain.with_name(f"{name}-problem.pddl")]
        with tempfile.TemporaryDirectory() as folder:
            solve = [options.agley.resolve(), "solve", *files, "--cheapest", "--json"]
            ours = [run(solve, folder) for _ in range(AGLEY_RUNS)]
            theirs, said = run(
                [sys.executable, options.downward.resolve(), *files, "--search", "astar(hmax())"], folder
            )
        cost, their_cost = json.loads(ours[0][1]).get("cost"), re.search(r"Plan cost: (\d+)", said)
        if cost != (their_cost and int(their_cost[1])):
            sys.exit(f"{name}: agley's cost is {cost}, but Fast Downward said:\n{said}")
        times.append((statistics.median(seconds for seconds, _ in ours), theirs))
        row(name, "none" if cost is None else cost, *times[-1])
    row("all", "", *map(sum, zip(*times)))


if __name__ == "__main__":
    main()
