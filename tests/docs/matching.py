"""Compares what a page shows with the real thing. test_examples.py gives the rules."""

import json
import re

GAP = "..."
TIMING = re.compile(r"\d[\d.,]*(?= m?s\b)")


def json_values(text):
    """The values that follow each other in the text, with GAP for a bare `...`."""
    values, decoder = [], json.JSONDecoder()
    while text := text.lstrip():
        value, end = (GAP, len(GAP)) if text.startswith(GAP) else decoder.raw_decode(text)
        values.append(value)
        text = text[end:]
    return values


def with_gaps(text):
    return re.compile(".*".join(map(re.escape, re.split(r"(?:\.\.\.)+(?!\.)", text))), re.DOTALL)


def list_matches(shown, real):
    if not shown:
        return not real
    if shown[0] == GAP:
        return any(list_matches(shown[1:], real[skipped:]) for skipped in range(len(real) + 1))
    return bool(real) and value_matches(shown[0], real[0]) and list_matches(shown[1:], real[1:])


def value_matches(shown, real):
    if shown == GAP:
        return True
    if isinstance(shown, dict) and isinstance(real, dict):
        return all(key in real and (key == "ms" or value_matches(value, real[key])) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(real, list):
        return list_matches(shown, real)
    if isinstance(shown, str) and isinstance(real, str):
        return bool(with_gaps(shown).fullmatch(real))
    return shown == real and isinstance(shown, bool) == isinstance(real, bool)


def json_matches(shown, real):
    return list_matches(json_values(shown), json_values(real))


def text_matches(shown, real):
    def plain(text):
        return "\n".join(line.rstrip() for line in TIMING.sub("0", text).strip("\r\n").splitlines())

    # A gap on a line of its own may stand for no lines at all.
    return bool(with_gaps(re.sub(r"^ *\.\.\.\n|\n *\.\.\.$", GAP, plain(shown), flags=re.M)).fullmatch(plain(real)))


def excerpt_matches(shown, real):
    return bool(with_gaps("".join(shown.split())).search("".join(real.split())))
