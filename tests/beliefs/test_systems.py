"""Quests, norms and social moves, where characters know only what they have seen."""

import unittest

from fair import OUT, STEAL, FairTest
from playing import of_type

SACK = {"wishes": {"sack": {"giver": "miller", "goal": "(has ?player sack)"}}, "givers": ["miller"]}


class SystemsTest(FairTest):
    def test_a_giver_asks_for_what_he_believes_can_be_done(self):
        self.write("quests.json", SACK)
        (offer,) = self.answer("quests", "quest")
        self.assertEqual(offer["steps"], [OUT, "(take hero sack street)"])
        lost = {"remove": ["(believes miller (lies sack street))"]}
        self.assertEqual(self.answer("quests", "quest", state=lost), [])

    def test_a_quest_that_cannot_be_done_lasts_while_its_giver_believes_in_it(self):
        self.write("quests.json", SACK)
        game = self.open(state={"remove": ["(lies sack inn)"]})
        (offer,) = of_type("quest", game.ask("quests"))
        game.turn("accept_quest", quest=offer["quest"])
        game.report(OUT)
        self.assertIn("(take hero sack street)", str(game.ask("quest_log")))
        updates = of_type("quest_update", game.overrule(remove=["(believes miller (lies sack street))"]))
        self.assertEqual([each["status"] for each in updates], ["failed"])

    def test_an_unseen_breach_goes_unpunished(self):
        fine = {"when": "(exists (?g - guard) (believes ?g (thief ?player)))", "effect": "(assign (gold ?player) 1)"}
        goals = {"Leave": {"done": "(= (location hero) mill)", "plans": {"Walk": {"actions": ["walk"]}}}}
        self.write("guide.json", {"sanctions": {"fine": fine}, "goals": goals})
        (self.fair / "guide.txt").write_text("prohibit steal else fine\n")
        for place, punished in (("street", False), ("inn", True)):
            game = self.open(state={"add": [f"(= (location guard) {place})"]})
            (violation,) = of_type("violation", game.report(STEAL))
            self.assertEqual(violation["punished"], punished)

    def test_a_social_rule_counts_only_what_the_responder_knows(self):
        greet = {
            "intent": "please",
            "by": "player",
            "volition": [{"weight": 1}],
            "acceptance": [{"weight": -1, "when": "(believes ?responder (thief ?initiator))"}],
            "outcomes": [{"effect": "(fond ?responder ?initiator)"}, {"accepted": False}],
        }
        self.write("social.json", {"characters": "person", "intents": {"please": "Please"}, "moves": {"greet": greet}})
        game = self.open()
        game.report(STEAL)
        for responder in ("maid", "guard"):
            game.report(f"(greet hero {responder})")
        self.assertEqual([fact for fact in game.facts if fact.startswith("(fond")], ["(fond guard hero)"])


if __name__ == "__main__":
    unittest.main()
