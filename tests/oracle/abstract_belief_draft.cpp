// As in abstract_draft.cpp, action i has a main effect on the fact (p<i>), and tends to need those of earlier actions.
// Here anything may also be believed, hidden or told.
//
// In whatever mind, an axiom moves a fact only one way. The exception is (lit), which only the axioms of plain sight
// write. So the axioms always settle, and no mind undoes at once what one puts into it.
#include <algorithm>
#include <map>
#include <set>

#include "tests/oracle/draft.hpp"

namespace agley::oracle {
namespace {

class AbstractBeliefDrafter {
 public:
  explicit AbstractBeliefDrafter(Random& random)
      : random_(random),
        size_(random.between(5, 6)),
        integers_(random.percent(30)),
        derived_(random.percent(30)),
        sight_(random.percent(30)) {}

  Draft run() {
    declare();
    for (int i = 0; i < size_; ++i) plan_spine(i);
    if (random_.percent(70)) plan_scheme();
    for (int count = random_.between(2, 3); count > 0; --count) add_motive();
    if (derived_) add_definitions();
    for (int i = 0; i < size_; ++i) add_action(i);
    for (int count = random_.between(0, 3); count > 0; --count) add_axiom();
    if (sight_) add_sight();
    for (int count = random_.between(0, 4); count > 0; --count) add_mistake();
    draft_.witness =
        random_.one_of({"(q ?player)", "(q ?actor)", "(and (s ?player) (not (q ?actor)))", "(= ?player ?actor)",
                        "(or (= ?player ann) (q ?actor))", random_.pick(main_effects_)});
    return draft_;
  }

 private:
  static std::string fact(int i) { return "(p" + std::to_string(i) + ")"; }

  std::string maybe_negated(const std::string& atom) { return random_.percent(35) ? negated(atom) : atom; }
  std::string number() { return std::to_string(random_.between(0, 2)); }
  std::string someone() { return random_.one_of({"hero", "ann", "ann", "bob", "bob"}); }
  std::string other_than(const std::string& name) {
    const std::string other = someone();
    return other == name ? other_than(name) : other;
  }
  std::string believed(const std::string& text) {
    const std::string belief = form({"believes", someone(), text});
    return random_.percent(20) ? believed(belief) : belief;
  }
  void add(const std::string& section) { draft_.domain += "  " + section + "\n"; }
  void start_with(const std::string& fact) { draft_.initial += " " + fact; }

  void declare() {
    std::string facts;
    for (int i = 0; i < size_; ++i) facts += fact(i) + " ";
    add("(:types character)");
    add("(:constants hero ann bob - character)");
    add("(:predicates " + facts + "(q ?c - character) (s ?c - character) (hope ?c - character) (r) (lit)" +
        (derived_ ? " (d0) (d1))" : ")"));
    if (integers_) {
      add("(:functions (n) (k) - (integer 0 2))");
      start_with(form({"= (n)", number()}));
      start_with(form({"= (k)", number()}));
    }
    for (const std::string name : {"hero", "ann", "bob"}) {
      if (random_.percent(40)) start_with(form({"q", name}));
      if (random_.percent(60)) start_with(form({"s", name}));
    }
  }

  void plan_spine(int i) {
    const bool deletes = random_.percent(25);
    main_effects_.push_back(deletes ? negated(fact(i)) : fact(i));
    if (deletes != random_.percent(10)) start_with(fact(i));
    casts_.push_back(i == 0 ? "hero"
                            : random_.one_of({"hero", "hero", "ann", "ann", "ann", "ann", "bob", "bob", "bob", "bob",
                                              "ann bob", "ann bob", "hero ann", ""}));
  }

  // Ann's first step is of use only for her last. That needs a condition about which she may be wrong, and often a step
  // in between by someone else, who may in turn be wrong and have a longer plan.
  void plan_scheme() {
    const int first = random_.between(1, size_ - 4);
    casts_[first] = casts_[first + 3] = "ann";
    planned_needs_[first] = random_.percent(40) ? surprising() : "";
    planned_needs_[first + 3] = main_effects_[first] + " " + doubtful("ann");
    start_with(form({"intends ann", main_effects_[first + 3]}));
    draft_.endings = {main_effects_[first]};
    if (random_.percent(35)) return;

    const std::string helper = random_.one_of({"bob", "bob", "bob", "hero"});
    casts_[first + 1] = helper;
    casts_[first + 2] = random_.one_of({helper, helper, helper, "ann " + helper, ""});
    planned_needs_[first + 1] = random_.percent(70) ? main_effects_[first] : "";
    planned_needs_[first + 2] = main_effects_[first + 1] + " " + doubtful(helper);
    planned_needs_[first + 3] += " " + main_effects_[first + 1];
    const std::string wish = form({"intends", helper, main_effects_[first + 2]});
    start_with(random_.percent(70) ? wish : form({"believes ann", wish}));
    misbelieved_.insert("ann" + wish);
    draft_.endings.push_back(main_effects_[first + 1]);
  }

