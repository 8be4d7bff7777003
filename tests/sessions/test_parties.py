"""Several players, allies and spoiled plans, in a world that has no author's goal."""

import json
import shutil
import unittest

from playing import HERE, PATIENT, Game, SessionTest, ask, of_type, succeed

from harness import run_agley

SALE = ["(walk hero home lane)", "(walk hero lane square)", "(sell hero ring square)"]
THEFT = ["(intends bo (has bo ring))"]
HUNT = ["(wanted hero)", "(intends guard (jailed hero))"]
FRIEND = {"remove": ["(at ann home)"], "add": [*HUNT, "(at ann lane)", "(intends ann (not (jailed hero)))"]}
BOTH = ["hero", "ann"]


def actions(events):
    return [step["action"] for step in of_type("step", events)]


class MarketTest(SessionTest):
    def setUp(self):
        super().setUp()
        self.market = shutil.copytree(HERE / "market", self.worlds / "market")

    def open(self, **fields):
        return super().open(world="market", **fields)

    def configure(self, **keys):
        path = self.market / "world.json"
        path.write_text(json.dumps({**json.loads(path.read_text()), **keys}))


class PartyTest(MarketTest):
    def test_a_plan_mixes_the_players_steps_and_each_counts(self):
        game = self.open(players=["Ann", "hero"], state={"add": ["(intends ann (down bo))"]})
        self.assertEqual(game.opened["players"], BOTH)
        plan = ["(walk ann home lane)", *SALE]
        events = game.commit(plan, ambient=True)
        self.assertEqual(game.watch(events), plan)
        self.assertEqual({(step["player"], len(step["reasons"])) for step in of_type("step", events)}, {(True, 0)})
        self.assertEqual([game.changed[key] for key in ("status", "score", "steps")], ["won", 4, 4])
        game.rewind(4)
        self.assertEqual(game.get("status")["players"], BOTH)

        alone = Game(game.client, world="market")
        self.assert_refused(alone.ask("commit", seq=1, plan=plan), "plan_invalid", "/plan/0", "the player, hero")

    def test_a_companion_joins_by_a_report_which_a_rewind_takes_back(self):
        game = self.open()
        game.turn("report", players=BOTH)
        self.assertEqual(game.report("(walk ann home lane)")[0]["steps"], 1)
        self.assertEqual(game.get("status")["players"], BOTH)
        game.rewind(2)
        self.assertEqual(game.get("status")["players"], ["hero"])

    def test_each_player_has_a_menu_and_eyes(self):
        game = self.open(players=BOTH)
        self.assertFalse(game.get("look", object="bo")["in_sight"])
        game.report("(walk ann home lane)")
        menu = game.get("actions")
        self.assertEqual({item["agents"][0] for item in menu["actions"]}, set(BOTH))
        self.assertEqual(menu["look"], ["hero", "ann", "bo"])
        self.assertTrue(game.get("look", object="bo")["in_sight"])
        self.assertTrue(game.report("(walk guard square lane)")[0]["witnessed"])

    def test_a_companion_gives_no_quest(self):
        game = self.open(players=BOTH, state={"add": ["(intends ann (sold ring))", "(intends bo (at hero lane))"]})
        self.assertEqual({quest["giver"] for quest in of_type("quest", game.ask("quests", budget=PATIENT))}, {"bo"})

    def test_the_players_outlive_a_save_a_copy_and_a_new_name(self):
        game = self.open(players=BOTH)
        save = game.get("export")["save"]
        self.assertEqual(Game(game.client, "import", save=save).opened["players"], BOTH)
        self.assertEqual(Game(game.client, session=game.id).opened["players"], BOTH)
        self.assertEqual(Game(game.client, session=game.id, players=["bo"]).opened["players"], ["bo"])
        problem = self.market / "problem.pddl"
        problem.write_text(problem.read_text().replace("ann", "anna"))
        self.rename("market", ann="anna")
        succeed(game.client, "reload", world="market")
        self.assertEqual(game.get("status")["players"], ["hero", "anna"])
        game.overrule(remove_objects=["anna"])
        self.assertEqual(game.get("status")["players"], ["hero"])

    def test_a_world_or_one_request_names_the_players(self):
        self.configure(players=BOTH)
        client = self.connect()
        self.assertEqual(succeed(client, "describe", world="market")[0]["players"], BOTH)
        for plan, fields in ((["(walk ann home lane)"], {}), (["(walk bo lane home)"], {"players": ["bo"]})):
            self.assertEqual(actions(succeed(client, "story", world="market", plan=plan, **fields)), plan)

    def test_bad_players_are_refused(self):
        client = self.connect()
        for players, code, where, words in (
            ([], "bad_request", "/players", "at least one"),
            (["hero", "nan"], "bad_request", "/players/1", "nan"),
            (["ann", "ANN"], "bad_request", "/players/1", "twice"),
            (["ring"], "bad_request", "/players/0", "can never act"),
            (["ann"] * 65, "too_large", "/players", "64"),
        ):
            self.assert_refused(ask(client, "open", world="market", players=players), code, where, words)
        self.configure(players=["ann"])
        self.assertIn('must include the "player"', run_agley("check", self.market).stderr)


