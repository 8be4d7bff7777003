#!/usr/bin/env python3
"""Times `agley solve` beside Glaive as whole processes, and prints the table of docs/performance.md."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

AGLEY_RUNS = 9


def run(command, limit_s):
    """Returns the seconds, the peak megabytes as GNU time measures them, and the output."""
    with tempfile.NamedTemporaryFile("r") as peak:
        measured = ["/usr/bin/time", "--quiet", "--format=%M", f"--output={peak.name}", "timeout", str(limit_s)]
        started = time.perf_counter()
        done = subprocess.run([*measured, *map(os.fspath, command)], capture_output=True, text=True, check=False)
        return time.perf_counter() - started, int(peak.read()) / 1024, done.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agley", help="the binary")
    parser.add_argument("glaive", help="glaive.jar")
    parser.add_argument("cases", type=Path, help='a JSON object a line, with "name", "domain" and "problem"')
    parser.add_argument("--root", type=Path, default=Path(), help="the folder that the cases' paths start from")
    parser.add_argument("--limit", type=int, default=60, help="seconds after which Glaive is stopped")
    options = parser.parse_args()

    print("| problem | steps | nodes | agley | memory | Glaive | ratio |\n| --- | --- | --- | --- | --- | --- | --- |")
    for case in map(json.loads, options.cases.read_text().splitlines()):
        domain, problem = options.root / case["domain"], options.root / case["problem"]
        ours = [run([options.agley, "solve", domain, problem, "--json"], options.limit) for _ in range(AGLEY_RUNS)]
        seconds, story = statistics.median(each[0] for each in ours), json.loads(ours[0][2])
        theirs, _, said = run(["java", "-jar", options.glaive, "-d", domain, "-p", problem, "-s"], options.limit)
        bound = "" if "(:steps" in said else "over "
        print(
            f"| {case['name']} | {len(story['steps'])} | {story['search']['nodes']} | {1000 * seconds:.1f} ms "
            f"| {max(each[1] for each in ours):.0f} MB | {bound}{theirs:.2f} s | {bound}{theirs / seconds:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
