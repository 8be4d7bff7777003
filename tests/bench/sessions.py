#!/usr/bin/env python3
"""Measures what sessions cost a real server: memory as stored sessions grow, and a report as one game grows.

    tests/bench/sessions.py [--sessions 10000] [--steps 10000] [--folder FOLDER]

It reads the server's memory and processor time from /proc, so it needs Linux. A report's time is mostly the disk's, so
choose the disk with --folder; a plain write and fsync there is timed beside it.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import ROOT, Server  # noqa: E402

WALKS = ["(walk goblin crossroads tower)", "(walk goblin tower crossroads)"]
SAMPLE = 100


def ask(client, **request):
    events = client.ask(request)
    assert events[-1]["type"] == "done", events[-1]
    return events


def report(client, session, seq):
    ask(client, type="report", session=session, seq=seq, action=WALKS[seq % 2])


def timed_ms(work, *arguments, **fields):
    start = time.perf_counter()
    result = work(*arguments, **fields)
    return 1000 * (time.perf_counter() - start), result


def memory(server):
    lines = Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
    mib = {line.split(":")[0]: int(line.split()[1]) / 1024 for line in lines if line.startswith("Vm")}
    return f"{mib['VmRSS']:.1f} MiB resident, {mib['VmHWM']:.1f} MiB at the peak"


def processor_ms(server):
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


def fsync_ms(folder):
    with open(folder / "probe", "wb", buffering=0) as file:
        return statistics.median(timed_ms(lambda: (file.write(bytes(4096)), os.fsync(file)))[0] for _ in range(SAMPLE))


def many_sessions(server, count, store):
    client = server.tcp()
    print(f"before any session: {memory(server)}")
    for number in range(1, count + 1):
        report(client, ask(client, type="open", world="goblin")[0]["session"], 1)
        if number in (count // 100, count // 10, count):
            print(f"{number} sessions: {memory(server)}; the file has {store.stat().st_size / 2**20:.1f} MiB")


def long_game(server, steps):
    client, seq = server.tcp(), 0
    session = ask(client, type="open", world="goblin")[0]["session"]
    for centre in (SAMPLE, steps):
        while seq < centre - SAMPLE // 2:
            report(client, session, seq := seq + 1)
        before = processor_ms(server)
        times = [timed_ms(report, client, session, seq := seq + 1)[0] for _ in range(SAMPLE)]
        processor = (processor_ms(server) - before) / SAMPLE
        print(f"a report at step {centre}: median {statistics.median(times):.2f} ms, {processor:.2f} ms of processor")

    export_ms, events = timed_ms(ask, client, type="export", session=session)
    save = "".join(part for event in events for part in event.get("save", event.get("items", [])))
    import_ms, _ = timed_ms(ask, client, type="import", save=save)
    print(f"a save of {seq} steps: {len(save) / 1024:.0f} KiB, export {export_ms:.0f} ms, import {import_ms:.0f} ms")
    print(f"after that: {memory(server)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sessions", type=int, default=10_000)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--folder", default=ROOT / "build", help="where the scratch store goes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        store = Path(folder) / "sessions.db"
        print(f"a 4 KiB write and fsync: median {fsync_ms(Path(folder)):.2f} ms")
        with Server("--worlds", ROOT / "domains/goblin", "--store", store, "--log-level", "off") as server:
            many_sessions(server, options.sessions, store)
            long_game(server, options.steps)


if __name__ == "__main__":
    main()
