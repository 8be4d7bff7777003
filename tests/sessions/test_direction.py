"""Variety, fairness, suspense and persistence, on downs with a short road past a footpad and a long one round him."""

import json
import shutil
import unittest

from playing import HERE, PATIENT, Game, SessionTest, of_type, succeed

from harness import run_agley


def route(*places):
    return [f"(walk hero {one} {other})" for one, other in zip(places, places[1:])]


SHORT = route("home", "gate", "ford", "bridge", "inn")
ROUND = route("ford", "gate", "wood", "glade", "field", "inn")
ARMED_HAG = {"add": ["(armed hag)"]}
RIVALS = {"remove": ["(at hag cave)"], "add": ["(armed hag)", "(at hag den)"]}
TWO_WISHES = {"add": ["(intends footpad (has footpad ring))"]}


def story_in(events):
    story = of_type("story", events)[0]
    return {**story, "steps": of_type("step", events)}


def actions(story):
    return [step["action"] for step in story["steps"]]


def scheme(story):
    return story["scheme"]["character"], story["scheme"]["goal"]


class DownsTest(SessionTest):
    def setUp(self):
        super().setUp()
        self.downs = shutil.copytree(HERE / "downs", self.worlds / "downs")

    def direct(self, **direction):
        path = self.downs / "world.json"
        path.write_text(json.dumps({**json.loads(path.read_text()), "direction": direction}))

    def open(self, **fields):
        return super().open(world="downs", **fields)

    def teller(self):
        client = self.connect()
        return lambda **fields: story_in(succeed(client, "story", **{"world": "downs", "plan": SHORT, **fields}))

    def struck(self, game, plan, **fields):
        """Plays a plan to the blow, and rewinds."""
        events = game.commit(plan, **fields)
        game.watch(events)
        self.assertEqual(game.changed["status"], "died")
        game.rewind()
        return story_in(events)


class VarietyTest(DownsTest):
    def test_seeds_bring_out_each_villain_and_each_motive_at_the_best_rank(self):
        tell = self.teller()
        for state, schemes in (
            (RIVALS, {("footpad", "(has footpad purse)"), ("hag", "(has hag ring)")}),
            (TWO_WISHES, {("footpad", "(has footpad purse)"), ("footpad", "(has footpad ring)")}),
        ):
            stories = [tell(state=state, seed=seed) for seed in range(16)]
            self.assertEqual({scheme(story) for story in stories}, schemes)
            self.assertEqual({(story["rank"]["length"], story["proven"]) for story in stories}, {(6, True)})

    def test_a_seed_neither_reorders_steps_nor_costs_rank(self):
        tell = self.teller()
        self.assertEqual(len({tuple(actions(tell(state=ARMED_HAG, seed=seed))) for seed in range(16)}), 1)

    def test_a_sessions_seed_chooses_and_a_preview_is_what_a_commit_tells(self):
        client, villains = self.connect(), set()
        for seed in range(8):
            game = Game(client, world="downs", seed=seed, state=RIVALS)
            preview = story_in(game.ask("story", plan=SHORT, budget=PATIENT))
            self.assertEqual(actions(story_in(game.commit(SHORT))), actions(preview))
            villains.add(scheme(preview)[0])
        self.assertEqual(villains, {"footpad", "hag"})

    def test_variety_takes_a_longer_story_for_one_that_the_player_has_not_seen(self):
        game = self.open(state=ARMED_HAG)
        self.assertEqual(scheme(self.struck(game, SHORT, variety=True))[0], "footpad")
        game.overrule(remove=["(at hero bridge)"], add=["(at hero home)"])
        game.report(SHORT[0])
        plan = SHORT[1:]
        self.assertEqual(scheme(story_in(game.ask("story", plan=plan)))[0], "footpad")
        varied = story_in(game.ask("story", plan=plan, variety=0.5))
        self.assertEqual((scheme(varied)[0], varied["proven"]), ("hag", False))


