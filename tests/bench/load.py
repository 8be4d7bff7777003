#!/usr/bin/env python3
"""Puts a real server under load on loopback. It needs Linux, and a release build.

    tests/bench/load.py [PART]...       all the parts by default, each on a new server
    tests/bench/load.py --write FILE    only writes --requests requests, one a line

    connections   opens --connections at once, and gets a story down each
    stories       stories a second over those connections, with --in-flight unanswered at a time
    memory        the same for --memory-seconds, with the server's resident memory at each tenth of the way
    overload      offers --overload times what the server can answer, and then an ordinary load again
    descriptors   gives the server too few file descriptors for its clients, and then lets most of them leave
    deaf          stories a second without and with clients that send requests and never read

load_requests.py makes the requests. No server gets the same one twice. The exit status is 1 if a check fails.
"""

import argparse
import json
import math
import resource
import socket
import sys
import threading
from itertools import islice
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import HOST, PATIENCE_S, ROOT, Server, kinds  # noqa: E402
from load_driver import Driver  # noqa: E402
from load_requests import story_requests  # noqa: E402
from sessions import processor_ms  # noqa: E402

failures = []


def check(holds, claim):
    print(f"  {'ok' if holds else 'FAILED'}: {claim}")
    if not holds:
        failures.append(claim)


def resident_mib(server):
    return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def summary(results):
    return f"{results.rate:.0f} stories a second, {results.share_proven:.1%} proven; {results.percentiles()}"


def check_all_answered(results):
    check(set(results.endings) == {"done"}, f"every request got its story: {dict(results.endings)}")


def connections(server, requests, options):
    before = resident_mib(server)
    with Driver(server, options.connections) as driver:
        results = driver.run(islice(requests, options.connections), math.inf, options.in_flight)
        print(f"  {before:.1f} MiB resident before them, and {resident_mib(server):.1f} MiB with them")
        check_all_answered(results)
        check(server.metric("agley_connections") > options.connections, f"{options.connections} are open at once")


def stories(server, requests, options):
    batch = list(islice(requests, options.requests))
    lengths = sorted(len(json.loads(request)["plan"]) for request in batch)
    print(f"  plans of {lengths[0]} to {lengths[-1]} steps, {lengths[len(lengths) // 2]} at the median")
    with Driver(server, options.connections) as driver:
        before = processor_ms(server)
        results = driver.run(batch, options.seconds, options.in_flight)
        count = results.endings.total()
        print(f"  {summary(results)}\n  {count} in {results.seconds:.1f} s: {dict(results.outcomes)}")
        print(f"  processor time for each: {(processor_ms(server) - before) / count:.2f} ms in the server, ", end="")
        print(f"{1000 * results.own_processor_seconds / count:.2f} ms in this program")
        check_all_answered(results)
        check(results.rate >= 500, "at least 500 stories a second")


def memory(server, requests, options):
    """Makes its requests as it goes, so its rate is no measure of the server's."""
    sizes, endings = [], set()
    with Driver(server, options.connections) as driver:
        for _ in range(10):
            endings |= set(driver.run(requests, options.memory_seconds / 10, options.in_flight).endings)
            sizes.append(resident_mib(server))
            print(f"  {sizes[-1]:.1f} MiB resident after {driver.sent} stories")
    check(endings == {"done"}, f"every request got its story: {endings}")
    check(max(sizes[5:]) <= 1.1 * max(sizes[:5]), "the second half's peak is within 10% of the first's")


