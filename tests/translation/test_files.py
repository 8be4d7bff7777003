"""`agley strings`, the files that translators send back, and what `agley check` says of them."""

import csv
import io
import shutil
import subprocess
import unittest

from fair import DOMAIN, EARN, TEXT, WALK, FairTest, run_agley

GERMAN = {"step.walk": "{who} geht {to:to}", "name.hero": "der Held", "name.mill": "die Mühle | to: zur Mühle"}
SOURCE = "{who} [walk] to {to}"


def rows_of(table, **options):
    return list(csv.reader(io.StringIO(table), **options))


class PoTest(FairTest):
    def gettext(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.world)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    @unittest.skipUnless(shutil.which("msgfmt"), "needs gettext")
    def test_gettext_takes_the_file_and_agley_takes_what_gettext_saves(self):
        long = "{who} geht {to:to}" + ', \\"immer weiter\\"' * 9
        self.translate("de", {**GERMAN, "step.walk": long, "step.give": "{who} gibt {other} {item}"})
        self.reword(give="{who} [give] {item} back to {other}")
        self.write("new.pot", self.strings())
        saved = self.gettext("msgmerge", "--quiet", "--previous", "--lang=de", "locale/de.po", "new.pot")
        self.assertIn('#, fuzzy\n#| msgctxt "step.give"', saved)
        self.write("locale/de.po", "\ufeff" + saved.replace("\n", "\r\n"))
        told = self.told(self.serve(), [WALK, "(give hero ring Ada)"], language="de")
        self.assertEqual(told[0], "Der Held geht zur Mühle" + ', "immer weiter"' * 9)
        self.assertEqual(told[1], "Der Held gives the ring back to Ada.")
        self.strings("--update")
        self.gettext("msgfmt", "--check", "--output-file=de.mo", "locale/de.po")

    def test_an_update_loses_nothing(self):
        self.translate("de", {**GERMAN, "step.give": "{who} gibt {other} {item}", "name.ring": "der Ring"})
        path = self.world / "locale/de.po"
        path.write_text(path.read_text().replace('msgctxt "name.hero"', '# Or "Recke"?\nmsgctxt "name.hero"'))
        problem = (self.world / "problem.pddl").read_text()
        self.write("problem.pddl", problem.replace("ring", "bell"))
        self.write("domain.pddl", DOMAIN.replace("give", "hand"))
        actions = {"walk": "{who} [run] to {to}", "hand": TEXT["actions"]["give"]}
        self.write("text.json", {**TEXT, "actions": actions})
        self.strings("--update")
        updated = path.read_text()
        self.assertIn('# Or "Recke"?\n', updated)
        self.assertIn(f'#, fuzzy\n#| msgid "{SOURCE}"\nmsgctxt "step.walk"', updated)
        self.assertIn('msgid "{who} [give] {item} to {other}"\nmsgstr "{who} gibt {other} {item}"', updated)
        self.assertIn('#~ msgctxt "name.ring"\n#~ msgid "the ring"\n#~ msgstr "der Ring"', updated)
        self.assertEqual(self.strings("--language", "DE"), updated)
        self.write("problem.pddl", problem)
        self.assertIn('\nmsgid "the ring"\nmsgstr "der Ring"', self.strings("--language", "de"))

    def test_an_entry_needs_no_key(self):
        self.write("locale/de.po", f'msgid "{SOURCE}"\nmsgstr "ab zu {{to}}"\n\nmsgid "name.mill"\nmsgstr "Mühle"\n')
        self.assertEqual(self.told(self.serve(), [WALK], language="de"), ["Ab zu Mühle."])

    def test_a_broken_file_is_refused_with_its_place(self):
        for name, content, complaint in (
            ("de.po", 'msgid "a"\nmsgstr "say "hello""\n', "de.po:2:13: error: write"),
            ("de.po", 'msgid "a"\nmsgid "b"\n', 'de.po:2:1: error: expected "msgstr"'),
            ("de.po", 'msgid "a', "de.po:1:7: error: this string is not closed"),
            ("german.po", "", "name this file after its language"),
            ("de.csv", 'Key,en,de\nname.hero,"open\n', "de.csv:2:11: error: this quoted cell"),
            ("de.csv", "Key,en,de\nname.hero,a,b, c\n", "de.csv:2:15: error: this row has more cells"),
        ):
            self.write(f"locale/{name}", content)
            done = run_agley("strings", self.world, "--update")
            self.assertEqual(done.returncode, 2)
            self.assertIn(complaint, done.stderr)
            self.assertEqual((self.world / "locale" / name).read_text(), content)
            (self.world / "locale" / name).unlink()