class AllyTest(MarketTest):
    def test_a_friend_stops_the_arrest_and_why_says_so(self):
        game = self.open(state=FRIEND)
        events = game.commit(SALE)
        rescue = [step for step in of_type("step", events) if "prevents" in step][-1]
        self.assertEqual((rescue["name"], rescue["witnessed"]), ("floor", True))
        self.assertEqual(rescue["reasons"][0]["goal"], "(not (jailed hero))")
        story = of_type("story", events)[0]
        self.assertEqual((story["outcome"], story["proven"]), ("unopposed", True))
        self.assertEqual([each["blocked"] for each in story["conflicts"] if each["by"] == "ann"], [rescue["prevents"]])

        before = [SALE[0], "(walk guard square lane)"]
        for fields, key in (
            ({}, "why.rescued"),
            ({"before": before, "step": "(arrest guard hero lane)"}, "why.stopped"),
            ({"before": before, "step": "(floor ann guard lane)"}, "why.explained"),
            ({"before": before, "step": "(floor ann bo lane)"}, "why.unexplained"),
        ):
            self.assertEqual(game.get("why", plan=SALE, budget=PATIENT, **fields)["text_key"], key)
        game.watch(events)
        self.assertEqual(game.changed["status"], "won")

    def test_a_friend_stops_only_a_blow_that_she_believes_in(self):
        self.configure(believability={"knowledge": "witnessed"})
        client = self.connect()
        for belief, outcome in (([], "unopposed"), (["(believes ann (not (wanted hero)))"], "thwarted")):
            state = {**FRIEND, "add": [*FRIEND["add"], *belief, "(at guard lane)"]}
            state["remove"] = [*FRIEND["remove"], "(at guard square)"]
            events = succeed(client, "story", world="market", plan=SALE, state=state, budget=PATIENT, detail=True)
            self.assertEqual(of_type("story", events)[0]["outcome"], outcome)
            self.assertEqual("(floor ann guard lane)" in actions(events), outcome == "unopposed")

    def test_check_sees_that_an_ally_may_have_a_use_for_an_action(self):
        warning = 'a reason for "floor"'
        self.assertIn(warning, run_agley("check", self.market).stderr)
        problem = self.market / "problem.pddl"
        problem.write_text(
            problem.read_text().replace("(strong ann)", "(strong ann) (intends ann (not (jailed hero)))")
        )
        self.assertNotIn(warning, run_agley("check", self.market).stderr)

    def test_a_world_may_do_without_allies(self):
        self.configure(believability={"allies": False})
        self.assertEqual(of_type("story", self.open(state=FRIEND).commit(SALE))[0]["outcome"], "thwarted")


class LiveTest(MarketTest):
    def wait(self, game, turns):
        """Lets the turns pass, and returns the steps that were offered and reported."""
        steps = []
        for _ in range(turns):
            offered = of_type("step", game.turn("tick", budget=PATIENT))
            while offered and game.changed["status"] == "playing":
                steps.append(offered[0])
                offered = of_type("step", game.report(offered[0]["action"]))
        return steps

    def test_a_friend_is_offered_in_place_of_the_blow(self):
        state = {"add": [*HUNT, "(intends ann (not (jailed hero)))"]}
        game = self.open(mode="live", state=state)
        steps = self.wait(game, 6)
        self.assertNotIn("(jailed hero)", game.facts)
        rescues = [(step["action"], step["prevents"], step["witnessed"]) for step in steps if "prevents" in step]
        self.assertEqual(rescues, [("(floor ann guard home)", "(arrest guard hero home)", True)])

        alone = Game(game.client, world="market", mode="live", state={"add": HUNT})
        self.wait(alone, 6)
        self.assertIn("(jailed hero)", alone.facts)

    def test_nobody_moves_a_companion(self):
        state = {"add": ["(intends ann (at ann square))", "(intends bo (at bo square))"]}
        game = self.open(mode="live", players=BOTH, state=state)
        self.assertEqual({step["agents"][0] for step in self.wait(game, 4)}, {"bo"})
        self.assertEqual(game.report("(walk ann home lane)")[0]["score"], 1)


