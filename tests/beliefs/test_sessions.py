"""Sessions keep beliefs, and list them as facts."""

import random
import unittest

from fair import OUT, STEAL, UNAWARE, FairTest
from harness import ROOT
from playing import Game, ask, succeed

ROADS = {"inn": ["street"], "street": ["inn", "mill"], "mill": ["street"]}


def beliefs_among(facts):
    return {fact for fact in facts if fact.startswith("(believes ")}


class KeepingTest(FairTest):
    def test_an_unseen_step_is_listed_until_it_is_known(self):
        game = self.open()
        game.report(STEAL)
        self.assertLessEqual(
            {"(thief hero)", UNAWARE, "(believes guard (= (gold hero) 0))", f"(believes maid {UNAWARE})"},
            set(game.changed["add"]),
        )
        self.assertEqual(game.changed["add"], sorted(game.changed["add"]))
        self.assertNotIn("(believes maid (thief hero))", game.facts)
        game.report("(walk maid inn street)")
        game.report("(tell maid guard hero)")
        self.assertIn(UNAWARE, game.changed["remove"])

    def test_a_belief_that_the_world_would_not_keep_is_refused(self):
        deep = "(believes maid (believes guard (believes miller (thief hero))))"
        (error,) = ask(self.connected(), "open", world="fair", state={"add": [deep]})
        self.assertEqual(error["where"], "/state/add/0")
        self.assertIn("belief_depth of 2", error["message"])

    def test_every_turn_of_a_random_game_is_restored_and_rewound_exactly(self):
        game, rng = self.open(), random.Random(1)
        places = {"hero": "inn", "maid": "inn", "guard": "street", "miller": "mill"}
        history = [beliefs_among(game.facts)]
        for turn in range(25):
            who = rng.choice(sorted(places))
            old, places[who] = places[who], rng.choice(ROADS[places[who]])
            if turn == 0:
                game.report(STEAL)
                history.append(beliefs_among(game.facts))
            game.report(f"(walk {who} {old} {places[who]})")
            history.append(beliefs_among(game.facts))
            self.assertEqual(beliefs_among(game.get("status")["facts"]), history[-1])
        copy = Game(self.client, "import", save=game.get("export")["save"])
        self.assertEqual(beliefs_among(copy.facts), history[-1])
        for steps in (1, 7, 18):
            copy.rewind(steps)
            del history[-steps:]
            self.assertEqual(beliefs_among(copy.facts), history[-1])
            self.assertEqual(beliefs_among(copy.get("status")["facts"]), history[-1])

    def test_the_manuals_axioms_let_a_guard_notice_who_is_there_and_who_is_not(self):
        axioms = (ROOT / "docs" / "beliefs.md").read_text().split("```lisp syntax")[1].split("```")[0]
        self.edit("domain.pddl", "(:derived", axioms + "(:derived")
        lies = ["(believes guard (= (location hero) mill))", "(believes guard (= (location miller) inn))"]
        game = self.open(state={"add": lies})
        game.report("(walk guard street mill)")
        believed = game.get("describe", believers=["guard"])["facts"]
        self.assertIn("(= (location miller) mill)", believed)
        self.assertEqual([fact for fact in believed if fact.startswith("(= (location hero)")], [])
        self.assertEqual(set(game.get("status")["facts"]), game.facts)

    def test_a_reported_state_tells_someone_or_puts_them_right(self):
        game = self.open()
        game.overrule(add=["(believes guard (thief maid))"], remove=["(believes miller (lies sack street))"])
        facts = game.get("status")["facts"]
        self.assertIn("(believes guard (intends guard (jailed maid)))", facts)
        self.assertNotIn("(believes miller (lies sack street))", facts)
        self.assertEqual(set(facts), game.facts)

    def test_a_believed_goal_that_is_too_large_is_refused_at_once(self):
        variables = [f"?v{index}" for index in range(4)]
        total = " ".join(f"(gold {each})" for each in variables)
        goal = f"(forall ({' '.join(variables)} - person) (>= (+ {total}) 0))"
        crowd = {f"extra{index}": "person" for index in range(60)}
        state = {"objects": crowd, "add": [f"(believes guard (intends guard {goal}))"]}
        self.assert_refused(self.open().ask("report", seq=1, state=state), "too_large", "/state")

    def test_a_world_may_keep_beliefs_out_of_its_replies(self):
        self.believability(listed_depth=1)
        game = self.open()
        game.report(STEAL)
        for facts in (game.facts, game.get("status")["facts"]):
            self.assertIn(UNAWARE, facts)
            self.assertNotIn(f"(believes maid {UNAWARE})", facts)
        self.assertIn(UNAWARE, game.get("describe", believers=["maid"])["facts"])

    def test_beliefs_follow_a_renaming(self):
        game = self.open()
        game.report(STEAL)
        game.report(OUT)
        renamed = {fact.replace("miller", "baker").replace("thief", "crook") for fact in beliefs_among(game.facts)}
        self.edit("problem.pddl", "miller", "baker")
        self.edit("domain.pddl", "thief", "crook")
        self.reload()
        self.assert_refused(game.ask("status"), "save_incompatible", words='"miller"')
        self.rename("fair", miller="baker", thief="crook")
        self.reload()
        self.assertEqual(beliefs_among(game.get("status")["facts"]), renamed)
        game.rewind(2)
        self.assertEqual(game.get("status")["facts"], self.open().opened["facts"])

    def test_an_edit_to_the_starting_beliefs_reaches_a_save(self):
        game = self.open()
        game.report(STEAL)
        self.edit("problem.pddl", "(lies sack street)", "(lies sack mill)")
        self.reload()
        facts = game.get("status")["facts"]
        self.assertLessEqual({UNAWARE, "(believes miller (lies sack mill))"}, set(facts))
        self.assertNotIn("(believes miller (lies sack street))", facts)

    def test_beliefs_of_someone_who_was_retired_are_set_aside(self):
        game = self.open()
        game.report(STEAL)
        self.edit("problem.pddl", "(believes miller (and (lies sack street) (not (lies sack inn))))", "")
        self.edit("problem.pddl", "(= (location miller) mill)", "")
        self.edit("problem.pddl", " miller", "")
        self.rename("fair", miller=False)
        self.reload()
        status = game.get("status")
        self.assertIn(UNAWARE, status["facts"])
        self.assertIn("(believes miller (not (thief hero)))", status["aside_facts"])


