#!/usr/bin/env python3
"""Times `agley solve` beside Sabre's best configuration, one after the other, and prints a table and the median ratio.

Sabre is timed by its own clock, which leaves out starting Java, reading the problem and compiling it. agley is timed as
a whole process, and also by its own clock, which leaves out starting and reading but not grounding. The medians are
over the problems that take Sabre between a second and its limit.
"""

import argparse
import json
import re
import statistics
from pathlib import Path

from beside_glaive import run

AGLEY_RUNS = 5
AGLEY_LIMIT_S = 10
STARTING_S = 30  # allowed to Sabre beyond its search
METHODS = {"A*": "bf", "BFS": "bf", "EFS": "ef", "GFS": "gf"}
SETTINGS = {"goal": "-g", "author_limit": "-atl", "character_limit": "-ctl", "belief_depth": "-el"}
UNITS_S = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


def time_agley(options, case):
    """Returns the median seconds, the peak megabytes, and the answer."""
    flags = [word for key in SETTINGS for word in (f"--{key.replace('_', '-')}", str(case[key]))]
    command = [options.agley, "solve", options.root / case["file"], "--json", "--max-ms", str(1000 * AGLEY_LIMIT_S)]
    runs = [run([*command, *flags], 2 * AGLEY_LIMIT_S) for _ in range(AGLEY_RUNS)]
    return statistics.median(each[0] for each in runs), max(each[1] for each in runs), json.loads(runs[0][2])


def time_sabre(options, case):
    """Returns the seconds of its search, or None if it found nothing within the limit or the memory."""
    method, _, heuristic = case["best_reliable"].partition(" ")
    command = [options.java, f"-Xmx{options.memory}", "-jar", options.sabre, "-v", "-p", options.root / case["file"]]
    command += ["-m", METHODS[method], "-h", heuristic or "r", "-tl", str(1000 * options.limit)]
    command += [word for key, flag in SETTINGS.items() for word in (flag, str(case[key]))]
    said = run(command, options.limit + STARTING_S)[2]
    taken = re.search(r"^Result: Success.*?^ *time: *([^\n]*)", said, re.MULTILINE | re.DOTALL)
    if not taken:
        return None
    return sum(int(count) * UNITS_S[unit] for count, unit in re.findall(r"(\d+) *(ms|s|m|h)", taken[1]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agley", help="the binary")
    parser.add_argument("sabre", help="sabre.jar")
    parser.add_argument(
        "cases",
        type=Path,
        help='a JSON object a line, with "name", "file", the four settings, and Sabre\'s "best_reliable" '
        'configuration, such as "EFS hmax", or null if it has none',
    )
    parser.add_argument("--root", type=Path, default=Path(), help="the folder that the cases' paths start from")
    parser.add_argument("--java", default="java", help="Java 21 or later")
    parser.add_argument("--memory", default="8g", help="for Java's heap")
    parser.add_argument("--limit", type=int, default=600, help="seconds after which Sabre is stopped")
    parser.add_argument("--only", default="", help="a regular expression for the names of the cases to run")
    options = parser.parse_args()

    print(
        "| problem | steps | nodes | agley | memory | Sabre's best | its search | ratio | by both clocks |\n"
        + "| --- " * 9
        + "|"
    )
    ratios, search_ratios = {}, []
    for case in map(json.loads, options.cases.read_text().splitlines()):
        if not re.search(options.only, case["name"]):
            continue
        seconds, megabytes, story = time_agley(options, case)
        theirs = time_sabre(options, case) if case["best_reliable"] else None
        ratio = theirs / seconds if theirs is not None and story["steps"] else None
        by_clocks = ratio and 1000 * theirs / story["search"]["ms"]
        if theirs is not None and theirs >= 1:
            ratios[case["name"]] = ratio or 0
            search_ratios.append(by_clocks or 0)
        row = [case["name"], len(story["steps"]) or "unsolved", story["search"]["nodes"], f"{1000 * seconds:.1f} ms"]
        row += [f"{megabytes:.0f} MB", case["best_reliable"] or "none"]
        row += [
            "unsolved" if theirs is None else f"{theirs:.2f} s",
            *("" if each is None else f"{each:,.0f}" for each in (ratio, by_clocks)),
        ]
        print("|", " | ".join(map(str, row)), "|", flush=True)
    if ratios:
        print(f"\nThe median ratio over {len(ratios)} problems is {statistics.median(ratios.values()):,.0f}.")
        print(f"By both clocks it is {statistics.median(search_ratios):,.0f}.")
        print("Under 100:", ", ".join(name for name, ratio in ratios.items() if ratio < 100) or "none")


if __name__ == "__main__":
    main()