class TableTest(FairTest):
    def save(self, headings, texts, **options):
        rows = rows_of(self.strings("--format", "csv", "--language", "de", "--headings", headings))
        table = io.StringIO()
        csv.writer(table, **options).writerows([key, en, texts.get(key, de), note] for key, en, de, note in rows)
        self.write("locale/strings.csv", "\ufeff" + table.getvalue())

    def test_each_engine_gets_its_headings(self):
        options = ("--format", "csv", "--language", "pt_br", "--headings")
        self.assertEqual(rows_of(self.strings(*options, "godot"))[0], ["Key", "en", "pt_BR", "_context"])
        unity = ["Key", "English(en)", "Portuguese (Brazil)(pt-BR)", "Shared Comments"]
        self.assertEqual(rows_of(self.strings(*options, "unity"))[0], unity)

    def test_a_formula_stays_text_and_comes_back_whole(self):
        for headings, delimiter in ("godot", ","), ("unity", ";"):
            self.save(headings, {**GERMAN, "name.hero": '\'=der "Held",\nja'}, delimiter=delimiter)
            self.assertEqual(self.told(self.serve(), [WALK], language="de"), ['=der "Held",\nja geht zur Mühle.'])
            rows = rows_of(self.strings("--format", "csv"))
            self.assertIn(["name.hero", "'=the hero", '\'=der "Held",\nja'], [row[:3] for row in rows])
            self.assertEqual(self.findings("translation_stale", "translation_placeholder"), [])

    def test_a_stale_cell_stays_stale_until_it_is_reviewed(self):
        self.save("godot", GERMAN)
        self.reword(walk="{who} [run] to {to}")
        self.strings("--update")
        path = self.world / "locale/strings.csv"
        rows = {row[0]: row for row in rows_of(path.read_text())}
        self.assertEqual((rows["Key"][4], rows["step.walk"][2::2]), ("_review de", [GERMAN["step.walk"], SOURCE]))
        self.assertEqual(len(self.findings("translation_stale")), 1)
        path.write_text(path.read_text().replace(SOURCE, ""))
        self.assertEqual(self.told(self.serve(), [WALK], language="de"), ["Der Held geht zur Mühle."])


class CheckTest(FairTest):
    def line_of(self, text):
        lines = (self.world / "locale/ru.po").read_text().splitlines()
        return next(number for number, line in enumerate(lines, 1) if text in line)

    def test_each_fault_has_its_line_and_the_string_falls_back(self):
        texts = {
            "step.walk": "{who} идёт {too}",
            "step.give": "{who} даёт {other:dativ}",
            "step.earn": "{who}: {(gold ?who), plural, one {#} two {#} other {#}}",
            "name.Ada": "Ада | dative: Аде",
            "goal.has": "у {who} есть {item}",
        }
        self.translate("ru", texts)
        self.write("text.json", {**TEXT, "predicates": {"has": "{who} [own] {item}"}})
        found = self.findings("translation_placeholder", "translation_stale", "translation_missing")
        for severity, line, words in (
            ("error", self.line_of("{too}"), 'unknown parameter "too"; did you mean "to"?'),
            ("warning", self.line_of("даёт"), "leaves out the placeholder {item}"),
            ("warning", self.line_of("даёт"), 'has the form "dativ"; did you mean "dative"?'),
            ("warning", self.line_of("two {#}"), '"two" is no plural category of ru'),
            ("warning", self.line_of("two {#}"), "lacks few and many"),
            ("warning", self.line_of("есть"), '"goal.has" is stale'),
            ("warning", self.line_of('"name.ring"') + 2, 'translation of "name.ring" is missing'),
        ):
            (fault,) = [each for each in found if words in each["message"]]
            self.assertEqual((fault["severity"], fault["line"]), (severity, line), words)
            self.assertTrue(fault["file"].endswith("ru.po"))
        told = self.told(self.serve(), [WALK, EARN], language="ru")
        self.assertEqual(told, ["=the hero walks to the mill.", "=the hero: 0."])


class SlipTest(FairTest):
    def test_a_column_that_names_no_language_is_refused_and_kept(self):
        table = "Key,en,Spanish\nname.hero,the hero,el héroe\n"
        self.write("locale/es.csv", table)
        done = run_agley("strings", self.world, "--update")
        self.assertIn('"Spanish" is no language tag', done.stderr)
        self.assertEqual((self.world / "locale/es.csv").read_text(), table)

    def test_a_string_that_two_files_translate_differently_is_reported(self):
        self.translate("de", GERMAN)
        self.write("locale/de.csv", "Key,de\nname.hero,der Recke\n")
        (fault,) = self.findings("translation_stale")
        self.assertIn("de.csv has another", fault["message"])

    def test_lines_may_end_in_a_carriage_return_alone(self):
        self.translate("de", GERMAN)
        missing = len(self.findings("translation_missing"))
        path = self.world / "locale/de.po"
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
        self.assertEqual(len(self.findings("translation_missing")), missing)

    def test_many_missing_translations_are_counted_and_not_printed(self):
        self.translate("de", GERMAN)
        done = run_agley("check", self.world)
        self.assertEqual(done.stderr.count("is missing"), 10)
        self.assertIn(f"{len(self.findings('translation_missing')) - 10} more translations", done.stdout)
