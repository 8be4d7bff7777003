"""Replies in a language, and in changing words."""

import json
import shutil

from fair import EARN, TEXT, WALK, FairTest, filled, run_agley
from harness import ROOT, needs
from playing import PATIENT, Game, ask, of_type, succeed

MARK = "§"
RUSSIAN = {
    "name.hero": "герой | masculine | genitive: героя",
    "name.Ada": "Ада | feminine | genitive: Ады | dative: Аде",
    "name.ring": "кольцо | neuter | genitive: кольца",
    "pronoun.I": "я | genitive: меня",
    "step.earn": "у {who:genitive} {(gold ?who), plural, =0 {нет монет} one {# монета} few {# монеты} many {# монет} "
    "other {# монеты}}",
    "step.give": "{who} {who, select, feminine {отдала} other {отдал}} {item} {other:dative}",
    "order.give": "отдать {item} {other:dative}",
    "goal.has": "у {who:genitive} есть {item} | past: у {who:genitive} было {item}",
    "frame.request": "я хочу, чтобы {goal:past}",
}
GIVE = "(give hero ring Ada)"


def texts_in(value):
    """Each text that a player may be shown. A diagnosis is for the designer."""
    if isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        for key, part in value.items():
            if key in ("text", "title") and isinstance(part, str) and part:
                yield part
            elif key != "diagnosis":
                yield from texts_in(part)