  // A fact that is true, although someone thinks otherwise.
  std::string surprising() {
    const std::string doubter = random_.one_of({"hero", "bob"});
    start_with("(s ann) " + form({"believes", doubter, "(not (s ann))"}));
    misbelieved_.insert(doubter + "(s ann)");
    return "(s ann)";
  }

  // A fact of the character's own, which they mostly believe whether or not it is true, or are thought to.
  std::string doubtful(const std::string& who) {
    std::string fact = form({"hope", who});
    if (random_.percent(35)) start_with(fact);
    const std::string belief = form({"believes", who, random_.percent(85) ? fact : negated(fact)});
    if (who == "ann" || random_.percent(50)) start_with(belief);
    if (who != "ann" && random_.percent(80)) start_with(form({"believes ann", belief}));
    hopes_.push_back(fact);
    return fact;
  }

  std::string plain_literal() {
    if (integers_ && random_.percent(30)) {
      const std::string believed_number = form({"believes", someone(), "(n)"});
      return form({random_.one_of({"<", "=", ">=", ">="}), random_.one_of({"(n)", "(n)", "(k)", believed_number}),
                   random_.one_of({"1", "1", "2", "(k)"})});
    }
    if (derived_ready_ && random_.percent(35)) return maybe_negated(random_.one_of({"(d0)", "(d1)"}));
    if (!hopes_.empty() && random_.percent(10)) return maybe_negated(random_.pick(hopes_));
    if (sight_ && random_.percent(20)) return maybe_negated("(lit)");
    if (random_.percent(55)) return maybe_negated(random_.pick(main_effects_));
    return maybe_negated(
        random_.one_of({"(r)", form({"q", someone()}), form({"s", someone()}), form({"s", someone()})}));
  }

  std::string literal() {
    const std::string plain = plain_literal();
    return random_.percent(20) ? maybe_negated(believed(plain)) : plain;
  }

  std::string condition() {
    if (random_.percent(60)) return literal();
    if (random_.percent(20)) {
      return form({random_.one_of({"exists", "forall"}), "(?v - character)",
                   form({"or (not (s ?v))", form({"believes ?v", plain_literal()})})});
    }
    const std::string both = form({random_.one_of({"or", "or", "and", "imply"}), literal(), literal()});
    return random_.percent(15) ? believed(both) : both;
  }

  // To do a thing, to have it known, or to do it unseen.
  void add_motive() {
    const int i = random_.between(0, size_ - 1);
    const std::string& aim = main_effects_[i];
    const bool alone = !casts_[i].empty() && casts_[i].size() < 5;
    const std::string who = alone && random_.percent(90) ? casts_[i] : random_.one_of({"ann", "bob"});
    const std::string known = form({"believes", other_than(who), aim});
    const std::string other = random_.pick(main_effects_);
    const std::string goal = random_.one_of({aim, aim, aim, aim, aim, known, known, form({"and", aim, negated(known)}),
                                             form({"and", aim, other}), believed(maybe_negated(other))});
    motives_.push_back(form({"intends", who, goal}));
    if (goal.find("believes") == std::string::npos) draft_.goal_patterns.push_back(goal);
    if (random_.percent(80)) start_with(motives_.back());
    if (casts_[i] == "ann bob") start_with(form({"intends", who == "ann" ? "bob" : "ann", aim}));
  }

  void add_definitions() {
    add(form({":derived (d0)", condition()}));
    add(form({":derived (d1)", form({random_.one_of({"and", "or"}), maybe_negated("(d0)"), literal()})}));
    derived_ready_ = true;
    if (random_.percent(50)) {
      start_with(form({"intends", someone(), random_.one_of({"(d0)", "(d1)", believed("(d0)"), "(not (d0))"})}));
    }
  }