def overload(server, requests, options):
    with Driver(server, options.connections) as driver:

        def ordinary():
            return driver.run(list(islice(requests, options.requests)), options.seconds / 3, options.in_flight)

        before = ordinary()
        print(f"  before: {summary(before)}")
        rate = options.overload * before.rate
        during = driver.run(list(islice(requests, int(rate * options.seconds))), options.seconds, rate=rate)
        print(f"  offered {during.endings.total() / options.seconds:.0f} a second: {summary(during)}")
        print(f"  busy: {during.percentiles('busy')}; {resident_mib(server):.1f} MiB resident")
        after = ordinary()
        print(f"  after: {summary(after)}")
    check(set(during.endings) == {"done", "busy"}, f"each got its story or `busy`: {dict(during.endings)}")
    check(during.rate >= before.rate / 2, "at least half as many stories a second as before")
    check(during.share_proven >= before.share_proven - 0.05, "about as many of them are proven")
    check_all_answered(after)


def descriptors(server, requests, options):
    limit = 64
    with Driver(server, 8) as driver:
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (limit, limit))
        crowd = [server.tcp() for _ in range(2 * limit)]
        server.await_log("cannot accept a connection")
        waiting = crowd.pop()
        waiting.socket.sendall(next(requests))
        results = driver.run(requests, options.seconds / 3, options.in_flight)
        print(f"  on connections that were open already: {summary(results)}")
        check_all_answered(results)
    for client in crowd:
        client.close()
    check(kinds(waiting.read_reply())[-1] == "done", "a client that had to wait is answered")
    check(server.http("GET", "/healthz").status == 200, "a new client is answered")


def deaf(server, requests, options):
    def never_read():
        """Asks for a large reply that is cheap to make, until it is dropped."""
        with socket.create_connection((HOST, server.tcp_port), PATIENCE_S) as client:
            try:
                while not finished.wait(0.02):
                    client.sendall(b'{"type":"describe","world":"goblin"}\n' * 4)
            except ConnectionError:
                pass

    finished = threading.Event()
    with Driver(server, 8) as driver:
        alone = driver.run(list(islice(requests, options.requests)), options.seconds, options.in_flight)
        print(f"  alone: {summary(alone)}")
        batch = list(islice(requests, options.requests))
        clients = [threading.Thread(target=never_read, daemon=True) for _ in range(4)]
        for client in clients:
            client.start()
        beside = driver.run(batch, options.seconds, options.in_flight)
        print(f"  beside {len(clients)} of them: {summary(beside)}; {resident_mib(server):.1f} MiB resident")
        for client in clients:
            client.join(PATIENCE_S / len(clients))
        finished.set()
    check_all_answered(beside)
    check(beside.rate >= 0.8 * alone.rate, "at least four fifths as many stories a second")
    check(server.log().count("bytes unread") == len(clients), "each of them was dropped")


PARTS = {part.__name__: part for part in (connections, stories, memory, overload, descriptors, deaf)}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--write", type=Path, metavar="FILE")
    parser.add_argument("--program", default=ROOT / "build" / "agley")
    for flag, kind, default, meaning in (
        ("--seed", int, 1, "decides the requests"),
        ("--quests", int, 0, "offers to ask for after each story"),
        ("--requests", int, 30_000, "made before a timed run, which ends early if they run out"),
        ("--seconds", float, 15, "of a timed run"),
        ("--memory-seconds", float, 600, "of the memory part"),
        ("--connections", int, 1000, "that share the requests"),
        ("--in-flight", int, 4, "requests at a time"),
        ("--overload", float, 10, "times the server's capacity"),
    ):
        parser.add_argument(flag, type=kind, default=default, metavar="N", help=f"{meaning} ({default})")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    return options


def main():
    options = read_options()
    sys.stdout.reconfigure(line_buffering=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    def start():
        return Server("--worlds", ROOT / "domains" / "goblin", binary=options.program)

    with start() as server:
        description, *more, _ = server.tcp().ask({"type": "describe", "world": "goblin"})
    for event in more:
        description[event["field"]] += event["items"]
    if options.write:
        options.write.write_bytes(
            b"".join(islice(story_requests(description, options.seed, options.quests), options.requests))
        )
        return
    for name in options.parts or PARTS:
        print(name)
        with start() as server:
            PARTS[name](server, story_requests(description, options.seed, options.quests), options)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
