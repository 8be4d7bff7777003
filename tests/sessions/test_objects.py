"""Objects that a game names or removes, its own changes, and integers that nobody has set."""

import json
import unittest

from playing import PATIENT, Game, SessionTest, ask, succeed


class NameTest(SessionTest):
    TAM = 'Old {Tam} [go] 100%41 "Ünal"'

    def told(self, game, action):
        text = game.report(action)[0]["text"]
        game.rewind(1)
        return text

    def test_a_name_is_kept_as_it_was_written(self):
        game = self.open()
        visitor = {"npc42": {"type": "person", "name": self.TAM}}
        game.overrule(objects=visitor, set=["(alive npc42)", "(at npc42 home)"])
        for each in (
            game,
            Game(game.client, "import", save=game.get("export")["save"]),
            Game(game.client, session=game.id),
        ):
            self.assertIn(self.TAM, self.told(each, "(walk npc42 home lane)"))
        game.overrule(objects={"npc42": {"type": "person", "name": self.TAM.upper()}})
        self.assertIn(self.TAM.upper(), self.told(game, "(walk npc42 home lane)"))
        game.rewind(1)
        game.overrule(objects={"npc42": "person", "aardvark": "item"})
        self.assertIn(self.TAM, self.told(game, "(walk npc42 home lane)"))

    def test_a_name_goes_with_its_object(self):
        game = self.open(state={"objects": {"imp": {"type": "person", "name": "Pip"}}})
        titles = []
        for state in ({}, {"remove_objects": ["imp"]}, {"objects": {"imp": "person"}}):
            game.overrule(**state)
            titles.append([each["title"] for each in game.get("describe")["objects"] if each["name"] == "imp"])
        self.assertEqual(titles, [["Pip"], [], ["imp"]])

    def test_the_worlds_own_objects_can_be_named_and_grammar_follows(self):
        game = self.open(state={"objects": {"PILGRIM": {"type": "person", "name": "the twins", "plural": True}}})
        self.assertTrue(self.told(game, "(walk pilgrim home lane)").startswith("The twins walk "))

    def test_bad_words_are_refused(self):
        game = self.open()
        for entry, code, key in (
            ({"name": "Tam"}, "bad_request", "type"),
            ({"type": "person", "name": "a\nb"}, "bad_request", "name"),
            ({"type": "person", "name": "a" * 201}, "too_large", "name"),
            ({"type": "person", "pronoun": "you"}, "bad_request", "pronoun"),
        ):
            refused = game.ask("report", seq=1, state={"objects": {"imp": entry}})
            self.assert_refused(refused, code, f"/state/objects/imp/{key}")


class EditTest(SessionTest):
    def test_set_and_effects_are_reported_and_rewound(self):
        game = self.open()
        changed = game.overrule(set=["(at pilgrim moor)", "(has Thief coin)"], effects=["(increase (bells) 3)"])[0]
        self.assertEqual(changed["add"], ["(= (bells) 3)", "(at pilgrim moor)", "(has Thief coin)", "(laden Thief)"])
        self.assertEqual(
            changed["remove"], ["(= (bells) 0)", "(at pilgrim home)", "(has pilgrim coin)", "(laden pilgrim)"]
        )
        game.rewind(1)
        self.assertEqual(game.facts, set(game.opened["facts"]))
        self.assert_refused(game.ask("report", seq=3, state={"effects": ["(ring)"]}), "bad_request", "/state/effects/0")


