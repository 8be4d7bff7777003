"""What explains a step in a problem of Sabre's, and what its limits bound."""

from problems import SabreTest, action, problem


def steps(listed):
    """Each is `agents:precondition:effect`. They are named t0, t1 and so on."""
    return "".join(action(f"t{number}", *step.split(":")) for number, step in enumerate(listed.split(";")))


def utilities(author, **characters):
    return f"utility(): {author};" + "".join(f"utility({who}): {value};" for who, value in characters.items())


class LimitsTest(SabreTest):
    def test_the_character_limit_counts_the_step_itself(self):
        text = steps("A::a;A:a:b;A:b:c") + utilities("a", A="c")
        self.assertEqual(self.story(text, limits=(1, 3, 1)), "t0")
        self.assertEqual(self.story(text, limits=(1, 2, 1)), "")

    def test_anothers_plan_has_only_what_is_left_of_it(self):
        text = steps("A::a;B:a:b;B:b:c;B:c:d") + utilities("a", A="b", B="d")
        self.assertEqual(self.story(text, limits=(1, 4, 2)), "t0")
        self.assertEqual(self.story(text, limits=(1, 3, 2)), "")

    def test_below_the_belief_depth_a_step_must_pay_at_once(self):
        text = steps("A::a;B:a:b;B:b:c") + "A.g;"
        self.assertEqual(self.story(text + utilities("a", A="b", B="b"), limits=(1, 5, 1)), "t0")
        self.assertEqual(self.story(text + utilities("a", A="b", B="c"), limits=(1, 5, 1)), "")
        self.assertEqual(self.story(text + utilities("a", A="b", B="c"), limits=(1, 5, 2)), "t0")
        self.assertEqual(self.story(steps("A::a") + utilities("a", A="a"), limits=(1, 0, 0)), "t0")

    def test_the_author_limit_bounds_the_story_alone(self):
        text = steps("::a;A:a:b;A:b:c;A:c:d") + utilities("b", A="d")
        self.assertEqual(self.story(text, limits=(2, 3, 1)), "t0 t1")
        self.assertEqual(self.story(text, limits=(1, 3, 1)), "")
        self.assertEqual(self.story(text, limits=(0, 3, 1)), "")

    def test_without_limits_it_goes_as_deep_as_it_must(self):
        text = steps("A::a;B:a:b;C:b:c;A:c:d;B:d:e;B:e:f") + "A.g;"
        text += utilities("a", A="if(b & !c) 1 elseif(e) 2 else 0", B="if(c & !d) 1 elseif(f) 2 else 0", C="d")
        self.assertEqual(self.story(text, limits=(1, -1, 4)), "")
        self.assertEqual(self.story(text, limits=(1, -1, -1)), "t0")
        self.assertEqual(self.story(text), "t0")

    def test_the_goal_is_the_next_whole_number_and_the_utility_must_rise(self):
        text = steps("::a;:a:b") + utilities("if(b) 2 elseif(a) 1 else 0.5")
        self.assertEqual(self.story(text), "t0")
        self.assertEqual(self.story(text, "--goal", 1.5), "t0 t1")
        self.assertEqual(self.story(text, "--goal", 0), "t0")
        self.assertEqual(self.story(text, "--goal", 3), "")

    def test_shortest_is_proven(self):
        text = steps("::a;:a:b;:b:c;:!a:d;:d:c") + utilities("c")
        answer = self.answer(problem(text), "--shortest")
        self.assertEqual(([step["name"] for step in answer["steps"]], answer["proven"]), (["t3", "t4"], True))


class ReasonsTest(SabreTest):
    def told(self, listed, author, **characters):
        return self.story(steps(listed) + utilities(author, **characters), limits=(1, 4, 2))

    def test_each_agent_needs_a_reason_of_their_own(self):
        self.assertEqual(self.told("AB::a;B:a:b", "a", A="a", B="b"), "t0")
        self.assertEqual(self.told("AB::a;B:a:b", "a", A="a", B="c"), "")
        self.assertEqual(self.told("AB::a;B:a:b", "a", A="a"), "")

    def test_nobody_expects_a_happening(self):
        self.assertEqual(self.told("A::a;:a:b", "a", A="b"), "")

    def test_a_step_that_the_plan_can_spare_is_not_explained(self):
        self.assertEqual(self.told("A::a;A::b", "a", A="b"), "")
        self.assertEqual(self.told("A::a;A:a:c;A::b", "a", A="b"), "")
        self.assertEqual(self.told("A::a;B::b", "a", A="b", B="b"), "")

    def test_a_step_is_needed_if_it_gives_another_their_reason(self):
        self.assertEqual(self.told("A::a;B::b", "a", A="b", B="a & b & !A.g"), "t0")

    def test_a_longer_way_round_is_minimal(self):
        self.assertEqual(self.told("A::a;A:!a:b;A:a:c;A:c:b", "a", A="b"), "t0")

    def test_a_step_may_be_needed_only_for_a_greater_gain(self):
        wish = "(if(b) 1 else 0) + (if(c) 1 else 0)"
        self.assertEqual(self.told("A::a;A::b;A:a & b:c", "a & !b", A=wish), "t0")

    def test_a_second_path_to_one_state_may_be_the_minimal_one(self):
        self.assertEqual(self.told("A::a;A::b;A:a & !b:c;A:c:b & !c;A:b:d", "a", A="d"), "t0")

    def test_the_story_is_minimal_too(self):
        self.assertEqual(
            self.story(steps("::a;::b;::c") + utilities("(if(a) 1 else 0) + (if(b) 3 else 0)"), "--goal", 3), "t1"
        )

    def test_a_gain_may_take_a_loss_first_or_many_small_steps(self):
        self.assertEqual(self.told("A::a & x = x - 1;A:a:x = x + 2", "a", A="x"), "t0")
        self.assertEqual(self.told("A::a;A:a:x = x + 1", "a", A="x >= 3"), "t0")
        self.assertEqual(self.told("A::a;A:a:x = x + 1", "a", A="x >= 4"), "")
        self.assertEqual(self.told("A::a & y = -1;A:a:x = -2", "a", A="x * y"), "t0")

    def test_a_character_may_want_a_belief(self):
        self.assertEqual(self.told("A::a;A:a:B.b", "a", A="B.b"), "t0")
        self.assertEqual(self.told("A::a;A:a:B.x = 2", "a", A="believes(B, if(x > 1) 1 else 0)"), "t0")


