"""Runs every example in README.md and docs/*.md. The info string of each fenced block says how:

    ```sh               Commands, run by bash. They must succeed, or end with the status in ```sh exit=N.
    ```json request     Requests, each sent over TCP. Each must end in `done`, unless an output block follows.
    ```LANG output      What the last commands printed (standard error too), or the last requests' events.
    ```LANG file=NAME   A whole file. It is written for the examples further down the page.
    ```diff edit=NAME   A change to a file. Its other lines and those with `-` must be in the file, once and together.
    ```LANG from=PATH   An excerpt, which must be in that file. White space is ignored, and `...` is a gap.
    ```LANG syntax      A form with placeholders, or a diagram: not an example, so nothing runs.

Any other block fails the test. Each page runs from the top in a scratch folder that has `build/agley`, `clients/` and a
copy of `domains/`, beside a real server on those worlds. Ports 7700 and 7701 are rewritten to that server's. A block
that is one `build/agley serve` command replaces the server for the rest of the page. Plain `agley` works too. With
`--watch`, the worlds are reloaded before each command, since a reader is slower than the watcher. Lines that call
`scripts/NAME` or `.ci/run` are only checked to name a script, since those run this test. `websocat -n URL` runs
websocat.py.

Output may be shortened. In `json output`, an object may leave out fields, a line `...` stands for any events, and the
string "..." for any value, any text inside a string, or any items of a list. In other output, `...` stands for any
text or lines. Timings are never compared: the field `ms`, and numbers before ` ms` or ` s`.

To run one page: python3 tests/docs/test_examples.py -k protocol
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from blocks import read_blocks  # noqa: E402
from harness import AGLEY, PATIENCE_S, ROOT, Server, encode, environment  # noqa: E402
from matching import excerpt_matches, json_matches, json_values, text_matches  # noqa: E402

SCRIPT_LINE = re.compile(r"^(?:\./)?(scripts/[\w-]+|\.ci/run)\b.*$", re.MULTILINE)
SERVE_COMMAND = re.compile(r"((?:AGLEY_\w+=\S+\s+)*)(?:build/)?agley serve\b(?! --help)(.*)", re.DOTALL)


class Page:
    """The state that a page's examples share."""

    def __init__(self, stack):
        self.stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "domains", self.folder / "domains")
        (self.folder / "clients").symlink_to(ROOT / "clients")
        (self.folder / "build").mkdir()
        (self.folder / "build" / "agley").symlink_to(AGLEY)
        self.tools = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (self.tools / "websocat").symlink_to(Path(__file__).resolve().with_name("websocat.py"))
        (self.tools / "agley").symlink_to(AGLEY)
        self.server = None
        self.output = None

    def run(self, block, output_follows):
        if "file" in block.options:
            path = self.folder / block.options["file"]
            assert path.resolve().is_relative_to(self.folder.resolve()), "a file's name must be relative"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text)
        elif "edit" in block.options:
            self.edit(self.folder / block.options["edit"], block.text.splitlines())
        elif "from" in block.options:
            written = self.folder / block.options["from"]
            source = written if written.exists() else ROOT / block.options["from"]
            assert excerpt_matches(block.text, source.read_text()), f"this is not in {block.options['from']}"
        elif "output" in block.options:
            assert self.output is not None, "no commands or requests come before this output"
            matches = json_matches if block.language == "json" else text_matches
            assert matches(block.text, self.output), f"the real output is:\n{self.output[:20_000]}"
        elif "request" in block.options:
            self.send_requests(block, output_follows)
        elif "syntax" not in block.options:
            assert block.language == "sh", f"unknown kind of example; see the top of {Path(__file__).name}"
            self.run_commands(block, output_follows)

    def edit(self, path, lines):
        old, new = ("".join(line[1:] + "\n" for line in lines if not line.startswith(sign)) for sign in "+-")
        assert path.read_text().count(old) == 1, f"this is not in {path.name} once:\n{old}"
        path.write_text(path.read_text().replace(old, new))

    def serve(self, *arguments, variables=None):
        self.server = self.stack.enter_context(Server(*arguments, variables=variables, cwd=self.folder))

    def running_server(self):
        if not self.server:
            self.serve("--worlds", "domains")
        if "--watch" in self.server.process.args:
            for status in self.server.post("watch", {}).events[:-1]:
                self.server.post("reload", {"world": status["world"]})
        return self.server

    def send_requests(self, block, output_follows):
        client, self.output = self.running_server().tcp(), ""
        for request in json_values(block.text):
            events = client.ask(request)
            assert output_follows or events[-1]["type"] == "done", events[-1]
            self.output += "".join(encode(event).decode() + "\n" for event in events)

    def run_commands(self, block, output_follows):
        for script in SCRIPT_LINE.findall(block.text):
            assert os.access(ROOT / script, os.X_OK), f"{script} is not a script"
        commands, status = SCRIPT_LINE.sub("", block.text).strip(), int(block.options.get("exit", 0))
        if status == 0 and (serve := SERVE_COMMAND.fullmatch(commands)):
            self.replace_server(*serve.groups())
            return
        if re.search(r"\b770[01]\b", commands):
            ports = {"7700": self.running_server().http_port, "7701": self.running_server().tcp_port}
            commands = re.sub(r"\b770[01]\b", lambda port: str(ports[port[0]]), commands)
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", commands],
            cwd=self.folder,
            env=environment(CURL_HOME=str(self.quiet_curl()), no_proxy="*", PATH=f"{self.tools}:{os.environ['PATH']}"),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE_S,
        )
        self.output = done.stdout
        assert done.returncode == status, f"exit status {done.returncode}:\n{done.stdout[:4000]}"
        assert output_follows or '"type":"error"' not in done.stdout, done.stdout  # curl exits with 0 all the same

    def replace_server(self, assignments, arguments):
        arguments = re.sub(r"\b770[01]\b", "0", arguments.replace("\\\n", " "))
        variables = dict(word.split("=", 1) for word in shlex.split(re.sub(r"\b770[01]\b", "0", assignments)))
        self.serve(*shlex.split(arguments, comments=True), variables=variables)
        self.output = encode({**self.server.ready, "http_port": 7700, "tcp_port": 7701}).decode()

    def quiet_curl(self):
        """On a terminal, curl shows no progress meter either."""
        (self.folder / ".curlrc").write_text("no-progress-meter\n")
        return self.folder


class ExamplesTest(unittest.TestCase):
    def check_page(self, path):
        blocks = read_blocks(path.read_text())
        with ExitStack() as stack:
            page = Page(stack)
            for block, following in zip(blocks, [*blocks[1:], None]):
                with self.subTest(f"{path.relative_to(ROOT)}:{block.line}"):
                    page.run(block, output_follows=following is not None and "output" in following.options)


for page_path in [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")]:
    page_name = "_".join(page_path.relative_to(ROOT).with_suffix("").parts).lower()  # there are two READMEs
    setattr(ExamplesTest, f"test_{page_name}", lambda self, path=page_path: self.check_page(path))

if __name__ == "__main__":
    unittest.main()
