"""Finds the fenced blocks of a Markdown page."""

import re
import textwrap
from dataclasses import dataclass

FENCED = re.compile(r"^ *(`{3,}|~{3,})([^`\n]*)\n(.*?)^ *\1 *$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    line: int
    language: str
    options: dict
    text: str


def read_blocks(page):
    blocks = []
    for match in FENCED.finditer(page):
        language, *words = match[2].split() or [""]
        options = dict(word.partition("=")[::2] for word in words)
        blocks.append(Block(page.count("\n", 0, match.start()) + 1, language, options, textwrap.dedent(match[3])))
    return blocks