class BeliefsTest(SabreTest):
    def thinks(self, start, precondition, effect, belief, observing="True"):
        """Whether A then holds the belief, and so would take a step that pays only if it is true."""
        text = start + action("act", "", f"!f & {precondition}", f"{effect} & f", observing)
        text += action("bet", "A", "", f"(if(f) g) & (if({belief}) e)") + utilities("g", A="e")
        return self.story(text, limits=(2, 1, 1)) == "act bet"

    def test_what_is_not_stated_is_believed_as_the_level_above_has_it_in_the_end(self):
        self.assertTrue(self.thinks("A.x = 1; x = 2; y = 3;", "True", "c", "x == 1 & y == 3 & B.x == 1"))
        self.assertTrue(self.thinks("AB.x = 1; A.x = 2;", "True", "c", "B.x == 1 & BC.x == 1 & C.x == 2"))

    def test_only_observers_learn_of_a_step(self):
        self.assertTrue(self.thinks("", "True", "c", "c & !B.c", "o == A"))
        self.assertTrue(self.thinks("", "True", "c", "!c", "o != A"))

    def test_an_agent_need_not_observe_their_own_step(self):
        text = action("second", "A", "a", "b") + utilities("b", A="b")
        self.assertEqual(self.story(action("first", "A", "", "a", "True") + text), "first second")
        self.assertEqual(self.story(action("first", "A", "", "a", "False") + text, limits=(4, 4, 1)), "")

    def test_a_surprise_teaches_the_precondition(self):
        self.assertTrue(self.thinks("l = P; A.l = Q;", "l == P", "c", "l == P & c"))
        self.assertTrue(self.thinks("l = P; A.l = Q;", "l != Q", "c", "l == ?"))
        self.assertTrue(self.thinks("l = P; A.l = ?;", "l != ?", "c", "l == ?"))
        self.assertTrue(self.thinks("a; b; !A.a; !A.b;", "(a | b)", "c", "a & b"))
        self.assertTrue(self.thinks("b; !A.b; A.a;", "(a | b)", "c", "a & !b"))
        self.assertTrue(self.thinks("a; b; !A.a; !A.b;", "a", "(if(b) c)", "a & !b & !c"))

    def test_an_effect_on_a_belief_overrules_what_was_seen(self):
        self.assertTrue(self.thinks("", "True", "A.x = 1 & x = 2", "x == 1"))
        self.assertTrue(self.thinks("", "True", "A.l = P", "l == P & B.l == ?", "False"))

    def test_an_amount_is_read_where_it_is_written(self):
        self.assertTrue(self.thinks("y = 3; A.y = 4;", "True", "A.x = y", "x == 3", "False"))
        self.assertTrue(self.thinks("y = 3; A.y = 4;", "True", "believes(A, x = y)", "x == 4", "False"))
        self.assertTrue(self.thinks("m = P; A.m = Q;", "True", "A.l = m", "l == P", "False"))

    def test_to_imagine_believing_something_does_not_make_it_so(self):
        self.assertEqual(self.story(steps("A::a & A.b") + utilities("a", A="b"), limits=(1, 2, 1)), "")
        self.assertEqual(self.story(steps("A::a & A.b;A:A.b:c") + utilities("a", A="c"), limits=(1, 2, 1)), "t0")

    def test_triggers_fire_in_every_mind_from_the_start(self):
        trigger = "trigger follow() { precondition: a & !b; effect: b; };"
        self.assertTrue(self.thinks("A.a;" + trigger, "!b", "c", "B.b", "False"))
        self.assertTrue(self.thinks(trigger, "True", "A.a", "b & !B.b", "False"))

    def test_the_first_trigger_that_can_fire_is_the_next(self):
        text = "trigger one() { precondition: b & x == 0; effect: x = 1; };"
        text += "trigger wake() { precondition: a & !b; effect: b; };"
        text += "trigger two() { precondition: a & x == 0; effect: x = 2; };" + steps("::a")
        self.assertEqual(self.story(text + utilities("x == 1")), "t0")
