// Action i has a main effect on the fact (p<i>), and tends to need the main effects of earlier actions. Goals are
// made of main effects too. Around that spine everything is random.
#include <algorithm>
#include <map>

#include "tests/oracle/draft.hpp"

namespace agley::oracle {
namespace {

using Names = std::vector<std::string>;

class AbstractDrafter {
 public:
  explicit AbstractDrafter(Random& random)
      : random_(random),
        size_(random.between(6, 9)),
        integers_(random.percent(35)),
        derived_(random.percent(30)),
        costs_(random.percent(40)),
        axioms_add_intentions_(random.percent(70)),
        scores_allowed_(integers_ && size_ % 2 == 0 ? 2 : 0) {}

  Draft run() {
    declare();
    for (int i = 0; i < size_; ++i) plan_spine(i);
    if (random_.percent(60)) plan_teamwork();
    for (int count = random_.between(3, 5); count > 0; --count) add_motive();
    if (derived_) add_definitions();
    for (int i = 0; i < size_; ++i) add_action(i);
    if (random_.percent(25)) add_delegation();
    for (int count = random_.between(-1, 3); count > 0; --count) add_axiom();
    draft_.witness = random_.one_of({"(or (q ?actor) (s ?actor))", "(not (q ?actor))", "(not (= ?actor ann))",
                                     "(imply (q ?player) (q ?actor))", random_.pick(main_effects_)});
    return draft_;
  }

 private:
  struct Motive {
    std::string character;
    std::string goal;
  };

  static std::string fact(int i) { return "(p" + std::to_string(i) + ")"; }

  std::string maybe_negated(const std::string& atom) { return random_.percent(35) ? negated(atom) : atom; }
  std::string number(int least, int most) { return std::to_string(random_.between(least, most)); }
  void add(const std::string& section) { draft_.domain += "  " + section + "\n"; }
  void start_with(const std::string& fact) { draft_.initial += " " + fact; }

  std::string someone(const Names& scope) {
    return !scope.empty() && random_.percent(75) ? random_.pick(scope) : random_.one_of({"hero", "ann", "bob", "Ann"});
  }

  void declare() {
    std::string facts;
    for (int i = 0; i < size_; ++i) facts += fact(i) + " ";
    add("(:types extra - character character)");
    add("(:constants hero - character ann bob - extra)");
    add("(:predicates " + facts + "(q ?c - character) (s ?c - character) (r)" +
        (derived_ ? " (d0) (d1 ?c - character) (d2))" : ")"));
    if (integers_ || costs_) {
      add(form({":functions (n) - (integer 0 3) (m ?c - extra) -",
                random_.one_of({"(integer -1 1)", "(integer 1 2)", "(number -0.5 1)"}), "(k) - integer",
                costs_ ? "(total-cost) - number" : ""}));
      if (const std::string k = random_.one_of({"1", "2", "1", "2", ""}); !k.empty()) start_with(form({"= (k)", k}));
      if (random_.percent(50)) start_with(form({"= (n)", number(0, 3)}));
    }
    for (const std::string name : {"hero", "ann", "bob"}) {
      if (random_.percent(30)) start_with(form({"q", name}));
      if (random_.percent(60)) start_with(form({"s", name}));
    }
  }

  void plan_spine(int i) {
    const bool deletes = random_.percent(25);
    main_effects_.push_back(deletes ? negated(fact(i)) : fact(i));
    if (deletes != random_.percent(8)) start_with(fact(i));
    casts_.push_back(i == 0 ? "hero"
                            : random_.one_of({"hero", "hero", "ann", "ann", "ann", "ann", "bob", "bob", "bob", "?a",
                                              "ann bob", "?a ?b", "hero ann", ""}));
  }

  // Three actions in a row, of which the first and the last are of use to Ann only if the second happens.
  void plan_teamwork() {
    const int first = random_.between(1, std::min(3, size_ - 3));
    casts_[first] = casts_[first + 2] = "ann";
    casts_[first + 1] = random_.one_of({"bob", "bob", "bob", "bob", "?a", ""});
    planned_needs_[first] = "";
    planned_needs_[first + 1] = main_effects_[first] + " ";
    planned_needs_[first + 2] = main_effects_[first] + " " + main_effects_[first + 1] + " ";
    start_with(form({"intends ann", main_effects_[first + 2]}));
    if (random_.percent(85)) start_with(form({"intends bob", main_effects_[first + 1]}));
  }

