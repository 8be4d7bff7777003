"""The game master through the real server, in the keep."""

import json
import shutil
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "sessions"))

from playing import Game, SessionTest, ask, of_type, succeed  # noqa: E402
from harness import ROOT, kinds, run_agley  # noqa: E402

TO_THE_GATE = "(walk hero village gate)"
MURDER = "(attack hero porter gate)"
RAID = [
    "(walk hero gate courtyard)",
    "(walk hero courtyard hall)",
    "(bribe hero Christov hall)",
    "(walk hero hall courtyard)",
    "(walk hero courtyard cellar)",
    "(unlock hero)",
    "(walk hero cellar strongroom)",
    "(take hero charter strongroom)",
    "(walk hero strongroom cellar)",
    "(walk hero cellar courtyard)",
    "(walk hero courtyard gate)",
    "(walk hero gate village)",
]


def guidance(events):
    return of_type("guidance", events)[-1]


def chosen(events):
    return {choice["goal"]: choice["plan"] for choice in of_type("choice", events)}


class GuideTest(SessionTest):
    def setUp(self):
        super().setUp()
        self.keep = Path(shutil.copytree(ROOT / "domains" / "keep", self.worlds / "keep"))

    def violations(self, norms, *steps):
        game = Game(self.connect(), world="keep", seed=1)
        game.turn("steer", norms=norms)
        return [[each["norm"] for each in of_type("violation", game.report(step))] for step in steps]

    def test_a_norm_can_name_an_actions_arguments(self):
        norms = [
            "prohibit walk barn else Fined",
            "prohibit (walk ?who ?from gate) else Fined",
            "prohibit attack any officer else Fined",
            "prohibit attack any person gate else Fined",
            "prohibit (walk ?who ?same ?same) else Fined",
            "oblige walk riverbank within 3 steps else Fined",
            "oblige walk village within 3 steps else Fined",
        ]
        steps = "(walk hero village barn)", "(walk hero barn village)", TO_THE_GATE, MURDER, "(walk hero gate village)"
        self.assertEqual(self.violations(norms, *steps), [norms[:1], norms[:1], [norms[1], norms[5]], norms[3:4], []])

    def test_an_obligation_in_a_plan_is_met_only_with_its_arguments(self):
        norms = ["oblige persuade porter else Fined", "oblige persuade ferryman else Fined"]
        steps = "(walk hero village riverbank)", "(persuade hero ferryman riverbank)"
        self.assertEqual(self.violations(norms, *steps), [[], norms[:1]])

    def test_arguments_that_no_step_could_have_are_refused(self):
        client = self.connect()
        for pattern, words in {
            "attack portre": 'did you mean "porter"',
            "attack any dragon": 'type "dragon"',
            "attack sword": '"sword" can never be an argument of "attack"',
            "(attack ?who gate ?here)": '"gate" can never be ?other of "attack"',
            "(attack porter": 'can never be ?who of "attack"',
            "(attack ?who porter)": "write (attack ?who ?other ?here)",
            "attack ?who porter": "write (attack ?who ?other ?here)",
        }.items():
            events = ask(client, "guide", world="keep", norms=[f"prohibit {pattern} else Fined"])
            self.assert_refused(events, "bad_request", words=words)

    def test_a_norms_arguments_follow_a_renaming(self):
        game = Game(self.connect(), world="keep", seed=1)
        game.turn("steer", norms=["prohibit (attack ?who any local barn) else Fined", "oblige walk barn else Fined"])
        for file in self.keep.iterdir():
            file.write_text(file.read_text().replace("barn", "byre"))
        self.rename("keep", barn="byre")
        succeed(game.client, "reload", world="keep")
        self.assertEqual(
            [each["norm"] for each in of_type("guide_policy", game.ask("guidance"))[0]["norms"]],
            ["prohibit (attack ?who any local byre) else Fined", "oblige walk byre else Fined"],
        )

    def test_the_papers_example(self):
        client = self.connect()
        events = succeed(client, "guide", world="keep", preferences={"persuasion": 8, "bribery": 4})
        choices = {choice["goal"]: choice for choice in of_type("choice", events)}
        self.assertEqual(choices["GetKey"]["plan"], "PersuadeChristovToGiveKey")
        self.assertEqual(choices["GetKey"]["scores"]["PersuadeChristovToGiveKey"], 9)
        self.assertEqual(choices["GetJalekAway"]["scores"], {"PersuadeJalekToLeave": 8, "GetNPCToDistractJalek": 6})
        for choice in choices.values():
            self.assertEqual(choice["scores"][choice["plan"]], max(choice["scores"].values()))
        for same in (
            {"Persuasion": 8.0, "BRIBERY": 4},
            "prefer persuasion 8\r\nbribery 4",
            ["persuasion 8", "bribery: 4"],
        ):
            self.assertEqual(succeed(client, "guide", world="keep", preferences=same), events)

    def test_a_request_replaces_norms_and_state(self):
        client = self.connect()
        violent = {"world": "keep", "preferences": {"violence": 5, "stealth": 1}}
        self.assertEqual(chosen(succeed(client, "guide", **violent, norms=[]))["GetKey"], "TakeKeyByForce")
        disarming = "prohibit attack else WeaponConfiscated"
        self.assertEqual(chosen(succeed(client, "guide", **violent, norms=disarming))["GetKey"], "StealKeyFromChristov")
        inside = {"remove": ["(at hero village)"], "add": ["(at hero hall)"]}
        self.assertNotIn("EnterKeep", chosen(succeed(client, "guide", **violent, state=inside)))

    def test_mistakes_are_refused_with_the_valid_words(self):
        client = self.connect()
        for fields, where, words in [
            ({"preferences": {"charm": 3}}, "/preferences/charm", "violence, persuasion, bribery"),
            ({"preferences": {"stealth": 11}}, "/preferences/stealth", "from 0 to 10"),
            ({"preferences": ["prohibit attack else Fined"]}, "/preferences/0", "The valid words are: prefer"),
            ({"norms": "\nprohibit arrest else Fined"}, "/norms", "line 2: unknown action of the player"),
            ({"norms": {"attack": "Fined"}}, "/norms", "must be a list"),
            ({"world": "moor"}, "/world", "no game master"),
        ]:
            self.assert_refused(ask(client, "guide", **{"world": "keep", **fields}), "bad_request", where, words)

    def test_it_guides_falls_back_and_finishes(self):
        game = self.open(world="keep")
        hinted = guidance(game.turn("steer", preferences={"bribery": 9}, norms=[]))
        self.assertEqual((hinted["plan"], hinted["text_key"]), ("BuyRope", "guide.hint.BuyRope"))
        self.assertEqual(guidance(game.turn("steer", voice="orders"))["text_key"], "guide.order.BuyRope")

        events = game.overrule(add=["(offended ferryman)"])
        self.assertEqual(
            [(each["plan"], each["result"]) for each in of_type("plan_ended", events)], [("BuyRope", "failed")]
        )
        self.assertEqual(guidance(events)["plan"], "StealRope")
        self.assertEqual(chosen(game.ask("guide"))["GetRope"], "StealRope")
        self.assertEqual(chosen(game.ask("guide", preferences={"exploration": 1}))["EnterKeep"], "EnterByTheDrain")

        self.assertEqual(kinds(game.report(TO_THE_GATE)), ["changed", "done"])
        game.report("(persuade hero porter gate)")
        self.assertEqual(guidance(game.report(RAID[0]))["plan"], "BuyKeyFromChristov")
        for action in RAID[1:]:
            events = game.report(action)
        self.assertEqual((game.changed["status"], guidance(events)["status"]), ("won", "achieved"))
        self.assert_refused(game.ask("give_up", seq=game.seq + 1), "action_invalid")

    def test_a_sanction_gives_an_intention_that_the_planner_acts_on(self):
        lawless = self.open(world="keep")
        game = Game(lawless.client, world="keep")
        lawless.turn("steer", norms=[])
        for each in (lawless, game):
            each.report(TO_THE_GATE)
            events = each.report(MURDER)
        self.assertEqual(of_type("violation", events)[0]["norm"], "prohibit attack else CaptainAlerted")
        self.assertEqual(game.facts - lawless.facts, {"(intends captain (jailed hero))"})
        self.assertEqual(of_type("story", lawless.commit(RAID))[0]["outcome"], "unopposed")

        events = game.commit(RAID)
        arrest = of_type("step", events)[-1]
        self.assertEqual((arrest["name"], arrest["reasons"][0]["goal"]), ("arrest", "(jailed hero)"))
        game.watch(events)
        self.assertEqual(game.changed["outcome"]["name"], "jailed")

    def test_it_outlives_a_restart_and_follows_a_rewind(self):
        with self.start() as server:
            game = Game(server.tcp(), world="keep")
            opening, facts = game.ask("guidance", tree=True), game.facts
            game.turn("steer", preferences="violence 2.5", norms="prohibit walk else Shunned", chooser="random")
            game.turn("give_up")
            game.report(TO_THE_GATE)
            self.assertIn("(offended cook)", game.facts)
            before = game.ask("guidance", tree=True)
        game.client = self.connect()
        self.assertEqual(game.ask("guidance", tree=True), before)
        copy = Game(game.client, "import", save=game.get("export")["save"])
        self.assertEqual(copy.ask("guidance", tree=True), before)
        self.assertEqual(game.rewind(3)[1:3], opening[:2])
        self.assertEqual((game.ask("guidance", tree=True), game.facts), (opening, facts))

    def test_a_save_outlives_the_plan_that_it_was_committed_to(self):
        game = self.open(world="keep")
        file = self.keep / "guide.json"
        file.write_text(file.read_text().replace("BorrowRope", "BegForRope"))
        succeed(game.client, "reload", world="keep")
        self.assertEqual(guidance(game.report(TO_THE_GATE))["plan"], "BegForRope")

    def test_lines_saved_as_utf_16_are_refused_by_their_cause(self):
        (self.keep / "guide.txt").write_text("prefer bribery 4", encoding="utf-16")
        self.assertIn("save the file as UTF-8", run_agley("check", self.keep).stderr)

    def test_check(self):
        self.assertIn("0 errors, 0 warnings", self.check())
        (self.keep / "guide.txt").write_text("oblige unlock else Fined")
        file = self.keep / "guide.json"
        file.write_text(file.read_text().replace('"unlock", ', "").replace("(won-over Jalek)", "(venal Jalek)"))
        said = self.check()
        self.assertIn('the "done" of "PersuadeJalekToLeave" can never hold', said)
        self.assertIn('"oblige unlock else Fined" never binds', said)

    def check(self):
        run = run_agley("check", self.keep)
        return run.stdout + run.stderr

    def test_simulated_players_finish(self):
        findings = json.loads(run_agley("explore", self.keep, "--runs", "6", "--seed", "1", "--json").stdout)
        self.assertEqual((findings["finished"], findings["stuck"], findings["scores"]["roamer"]["runs"]), (6, 0, 1))
        self.assertIn("plan", {item["kind"] for item in findings["unreached"]})


if __name__ == "__main__":
    unittest.main()
