"""An editor for the tests: a client of `agley lsp` that counts positions for itself, and a small world to edit.

In a text given to `at`, the character `|` marks the cursor.
"""

import json
import queue
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import AGLEY, PATIENCE_S, environment  # noqa: E402

VALE = {
    "domain.pddl": """(define (domain vale)
  (:include "rules/night.pddl")
  (:types person place item - object guard - person)
  (:predicates (at ?who - person ?where - place) (has ?who - person ?what - item) (alive ?who - person))
  (:functions (gold ?who - person) - (integer 0 99) (home ?who - person) - place)
  (:derived (rich ?who - person) (> (gold ?who) 9))
  ; Anyone may go *anywhere*.
  (:action walk
    :parameters (?who - person ?from ?to - place)
    :precondition (and (alive ?who) (at ?who ?from))
    :effect (and (not (at ?who ?from)) (at ?who ?to))
    :agents (?who)))
""",
    "rules/night.pddl": "(:predicates (dark))\n(:action dusk :effect (dark))\n",
    "problem.pddl": """(define (problem evening) (:domain vale)
  (:objects ada - person guard - guard café🍵 mill - place lamp - item)
  (:init (at guard café🍵) (at ada mill) (alive ada) (alive guard) (intends guard (at guard mill)))
  (:goal (at guard mill)))
""",
    "world.json": """{
  "format": 1,
  "player": "ada",
  "witness": "(or (at ?actor caf\\u00e9\\ud83c\\udf75)\\n(at ?actor mi\\u006cl))"
}
""",
    "text.json": """{
  "names": {"ada": "Ada", "guard": "the guard", "place": "the {name}", "mill": "the old mill", "lamp": "the lamp"},
  "actions": {"walk": "{who} [stroll] to {to} with {(gold ?who)}", "dusk": "night [fall]"},
  "predicates": {"at": "{who} [be] at {where}"}
}
""",
    "schedule.json": '{"events": [{"at": 3, "do": "(dusk)"}]}',
}


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def position(before):
    lines = re.split(r"\r\n|\r|\n", before)
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text, where):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    within = lines[where["line"]].encode("utf-16-le")[: 2 * where["character"]].decode("utf-16-le")
    return sum(map(len, lines[: where["line"]])) + len(within)


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


class Editor:
    def __init__(self, folder, capabilities=None, initialize=True):
        self.folder, self.buffers, self.versions, self.notices, self.last_id = folder, {}, {}, [], 0
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen([AGLEY, "lsp"], env=environment(), **pipes)
        self.messages = queue.Queue()
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()
        if initialize:
            self.offered = self.ask("initialize", processId=None, rootUri=None, capabilities=capabilities or {})
            self.tell("initialized")

    def listen(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.messages.put(json.loads(self.process.stdout.read(int(header.split(b":")[1])).decode()))
        self.messages.put(None)

    def quit(self):
        self.process.stdin.close()
        status = self.process.wait(PATIENCE_S)
        self.listener.join()
        self.process.stdout.close()
        self.process.stderr.close()
        return status

    def write(self, *bodies):
        encoded = [
            body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode() for body in bodies
        ]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in encoded))
        self.process.stdin.flush()

    def wait_for(self, wanted):
        while message := self.messages.get(timeout=PATIENCE_S):
            if "method" in message:
                self.notices.append(message)
            if wanted(message):
                return message
        raise AssertionError(f"the server stopped: {self.process.stderr.read()}")

    def tell(self, method, **params):
        self.write({"method": method, "params": params})

    def ask(self, method, **params):
        self.last_id += 1
        self.write({"id": self.last_id, "method": method, "params": params})
        reply = self.wait_for(lambda message: message.get("id") == self.last_id)
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["result"]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def text(self, name):
        path = self.folder / name
        return self.buffers[path] if path in self.buffers else path.read_bytes().decode("utf-8-sig")

    def type(self, name, text=None):
        """Opens the file if need be, and puts this text in its buffer."""
        text = self.text(name) if text is None else text
        self.versions[name] = self.versions.get(name, 0) + 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        if self.folder / name in self.buffers:
            self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.tell("textDocument/didOpen", textDocument={**document, "languageId": "pddl", "text": text})
        self.buffers[self.folder / name] = text

    def replace(self, name, old, new):
        assert old in self.text(name), old
        self.type(name, self.text(name).replace(old, new, 1))

    def at(self, method, name, marked, **more):
        text = self.text(name)
        where = position(text[: text.index(marked.replace("|", "")) + marked.index("|")])
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, position=where, **more)

    def covered(self, name, span):
        text = self.text(name)
        return text[offset(text, span["start"]) : offset(text, span["end"])]

    def places(self, locations):
        """Each as its file, its line from 1, and the text that it covers."""
        found = [(path_of(each["uri"]), each["range"]) for each in locations]
        return [(path.name, span["start"]["line"] + 1, self.covered(path, span)) for path, span in found]

    def diagnostics(self, name, until=lambda found: True):
        """The first for the file's present version that pass the test."""

        def fits(message):
            params = message.get("params", {})
            is_own = message.get("method") == "textDocument/publishDiagnostics" and params["uri"] == self.uri(name)
            return is_own and params.get("version") == self.versions.get(name) and until(params["diagnostics"])

        return self.wait_for(fits)["params"]["diagnostics"]

    def errors(self, name):
        found = self.diagnostics(name)
        return [(self.covered(name, each["range"]), each["message"]) for each in found if each["severity"] == 1]

    def rename(self, name, marked, new_name):
        """Makes the edits, and saves every file."""
        for uri, edits in self.at("rename", name, marked, newName=new_name)["changes"].items():
            path, text = path_of(uri), self.text(path_of(uri))
            spans = [(offset(text, e["range"]["start"]), offset(text, e["range"]["end"]), e["newText"]) for e in edits]
            for start, end, new in sorted(spans, reverse=True):
                text = text[:start] + new + text[end:]
            path.write_bytes(text.encode())
            if path in self.buffers:
                self.type(str(path.relative_to(self.folder)), text)
        self.tell("workspace/didChangeWatchedFiles", changes=[])


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


class EditorTest(unittest.TestCase):
    """`self.editor` is in the vale, whose folder's name must be percent-encoded."""

    capabilities = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.home / "the vale é#1"
        write_files(self.folder, VALE)
        self.editor = Editor(self.folder, self.capabilities)
        self.addCleanup(self.editor.quit)