  std::string quantity(int depth) {
    if (depth == 0 || random_.percent(55)) return random_.one_of({"(n)", "(n)", "(n)", "(m ann)", "(m bob)"});
    const std::string constant = random_.one_of({"2", "-1", "-2", "(k)", "0.5"});
    const std::string part = quantity(depth - 1);
    return random_.one_of({form({"-", part}), form({"+", part, constant}), form({"-", constant, part}),
                           form({"*", constant, part}), form({"/", part, constant}),
                           form({random_.one_of({"+", "-", "*", "/"}), part, quantity(0)})});
  }

  // Weighted conditions, as in a volition. They go inside one another only so far.
  std::string score(Names scope) {
    --scores_allowed_;
    const auto weight = [&] {
      return form({"when", condition(scope, 1), random_.one_of({"1", "1", "2", "-1", "-1", "-2", "(n)", "(- (n) 1)"})});
    };
    const std::string first = weight();
    std::string second = random_.one_of({weight(), weight(), "(n)", form({"-", weight()})});
    if (random_.percent(30)) {
      scope.push_back("?w" + std::to_string(scope.size()));
      second = form({"sum", form({scope.back(), "- character"}), weight()});
    }
    ++scores_allowed_;
    return form({random_.one_of({"+", "+", "-"}), first, second});
  }

  std::string literal(const Names& scope) {
    if (scores_allowed_ > 0 && random_.percent(10 * scores_allowed_)) {
      return maybe_negated(form({random_.one_of({"<", "<=", "=", ">=", ">"}), score(scope), number(0, 1)}));
    }
    if (integers_ && random_.percent(30)) {
      return maybe_negated(form({random_.one_of({"<", "<=", "=", ">=", ">"}), quantity(2), number(0, 2)}));
    }
    if (derived_ready_ && random_.percent(30)) {
      return maybe_negated(random_.one_of({"(d0)", "(d2)", form({"d1", someone(scope)})}));
    }
    if (random_.percent(55)) return maybe_negated(random_.pick(main_effects_));
    return maybe_negated(
        random_.one_of({"(r)", form({"q", someone(scope)}), form({"q", someone(scope)}), form({"s", someone(scope)})}));
  }

  std::string condition(Names scope, int depth) {
    if (depth == 0 || random_.percent(45)) return literal(scope);
    if (random_.percent(70)) {
      const std::string both = form({random_.one_of({"or", "or", "or", "and", "imply"}), condition(scope, depth - 1),
                                     condition(scope, depth - 1)});
      return random_.percent(15) ? form({"not", both}) : both;
    }
    const std::string variable = "?v" + std::to_string(scope.size());
    scope.push_back(variable);
    return form(
        {random_.one_of({"exists", "forall"}), form({variable, "-", random_.one_of({"character", "extra"})}),
         form({random_.one_of({"or", "and"}), maybe_negated(form({"q", variable})), condition(scope, depth - 1)})});
  }

  std::string intention() {
    const Motive motive = random_.pick(motives_);
    return form({"intends", motive.character, motive.goal});
  }

  void add_motive() {
    const int i = random_.between(1, size_ - 1);
    const std::string& aim = main_effects_[i];
    const bool theirs = (casts_[i] == "ann" || casts_[i] == "bob") && random_.percent(85);
    Motive motive{theirs ? casts_[i] : random_.one_of({"ann", "bob"}), aim};
    if (random_.percent(45)) {
      const std::string other = random_.pick(main_effects_);
      motive.goal =
          random_.one_of({form({"and", aim, other}), form({"and", aim, other}), form({"or", aim, other}),
                          form({"and", aim, negated(other)}), negated(other), form({"and", aim}), condition({}, 1)});
    }
    motives_.push_back(motive);
    if (motive.goal.find('?') == std::string::npos) draft_.goal_patterns.push_back(motive.goal);
    if (random_.percent(80)) start_with(form({"intends", motive.character, motive.goal}));
    if (casts_[i].size() > 4 && random_.percent(70)) {  // a joint action needs a motive on each side
      start_with(form({"intends", motive.character == "ann" ? "bob" : "ann", aim}));
    }
  }

  void add_definitions() {
    add(form({":derived (d0)", condition({}, 1)}));
    if (random_.percent(40)) add(form({":derived (d0)", condition({}, 1)}));
    add(form({":derived (d1 ?c - character)",
              form({random_.one_of({"and", "or"}), maybe_negated("(d0)"), condition({"?c"}, 1)})}));
    add(form({":derived (d2)", form({"and", maybe_negated(form({"d1", someone({})})), literal({})})}));
    derived_ready_ = true;
    if (random_.percent(50)) {
      motives_.push_back({random_.one_of({"ann", "bob"}), maybe_negated(random_.one_of({"(d0)", "(d2)", "(d1 ann)"}))});
      start_with(form({"intends", motives_.back().character, motives_.back().goal}));
    }
  }

