"""Stands between a client and the real server, to lose, delay and invent events."""

import json
import socketserver
import threading
import time

from harness import HOST, Tcp


class Cut(Exception):
    """Raised by a fault, to drop the connection."""


class Proxy(socketserver.ThreadingTCPServer):
    """`fault(request, ask)` gives the events to send for each request, where `ask()` gets the server's."""

    daemon_threads = True

    def __init__(self, server, fault, split=False):
        super().__init__((HOST, 0), Relay)
        self.upstream_port, self.fault, self.split = server.tcp_port, fault, split
        self.url = f"tcp://{HOST}:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Relay(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        upstream = Tcp(self.server.upstream_port)
        try:
            for line in self.rfile:
                request = json.loads(line)
                for event in self.server.fault(request, lambda: upstream.ask(request)):
                    self.write(json.dumps({"id": request["id"], **event}, ensure_ascii=False).encode() + b"\n")
        except (Cut, ConnectionError):
            pass
        finally:
            upstream.close()

    def write(self, line):
        start = 0
        for end in (index for index, byte in enumerate(line) if self.server.split and byte >= 0x80):
            self.wfile.write(line[start:end])
            time.sleep(0.02)  # so that the client reads this much alone
            start = end
        self.wfile.write(line[start:])