class FairnessTest(DownsTest):
    def test_the_blow_comes_where_a_way_out_is_left(self):
        tell = self.teller()
        plain, fair = tell(), tell(fair=True)
        self.assertEqual(actions(plain)[-1], "(rob footpad purse bridge)")
        self.assertNotIn("fair", plain)
        self.assertEqual(actions(fair)[-1], "(rob footpad purse ford)")
        self.assertEqual((fair["fair"], fair["proven"]), (True, False))
        self.assertEqual([step["action"] for step in fair["way_out"]], ROUND)

    def test_the_way_out_wins(self):
        self.direct(fair=True)
        game = self.open()
        way = [step["action"] for step in self.struck(game, SHORT)["way_out"]]
        self.assertEqual(game.watch(game.commit(way)), way)
        self.assertEqual(game.changed["status"], "won")

    def test_a_story_without_a_way_out_says_so_and_does_not_persist(self):
        self.direct(fair=True)
        game = self.open(state={"remove": ["(road field inn)"]})
        story = self.struck(game, SHORT)
        self.assertEqual((story["fair"], story["ways_out"], story["proven"]), (False, 0, True))
        self.assertEqual(story_in(game.commit(SHORT[3:]))["outcome"], "unopposed")

    def test_any_budget_gives_a_story_once_one_is_found(self):
        tell = self.teller()
        needed = tell()["search"]["nodes"]
        for nodes in range(needed, needed + 40, 4):
            story = tell(fair=True, suspense=True, variety=True, budget={"nodes": nodes})
            self.assertEqual(story["outcome"], "thwarted")
            self.assertLessEqual(story["search"]["nodes"], nodes)
            self.assertEqual(story["fair"], "way_out" in story)


class SuspenseTest(DownsTest):
    def test_the_witnessed_steps_of_the_scheme_are_marked(self):
        story = self.teller()(suspense=True)
        marked = [step["action"] for step in story["steps"] if step.get("foreshadowing")]
        self.assertEqual(marked, ["(walk footpad den ford)"])
        self.assertEqual(story["scheme"]["blow"], len(story["steps"]) - 1)

    def test_a_villain_who_can_be_seen_coming_is_preferred_to_one_who_waits(self):
        tell = self.teller()
        state = {"remove": ["(at hag cave)", "(roams hag bridge)"], "add": ["(armed hag)", "(at hag ford)"]}
        self.assertEqual(scheme(tell(state=state, fair=True, plan_share=0.5))[0], "hag")
        self.assertEqual(scheme(tell(state=state, suspense=True, plan_share=0.5))[0], "footpad")

    def test_fewer_ways_out_are_preferred(self):
        tell = self.teller()
        state = {
            "remove": ["(roams footpad bridge)", "(roams hag bridge)"],
            "add": ["(armed hag)", "(road cave inn)"],
        }
        loose = tell(state=state, fair=True)
        tight = tell(state=state, suspense=True)
        self.assertEqual((scheme(loose)[0], scheme(tight)[0]), ("footpad", "hag"))
        self.assertLess(tight["ways_out"], loose["ways_out"])


