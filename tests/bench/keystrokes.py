#!/usr/bin/env python3
"""Measures how soon the language server answers a keystroke in the county.

    tests/bench/keystrokes.py ../shared/corpus/towns [--rounds 3]

The folder has the town's domain.pddl, county.pddl and world.json. A fact, an action and a condition in JSON are typed
letter by letter, and after each letter the editor asks for completions. A time is the client's, from sending the whole
changed file until it has both those and the file's new diagnostics. Each round begins with a pause, so that the slow
checks are running while the typing starts. The exit status is 1 if a keystroke took over 100 ms.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "editors"))

from editor import Editor, position, write_files  # noqa: E402

LIMIT_MS = 100
PAUSE_S = 0.26
TYPED = (
    ("problem.pddl", "(:init", " (at hero street1) (alive hero)"),
    ("domain.pddl", "\n  (:action", " nap :parameters (?p - person) :effect (alive ?p) :agents (?p))\n  (:action"),
    ("world.json", "(and", " (alive ?actor)"),
)


def keystroke_ms(editor, name, before, after):
    where = position(before)
    editor.notices.clear()
    start = time.perf_counter()
    editor.type(name, before + after)
    editor.ask("textDocument/completion", textDocument={"uri": editor.uri(name)}, position=where)
    if not any(notice["params"].get("version") == editor.versions[name] for notice in editor.notices):
        editor.diagnostics(name)
    return (time.perf_counter() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("towns", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    names = {"domain.pddl": "domain.pddl", "problem.pddl": "county.pddl", "world.json": "world.json"}
    files = {name: (options.towns / source).read_text() for name, source in names.items()}
    slowest = 0
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        editor = Editor(Path(folder))
        for name, anchor, typed in TYPED:
            cut, times = files[name].index(anchor) + len(anchor), []
            for _ in range(options.rounds):
                editor.type(name, files[name])
                editor.diagnostics(name)
                time.sleep(PAUSE_S)
                for count in range(1, len(typed) + 1):
                    times.append(keystroke_ms(editor, name, files[name][:cut] + typed[:count], files[name][cut:]))
            editor.type(name, files[name])
            slowest = max(slowest, *times)
            print(f"{name}: {len(times)} keys, median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
        editor.quit()
    return slowest > LIMIT_MS


if __name__ == "__main__":
    sys.exit(main())