class SpoilingTest(MarketTest):
    def test_a_spoiled_plan_is_one_thwart_and_play_goes_on(self):
        game = self.open(state={"add": THEFT})
        self.assertEqual(game.opened["status"], "playing")
        events = game.commit(SALE)
        story = of_type("story", events)[0]
        self.assertEqual((story["outcome"], story["proven"], story["ending"]), ("thwarted", True, None))
        self.assertEqual((story["spoiled"]["action"], story["spoiled"]["unmet"]), (SALE[2], ["(has hero ring)"]))
        self.assertEqual([(each["by"], each["plan_index"]) for each in story["conflicts"]], [("bo", 2)])

        statuses = [game.report(action)[0]["status"] for action in actions(events)]
        self.assertEqual(statuses, ["playing", "playing", "setback"])
        self.assertEqual([game.changed[key] for key in ("thwarts", "rewind_due", "mana")], [1, 0, 25])
        self.assertEqual(game.get("status")["status"], "playing")
        game.rewind(2)
        self.assertEqual(game.watch(game.commit(SALE[1:], director="none")), SALE[1:])
        self.assertEqual((game.changed["status"], game.changed["thwarts"]), ("won", 1))

    def test_leaving_or_stopping_a_plan_is_no_thwart(self):
        game = self.open(state={"add": THEFT})
        game.commit(SALE)
        for action in (SALE[0], "(walk hero lane home)", SALE[0]):
            game.report(action)
        game.commit(SALE[1:])
        game.turn("stop")
        for action in ("(filch bo ring hero lane)", SALE[1]):
            game.report(action)
        self.assertEqual((game.changed["status"], game.changed["thwarts"]), ("playing", 0))

    def test_the_direction_decides_in_a_world_with_a_goal(self):
        problem = self.market / "problem.pddl"
        problem.write_text(problem.read_text().rstrip()[:-1] + "(:goal (jailed hero)))")
        client = self.connect()
        for fields, outcome in (({}, "unopposed"), ({"thwart": "plan"}, "thwarted")):
            events = succeed(client, "story", world="market", plan=SALE, state={"add": THEFT}, budget=PATIENT, **fields)
            self.assertEqual(of_type("story", events)[0]["outcome"], outcome)

    def test_a_script_that_spoils_the_plan_thwarts_it(self):
        trigger = {"name": "theft", "do": "(filch bo ring hero lane)"}
        (self.market / "triggers.json").write_text(json.dumps({"triggers": [trigger]}))
        story = of_type("story", self.open(director="scripted").commit(SALE))[0]
        self.assertEqual((story["outcome"], story["spoiled"]["action"]), ("thwarted", SALE[2]))

    def test_why_names_who_spoils_the_plan_or_who_lacks_a_reason_to(self):
        game = self.open()
        self.assertIn("by bo", game.get("why", plan=SALE, state={"add": THEFT}, budget=PATIENT)["text"])
        answer = game.get("why", plan=SALE, budget=PATIENT)
        self.assertEqual((answer["outcome"], answer["diagnosis"]["cause"]), ("unopposed", "motive"))
        self.assertIn(["(not (has hero ring))"], [finding["parts"] for finding in answer["diagnosis"]["findings"]])

    def test_check_takes_the_world_and_explore_counts_its_thwarts(self):
        problem = self.market / "problem.pddl"
        problem.write_text(problem.read_text().replace("(sly bo)", "(sly bo)" + THEFT[0]))
        self.assertNotIn(":goal", run_agley("check", self.market).stderr)
        found = json.loads(run_agley("explore", self.market, "--runs", "5", "--json").stdout)
        self.assertGreater(sum(kind["thwarts"] for kind in found["scores"].values()), 0)


if __name__ == "__main__":
    unittest.main()