class LanguageTest(FairTest):
    def test_plurals_and_genders(self):
        self.translate("ru", RUSSIAN)
        self.translate("pl", {"step.earn": "{(gold ?who)|moneta|monety|monet}"})
        client = self.serve()
        for gold, russian, polish in (
            (0, "нет монет", "0 monet"),
            (1, "1 монета", "1 moneta"),
            (3, "3 монеты", "3 monety"),
            (11, "11 монет", "11 monet"),
            (21, "21 монета", "21 monet"),
            (1.5, "1,5 монеты", "1,5 monet"),
        ):
            state = {"set": [f"(= (gold hero) {gold})"]}
            self.assertEqual(self.told(client, [EARN], language="ru", state=state), [f"У героя {russian}."])
            self.assertEqual(self.told(client, [EARN], language="pl", state=state), [f"{polish}."])
        self.assertEqual(self.told(client, [GIVE], language="ru"), ["Герой отдал кольцо Аде."])
        heroine = {"objects": {"hero": {"type": "person", "name": "Ольга", "pronoun": "she"}}}
        self.assertEqual(self.told(client, [GIVE], language="ru", state=heroine), ["Ольга отдала кольцо Аде."])

    def test_a_tag_finds_the_closest_language_string_by_string(self):
        self.translate("de", {"name.hero": "der Held", "name.mill": "die Mühle"})
        self.translate("de_AT", {"name.hero": "der Bub"})
        self.translate("pt-BR", {"name.hero": "o herói"})
        self.translate("zh", {"step.walk": "{who}走向磨坊"})
        self.translate("zh-Hant", {"step.walk": "{who}走向磨坊了"})
        client = self.serve()
        self.assertEqual(
            succeed(client, "worlds")[0]["worlds"][0]["languages"], ["en", "de", "de-AT", "pt-BR", "zh", "zh-Hant"]
        )
        for tag, text in (
            ("DE-at", "Der Bub walks to die Mühle."),
            ("de-CH", "Der Held walks to die Mühle."),
            ("pt", "O herói walks to the mill."),
            ("zh-TW", "=the hero走向磨坊了。"),
            ("fr", "=the hero walks to the mill."),
        ):
            self.assertEqual(self.told(client, [WALK], language=tag), [text])
        refusal = ask(client, "describe", world="fair", language="../de")[0]
        self.assertEqual((refusal["code"], refusal["where"]), ("bad_request", "/language"))

    def test_a_world_in_another_language_has_its_frames_unasked(self):
        self.write("world.json", {"format": 1, "player": "hero", "language": "ru"})
        self.translate("ru", RUSSIAN)
        remark = succeed(self.serve(), "talk", world="fair", object="Ada")[0]
        self.assertEqual(remark["text"], "Я хочу, чтобы у меня было кольцо.")
        self.assertFalse([each for each in self.findings("translation_missing") if "step.walk" in each["message"]])

    def test_a_session_keeps_its_language_through_rewinds_and_saves(self):
        self.translate("ru", RUSSIAN)
        client = self.serve()
        game = Game(client, world="fair", language="RU")
        self.assertEqual(game.report(EARN)[0]["text"], "У героя нет монет.")
        self.assertEqual(game.get("talk", object="Ada", language="en")["text"], "I want to have the ring.")
        self.assertEqual(game.get("status")["language"], "ru")
        self.assertEqual(game.turn("report", action=EARN, language="en")[0]["text"], "=the hero has 1 coin.")
        game.rewind(2)
        self.assertEqual(game.get("status")["language"], "en")
        game.turn("stop", language="ru")
        copy = Game(client, "import", save=game.get("export")["save"])
        self.assertEqual(copy.report(EARN)[0]["text"], "У героя нет монет.")

    @needs("quests")
    def test_a_quest_has_a_title_and_follows_a_change_of_language(self):
        self.translate("ru", RUSSIAN)
        game = Game(self.serve(), world="fair")
        (offer,) = of_type("quest", game.ask("quests", budget=PATIENT))
        self.assertEqual((offer["title"]["text"], offer["text"]), ("Give the ring to Ada", "I want to have the ring."))
        game.turn("accept_quest", quest=offer["quest"], budget=PATIENT)
        (quest,) = of_type("quest_update", game.ask("quest_log", language="ru"))
        self.assertEqual(quest["title"]["text"], "Отдать кольцо Аде")
        self.assertEqual(quest["text"], "Я хочу, чтобы у меня было кольцо.")

    @needs("quests")
    def test_a_wish_may_have_its_own_title(self):
        wish = {"giver": "Ada", "goal": "(has ?self ring)", "title": "A ring for {self}", "text": ["Please.", "Do."]}
        self.write("quests.json", {"wishes": {"ring": wish}})
        self.translate("de", {"wish.ring.title": "Ein Ring für {self}", "wish.ring#2": "Bitte."})
        client = self.serve()
        (offer,) = of_type("quest", succeed(client, "quests", world="fair", language="de", budget=PATIENT))
        self.assertEqual((offer["title"]["text"], offer["text"]), ("Ein Ring für Ada", "Bitte."))