  std::string plain_effect() {
    if (integers_ && random_.percent(40)) {
      return form({random_.one_of({"increase", "increase", "decrease", "assign"}), "(n)",
                   random_.one_of({"1", "1", "2", "(k)"})});
    }
    if (random_.percent(15)) return maybe_negated(random_.pick(motives_));
    if (!hopes_.empty() && random_.percent(15)) return maybe_negated(random_.pick(hopes_));
    if (sight_ && random_.percent(30)) return maybe_negated("(lit)");
    return random_.one_of({negated(random_.pick(main_effects_)), random_.pick(main_effects_), maybe_negated("(r)"),
                           maybe_negated(form({"q", someone()}))});
  }

  std::string side_effect() {
    std::string effect = plain_effect();
    if (random_.percent(8)) effect = form({"when", literal(), effect});
    if (random_.percent(40)) effect = believed(effect);
    if (random_.percent(5))
      return form({"forall (?e - character)", form({"when (q ?e)", form({"believes ?e", effect})})});
    return random_.percent(15) ? form({"when", literal(), effect}) : effect;
  }

  std::string observers() {
    if (random_.percent(55)) return "";
    return ":observers (?o - character) " +
           random_.one_of({"(q ?o)", "(s ?o)", "(= ?o ann)", "(= ?o bob)", "(not (= ?o ?o))", "(not (= ?o ?o))",
                           form({"believes ?o", plain_literal()}), literal()});
  }

  void add_action(int i) {
    const bool planned = planned_needs_.contains(i);
    std::string needs = planned ? planned_needs_[i] + " " : "";
    for (int count = i == 0 || planned ? 0 : random_.between(0, 2); count > 0; --count) {
      needs += main_effects_[random_.between(std::max(0, i - 3), i - 1)] + " ";
    }
    if (i > 0 && random_.percent(30)) needs += negated(main_effects_[i]) + " ";
    if (i > 0 && random_.percent(planned ? 20 : 40)) needs += condition();
    std::string effects = main_effects_[i];
    for (int count = random_.between(-1, 2); count > 0; --count) effects += " " + side_effect();
    add(form({":action", "act" + std::to_string(i), ":agents", form({casts_[i]}), observers(), ":precondition",
              form({"and", needs}), ":effect", form({"and", effects})}));
  }

  void add_axiom() {
    const std::string cause = random_.pick(main_effects_);
    const std::string context =
        form({"and", random_.percent(25) ? believed(cause) : cause, random_.percent(30) ? literal() : ""});
    const std::string effect =
        random_.one_of({random_.pick(motives_), random_.pick(motives_), random_.pick(main_effects_), "(r)"});
    if (random_.percent(15)) {
      add(form({":axiom :vars (?x - character) :context", form({"and (s ?x)", context}), ":implies",
                form({"believes ?x", cause})}));
      return;
    }
    add(form({":axiom :context", context, ":implies", random_.percent(25) ? believed(effect) : effect}));
  }

  void add_sight() {
    for (const std::string seen : {"(lit)", "(not (lit))"}) {
      add(form({":axiom :vars (?x - character) :context", form({"and (q ?x)", seen}), ":implies",
                form({"believes ?x", seen})}));
    }
  }

  void add_mistake() {
    const std::string atom = random_.one_of({fact(random_.between(0, size_ - 1)), fact(random_.between(0, size_ - 1)),
                                             fact(random_.between(0, size_ - 1)), form({"s", someone()}),
                                             form({"q", someone()}), random_.pick(motives_)});
    std::string wrong = draft_.initial.find(" " + atom) == std::string::npos ? atom : negated(atom);
    std::string subject = atom;
    if (integers_ && random_.percent(35)) {
      subject = random_.one_of({"(n)", "(k)"});
      wrong = form({"=", subject, number()});
    }
    const std::string who = random_.one_of({"hero", "ann", "ann", "ann", "bob", "bob", "bob"});
    if (!misbelieved_.insert(who + subject).second) return;
    if (random_.percent(25)) wrong = form({"believes", other_than(who), wrong});
    start_with(form({"believes", who, wrong}));
  }

  Random& random_;
  int size_;
  bool integers_;
  bool derived_;
  bool sight_;
  bool derived_ready_ = false;
  std::vector<std::string> main_effects_;
  std::vector<std::string> casts_;    // each action's `:agents`
  std::vector<std::string> motives_;  // whole `intends` facts
  std::vector<std::string> hopes_;
  std::map<int, std::string> planned_needs_;
  std::set<std::string> misbelieved_;
  Draft draft_;
};

}  // namespace

Draft abstract_belief_draft(Random& random) { return AbstractBeliefDrafter(random).run(); }

}  // namespace agley::oracle