class RemovalTest(SessionTest):
    def assert_never_mentioned(self, game, name):
        for kind in ("describe", "actions", "quests", "quest_log"):
            events = [{**event, "stakes": None, "goal": None} for event in game.ask(kind, **self.fields_of(kind))]
            self.assertEqual(events[-1]["type"], "done")
            self.assertNotIn(name, json.dumps(events), kind)
        self.assertNotIn(name, json.dumps(game.get("status")["facts"]))
        self.assert_refused(game.ask("look", object=name), "bad_request", "/object")
        self.assertNotIn(f'"{name}"', game.ask("look", object=name + "e")[0]["message"])

    @staticmethod
    def fields_of(kind):
        return {"budget": PATIENT} if kind == "quests" else {}

    def test_a_removed_object_goes_with_its_facts_until_a_rewind(self):
        game = self.open(world="heath")
        changed = game.overrule(remove_objects=["Crook"])[0]
        self.assertEqual(changed["remove"], ["(intends shepherd (has shepherd crook))", "(lies crook fold)"])
        self.assertEqual(game.get("status")["removed_objects"], ["crook"])
        self.assert_never_mentioned(game, "crook")
        self.assert_refused(game.ask("report", seq=2, action="(take rover crook fold)"), "action_invalid", "/action")

        copy = Game(game.client, "import", save=game.get("export")["save"])
        fork = Game(game.client, session=game.id)
        self.assertEqual([each.opened["removed_objects"] for each in (copy, fork)], [["crook"]] * 2)
        copy.rewind(1)
        self.assertEqual((copy.facts, copy.get("status")["removed_objects"]), (set(game.opened["facts"]), []))
        copy.report("(take rover crook fold)")

    def test_a_removed_giver_offers_nothing(self):
        game = self.open(world="heath", state={"remove_objects": ["shepherd"]})
        self.assertEqual(game.opened["removed_objects"], ["shepherd"])
        self.assert_never_mentioned(game, "shepherd")

    def test_adding_it_again_brings_it_back(self):
        game = self.open(world="heath", state={"remove_objects": ["crook"]})
        wrong = game.ask("report", seq=1, state={"objects": {"crook": "place"}})
        self.assert_refused(wrong, "bad_request", "/state/objects/crook")
        game.overrule(objects={"crook": "item"}, add=["(lies crook fold)"])
        status = game.get("status")
        self.assertEqual((status["objects"], status["removed_objects"]), ([], []))
        game.report("(take rover crook fold)")
        game.rewind(2)
        self.assertEqual(game.get("status")["removed_objects"], ["crook"])

    def test_an_added_object_leaves_no_trace(self):
        game = self.open(world="heath")
        game.overrule(objects={"ogre": "person"}, add=["(alive ogre)", "(at ogre tarn)"])
        game.report("(walk ogre tarn heath)")
        game.overrule(remove_objects=["ogre"])
        status = game.get("status")
        self.assertEqual((status["objects"], status["removed_objects"], status["aside_facts"]), ([], [], []))
        self.assertEqual(game.facts, set(game.opened["facts"]))
        self.assertEqual(game.rewind(1)[0]["add"], ["(= (miles ogre) 1)", "(alive ogre)", "(at ogre heath)"])

    def test_one_request_can_remove_an_object_for_itself(self):
        game = self.open(world="heath")
        for where in ({"world": "heath"}, {"session": game.id}):
            menu = succeed(game.client, "actions", state={"remove_objects": ["crook"]}, **where)[0]
            self.assertEqual([item["action"] for item in menu["actions"]], ["(walk rover fold heath)"])
        self.assertIn("crook", game.get("actions")["look"])

    def test_the_player_stays(self):
        game, state = self.open(world="heath"), {"remove_objects": ["ROVER"]}
        for events in (game.ask("report", seq=1, state=state), ask(game.client, "open", world="heath", state=state)):
            self.assert_refused(events, "bad_request", "/state/remove_objects/0", '"rover" is the player')


class IntegerTest(SessionTest):
    def test_an_integer_that_is_not_set_changes_from_and_to_its_default(self):
        game = self.open(world="heath")
        self.assertEqual([fact for fact in game.facts if fact.startswith("(=")], ["(= (gold shepherd) 5)"])
        changed = game.report("(take rover crook fold)")[0]
        self.assertEqual((changed["remove"][0], changed["add"][0]), ("(= (rank rover) 1)", "(= (rank rover) 2)"))
        rewound = game.rewind(1)[0]
        self.assertEqual((rewound["add"], rewound["remove"]), (changed["remove"], changed["add"]))
        self.assertEqual(game.get("status")["facts"], game.opened["facts"])


if __name__ == "__main__":
    unittest.main()
