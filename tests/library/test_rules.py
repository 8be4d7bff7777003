"""What each part of the library lets characters do, and why they do it."""

import itertools
import re
import unittest

from including import HOMEWARD, NAMES, TO_MARKET, LibraryTest

from harness import ROOT, run_agley

THEFT = [*TO_MARKET, "(steal Hero Ring Ann Market)"]
RING = "(at Ring Market) (owns Ann Ring) (dishonest Hero)"

# Saves and translations hold these, so a release may add to them, but may not change or remove one.
RELEASED = """
    (walk ?who ?from ?to) (take ?who ?item ?here) (steal ?who ?item ?owner ?here) (drop ?who ?item ?here)
    (give ?who ?item ?receiver ?here) (reclaim ?who ?item ?holder ?here) (buy ?who ?item ?merchant ?here)
    (sell ?who ?item ?merchant ?here) (rob ?who ?item ?victim ?here) (kill ?who ?victim ?here)
    (disarm ?who ?other ?weapon ?here) (snatch ?who ?item ?victim ?here) (arrest ?who ?culprit ?here)
    (accuse ?who ?culprit ?guard ?here) (threaten ?who ?witness ?here)
    (at ?thing ?place) (path ?from ?to) (stationed ?who) (home ?who ?place) (helpless ?who) (has ?who ?item)
    (owns ?who ?item) (dishonest ?who) (offending ?who) (saw-crime ?witness ?culprit) (merchant ?who) (coins ?who)
    (price ?item) (dead ?who) (armed ?who) (violent ?who) (loves ?who ?other) (hates ?who ?other)
    (killed ?killer ?victim) (guard ?who) (wanted ?who) (jailed ?who) (timid ?who) (silenced ?witness ?culprit)
"""


class WholeLibraryTest(LibraryTest):
    def test_the_parts_work_alone_and_together_and_what_is_unused_brings_no_warning(self):
        pairs = itertools.combinations(("witnesses", "trade", "combat"), 2)
        for names in [*zip(NAMES), *pairs, NAMES]:
            with self.subTest(names):
                self.write(f"(:include {' '.join(names)})", facts="(at Ann Lane)")
                self.assertEqual(self.faults(), [])

    def test_explore_does_not_miss_the_actions_that_a_world_leaves_unused(self):
        self.write("(:include combat)", files={"game.json": {"goal": "(at Hero Market)"}})
        self.addCleanup((self.folder / "game.json").unlink)
        self.assertIn('"unreached":[]', run_agley("explore", self.folder, "--runs", 1, "--json").stdout)

    def test_every_released_name_keeps_its_parameters_and_has_text_and_a_place_in_the_manual(self):
        rules, texts = ("".join(run_agley("library", n, *flag).stdout for n in NAMES) for flag in ([], ["--text"]))
        untyped = re.sub(r" - \w+", "", re.sub(r":action (\S+)\s+:parameters\s+\(", r"\1 ", rules))
        manual = (ROOT / "docs" / "library.md").read_text()
        for form, name in re.findall(r"(\((\S+) .*?\))", RELEASED):
            self.assertIn(form, untyped)
            self.assertIn(f'"{name}":', texts)
            self.assertIn(form, manual)

    def test_the_command_lists_the_parts_and_suggests_a_name(self):
        self.assertEqual([line.split()[0] for line in run_agley("library").stdout.splitlines()], NAMES)
        refused = run_agley("library", "combta")
        self.assertEqual((refused.returncode, refused.stdout), (2, ""))
        self.assertIn('did you mean "combat"', refused.stderr)


