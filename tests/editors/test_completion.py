import unittest

from editor import VALE, EditorTest, position

ACTION = "(:action try :parameters (?p - person ?g - guard ?l - place ?wish - expression) "


class CompletionTest(EditorTest):
    def offered(self, name, marked):
        self.editor.type(name, marked.replace("|", ""))
        where = position(marked.split("|")[0])
        return self.editor.ask("textDocument/completion", textDocument={"uri": self.editor.uri(name)}, position=where)

    def labels(self, name, marked):
        return [item["label"] for item in self.offered(name, marked)["items"]]

    def in_domain(self, typed):
        """It is typed between two sections, and nothing closes it."""
        return self.labels("domain.pddl", VALE["domain.pddl"].replace("  ; Any", f"{typed}|\n  ; Any"))

    def test_an_argument_has_its_type(self):
        for typed, wanted in {
            ":effect (at ": ["?g", "?p", "ada", "guard"],
            ":effect (and (dark) (not (at ?p ": ["?l", "café🍵", "mill"],
            ":effect (at ?p ?l ": [],
            ":effect (forall (?i - item) (has ?p ": ["?i", "lamp"],
            ":effect (and (forall (?i - item) (dark)) (has ?p ": ["lamp"],
            ":precondition (exists (?x - (either item place)) (at ?p ?": ["?x", "?l", "café🍵", "mill"],
            ":effect (assign (home ?p) ": ["?l", "café🍵", "mill"],
            ":effect (at ?p (": ["home"],
            ":precondition (> (gold ": ["?g", "?p", "ada", "guard"],
            ":effect (intends ?p ": ["?wish"],
            ":effect (believes ?p (has ?p ": ["lamp"],
            ":observers (?o - guard) (alive ": ["?o", "?g", "?p", "ada", "guard"],
            ":effect (at ; ": [],
        }.items():
            self.assertEqual(self.in_domain(ACTION + typed), wanted, typed)

    def test_a_head_fits_its_place(self):
        for typed, wanted, unwanted in (
            (ACTION + ":precondition (and (", {"at", "rich", "exists"}, {"when", "gold", "walk"}),
            (ACTION + ":effect (when (dark) (", {"at", "increase"}, {"rich", "or", "home"}),
            (ACTION + ":effect (increase (", {"gold"}, {"at"}),
            (ACTION + ":eff", {":effect"}, {":action"}),
            ("(:action try :parameters (?x - ", {"place", "guard"}, {"mill"}),
            ("(:predicates (near ?x - ", {"place"}, {"mill"}),
            ("(:ac", {":action"}, {":effect"}),
            ("(:include ", {"movement"}, {"at"}),
        ):
            labels = set(self.in_domain(typed))
            self.assertEqual((wanted - labels, unwanted & labels), (set(), set()), typed)

    def test_an_item_replaces_the_whole_word_and_shows_its_signature(self):
        item = self.offered("problem.pddl", VALE["problem.pddl"].replace("(at ada mill)", "(at ada caf|)"))["items"][0]
        self.assertEqual(self.editor.covered("problem.pddl", item["textEdit"]["range"]), "caf")
        self.assertEqual((item["textEdit"]["newText"], item["detail"]), ("café🍵", "café🍵 - place"))

    def test_json_strings_know_what_they_hold(self):
        for name, marked, wanted in (
            (
                "world.json",
                '{"format": 1, "player": "ada", "witness": "(at\\n|"}',
                ["?actor", "?player", "ada", "guard"],
            ),
            ("world.json", '{"format": 1, "player": "ada", "witness": "(has ada |', ["?actor", "?player", "lamp"]),
            ("text.json", '{"actions": {"|"}}', ["dusk", "walk"]),
            ("text.json", '{"actions": {"walk": "{who} [go] to {|"}}', ["who", "from", "to"]),
            ("text.json", '{"actions": {"walk": "{who} [go] |"}}', []),
            ("text.json", '{"actions": {"walk": "{(gold |"}}', ["?who", "ada", "guard"]),
            (
                "text.json",
                '{"actions": {"walk": [{"when": "(at ada |)", "text": "x"}]}}',
                ["?to", "?from", "café🍵", "mill"],
            ),
            ("schedule.json", '{"events": [{"at": 3, "do": "(|)"}]}', ["dusk", "walk"]),
            ("schedule.json", '{"events": [{"at": 3, "do": "(dusk)", "note": "(|"}]}', []),
        ):
            self.assertEqual(self.labels(name, marked), wanted, marked)
            self.editor.type(name, VALE[name])

    def test_a_long_list_is_cut_to_what_was_typed(self):
        places = " ".join(f"field{number}" for number in range(1500))
        problem = VALE["problem.pddl"].replace("mill -", f"{places} mill -")
        self.assertEqual(len(self.labels("problem.pddl", problem.replace("ada mill", "ada |"))), 1000)
        found = self.offered("problem.pddl", problem.replace("ada mill", "ada field1499|"))
        self.assertEqual((found["isIncomplete"], [item["label"] for item in found["items"]]), (True, ["field1499"]))

    def test_every_request_is_answered_wherever_the_text_stops(self):
        for name in ("domain.pddl", "world.json"):
            for size in range(0, len(VALE[name]), 7):
                self.assertIn("items", self.offered(name, VALE[name][:size] + "|"))
                request = {"textDocument": {"uri": self.editor.uri(name)}, "position": position(VALE[name][:size])}
                for method in ("hover", "definition", "references", "documentSymbol"):
                    self.editor.ask(f"textDocument/{method}", **request)
            self.editor.type(name, VALE[name])
        self.assertNotIn("window/logMessage", [notice["method"] for notice in self.editor.notices])


if __name__ == "__main__":
    unittest.main()