class ExamplesTest(FairTest):
    def test_cove_is_wholly_in_german(self):
        shutil.copytree(ROOT / "domains/cove", self.worlds / "cove")
        self.world = self.worlds / "cove"
        self.assertEqual(self.findings("translation_missing", "translation_stale", "translation_placeholder"), [])
        client = self.serve()
        state = {"add": ["(night)", "(laden hero)"], "set": ["(at hero cove)"], "remove": ["(at hero cottages)"]}
        plan = ["(walk hero cove quay)", "(walk hero quay inn)", "(sell hero)"]
        events = succeed(
            client, "story", world="cove", language="de", state=state, plan=plan, detail=True, budget=PATIENT
        )
        self.assertLessEqual(
            {
                "Du gehst zum Kai.",
                "Der Wachtmeister verhaftet dich im Namen des Königs.",
                "Der Wachtmeister will, dass du hinter Gittern sitzt.",
            },
            set(texts_in(events)),
        )
        for goal, text in (
            (
                "(and (at Wenna inn) (not (night)) (laden hero))",
                "Wenna ist im Wirtshaus, es ist Tag und du hast das Fass.",
            ),
            ("(not (exists (?o - officer) (at ?o quay)))", "Kein Ordnungshüter ist am Kai."),
            ("(believes parson (laden hero))", "Der Pfarrer glaubt, dass du das Fass hast."),
        ):
            self.assertEqual(Game(client, world="cove", language="de", goal=goal).opened["goal"]["text"], text)

    @needs("guide", "plot", "quests", "social")
    def test_no_text_of_any_system_is_left_out(self):
        for name in "goblin", "manor":
            world = shutil.copytree(ROOT / "domains" / name, self.worlds / name)
            (world / "locale").mkdir(exist_ok=True)
            (world / "locale/de.po").write_text(
                filled(run_agley("strings", world).stdout, lambda _, text: MARK + text + MARK * 2)
            )
            found = json.loads(run_agley("check", world, "--json").stdout)["diagnostics"]
            self.assertEqual([each["message"] for each in found if "de.po" in each.get("file", "")], [])
        client = self.serve()
        for name in "goblin", "manor":
            game = Game(client, world=name, language="de", mode="live", seed=1)
            events = [game.opened]
            for kind in "describe", "social", "moves", "plot", "guidance", "quests":
                events += game.ask(kind)
            for offer in of_type("quest", events):
                events += game.ask("accept_quest", seq=game.get("status")["seq"] + 1, quest=offer["quest"])
            for turn in range(6):
                menu = game.get("actions")
                events += [menu, *(game.get(verb, object=each) for verb in ("look", "talk") for each in menu[verb][:3])]
                action = menu["actions"][turn * 3 % len(menu["actions"])]["action"]
                events += game.ask("report", seq=menu["seq"] + 1, action=action, budget={"nodes": 200, **PATIENT})
            texts = set(texts_in(events + game.ask("quest_log")))
            self.assertGreater(len(texts), 80)
            self.assertEqual({text for text in texts if not text.startswith(MARK)}, set())


class WordingsTest(FairTest):
    WORDINGS = ["{who} [toil]", "{who} [slave]", "{who} [work]"]

    def assert_varied(self, texts, count):
        self.assertEqual(len(set(texts)), count, texts)
        self.assertTrue(all(one != other for one, other in zip(texts, texts[1:])), texts)

    def test_the_seed_chooses_and_a_story_does_not_repeat_itself(self):
        rich = {"key": "rich", "when": "(> (gold ?who) 11)", "text": ["{who} [hoard]", "{who} [gloat]"]}
        self.reword(earn=[rich, *self.WORDINGS])
        client = self.serve()
        told = self.told(client, [EARN] * 16, seed=1)
        self.assert_varied(told, 5)
        self.assertEqual(set(told[12:]), {"=the hero hoards.", "=the hero gloats."})
        self.assertEqual(self.told(client, [EARN] * 16, seed=1), told)
        self.assertEqual(len({self.told(client, [EARN], seed=seed)[0] for seed in range(12)}), 3)

    def test_a_session_reports_what_it_foretold_and_goes_on_from_there(self):
        self.reword(earn=self.WORDINGS[:2])
        self.write("game.json", {"look": {"Ada": ["She smiles.", "She frowns."]}})
        game = Game(self.serve(), world="fair", seed=5, director="none")
        reported, looks = [], []
        for count in 3, 1, 2:
            foretold = [step["text"] for step in of_type("step", game.commit([EARN] * count))]
            for _ in range(count):
                reported.append(game.report(EARN)[0]["text"])
            self.assertEqual(reported[-count:], foretold)
        game.rewind(1)
        for _ in range(3):
            reported.append(game.report(EARN)[0]["text"])
            looks.append(game.get("look", object="Ada")["text"])
        self.assert_varied(reported, 2)
        self.assert_varied(looks, 2)

    def test_a_list_is_checked(self):
        for wordings, complaint in ([], "at least one wording"), (["a", "a"], "listed twice"), (["a", 7], "a string"):
            self.write("text.json", {**TEXT, "predicates": {"has": wordings}})
            self.assertIn(complaint, run_agley("check", self.world).stderr)
