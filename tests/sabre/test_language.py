"""Reading Sabre's language, and telling a story in it."""

from problems import SabreTest, action, problem

ERRAND = """
type place; type thing;
entity Ada : character; entity Bo : character; entity Inn : place; entity Mill : place; entity Key : thing;
property at(who : character) : place; property holder(thing : thing) : character;
property thanks(who : character) : number;
at(Ada) = Inn; at(Bo) = Inn; holder(Key) = Bo; believes(Ada, at(Bo) = Mill);
action go(who : character, to : place) {
  precondition: at(who) != to; effect: at(who) = to; consenting: who; observing(c : character): c == who | at(c) == to;
};
action lend(Bo, who : character, Key) {
  precondition: at(Bo) == at(who) & holder(Key) == Bo & who != Bo;
  effect: holder(Key) = who & thanks(Bo) = thanks(Bo) + 1; consenting: Bo, who;
};
utility(): at(Ada) == Mill; utility(Ada): holder(Key) == Ada; utility(Bo): thanks(Bo);
"""


class MeaningTest(SabreTest):
    def holds(self, start, condition):
        """Whether it is true in the initial state, where it is worked out, and after it, where it is compiled."""
        text = f"{start} if({condition}) f;" + action("look", "", "!g", f"g & (if({condition}) e)")
        text += action("stir", "", "g", "a & b & !c & x = 7 & y = x & l = R & m = ?")
        steps = self.answer(problem(text + "utility(): (if(g) 1 else 0) + (if(e & f) 2 elseif(e | f) -9 else 0);"))[
            "steps"
        ]
        self.assertEqual([step["name"] for step in steps], ["look"])
        return "(e)" in steps[0]["add"]

    def test_expressions_mean_what_they_do_to_sabre(self):
        start = "a; c; x = 2; y = x + 1; l = P;"
        for condition, truth in {
            "b & a | c": False,
            "x * y + 1 == 8": True,
            "y - x - 1 == 2": True,
            "7 / x == 3.5": True,
            "(if(b) 0 else x + 1) == 3": True,
            "(if(a) 1 else 0 + if(c) 1 else 0) == 2": True,
            "(if(b) 1 elseif(c) 2 else 3) == 2": True,
            "if(b) b": True,
            "if(a) c & a else b & b": True,
            "!x == 1": True,
            "a == c & a != b": True,
            "(sum(p : place) x + 1) == 9": True,
            "(product(p : place) if(l == p) x else y) == 18": True,
            "exists(p : place) l == p & !forall(p : place) l == p": True,
            "exists(t : boolean) b == t": True,
            "l : place & !m : place & !l : character": True,
            "l == m": False,
            "m == ? & l != ? & (if(a) m else l) == m": True,
        }.items():
            with self.subTest(condition):
                self.assertEqual(self.holds(start, condition), truth)

    def test_a_number_may_be_unknown(self):
        for condition, truth in {
            "x == ?": True,
            "x + 1 == ?": True,
            "x != 0": True,
            "x > 0": False,
            "!(x > 0)": False,
        }.items():
            with self.subTest(condition):
                self.assertEqual(self.holds("x = ?;", condition), truth)
        text = "x = ?;" + action("copy", "", "", "y = x") + action("count", "", "y == ?", "x = 2")
        self.assertEqual(self.story(text + "utility(): x > 1;"), "copy count")
        self.assertEqual(
            self.story("x = 1;" + action("forget", "", "", "x = ?") + "utility(): if(x > 0) 0 else 1;"), "forget"
        )

    def test_effects_have_many_forms(self):
        effect = (
            "!(a | b) & c == True & d != False & e = x > 1 & x = y & y = x & l = m & m = ? & forall(o : character) f"
        )
        goal = "!a & !b & c & d & e & x == 0 & y == 2 & l == Q & m == ? & f"
        self.assertEqual(
            self.story("a; b; x = 2; l = P; m = Q;" + action("all", "", "", effect) + f"utility(): {goal};"), "all"
        )

    def test_names_differ_by_case_and_may_be_overloaded(self):
        text = """type tool; type weapon; type character : holder; entity axe : tool, weapon; entity Axe : tool;
            entity Zoë : character; property has(t : tool) : holder; property has(c : character) : boolean;
            property type(w : weapon, sharp : boolean) : boolean; type(axe, True);
            action take(c : character, t : tool) { precondition: !t : weapon; effect: has(t) = c & has(c); };
            action take(w : weapon, 2, s : boolean) { precondition: type(w, s) & has(Zoë); effect: !type(w, s); };
            utility(): has(Axe) == Zoë & !type(axe, True)"""
        self.assertEqual(
            [step["action"] for step in self.answer(text)["steps"]], ["take(Zoë, Axe)", "take(axe, 2, True)"]
        )

    def test_an_unusual_reading_gets_a_warning(self):
        said = self.run_on(problem("utility(): x * y + 1;")).stderr
        self.assertIn('warning: Sabre works this out before the "*" beside it', said)
        self.assertNotIn("warning", self.run_on(problem("utility(): (x * y) + 1;")).stderr)