class PersistenceTest(DownsTest):
    def test_the_same_steps_meet_the_same_fate_until_mercy(self):
        (self.downs / "game.json").write_text('{"mercy": {"max_thwarts": 3}}')
        game = self.open()
        first = self.struck(game, SHORT)
        self.assertFalse(first["scheme"]["persisted"])
        for plan in (SHORT[3:], SHORT[3:] + route("inn", "field", "inn")):
            again = self.struck(game, plan)
            self.assertEqual((actions(again), again["scheme"]["persisted"]), (actions(first)[-1:], True))
        game.watch(game.commit(SHORT[3:]))
        self.assertEqual(game.changed["status"], "won")

    def test_a_longer_rewind_meets_the_same_scheme(self):
        for steps in range(1, 6):
            game = Game(self.connect(), world="downs", state=RIVALS, seed=steps)
            first = self.struck(game, SHORT)
            game.rewind(steps)
            again = story_in(game.commit(SHORT[game.changed["steps"] :]))
            self.assertEqual((actions(again)[-1], again["scheme"]["persisted"]), (actions(first)[-1], True))

    def test_another_plan_in_between_does_not_make_it_forget(self):
        self.direct(fair=True)
        game = self.open()
        self.struck(game, SHORT)
        self.assertEqual(story_in(game.commit(ROUND))["outcome"], "unopposed")
        self.assertEqual(actions(story_in(game.commit(SHORT[2:]))), ["(rob footpad purse ford)"])

    def test_a_change_that_is_no_answer_meets_the_same_villain(self):
        self.direct(variety=True, fair=True)
        game = self.open(state=RIVALS)
        first = self.struck(game, SHORT)
        again = story_in(game.commit(route("ford", "den", "ford", "bridge", "inn")))
        self.assertEqual((scheme(again), again["scheme"]["persisted"]), (scheme(first), True))

    def test_in_a_fair_game_an_answer_works_against_everyone(self):
        self.direct(fair=True)
        game = self.open(state={"remove": ["(at hag cave)"], "add": ["(at hag field)"]})
        self.struck(game, SHORT)
        game.overrule(add=["(armed hag)"], remove=["(road ford bridge)"])
        self.assertEqual(scheme(story_in(game.ask("story", plan=ROUND, fair=False, variety=True)))[0], "hag")
        self.assertEqual(story_in(game.commit(ROUND))["outcome"], "unopposed")

    def test_stopping_at_the_warning_and_going_on_is_no_answer(self):
        self.direct(suspense=True)
        game = self.open()
        told = actions(story_in(game.commit(SHORT)))
        for action in told[:-1]:
            game.report(action)
        for _ in range(2):
            game.turn("stop")
            self.assertEqual(actions(story_in(game.commit(SHORT[2:]))), told[-1:])
        self.assertFalse(self.struck(game, SHORT[2:])["scheme"]["persisted"])
        self.assertTrue(self.struck(game, SHORT[2:])["scheme"]["persisted"])

    def test_a_villain_who_has_lost_their_motive_does_not_strike(self):
        game = self.open()
        self.struck(game, SHORT)
        game.overrule(remove=["(intends footpad (has footpad purse))"])
        self.assertEqual(story_in(game.commit(SHORT[3:]))["outcome"], "unopposed")

    def test_it_outlives_a_save_and_a_renaming(self):
        game = self.open()
        self.struck(game, SHORT)
        save = game.get("export")["save"]
        for name in ("domain.pddl", "problem.pddl"):
            path = self.downs / name
            path.write_text(path.read_text().replace("footpad", "robber").replace("bridge", "span"))
        self.rename("downs", footpad="robber", bridge="span")
        succeed(game.client, "reload", world="downs")
        resumed = Game(game.client, "import", save=save)
        self.assertEqual(actions(story_in(resumed.commit(route("span", "inn")))), ["(rob robber purse span)"])


class ExploreTest(DownsTest):
    def explore(self):
        return json.loads(run_agley("explore", self.downs, "--runs", 10, "--json").stdout)

    def test_it_reports_the_schemes_whether_or_not_the_world_asks_for_fairness(self):
        (self.downs / "game.json").write_text('{"mercy": {"max_thwarts": 8}}')
        self.assertLess(self.explore()["fair_share"], 0.5)
        self.direct(fair=True, suspense=True)
        found = self.explore()
        self.assertEqual([found[key] for key in ("schemes", "commonest_share", "median_ways_out")], [1, 1, 1])
        self.assertGreater(min(found["fair_share"], found["foreshadowed_share"]), 0.5)
        self.assertEqual(found["scores"]["resender"]["thwarts"], 16)
        self.assertLessEqual(found["scores"]["honest"]["thwarts"], 8)


if __name__ == "__main__":
    unittest.main()
