"""Sends requests down many connections and counts the replies. It shares the cores with the server, so it is one thread
that parses no JSON: of each event it looks at the id and the type, which always come first."""

import selectors
import socket
import time
from collections import Counter

from harness import HOST, PATIENCE_S


class Results:
    def __init__(self):
        self.endings = Counter()  # `done`, or an error's code
        self.outcomes = Counter()
        self.proven = 0
        self.latencies = {"done": [], "busy": []}
        self.seconds = self.own_processor_seconds = 0

    @property
    def rate(self):
        return self.endings["done"] / self.seconds

    @property
    def share_proven(self):
        return self.proven / max(self.endings["done"], 1)

    def percentiles(self, ending="done"):
        times = sorted(self.latencies[ending]) or [0]
        marks = {"median": 0.5, "90%": 0.9, "99%": 0.99, "slowest": 1}
        return ", ".join(f"{name} {1000 * times[int(mark * (len(times) - 1))]:.1f} ms" for name, mark in marks.items())


def text_after(line, marker):
    return line.partition(marker)[2].partition(b'"')[0].decode()


class Driver:
    def __init__(self, server, connections):
        self.selector = selectors.DefaultSelector()
        self.sockets = [socket.create_connection((HOST, server.tcp_port), PATIENCE_S) for _ in range(connections)]
        for each in self.sockets:
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            each.setblocking(True)  # with a timeout, Python would poll before every call
            self.selector.register(each, selectors.EVENT_READ)
        self.unfinished_lines = {}
        self.began = {}  # by id, for those in flight
        self.sent = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.selector.close()
        for each in self.sockets:
            each.close()

    def run(self, requests, seconds, in_flight=None, rate=None):
        """Keeps `in_flight` requests unanswered, or else sends `rate` a second whatever comes back. Each connection has
        its turn. It ends with the seconds or the requests, once all that were sent are answered."""
        results, requests, first = Results(), iter(requests), self.sent
        start, processor = time.perf_counter(), time.process_time()
        sending = True
        while sending and (now := time.perf_counter()) < start + seconds:
            due = int((now - start) * rate) - (self.sent - first) if rate else in_flight - len(self.began)
            for _ in range(due):
                # At a set rate, a request that leaves late has been waiting since it was due.
                sending = self.send(next(requests, None), start + (self.sent - first) / rate if rate else None)
            if rate:
                time.sleep(0.002)
            self.receive(results, wait=not rate)
        while self.began:
            self.receive(results, wait=True)
        results.seconds, results.own_processor_seconds = time.perf_counter() - start, time.process_time() - processor
        return results

    def send(self, request, due):
        if request is None:
            return False
        self.sent += 1
        self.began[self.sent] = due or time.perf_counter()
        self.sockets[self.sent % len(self.sockets)].sendall(b'{"id":"%d",%b' % (self.sent, request[1:]))
        return True

    def receive(self, results, wait):
        wait = wait and self.began
        ready = self.selector.select(PATIENCE_S if wait else 0)
        assert ready or not wait, f"{len(self.began)} requests were never answered"
        for key, _ in ready:
            received = key.fileobj.recv(1 << 16)
            assert received, "the server closed a connection"
            *lines, self.unfinished_lines[key.fd] = (self.unfinished_lines.get(key.fd, b"") + received).split(b"\n")
            for line in lines:
                self.count(line, results)

    def count(self, line, results):
        id_end = line.index(b'","type":"')
        if line.startswith(b'story"', id_end + 10):
            results.outcomes[text_after(line, b'"outcome":"')] += 1
            results.proven += b'"proven":true' in line
        elif line.startswith((b'done"', b'error"'), id_end + 10):
            ending = text_after(line, b'"code":"') or "done"
            results.endings[ending] += 1
            results.latencies.setdefault(ending, []).append(time.perf_counter() - self.began.pop(int(line[7:id_end])))
