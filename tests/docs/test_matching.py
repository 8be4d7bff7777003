"""The comparisons must be able to fail, or the examples' test would prove nothing."""

import unittest

from blocks import Block, read_blocks
from matching import excerpt_matches, json_matches, text_matches


class MatchingTest(unittest.TestCase):
    def check(self, matches, real, right, wrong):
        self.assertEqual([shown for shown in right + wrong if matches(shown, real)], right)

    def test_json(self):
        real = '{"a": 1, "list": [1, 2, 3], "ms": 0.5}\n{"text": "one two"}\n{"last": true}\n'
        right = [real, '{"ms": 9}\n...\n', '...\n{"text": "one ..."}\n{}', '{"list": [1, "..."], "a": "..."} ...']
        wrong = ['{"a": 1}', '{"a": 2}\n...', '{"b": "..."}\n...', '{"list": [1, 3]}\n...', '...\n{"last": 1}']
        self.check(json_matches, real, right, wrong)

    def test_text(self):
        real = "first\nsolved in 12.5 ms, 40 nodes\nlast\n"
        right = ["first\nsolved in 3 ms, 40 nodes\nlast\n", "first\n...\n", "...\nfirst\nsolved ... nodes\nlast"]
        self.check(text_matches, real, right, ["first\n", "first\nsolved in 3 ms, 41 nodes\nlast\n", "last\n..."])

    def test_a_gap_after_a_full_stop(self):
        self.check(text_matches, "one.\ntwo\nthree", ["one....\nthree"], ["two....\nthree"])

    def test_excerpts(self):
        self.check(excerpt_matches, "(a\n  (b c)\n  (d))", ["(b  c)", "(a ... (d))"], ["(b d)", "(d) ... (b c)"])

    def test_blocks(self):
        page = "text\n\n```sh exit=2\nls\n```\n\n- item\n  ```\n  plain\n  ```\n"
        self.assertEqual(read_blocks(page), [Block(3, "sh", {"exit": "2"}, "ls\n"), Block(8, "", {}, "plain\n")])