class StoryTest(SabreTest):
    def test_a_story_has_reasons_mistakes_and_intended_steps(self):
        answer = self.answer(ERRAND, limits=(1, 2, 1))
        (step,) = answer["steps"]
        self.assertEqual((step["action"], step["args"]), ("go(Ada, Mill)", {"who": "Ada", "to": "Mill"}))
        self.assertIn("(= (at Ada) Mill)", step["add"])
        (reason,) = step["reasons"]
        self.assertEqual((reason["character"], reason["goal"]), ("Ada", "(= (holder Key) Ada)"))
        self.assertEqual(reason["mistaken"], ["(= (at Bo) Mill)"])
        imagined = [(world["after"], world["believers"], world["steps"]) for world in answer["intended"]]
        self.assertEqual(imagined, [(1, ["Ada"], ["lend(Bo, Ada, Key)"]), (1, ["Ada", "Bo"], ["lend(Bo, Ada, Key)"])])

    def test_a_mistaken_plan_is_not_tried_in_the_true_state(self):
        text = "l = P; A.l = Q;" + action("start", "A", "", "a") + action("move", "A", "a & l == Q", "l = R", "o == A")
        text += "trigger see(p : place) { precondition: l == p & B.l != p; effect: B.l = p; };"
        text += action("end", "B", "a", "b") + "utility(): b; utility(B): b; utility(A): l == R;"
        self.assertEqual(self.story(text), "start end")

    def test_every_format_tells_it(self):
        for name, text in {"prose": "1. Ada goes to", "plan": "go(Ada, Mill)", "dot": "digraph"}.items():
            self.assertIn(text, self.run_on(ERRAND, "--format", name).stdout)

    def test_the_budget_ends_a_search_that_has_no_end(self):
        done = self.run_on(problem(action("add", "", "", "x = x + 2") + "utility(): x == 7;"), "--max-nodes", 50)
        self.assertEqual(done.returncode, 1)
        self.assertIn("raise --max-nodes", done.stderr)


class ErrorsTest(SabreTest):
    def refusal(self, text, *arguments):
        done = self.run_on(text, *arguments)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        return done.stderr

    def test_an_error_says_what_and_where(self):
        head = "type place; entity Inn : place; entity Ada : character; "
        head += "property at(c : character) : place; property n() : number;\n"
        for text, (column, message) in {
            "at(Adda) = Inn;": (4, 'unknown entity or variable "Adda"; did you mean "Ada"?'),
            "ta(Ada) = Inn;": (1, 'unknown property "ta"'),
            "at(Inn) = Inn;": (1, "these arguments do not fit at(character)"),
            "at(Ada) = Ada;": (11, '"at" takes a value of the type place, not character'),
            "at(Ada) != Inn;": (1, "an effect must say what a value is"),
            "n() = 1 n() = 2;": (9, 'expected an operator or ";" before "n"'),
            "n() = n()-1;": (10, 'to subtract, put a space after "-"'),
            "n() = ;": (5, 'expected an expression after "="'),
            "n() = if(True) 1;": (7, 'this conditional needs an "else"'),
            "n() = (1;": (7, 'this "(" is never closed'),
            "n = 1;": (1, "a property needs parentheses"),
            "/* n() = 1;": (1, 'this comment has no "*/"'),
            "n() = 1 % 2;": (9, "not part of Sabre's language"),
            "entity Mill : plaec;": (15, 'unknown type "plaec"; did you mean "place"?'),
            "entity Mill;": (8, 'expected ":" after "Mill"'),
            "type room : place; type place : room;": (33, "its own ancestor"),
            "acton go() {};": (1, 'did you mean "action"?'),
            "action go(k : number) {};": (15, "a variable cannot be a number"),
            "action go() { efect: True; };": (15, 'did you mean "effect"?'),
            "action go() { consenting: Inn; };": (27, '"Inn" is not of the type character'),
            "action go() { precondition: n() = 1; };": (29, 'to compare, write "=="'),
            "action go() { effect: n() = 1 & n() = 2; };": (33, "already given that property another value"),
            "action go() {}; action go() {};": (24, "already has these parameters"),
            "trigger go() { consenting: Ada; };": (16, 'this trigger cannot have "consenting"'),
            "trigger up() { precondition: n() >= 0; effect: n() = n() + 1; };": (9, "never settle"),
            "utility(): at(Ada);": (12, "a utility is a number or a condition"),
            "n() = " + "(" * 101 + "1" + ")" * 101 + ";": (107, "over the limit of 100 nested brackets"),
        }.items():
            with self.subTest(text):
                said = self.refusal(head + text)
                self.assertIn(f"problem.txt:2:{column}: error: ", said)
                self.assertIn(message, said)

    def test_all_errors_come_at_once(self):
        self.assertEqual(self.refusal(problem("x = P; z; utility(): l;")).count("error:"), 3)

    def test_triggers_that_a_step_sets_off_must_end_too(self):
        text = "trigger on() { precondition: a & !b; effect: b; }; trigger off() { precondition: b; effect: !b; };"
        self.assertIn("never settle", self.refusal(problem(text + action("go", "", "", "a") + "utility(): a;")))

    def test_flags_belong_to_one_language(self):
        self.assertIn("--stories is not for", self.refusal(ERRAND, "--stories", 2))
        self.assertIn("--goal is only for", self.refusal("(define (domain d))", "--goal", 2))
        self.assertIn("from 0 to 8, or -1", self.refusal(ERRAND, "--belief-depth", 9))