  std::string side_effect(const Names& scope, int depth) {
    if (depth > 0 && random_.percent(25)) return form({"when", condition(scope, 1), side_effect(scope, depth - 1)});
    if (depth > 0 && random_.percent(8)) {
      return form({"forall (?e - extra)", form({"when", literal({"?e"}), maybe_negated("(q ?e)")})});
    }
    if (scores_allowed_ > 0 && random_.percent(10)) return form({"increase (n)", score(scope)});
    if (integers_ && random_.percent(50)) {
      return form({random_.one_of({"increase", "increase", "decrease", "assign"}), quantity(0),
                   random_.percent(75) ? number(0, 2) : quantity(1)});
    }
    if (random_.percent(20)) return maybe_negated(intention());
    return random_.one_of({negated(random_.pick(main_effects_)), negated(random_.pick(main_effects_)),
                           random_.pick(main_effects_), maybe_negated("(r)"),
                           maybe_negated(form({"q", someone(scope)}))});
  }

  void add_action(int i) {
    Names scope;
    std::string parameters;
    for (const std::string variable : {"?a", "?b"}) {
      if (casts_[i].find(variable) == std::string::npos) continue;
      scope.push_back(variable);
      parameters += variable + " - " + random_.one_of({"character ", "extra "});
    }
    std::string needs = scope.size() == 2 && random_.percent(80) ? "(not (= ?a ?b)) " : "";
    const bool planned = planned_needs_.contains(i);
    if (planned) needs += planned_needs_[i];
    for (int count = i == 0 || planned ? 0 : random_.between(0, 2); count > 0; --count) {
      needs += main_effects_[random_.between(std::max(0, i - 3), i - 1)] + " ";
    }
    if (random_.percent(40)) needs += negated(main_effects_[i]) + " ";
    if (i > 0 && random_.percent(planned ? 15 : 45)) needs += condition(scope, 2) + " ";
    if (i > 0 && random_.percent(5)) needs += maybe_negated(intention());

    std::string effects = main_effects_[i];
    for (int count = random_.between(0, 2); count > 0; --count) effects += " " + side_effect(scope, 2);
    if (costs_ && random_.percent(85))
      effects += " (increase (total-cost) " +
                 random_.one_of({"1", "2", "5", "(k)", "0.25", "(- 3 (n))", "(+ 0.5 (when (r) 4))"}) + ")";
    add(form({":action", "act" + std::to_string(i), ":parameters", form({parameters}), ":precondition",
              form({"and", needs}), ":effect", form({"and", effects}), ":agents", form({casts_[i]})}));
  }

  void add_delegation() {
    add(form({":action ask :parameters (?a ?b - extra ?goal - expression) :precondition",
              form({"and (not (= ?a ?b)) (intends ?a ?goal)", random_.percent(50) ? literal({"?a", "?b"}) : ""}),
              ":effect (and (intends ?b ?goal) (delegated ?a ?goal ?b)) :agents (?a)"}));
    const std::string errand = random_.pick(main_effects_);
    add(form({":action send :parameters () :precondition", literal({}), ":effect",
              form({"and", form({"intends bob", errand}), form({"delegated ann", errand, "bob"})}), ":agents (ann)"}));
  }

  // No axiom undoes what another does, so they always settle.
  void add_axiom() {
    const Names scope = random_.percent(40) ? Names{"?x"} : Names{};
    const std::string motive = axioms_add_intentions_ ? intention() : negated(intention());
    const std::string effect =
        random_.one_of({motive, motive, random_.pick(main_effects_), random_.pick(main_effects_), "(r)",
                        form({"not", form({"q", someone(scope)})}), integers_ ? "(increase (n) 1)" : "(r)"});
    add(form({":axiom :vars", scope.empty() ? "()" : "(?x - character)", ":context",
              form({"and", random_.pick(main_effects_), random_.percent(60) ? condition(scope, 1) : ""}), ":implies",
              random_.percent(20) ? form({"and (r)", form({"when", literal(scope), effect})}) : effect}));
  }

  Random& random_;
  int size_;
  bool integers_;
  bool derived_;
  bool costs_;
  bool axioms_add_intentions_;
  int scores_allowed_;
  bool derived_ready_ = false;
  Names main_effects_;
  Names casts_;  // each action's `:agents`
  std::map<int, std::string> planned_needs_;
  std::vector<Motive> motives_;
  Draft draft_;
};

}  // namespace

Draft abstract_draft(Random& random) { return AbstractDrafter(random).run(); }

}  // namespace agley::oracle
