#!/usr/bin/env python3
"""Stands in for `websocat -n URL` in the docs' examples, with wscat as the WebSocket client.

It sends each line of its input as a message. Where a reader would press Ctrl-C, once every request has ended, it stops.
"""

import json
import subprocess
import sys
from pathlib import Path

WSCAT = Path(__file__).resolve().parents[2] / "node_modules" / ".bin" / "wscat"


def main():
    flag, url = sys.argv[1:]
    assert flag == "-n", "without -n, websocat closes at the end of its input, and that cancels the requests"
    requests = sys.stdin.read().splitlines()
    command = [WSCAT, "--connect", url, "--wait", "-1", *(f"--execute={request}" for request in requests)]
    unfinished = len(requests)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as wscat:
        while unfinished and (line := wscat.stdout.readline()):
            print(line, end="")
            unfinished -= json.loads(line)["type"] in ("done", "error")
        wscat.terminate()
    return 1 if unfinished else 0


if __name__ == "__main__":
    sys.exit(main())
