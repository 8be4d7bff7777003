"""The other characters pursue their own goals in live mode."""

import itertools
import unittest

from living import ROAD, GreenTest, LiveGame, actions, of_type, walks

TRIPS = ["(at ann l0)", "(intends ann (at ann l4))", "(at bo l4)", "(intends bo (at bo l2))"]
HUNT = ["(wanted hero)", "(intends gil (jailed hero))"]
TELL = """(:action tell :parameters (?p ?q ?c - person ?l - place) :agents (?p)
  :precondition (and (at ?p ?l) (at ?q ?l)) :effect (believes ?q (wanted ?c)))"""
WITNESSED = {"world.json": ('"believability": {', '"believability": {"knowledge": "witnessed", ')}


class LivesTest(GreenTest):
    VARIANTS = {
        "witnessed": WITNESSED,
        "gossip": {"domain.pddl": ("(:action dawn", TELL + "(:action dawn")},
        "unranked": {"world.json": ('["(jailed ?anyone)"]', "[]")},
        "merciful": {"game.json": {"mercy": {"chance": 1}}},
    }

    def test_everyone_takes_one_step_a_turn_whatever_the_pace(self):
        ann, bo = walks("ann", "l0", "l1", "l2", "l3", "l4"), walks("bo", "l4", "l3", "l2")
        turns = [set(turn) for turn in self.open(*TRIPS).wait(5)]
        self.assertEqual(turns, [{ann[0], bo[0]}, {ann[1], bo[1]}, {ann[2]}, {ann[3]}, set()])

    def test_independent_steps_may_be_reported_in_any_order_and_the_rest_stay_on_offer(self):
        for order in itertools.permutations(range(3)):
            game = self.open(*TRIPS, "(at cy n2)", "(intends cy (at cy l1))")
            steps = of_type("step", game.tick())
            self.assertEqual([(step["depends_on"], len(step["reasons"])) for step in steps], [([], 1)] * 3)
            left = set(actions(steps))
            for index in order:
                left.remove(steps[index]["action"])
                self.assertEqual(set(actions(game.report(steps[index]["action"]))), left)

    def test_a_step_that_is_not_reported_is_offered_again(self):
        game = self.open(*TRIPS)
        self.assertEqual(actions(game.tick()), actions(game.tick()))

    def test_two_never_get_the_same_thing(self):
        game = self.open("(lies ring l2)", *(f"(at {who} l2)" for who in ("ann", "bo")))
        game.overrule(add=[f"(intends {who} (has {who} ring))" for who in ("ann", "bo")])
        self.assertIn(game.steps(3), (["(take ann ring l2)"], ["(take bo ring l2)"]))

    def test_a_batch_is_one_report_and_is_taken_whole_or_not_at_all(self):
        game = self.open(*TRIPS)
        refusal = game.ask("report", seq=1, actions=[ROAD[0], "(walk ann l0 l1)", "(walk bo l0 l1)"])[0]
        self.assertEqual((refusal["code"], refusal["where"]), ("action_invalid", "/actions/2"))
        self.assertEqual(game.ask("report", seq=1, actions=[ROAD[0]] * 1001)[0]["code"], "too_large")
        self.assertEqual(game.ask("report", seq=1, actions=ROAD[:1], action=ROAD[0])[0]["code"], "bad_request")
        start = game.facts
        game.turn("report", actions=[ROAD[0], "(walk bo l4 l3)", ROAD[1], "(walk ann l0 l1)"])
        self.assertEqual([game.changed[key] for key in ("reports", "steps", "clock", "score")], [1, 2, 2, 2])
        self.assertEqual([step["witnessed"] for step in game.changed["actions"]], [True, False, True, False])
        copy = LiveGame(self.client, "import", save=game.get("export")["save"])
        self.assertEqual(len(of_type("entry", copy.transcript())[1]["actions"]), 4)
        copy.rewind(1)
        self.assertEqual((copy.facts, copy.changed["steps"]), (start | {"(= (clock) 0)"}, 0))

    def test_the_server_takes_the_steps_out_of_sight(self):
        game = self.open(*TRIPS)
        start = game.facts
        self.assertEqual(actions(game.tick(apply_unseen=True)), ["(walk ann l0 l1)"])
        self.assertEqual((game.changed["applied"], game.changed["reports"]), (["(walk bo l4 l3)"], 1))
        self.assertEqual(actions(game.turn("report", action="(walk ann l0 l1)", apply_unseen=True)), [])
        for _ in range(3):
            self.assertEqual(actions(game.tick(apply_unseen=True)), [])
        self.assertLessEqual({"(at ann l4)", "(at bo l2)"}, game.facts)
        self.assertEqual(game.facts, set(game.get("status")["facts"]))
        game.rewind(5)
        self.assertEqual(set(game.get("status")["facts"]), start)

    def test_plans_are_rewound_and_saved_with_the_game(self):
        game = self.open(*TRIPS)
        game.tick()
        game.turn("report", action="(walk ann l0 l1)")
        game.tick()
        game.turn("report", action="(walk ann l1 l2)", failed=True)
        copy, reports = LiveGame(self.client, "import", save=game.get("export")["save"]), game.changed["reports"]
        future = game.wait(5)
        self.assertEqual(copy.wait(5), future)
        game.rewind(game.changed["reports"] - reports)
        self.assertEqual(game.wait(5), future)

    def test_after_a_failure_the_character_finds_another_way(self):
        game = self.open("(at ann l1)", "(intends ann (at ann l3))")
        self.assertEqual(actions(game.tick()), ["(walk ann l1 l2)"])
        events = game.turn("report", action="(walk ann l1 l2)", failed=True)
        self.assertEqual((game.changed["failed"], game.changed["add"]), (True, []))
        self.assertEqual(game.show(events) + game.steps(3), walks("ann", "l1", "n1", "n2", "l3"))

    def test_without_another_way_the_step_is_tried_again_later(self):
        game = self.open("(at ann l4)", "(intends ann (at ann l3))")
        self.assertEqual(actions(game.turn("report", actions=actions(game.tick()), failed=True)), [])
        self.assertEqual(game.wait(6), [[]] * 5 + [["(walk ann l4 l3)"]])

    def test_a_plan_is_dropped_as_soon_as_it_is_spoiled(self):
        game = self.open("(at ann l1)", "(lies ring l4)", "(intends ann (has ann ring))")
        self.assertEqual(game.steps(1), ["(walk ann l1 l2)"])
        game.overrule(remove=["(lies ring l4)"], add=["(lies ring l1)"])
        self.assertEqual(game.steps(3), ["(walk ann l2 l1)", "(take ann ring l1)"])

    def test_only_a_higher_goal_takes_a_character_from_a_plan(self):
        for who, goal, step in ("ann", "(at ann l1)", "l2 l3"), ("gil", "(jailed bo)", "l2 l1"):
            game = self.open(f"(at {who} l1)", f"(intends {who} (at {who} l4))", "(at bo l1)", "(wanted bo)")
            game.wait(1)
            game.overrule(add=[f"(intends {who} {goal})"])
            self.assertEqual(game.steps(1), [f"(walk {who} {step})"])

    def test_nobody_paces_between_two_goals(self):
        game = self.open("(at ann l2)", "(intends ann (at ann l1))", "(intends ann (at ann l4))")
        self.assertEqual(game.steps(10), walks("ann", "l2", "l1", "l2", "l3", "l4"))

    def test_a_character_fetches_the_key_and_earns_the_price(self):
        game = self.open("(at ann l3)", "(lies brass l3)", "(lies iron n2)", "(intends ann (at ann vault))")
        fetch = ["(walk ann l3 n2)", "(take ann iron n2)", *walks("ann", "n2", "l3", "l4")]
        self.assertEqual(game.steps(7), [*fetch, "(unlock ann iron l4 vault)", "(walk ann l4 vault)"])
        game = self.open("(at bo l2)", "(has-work l1)", "(for-sale loaf l2)", "(intends bo (has bo loaf))")
        earn = ["(walk bo l2 l1)", "(work bo l1)", "(work bo l1)", "(walk bo l1 l2)"]
        self.assertEqual(game.steps(6), [*earn, "(buy bo loaf l2)"])

    def test_two_who_seek_each_other_meet_and_trade_only_if_both_gain(self):
        scene = ["(at ann l2)", "(at bo l3)", "(has ann ring)", "(has bo loaf)", "(intends ann (has ann loaf))"]
        self.assertEqual(self.open(*scene).steps(4), [])
        game = self.open(*scene, "(intends bo (has bo ring))")
        self.assertEqual([step.split()[0] for step in game.steps(4)], ["(walk", "(swap"])

    def test_a_goal_may_be_handed_to_someone_else(self):
        scene = ["(at ann l2)", "(at gil l2)", "(serves gil ann)", "(at bo l3)", "(wanted bo)"]
        steps = self.open(*scene, "(intends ann (jailed bo))").steps(7)
        self.assertEqual(steps, ["(order ann gil bo l2)", "(walk gil l2 l3)", "(arrest gil bo l3)"])

    def test_a_blow_is_held_back_for_three_turns_at_most(self):
        for place, turns in ("l0", 3), ("l3", 8):
            game = self.open(*HUNT, f"(at gil {place})")
            game.wait(turns)
            self.assertIn("(jailed hero)", game.facts)

    def test_a_hunter_neither_stutters_nor_turns_round_while_the_player_fidgets(self):
        hunter = ["(wanted hero)", "(at gil vault)", "(intends gil (jailed hero))", "(intends gil (at gil vault))"]
        game = self.open(*hunter, "(road l0 n1)", "(road n1 l0)", world="unranked")
        turns = [game.show(game.report(step)) for step in walks("hero", "l0", "n1", "l0", "n1", "l0")]
        self.assertEqual([len(turn) for turn in turns[1:]], [1, 1, 1])
        self.assertNotIn("(walk gil l4 vault)", sum(turns, []))

    def test_a_step_on_offer_stands_while_others_are_reported(self):
        trade = ["(has ann ring)", "(has bo loaf)", "(intends ann (has ann loaf))", "(intends bo (has bo ring))"]
        game = self.open("(at ann l1)", "(at bo l4)", *trade)
        first, second = actions(game.tick())
        self.assertEqual(actions(game.report(second)), [first])

    def test_a_character_tells_what_it_wants_believed_in_a_world_of_any_size(self):
        facts = ["(at ann l2)", "(at gil l3)", "(intends ann (believes gil (wanted bo)))"]
        state = {"objects": {f"thing{n}": "item" for n in range(70)}, "add": facts}
        game = LiveGame(self.client, world="gossip", mode="live", state=state)
        self.assertEqual(game.steps(3), ["(walk ann l2 l3)", "(tell ann gil bo l3)"])

    def test_the_pace_limits_those_against_the_player_and_nobody_else(self):
        hunters = [*HUNT, "(intends hob (jailed hero))", "(at gil l4)", "(at hob l4)"]
        game = self.open(*hunters, *TRIPS)
        for number, turn in enumerate(game.wait(2)):
            agents = [step.split()[1] for step in turn]
            self.assertLessEqual({"ann", "bo"}, set(agents))
            self.assertLessEqual(agents.count("gil") + agents.count("hob"), 1, number)
        game.wait(10)
        self.assertIn("(jailed hero)", game.facts)

    def test_mercy_spares_the_player_but_stops_no_errand(self):
        steps = self.open(*HUNT, "(at gil l0)", *TRIPS, world="merciful").steps(4)
        self.assertEqual({step.split()[1] for step in steps}, {"ann", "bo"})

    def test_no_player_is_given_errands(self):
        self.assertEqual(self.open(*TRIPS, players=["hero", "ann"]).steps(3), walks("bo", "l4", "l3", "l2"))

    def test_a_character_acts_on_a_false_belief_and_then_gets_on_with_life(self):
        mistake = ["(believes ann (lies ring l3))", "(intends ann (has ann ring))", "(intends ann (at ann l0))"]
        game = self.open("(at ann l2)", *mistake, world="witnessed")
        first = of_type("step", events := game.tick())[0]
        self.assertEqual(first["reasons"][0]["goal"], "(at ann l0)")
        there_and_back = walks("ann", "l2", "l1", "l0", "l1", "l2", "l3", "l2", "l1", "l0")
        self.assertEqual(game.show(events) + game.steps(9), there_and_back)

    def test_a_step_says_what_it_wrongly_takes_for_granted(self):
        mistake = ["(believes ann (lies ring l3))", "(believes ann (lies loaf l1))", "(intends ann (has ann ring))"]
        step = of_type("step", self.open("(at ann l2)", *mistake, world="witnessed").tick())[0]
        self.assertEqual(step["reasons"][0]["mistaken"], ["(lies ring l3)"])


if __name__ == "__main__":
    unittest.main()
