// An over-approximating abstraction: a small world in which whatever can happen in a large one can happen too.
//
// Each class of objects becomes one of its members, and each fact becomes two: `(at a b)` says that some members have
// had it, and `(every at a b)` that all have always had it. A positive literal becomes the first, and a negative one
// the negation of the second, in conditions and effects alike. Objects are unequal unless they are one and alone in
// their class, and comparisons always pass.
//
// So no effect makes a condition false, and by induction over any real run, the image of each of its steps can run and
// the image of each literal that was ever true is true. The image of a condition relies on the images of all that it
// relies on, so the image of a causal link is a link. What is unreachable here, or on no chain to a goal, is so there.
// Since order no longer matters, axioms and definitions become happenings, after the actions.
//
// The true state and all the believed ones are merged in the same way: `believes` is left out, a fact says that some
// state has had it, and `every` that all always have. A surprise only passes literals from one state to another, so it
// adds nothing. But any step may surprise, so a condition on a belief relies on them all.
#pragma once

#include <stdexcept>
#include <vector>

#include "planner/world/situation.hpp"

namespace agley::analysis {

// For an effect or a goal that negates a parameter of type `expression`: its image depends on what that is bound to.
class NotAbstractable : public std::runtime_error {
 public:
  NotAbstractable() : std::runtime_error("a literal that is a parameter is negated") {}
};

// Objects, types and actions keep their numbers. Every function here may throw NotAbstractable.
class Abstraction {
 public:
  // `representatives` gives, by object, the member that stands for its class.
  Abstraction(world::Situation real, std::vector<world::ObjectId> representatives);

  pddl::Description description() const;

  world::ObjectId representative(world::ObjectId object) const { return representatives_[object]; }
  pddl::Formula term(const pddl::Formula& real) const;  // an object, a variable or a goal
  pddl::Formula condition(const pddl::Formula& real, bool truth = true) const;

 private:
  pddl::PredicateId every(pddl::PredicateId predicate) const;
  pddl::PredicateId changed(pddl::FunctionId function) const;
  pddl::PredicateId alone() const;
  pddl::Formula anything_happened() const;
  pddl::Formula anything_observed() const;

  pddl::Formula literal(const pddl::Formula& real, bool truth) const;
  pddl::Formula test(const pddl::Formula& real, bool truth) const;
  pddl::Formula atom(pddl::PredicateId predicate, const pddl::Formula& real) const;
  pddl::Formula equality(const pddl::Formula& real, bool truth) const;
  pddl::Formula reading(const pddl::Formula& real) const;
  pddl::Formula effect(const pddl::Formula& real, bool truth = true) const;
  pddl::Schema rule(const pddl::Schema& real) const;

  void add_predicates(pddl::Description& small) const;
  void add_rules(pddl::Description& small) const;
  void add_facts(pddl::Description& small) const;

  world::Situation real_;
  std::vector<world::ObjectId> representatives_;
};

}  // namespace agley::analysis
