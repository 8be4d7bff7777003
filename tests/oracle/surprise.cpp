#include "tests/oracle/surprise.hpp"

#include <algorithm>
#include <set>

namespace agley::oracle {
namespace {

// Walks a rule in the actual state and in the observer's together, going into the same mind of each at a `believes`.
class Lesson {
 public:
  Lesson(const Surprise& rules, const State& actual, const State& mind)
      : rules_(rules),
        terms_(rules.terms),
        actual_(actual),
        mind_(mind),
        real_(terms_, actual),
        thought_(terms_, mind) {}

  Edits edits;

  // The parts of the condition that have this truth.
  void learn(TermId condition, bool truth) {
    const Term& term = terms_[condition];
    switch (term.kind) {
      case pddl::Kind::Atom:
        if (real_.holds(condition) == truth) learn_fact(condition, truth);
        break;
      case pddl::Kind::Believes:
        inside(term, [&](Lesson& inner) { inner.learn(term.parts[1], truth); });
        break;
      case pddl::Kind::Not:
        learn(term.parts[0], !truth);
        break;
      case pddl::Kind::Imply:
        learn_if_so(term.parts[0], !truth);
        learn_if_so(term.parts[1], truth);
        break;
      case pddl::Kind::And:
      case pddl::Kind::Forall:
      case pddl::Kind::Or:
      case pddl::Kind::Exists:
        for (const TermId member : term.members()) learn_if_so(member, truth);
        break;
      default:
        if (real_.holds(condition) == truth && thought_.holds(condition) != truth) learn_values(condition);
    }
  }

  // The condition of each `when` that fires. Returns whether the effect does anything.
  bool learn_from_effect(TermId effect) {
    const Term& term = terms_[effect];
    bool fired = false;
    switch (term.kind) {
      case pddl::Kind::And:
      case pddl::Kind::Forall:
        for (const TermId member : term.members()) fired = learn_from_effect(member) || fired;
        return fired;
      case pddl::Kind::When:
        fired = real_.holds(term.parts[0]) && learn_from_effect(term.parts[1]);
        if (fired) learn(term.parts[0], true);
        return fired;
      case pddl::Kind::Believes:
        inside(term, [&](Lesson& inner) { fired = inner.learn_from_effect(term.parts[1]); });
        return fired;
      default:
        return true;
    }
  }

 private:
  void learn_if_so(TermId condition, bool truth) {
    if (real_.holds(condition) == truth) learn(condition, truth);
  }

  template <typename Learn>
  void inside(const Term& belief, Learn learn_there) {
    const pddl::ObjectId believer = belief.parts[0];
    Lesson inner(rules_, *actual_.believed_by(believer), *mind_.believed_by(believer));
    learn_there(inner);
    for (const auto& [place, content] : inner.edits) {
      if (const auto kept = thought_.place_of(terms_.belief(believer, place))) edits[*kept] = content;
    }
  }

  void learn_fact(TermId fact, bool truth) {
    if (thought_.holds(fact) == truth) return;
    if (const auto derived = rules_.definitions.find(fact); derived != rules_.definitions.end()) {
      if (!unfolded_.insert(fact).second) return;
      for (const TermId definition : derived->second) learn_if_so(definition, truth);
      return;
    }
    edits[fact] = truth ? 1 : 0;
    for (const TermId other : truth ? mind_.facts : Facts{}) {
      const bool is_rival =
          are_rival_values(terms_, fact, other) || (rules_.rivalry && rules_.rivalry(terms_[fact], terms_[other]));
      if (is_rival && !real_.holds(other)) edits[other] = 0;
    }
  }

  void learn_values(TermId expression) {
    const Term& term = terms_[expression];
    if (term.kind == pddl::Kind::Fluent) {
      edits[expression] = real_.value(expression);
    } else if (term.kind == pddl::Kind::Believes) {
      inside(term, [&](Lesson& inner) { inner.learn_values(term.parts[1]); });
    } else if (term.kind == pddl::Kind::Weighted) {
      learn(term.parts[0], real_.holds(term.parts[0]));
      learn_values(term.parts[1]);
    } else {
      for (const TermId member : term.members()) learn_values(member);
    }
  }

  const Surprise& rules_;
  const Terms& terms_;
  const State& actual_;
  const State& mind_;
  Evaluator real_;
  Evaluator thought_;
  std::set<TermId> unfolded_;
};

}  // namespace

bool are_rival_values(const Terms& terms, TermId fact, TermId other) {
  const Term& one = terms[fact];
  return terms.description().predicates[one.index].is_functional && fact != other && terms[other].index == one.index &&
         std::equal(one.parts.begin(), one.parts.end() - 1, terms[other].parts.begin());
}

Edits Surprise::lessons(TermId condition, TermId effect, const State& actual, const State& mind) const {
  Lesson lesson(*this, actual, mind);
  // It may be false in a mind that was too shallow to learn all of it.
  if (Evaluator(terms, actual).holds(condition)) lesson.learn(condition, true);
  lesson.learn_from_effect(effect);
  return lesson.edits;
}

}  // namespace agley::oracle
