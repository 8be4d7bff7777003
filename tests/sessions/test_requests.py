"""What each request of a session does."""

import random
import unittest

from playing import CROSSING, PATIENT, Game, SessionTest, ask, of_type, succeed

from harness import kinds

WAYLAY = "(waylay Thief pilgrim coin moor)"
LOOT = """(:action loot :parameters (?who - person ?what - item) :agents (?who)
  :precondition (weary ?who) :effect (has ?who ?what))
"""


class PlayTest(SessionTest):
    def test_open_starts_from_the_state_given(self):
        state = {"objects": {"ogre": "person"}, "add": ["(weary ogre)"]}
        game = self.open(state=state, label="Zoë's slot", seed=7.0, director="none")
        self.assertEqual(game.opened, game.get("status"))
        self.assertEqual([game.opened[key] for key in ("seq", "label", "seed")], [0, "Zoë's slot", 7])
        self.assertEqual(game.opened["objects"], [{"name": "ogre", "type": "person"}])
        self.assertIn("(weary ogre)", game.facts)
        self.assertRegex(game.id, r"^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}$")
        self.server.await_log("type=status")
        self.assertNotIn(game.id, self.server.log())

    def test_open_with_a_session_starts_a_new_game_from_its_facts(self):
        game = self.open(director="none")
        game.overrule(objects={"ogre": "person"}, add=["(has ogre coin)"])
        game.commit(CROSSING)
        fresh = Game(game.client, session=game.id).opened
        self.assertEqual((set(fresh["facts"]), fresh["director"]), (game.facts, "none"))
        self.assertEqual((fresh["seq"], fresh["score"]), (0, 0))

    def test_a_session_takes_the_place_of_a_world(self):
        game = self.open()
        game.report(CROSSING[0])
        state = {"remove": ["(at pilgrim home)"], "add": ["(at pilgrim lane)"]}
        for kind, fields in {
            "story": {"plan": CROSSING[1:], "budget": PATIENT},
            "solve": {"budget": PATIENT},
            "quests": {"budget": PATIENT},
            "describe": {},
            "actions": {"plan": CROSSING[1:2]},
            "look": {"object": "coin"},
            "talk": {"object": "thief"},
        }.items():
            replies = game.ask(kind, **fields), succeed(game.client, kind, world="moor", state=state, **fields)
            for event in (*replies[0], *replies[1]):
                event.pop("search", None)
                event.pop("seq", None)
            self.assertEqual(*replies)
        self.assertEqual(game.get("reload")["world"], "moor")
        self.assertEqual(game.get("describe", world="moor")["world"], "moor")
        self.assert_refused(game.ask("describe", world="ford"), "bad_request", "/world")

    def test_a_state_beside_a_session_is_for_that_request_alone(self):
        game = self.open()
        calm = {"remove": ["(greedy thief)"]}
        self.assertEqual(game.ask("story", plan=CROSSING, state=calm, budget=PATIENT)[-2]["outcome"], "unopposed")
        self.assertEqual(game.commit(CROSSING, state=calm)[-2]["outcome"], "unopposed")
        self.assertEqual(game.commit(CROSSING)[-2]["outcome"], "thwarted")

    def test_the_director_is_the_sessions_unless_a_request_names_one(self):
        game = self.open(director="none")
        self.assertEqual(game.ask("story", plan=CROSSING)[-2]["outcome"], "unopposed")
        self.assertEqual(game.commit(CROSSING)[-2]["outcome"], "unopposed")
        self.assertEqual(game.commit(CROSSING, director="planner")[-2]["outcome"], "thwarted")
        self.assert_refused(ask(game.client, "open", world="moor", director="scripted"), "bad_request", "/director")

        triggers = '{"triggers": [{"name": "prowl", "when": "(at pilgrim lane)", "do": "(walk thief den moor)"}]}'
        (self.worlds / "moor" / "triggers.json").write_text(triggers)
        game.get("reload")
        steps = of_type("step", game.commit(CROSSING, director="scripted"))
        self.assertEqual([step["action"] for step in steps], [CROSSING[0], "(walk Thief den moor)", *CROSSING[1:]])

    def test_a_story_in_detail(self):
        game = self.open()
        plain = game.ask("story", plan=CROSSING, budget=PATIENT)[-2]
        self.assertNotIn("links", plain)
        self.assertNotIn("text", plain["conflicts"][0])
        story = game.commit(CROSSING)[-2]
        self.assertEqual(story["links"], game.ask("story", plan=CROSSING, detail=True, budget=PATIENT)[-2]["links"])
        self.assertIn("(at Thief moor)", [link["fact"] for link in story["links"]])
        self.assertRegex(story["conflicts"][0]["text"], r"^Pilgrim cannot walk .*shrine\.$")

        lure = {"add": ["(intends thief (at thief shrine))"], "remove": ["(greedy thief)"]}
        story = game.ask("story", plan=CROSSING, state=lure, goal="(at thief moor)", detail=True, budget=PATIENT)[-2]
        self.assertEqual(story["intended"][0]["steps"], ["(walk Thief moor shrine)"])
        self.assertRegex(story["intended"][0]["step_texts"][0]["text"], r"^Thief walks .*shrine\.$")

    def test_live_mode_offers_the_others_steps(self):
        game = self.open(mode="live")
        self.assert_refused(game.ask("commit", seq=1, plan=CROSSING), "bad_request", words="live")
        offered = []
        for action in CROSSING[:2]:
            events = game.report(action)
            self.assertEqual(game.changed["predicted"], CROSSING[CROSSING.index(action) + 1 :])
            while steps := of_type("step", events):
                self.assertTrue(steps[0]["reasons"])
                offered.append(steps[0]["action"])
                events = game.report(offered[-1])
        self.assertEqual((offered, game.changed["status"]), (["(walk Thief den moor)", WAYLAY], "died"))
        self.assertEqual(kinds(game.rewind()), ["changed", "done"])
        self.assertEqual(game.changed["score"], 2 - 1)  # two steps, less the Rambler

    def test_a_goal_is_seen_once_a_step_taken_for_it_is_reported(self):
        self.edit(
            "domain.pddl", "(not (has ?victim ?what)) (has ?who ?what))", "(not (has ?victim ?what)) (weary ?who))"
        )
        self.edit("domain.pddl", "  (:action waylay", LOOT + "  (:action waylay")
        client = self.connect()
        planned, live = Game(client, world="moor"), Game(client, world="moor", mode="live")
        story = planned.commit(CROSSING)
        self.assertEqual(planned.get("status")["seen"], [])
        imported = Game(client, "import", save=planned.get("export")["save"])
        planned.watch(story)
        imported.watch(story)
        for action in CROSSING[:2]:
            events = live.report(action)
            while steps := of_type("step", events):
                events = live.report(steps[0]["action"])
        for game in (planned, imported, live):
            status = game.get("status")
            self.assertNotIn("(has Thief coin)", status["facts"])
            self.assertEqual(status["seen"], [{"character": "Thief", "goal": "(has Thief coin)"}])

    def test_a_game_that_is_over_earns_nothing_and_takes_no_plan(self):
        game = self.open(director="none")
        game.watch(game.commit(CROSSING))
        score = game.changed["score"]
        self.edit("game.json", '"rambler"', '"walker"')
        game.get("reload")
        game.overrule(add=["(weary pilgrim)"])
        self.assertEqual((game.changed["earned"], game.changed["score"]), ([], score))
        self.assert_refused(game.ask("commit", seq=game.seq + 1, plan=CROSSING), "plan_invalid", words="new session")

    def test_a_spared_plan_is_worded_and_has_no_director(self):
        self.edit("game.json", '"death"', '"mercy": {"chance": 1}, "death"')
        game = self.open()
        words = game.get("actions", plan=CROSSING)["plan"]
        story = game.commit(CROSSING)[-2]
        self.assertEqual((game.changed["spared"], game.changed["plan"], story["director"]), (True, words, "none"))

    def test_the_menu_follows_a_partly_made_plan(self):
        game = self.open()
        menu = game.get("actions", plan=CROSSING[:1])
        self.assertEqual([item["action"] for item in menu["actions"]], ["(walk pilgrim lane home)", CROSSING[1]])
        self.assertEqual((menu["mana"], menu["reaches_goal"], menu["add"]), (24, False, ["(at pilgrim lane)"]))
        self.assertTrue(game.get("actions", plan=CROSSING)["reaches_goal"])
        self.assert_refused(game.ask("actions", plan=CROSSING[1:]), "plan_invalid", "/plan/0")
        self.assertEqual(game.get("look", object="COIN")["text"], "A thin penny.")
        self.assertEqual([game.get("talk", object="thief")[key] for key in ("object", "text")], ["Thief", "Nice coin."])
        self.assert_refused(game.ask("look", object="con"), "bad_request", "/object", "coin")
        self.assertEqual(game.get("status"), game.opened)

    def test_describe(self):
        world = succeed(self.connect(), "describe", world="moor")[0]
        self.assertEqual((world["player"], world["goal"]["goal"]), ("pilgrim", "(at pilgrim shrine)"))
        self.assertEqual(world["directors"], ["none", "planner"])
        coin = {"name": "coin", "type": "item", "types": ["object", "item"], "title": "coin"}
        self.assertIn(coin, world["objects"])
        self.assertIn(
            {"name": "path", "parameters": ["place", "place"], "static": True, "functional": False}, world["predicates"]
        )
        self.assertIn("(path home lane)", world["facts"])

    def test_a_refused_request_uses_no_seq(self):
        game = self.open()
        refusal = game.ask("report", seq=1, action=CROSSING[1])
        self.assert_refused(refusal, "action_invalid", "/action")
        self.assertEqual(refusal[0]["unmet"], ["(at pilgrim lane)"])
        self.assert_refused(
            game.ask("report", seq=1, state={"add": ["(at nobody home)"]}), "bad_request", "/state/add/0"
        )
        self.assert_refused(game.ask("report", seq=1), "bad_request", "/action")
        both = {"action": CROSSING[0], "state": {"add": ["(weary pilgrim)"]}}
        self.assert_refused(game.ask("report", seq=1, **both), "bad_request", "/state")
        self.assert_refused(game.ask("commit", seq=1, plan=CROSSING[:2]), "plan_invalid", "/plan")
        self.assert_refused(game.ask("rewind", seq=1, steps=1), "bad_request", "/steps")
        self.assertEqual(game.get("status"), game.opened)

    def test_a_random_game_rewinds_to_the_states_that_it_had(self):
        game, chance = self.open(), random.Random(4)
        history, rewound = [(0, set(game.facts))], {}
        for _ in range(120):
            roll = chance.random()
            if roll < 0.2 and len(history) > 1:
                steps = chance.randint(1, min(4, len(history) - 1))
                game.rewind(steps)
                rewound.update({seq: game.seq for seq, _ in history[-steps:]})
                del history[-steps:]
                self.assertEqual(game.facts, history[-1][1])
                continue
            walks = [item["action"] for item in game.get("actions")["actions"] if "shrine" not in item["action"]]
            if roll < 0.5 and "(has pilgrim coin)" in game.facts:
                game.overrule(remove=["(has pilgrim coin)"], add=[f"(= (bells) {chance.randint(0, 9)})"])
            elif roll < 0.5:
                game.overrule(objects={f"gem{game.seq}": "item"}, add=["(has pilgrim coin)"])
            else:
                game.report(chance.choice(walks))
            history.append((game.seq, set(game.facts)))
            self.assertEqual(set(game.get("status")["facts"]), game.facts)

        events = game.transcript(count=7)
        self.assertEqual([entry["seq"] for entry in of_type("entry", events)], list(range(121)))
        self.assertEqual({each["seq"]: each["rewound_by"] for each in events if each.get("rewound_by")}, rewound)
        copy = Game(game.client, "import", save=game.get("export")["save"])
        self.assertEqual((copy.facts, copy.transcript()), (game.facts, events))

    def test_a_transcript_has_each_answer_as_it_was_given(self):
        game = self.open()
        told = game.commit(CROSSING)
        game.watch(told)
        game.rewind()
        events = game.transcript()
        self.assertEqual((events[0]["kind"], set(events[0]["facts"])), ("open", set(game.opened["facts"])))
        self.assertEqual((events[1]["plan"], events[2 : len(told) + 1]), (CROSSING, told[:-1]))
        self.assertEqual((events[-4]["action"], events[-4]["rewound_by"], events[-2]["steps"]), (WAYLAY, game.seq, 1))
        self.assertEqual(game.get("status")["last_commit"], 1)
        self.assertEqual(kinds(game.ask("transcript", **{"from": 99})), ["transcript", "done"])

    def test_sessions_are_listed_in_pages_and_deleted(self):
        client = self.connect()
        games = [Game(client, world="moor", label="ab"[number % 2]) for number in range(5)]
        games[0].commit(CROSSING)

        def listed(**fields):
            page = succeed(client, "sessions", count=2, **fields)[0]
            rest = listed(**{**fields, "after": page["next"]}) if page["next"] else []
            return [(each["session"], each["score"]) for each in page["sessions"]] + rest

        everyone = [(game.id, 3 * game.seq) for game in reversed(games)]
        self.assertEqual(
            (listed(), listed(world="moor", label="a"), listed(world="fen")), (everyone, everyone[::2], [])
        )
        self.assertEqual(games[4].get("delete"), {"type": "deleted", "session": games[4].id})
        self.assertEqual(listed(), everyone[1:])
        for kind in ("status", "delete", "export", "transcript", "describe", "open"):
            self.assert_refused(games[4].ask(kind), "unknown_session", "/session")
        self.assertEqual(self.server.post("status", {"session": "' OR 1=1 --"}).status, 404)
        self.assert_refused(ask(client, "open", world="moor", label="x" * 257), "too_large", "/label")


if __name__ == "__main__":
    unittest.main()
