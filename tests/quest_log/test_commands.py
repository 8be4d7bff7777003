"""What `agley check` and `agley explore` make of authored quests."""

import json

from jsonschema import Draft202012Validator
from lodge import HERE, LOVERS, LodgeTest, run

LODGE = HERE / "worlds/lodge"


def completions(quests):
    return quests["authored"][LOVERS]["completions"]


class CommandsTest(LodgeTest):
    def findings(self, edit):
        found = run("check", self.variant(edit))["diagnostics"]
        return [(each["code"], each["message"]) for each in found if each.get("file", "").endswith("quests.json")]

    def test_the_lodge_fits_the_schema(self):
        schema = json.loads((HERE.parents[1] / "protocol/schema/quests.schema.json").read_text())
        Draft202012Validator(schema).validate(json.loads((LODGE / "quests.json").read_text()))

    def test_check_finds_a_way_to_every_start_and_completion(self):
        report = run("check", LODGE, "--quests")
        self.assertEqual([each["code"] for each in report["diagnostics"] if "quest" in (each["code"] or "")], [])
        self.assertEqual([way["outcome"] for way in report["quests"]], ["solved"] * 10)
        (eloping,) = [way["steps"] for way in report["quests"] if way["name"] == "eloped"]
        self.assertEqual(eloping[0], "(confide visitor colonel hall)")
        self.assertEqual(eloping.count("(praise visitor violet james garden)"), 4)
        self.assertIn(f"(quest.{LOVERS}.completion.eloped.", eloping[-1])

    def test_check_plans_through_another_quests_reward(self):
        def gate(quests):
            quests["authored"]["carry-a-rose"]["when"] = "(>= (coins ?player) 10)"
            del quests["log"]["terms"]

        ways = run("check", self.variant(gate), "--quests")["quests"]
        (steps,) = [way["steps"] for way in ways if way["name"] == "delivered"]
        self.assertTrue(any(f"{LOVERS}.completion" in step for step in steps), steps)

    def test_check_tells_impossible_from_out_of_budget(self):
        def add(quests):
            completions(quests)["dark"] = {"when": "(not (lit hall))", "priority": 9}
            completions(quests)["torn"] = {"when": "(and (at ?player hall) (at ?player stable))", "priority": 9}

        (dark, torn) = sorted(self.findings(add))
        self.assertEqual((dark[0], torn[0]), ("quest_impossible", "quest_out_of_budget"))
        self.assertIn('"dark"', dark[1])
        self.assertIn('"torn"', torn[1])

    def test_check_warns_of_ties_that_can_happen(self):
        def tie(quests):
            completions(quests)["wooed-james"]["priority"] = 2
            quests["authored"][LOVERS]["starts"]["woo-james"]["when"] = "(< (friendship ?self ?player) 62)"

        ties = [message for code, message in self.findings(tie) if code == "quest_tie"]
        self.assertEqual(len(ties), 2, ties)
        self.assertIn('starts "woo-violet" and "woo-james"', ties[0])
        self.assertIn('completions "wooed-violet" and "wooed-james"', ties[1])

    def test_every_error_in_the_file_is_reported_at_once(self):
        def spoil(quests):
            lovers = quests["authored"][LOVERS]
            lovers["starts"]["plain"].update(
                when="(lit hall)", wants=["partd"], dialogue=[{"speaker": "colonl", "text": "."}]
            )
            lovers["completions"]["parted"]["effect"] = "(increase (coin ?player) 1)"
            lovers["completions"]["eloped"]["scenes"] = {"plan": {}}
            quests["authored"]["rose"] = {"giver": "visitor", "roles": {"self": "room"}, "completions": {}}
            quests["log"]["terms"]["kitchen"]["source"] = "wish.thime"

        messages = "\n".join(message for _, message in self.findings(spoil))
        for words in (
            'one start must have no "when"',
            'did you mean "parted"',
            'did you mean "colonel"',
            'did you mean "coins"',
            'did you mean "plain"',
            'did you mean "wish.thyme"',
            '"rose" already exists',
            "the player cannot give a quest",
            "a role needs a name of its own",
            "at least one completion",
        ):
            self.assertIn(words, messages)

    def test_simulated_players_reach_every_ending_through_quests(self):
        folder = self.variant(lambda quests: quests.update(count=0))
        rules = json.loads((folder / "game.json").read_text())
        settled = " ".join(
            each["when"] for each in completions(json.loads((folder / "quests.json").read_text())).values()
        )
        unasked = f"(not (quest-active {LOVERS})) (not (quest-completed {LOVERS}))"
        too_late = f"(and {unasked} (or {settled.replace('?self', 'colonel')}))"
        rules["endings"] = {"too-late": {"result": "lost", "when": too_late}, **rules["endings"]}
        (folder / "game.json").write_text(json.dumps(rules))
        report = run("explore", folder, "--runs", "20", "--seed", "1")
        self.assertEqual(report["finished"], 20)
        self.assertGreaterEqual(set(report["endings"]), {"elopement", "engagement", "blessing", "quiet"})