class MotivesTest(LibraryTest):
    def test_people_go_home_unless_they_are_stationed(self):
        self.load("(:include movement)", facts="(at Ann Lane) (home Ann Market) (at Bob Lane) (home Bob Market) "
                  "(stationed Bob)")  # fmt: skip
        self.assertEqual(self.solution("(at Ann Market)"), ["Ann walks to Market."])
        self.assertEqual(self.solution("(at Bob Market)"), [])

    def test_an_owner_takes_back_what_was_stolen(self):
        self.load("(:include possessions)", "Ring - item", f"{RING} (at Ann Market)", "(has Ann Ring)")
        self.assertEqual(self.others_in(THEFT + HOMEWARD)[-1], "Ann takes Ring back from Hero. Ann wants to have Ring.")

    def test_only_the_dishonest_steal_and_a_gift_is_not_wanted_back(self):
        self.load("(:include possessions)", "Ring Cup - item", "(at Ring Home) (owns Ann Ring) (at Ann Home) "
                  "(has Hero Cup) (owns Hero Cup)")  # fmt: skip
        self.assertEqual({each for each in self.menu_after() if "Ring" in each}, set())
        facts = self.facts_after("(give Hero Cup Ann Home)")
        self.assertIn("(owns Ann Cup)", facts)
        self.assertEqual([fact for fact in facts if "intends" in fact], [])

    def test_someone_sells_one_thing_to_buy_another(self):
        shop = "(merchant Bob) (at Bob Market) (owns Bob Ring) (at Ring Market) (= (coins Bob) 5) (= (price Ring) 3)"
        buyer = "(at Ann Market) (has Ann Cup) (= (price Cup) 1) (= (coins Ann) 2) (intends Ann (has Ann Ring))"
        self.load("(:include trade)", "Ring Cup Pebble - item", f"{shop} {buyer}")
        self.assertEqual(
            self.solution("(owns Ann Ring)"),
            ["Ann sells Cup to Bob for 1 coin.", "Ann buys Ring from Bob for 3 coins."],
        )
        self.assertEqual(self.faults(), [])

    def test_only_a_dishonest_merchant_buys_stolen_goods(self):
        merchants = "".join(f"(merchant {who}) (at {who} Market) (= (coins {who}) 9)" for who in ("Bob", "Cy"))
        self.load("(:include trade)", "Ring - item", f"{RING} {merchants} (dishonest Cy) (= (price Ring) 3)")
        sale = "(sell Hero Ring Cy Market)"
        self.assertEqual({each for each in self.menu_after(*THEFT) if "sell" in each}, {sale})
        self.assertLessEqual({"(owns Ann Ring)", "(= (coins Hero) 3)"}, self.facts_after(*THEFT, sale))

    def test_a_killing_is_avenged_and_the_dead_do_nothing(self):
        facts = (
            "(violent Hero) (has Hero Axe) (at Ann Lane) (has Ann Ring) (at Bob Market) (has Bob Bow) (loves Bob Ann)"
        )
        self.load("(:include combat)", "Axe Bow - weapon Ring - item", facts, "(dead Hero)")
        murder = ["(walk Hero Home Lane)", "(kill Hero Ann Lane)", "(take Hero Ring Lane)", "(walk Hero Lane Home)"]
        self.assertEqual(self.others_in(murder)[-1], "Bob kills Hero. Bob wants Hero to be dead.")
        self.assertEqual(self.menu_after(*murder[:2], "(walk Bob Market Lane)", "(kill Bob Hero Lane)"), set())

    def test_a_bandit_robs_and_a_friend_disarms_him(self):
        facts = "(has Hero Ring) (at Ann Lane) (violent Ann) (has Ann Axe) (intends Ann (has Ann Ring))"
        objects = "Axe Bow - weapon Ring - item"
        self.load("(:include combat)", objects, facts, "(has Ann Ring)")
        self.assertEqual(self.others_in(TO_MARKET), ["Ann robs Hero of Ring. Ann wants to have Ring."])
        self.load("(:include combat)", objects, f"{facts} (at Bob Lane) (has Bob Bow) (loves Bob Hero)", "(dead Hero)")
        self.assertEqual(self.others_in(TO_MARKET), ["Bob wrests Axe from Ann. Bob wants Hero to be alive."])

    def test_a_guard_arrests_only_for_a_crime_that_he_saw(self):
        for place, last in ("Market", ["Bob arrests Hero. Bob wants Hero to be in jail."]), ("Lane", []):
            self.load("(:include crime)", "Ring - item", f"{RING} (guard Bob) (at Bob {place})", "(jailed Hero)")
            self.assertEqual(self.others_in(THEFT + HOMEWARD)[-1:], last)

    def test_a_witness_tells_a_guard_unless_threatened_or_dishonest(self):
        facts = f"{RING} (guard Bob) (at Bob Lane) (at Cy Market) (timid Cy)"
        for knowledge in "everything", "witnessed":
            settings = {"believability": {"knowledge": knowledge}}
            self.load("(:include witnesses)", "Ring - item", facts, "(jailed Hero)", **settings)
            told = self.others_in(THEFT + HOMEWARD)
            self.assertIn("Cy tells Bob about Hero's crime. Cy wants Hero to be known to the law.", told)
            self.assertEqual(self.others_in([*TO_MARKET, "(threaten Hero Cy Market)", THEFT[-1], *HOMEWARD]), [])
        self.load("(:include witnesses)", "Ring - item", f"{facts} (dishonest Cy)", "(jailed Hero)")
        self.assertEqual(self.others_in(THEFT + HOMEWARD), [])

    def test_the_law_covers_violence_and_a_worlds_own_crimes(self):
        rules = "(:include combat crime)"
        rules += "(:action curse :parameters (?who - character) :agents (?who) :effect (offending ?who))"
        facts = "(violent Hero) (has Hero Axe) (at Ann Home) (at Bob Home) (guard Bob)"
        self.load(rules, "Axe - weapon", facts, files={"text.json": {"actions": {"curse": "{who} [curse]"}}})
        for crime in "(curse Hero)", "(kill Hero Ann Home)":
            self.assertIn("(intends Bob (jailed Hero))", self.facts_after(crime))
        self.assertNotIn("(wanted Hero)", self.facts_after("(kill Hero Bob Home)"))


if __name__ == "__main__":
    unittest.main()
