"""Generated quests in a session, from the offer to the reward."""

import random

from lodge import BACK, IDLE, LOVERS, OUT, THYME, LodgeTest, Visit, feeling, lines, update, updates

PICK = "(take visitor thyme garden)"
GIVE = "(give visitor thyme cook hall)"
CALL = "colonel (greeted violet)"


class LifeCycleTest(LodgeTest):
    def test_reports_advance_a_quest_and_its_reward_is_an_effect(self):
        game = self.visit()
        offer = game.offers()[THYME]
        accepted = update(game.decide("accept", THYME))
        for field in ("quest", "giver", "goal", "steps", "step_texts", "cost", "motivation", "text", "text_key"):
            self.assertEqual(accepted[field], offer[field])
        self.assertEqual((accepted["steps"], lines(accepted)), ([OUT, PICK, BACK, GIVE], [("cook", "Bless you.")]))
        self.assertEqual(updates(game.report(IDLE)), [])
        for taken, action in enumerate((OUT, PICK, BACK), 1):
            self.assertEqual(updates(game.report(action)), [])
            self.assertEqual(game.quests[THYME]["steps"], accepted["steps"][taken:])
        completed = update(game.report(GIVE))
        self.assertEqual((completed["change"], completed["status"]), ("completed", "completed"))
        self.assertEqual(
            [(amount["fluent"], amount["before"], amount["after"]) for amount in completed["amounts"]],
            [("(coins visitor)", 0, 3)],
        )
        self.assertIn("(= (coins visitor) 3)", game.changed["add"])

    def test_any_route_to_the_goal_will_do(self):
        game = self.visit()
        game.decide("accept", THYME)
        self.assertEqual(updates(game.overrule(add=["(has cook thyme)"])), [("completed", "completed")])

    def test_a_change_to_the_world_plans_it_again_or_fails_it(self):
        game = self.visit()
        game.decide("accept", THYME)
        game.overrule(remove=["(lies thyme garden)"], add=["(lies thyme stable)"])
        self.assertEqual(len(game.quests[THYME]["steps"]), 6)
        lost = update(game.report("(take james thyme stable)"))
        self.assertEqual((lost["change"], lost["reason"]), ("failed", "impossible"))
        self.assertEqual(lost["reason_text"]["text"], "It can no longer be done.")
        self.assertIn("its status is failed", game.attempt("abandon", THYME))

    def test_it_waits_while_the_engine_bars_the_way(self):
        game = self.visit()
        game.decide("accept", THYME)
        waiting = update(game.overrule(remove=["(door hall garden)"]))
        self.assertEqual((waiting["status"], waiting["planning"], waiting["steps"]), ("active", "impossible", []))
        self.assertEqual(updates(game.report(IDLE)), [])
        self.assertEqual(update(game.overrule(add=["(door hall garden)"]))["steps"], [OUT, PICK, BACK, GIVE])

    def test_it_waits_while_someone_else_could_help(self):
        game = self.visit()
        game.decide("accept", THYME)
        rival = {"objects": {"rival": "guest"}, "set": ["(has rival thyme)", "(at rival hall)"]}
        self.assertEqual(updates(game.overrule(**rival)), [("replanned", "active")])
        self.assertEqual(updates(game.report("(give rival thyme colonel hall)")), [("failed", "failed")])

    def test_a_plan_for_an_accepted_quest_can_be_committed(self):
        def can_commit(plan):
            return game.get("actions", plan=plan)["reaches_goal"]

        greeting = [OUT, "(greet visitor violet garden)"]
        game = self.visit()
        game.turn("report", goal="(has visitor saddle)")
        self.assertFalse(can_commit([OUT, PICK, BACK, GIVE]))
        steps = update(game.decide("accept", THYME))["steps"]
        self.assertEqual((can_commit(steps[:-1]), can_commit(steps)), (False, True))
        game.watch(game.commit(steps))
        self.assertEqual((game.quests[THYME]["status"], game.changed["status"]), ("completed", "playing"))

        game.decide("accept", CALL)
        game.watch(game.commit(greeting))
        self.assertEqual((can_commit(greeting[1:]), can_commit([BACK])), (False, True))

    def test_so_can_a_plan_for_an_authored_one(self):
        game = self.visit(feeling("trust", 41))
        game.turn("report", goal="(has visitor saddle)")
        steps = update(game.decide("accept", LOVERS))["steps"]
        self.assertFalse(game.get("actions", plan=[IDLE])["reaches_goal"])
        game.watch(game.commit(steps))
        self.assertEqual([quest["status"] for quest in game.log()], ["ready"])

    def test_the_author_may_have_it_complete_on_meeting_the_giver(self):
        game = self.visit()
        game.decide("accept", CALL)
        game.report(OUT)
        ready = update(game.report("(greet visitor violet garden)"))
        self.assertEqual((ready["change"], ready["steps"], game.value("coins visitor")), ("ready", [BACK], 0))
        self.assertEqual((updates(game.report(BACK)), game.value("coins visitor")), ([("completed", "completed")], 1))

    def test_what_was_declined_or_abandoned_rests(self):
        for verbs, friendship in ((["decline"], 10), (["accept", "abandon"], 5)):
            game = self.visit("(= (friendship cook visitor) 10)")
            for verb in verbs:
                game.decide(verb, THYME)
                self.assertNotIn(THYME, game.offers())
            self.assertEqual(game.value("friendship cook visitor"), friendship)
            self.assertIn("2 more reports", game.attempt("accept", THYME))
            game.report(IDLE)
            game.report(IDLE)
            self.assertEqual(updates(game.decide("accept", THYME)), [("accepted", "active")])

    def test_only_what_a_giver_asks_for_can_be_accepted(self):
        game = self.visit(world=self.served(lambda quests: quests["log"].update(most_active=1)))
        for quest, words in (
            ("cook (has cook saddle)", "does not ask for this"),
            ("visitor (has cook thyme)", "does not ask for this"),
            ("cook (has cook", "names no quest"),
            ("x" * 9000, "at most 8192 bytes"),
        ):
            self.assertIn(words, game.attempt("accept", quest))
        self.assertIn("only an authored quest", game.attempt("accept", THYME, aim="parted"))
        self.assertIn("is not on this quest", game.attempt("hand_in", THYME))
        game.decide("accept", " COOK (has  cook Thyme)")
        self.assertIn("already", game.attempt("accept", THYME))
        self.assertIn("at most 1 quest", game.attempt("accept", CALL))

    def test_a_decision_sent_again_gets_its_answer_and_another_is_a_conflict(self):
        game = self.visit()
        first = game.decide("accept", THYME)
        again = {"seq": 1, "quest": THYME, "budget": {"ms": 30000}}
        self.assertEqual(game.ask("accept_quest", **again), first)
        self.assertEqual(game.ask("decline_quest", **again)[0]["code"], "seq_conflict")

    def test_another_server_takes_the_offer_and_the_log(self):
        game = self.visit()
        self.assertIn(THYME, game.offers())
        with self.start() as other:
            game.client = other.tcp()
            game.decide("accept", THYME)
            game.report(OUT)
        game.client = self.server.tcp()
        self.assertEqual([quest["steps"] for quest in game.log()], [[PICK, BACK, GIVE]])
        copy = Visit(game.client, "import", save=game.get("export")["save"])
        self.assertEqual(copy.log(), game.log())

    def test_a_rewind_takes_back_the_reward_and_then_the_quest(self):
        game = self.visit()
        game.follow(update(game.decide("accept", THYME)))
        back = update(game.rewind(1))
        self.assertEqual((back["change"], back["status"], back["steps"]), ("rewound", "active", [GIVE]))
        self.assertEqual(game.value("coins visitor"), 0)
        self.assertEqual((updates(game.rewind(4)), game.log()), ([("rewound", "none")], []))

    def test_the_updates_alone_keep_a_clients_log_right(self):
        draws = random.Random(5)
        game, changes = self.visit(feeling("trust", 41)), set()
        for _ in range(80):
            going = [name for name, quest in game.quests.items() if quest["status"] in ("active", "ready")]
            steps = [step for name in going for step in game.quests[name]["steps"][:1]]
            draw = draws.random()
            if draw < 0.15 and game.seq > 0 and game.changed["reports"] > 2:
                events = game.rewind(draws.randint(1, 2))
            elif draw < 0.4 and (offers := sorted(game.offers())):
                events = game.decide("accept" if draw < 0.35 else "decline", draws.choice(offers))
            elif draw < 0.45 and going:
                events = game.decide("abandon", draws.choice(going))
            elif draw < 0.85 and steps:
                events = game.report(draws.choice(steps))
            else:
                events = game.report(draws.choice(game.get("actions")["actions"])["action"])
            changes.update(event.get("change", event["type"]) for event in events)
            self.assertEqual(game.differences(), [])
            self.assertEqual(
                f"(quest-active {LOVERS})" in game.facts,
                any(LOVERS in name and quest["slot"] is not None for name, quest in game.quests.items()),
            )
        self.assertGreaterEqual(changes, {"accepted", "quest_progress", "completed", "rewound"})