class EyesTest(FairTest):
    def test_describe_shows_a_believed_state_with_its_derived_facts(self):
        game = self.open()
        game.report(STEAL)
        self.assertEqual(game.get("describe")["characters"], ["hero", "maid", "miller", "guard"])
        for believers, knows in (([], True), (["maid"], True), (["Guard"], False), (["maid", "guard"], False)):
            facts = game.get("describe", believers=believers)["facts"]
            self.assertEqual(["(thief hero)" in facts, "(rich hero)" in facts], [knows, knows], believers)

    def test_only_a_character_has_eyes(self):
        client = self.connected()
        refusal = ask(client, "describe", world="fair", believers=["maid", "gaurd"])
        self.assert_refused(refusal, "bad_request", "/believers/1", 'did you mean "guard"')
        self.assert_refused(ask(client, "describe", world="fair", believers=["inn"]), "bad_request", "/believers/0")
        self.assert_refused(ask(client, "describe", world="fair", believers=["maid"] * 5), "too_large", "/believers")

    def test_no_request_changes_what_characters_can_know(self):
        client = self.connected()
        for field, value in (("knowledge", "everything"), ("belief_depth", 1), ("believability", {})):
            refusal = ask(client, "story", world="fair", plan=[STEAL], **{field: value})
            self.assert_refused(refusal, "bad_request", f"/{field}", "world.json")
        description = succeed(client, "describe", world="fair")[0]
        self.assertEqual((description["knowledge"], description["belief_depth"]), ("witnessed", 2))


if __name__ == "__main__":
    unittest.main()
