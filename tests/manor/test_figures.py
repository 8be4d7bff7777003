"""Figures 3, 4 and 6 of the Mismanor paper, as they play in domains/manor."""

from evening import LOVERS, ManorTest, feeling, of_type

TRUSTED = feeling("trust", "Colonel", 41)


class Figures(ManorTest):
    def asked(self, friendship, *facts):
        """A game in which the Colonel has just made his offer, and that offer."""
        game = self.evening(TRUSTED, feeling("friendship", "Colonel", friendship), *facts)
        (offer,) = of_type("quest", game.alone("offer-help", "Colonel"))
        return game, offer

    def test_figure_3_trust_of_40_gives_no_quest_and_41_does(self):
        for trust, quests in (40, []), (41, [LOVERS]):
            game = self.evening(feeling("trust", "Colonel", trust))
            self.assertEqual("offer-help" in game.menu(responder="Colonel"), bool(quests))
            offers = of_type("quest", game.move("chat", "Colonel"))
            self.assertEqual([each["authored"]["name"] for each in offers if each["giver"] == "Colonel"], quests)

    def test_figure_3_friendship_chooses_among_three_scenes(self):
        offers = [self.asked(friendship)[1] for friendship in (61, 60, 20, 19)]
        self.assertEqual([each["authored"]["start"] for each in offers], ["woo-violet", "plain", "plain", "woo-james"])
        self.assertEqual(len({each["text"] for each in offers}), 3)

    def test_figure_4_wooing_violet_has_three_consequences(self):
        said = set()
        for friendship, consequence in (20, (-15, -10, True)), (61, (20, 10, False)), (19, (-5, -5, False)):
            game, _ = self.asked(friendship, feeling("friendship", "Violet", 40))
            game.decide("accept", LOVERS)
            for move in "flirt", "flirt", "flirt", "court":
                game.alone(move, "Violet")
            ended = game.decide("hand_in", LOVERS)
            self.assertEqual(ended["completion"], "wooed-violet")
            gains = game.value("trust", "Colonel") - 41, game.value("friendship", "Colonel") - friendship
            self.assertEqual((*gains, "(angry-at Colonel Guest)" in game.facts), consequence)
            said.add(ended["dialogue"][0]["text"])
        self.assertEqual(len(said), 3)

    def tellings(self, speaker, *facts):
        """For each mood that a move brings about, the line in which the speaker gives Violet away, or None."""
        game, _ = self.asked(40, "(blunt Guest)", feeling("friendship", speaker, 40), *facts)
        game.decide("accept", LOVERS)
        lines = {}
        for move in ("confide", "insult", "chat", "probe") + (() if speaker == "Colonel" else ("flirt",)):
            events = game.alone(move, speaker)
            told = [
                each["line"]["text"] for each in of_type("plot_revealed", events) if each["point"] == "violet-in-cult"
            ]
            lines[of_type("move", events)[0]["mood"]] = told[0] if told else None
            game.rewind(1)
        return lines

    def test_figure_6_who_tells_that_violet_is_in_the_cult(self):
        known = [f"(revealed {point})" for point in ("forged-invitation", "failing-spring", "singing-below", "cult")]
        spoken = {"neutral", "angry", "happy", "romantic"}
        for speaker, tried, telling in (
            ("Violet", spoken, spoken),
            ("James", spoken, {"angry"}),
            ("Colonel", spoken - {"romantic"}, set()),
        ):
            lines = self.tellings(speaker, *known)
            self.assertLessEqual(tried, set(lines), speaker)
            self.assertEqual({mood for mood, line in lines.items() if line}, telling, speaker)
            self.assertEqual(len(set(lines.values()) - {None}), len(telling), speaker)

    def test_figure_6_nobody_tells_before_the_cult_is_known(self):
        for speaker in "Violet", "James":
            self.assertEqual(set(self.tellings(speaker).values()), {None}, speaker)
