// An action or an axiom as lists of the facts that it adds and deletes, each with what is known to hold when it does.
// Every variable has a number of its own, so terms from different effects can be compared.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::world {

struct FlatRule {
  struct Term {
    bool is_variable = false;
    std::uint32_t index = 0;  // an ObjectId, or into `types`

    auto operator<=>(const Term&) const = default;
  };

  // One conjunct of a condition. A variable that neither the rule nor the effect binds stands for every object.
  struct Literal {
    pddl::Kind kind = pddl::Kind::Atom;  // Atom or Same, unless it is `opaque`
    bool truth = true;
    pddl::PredicateId predicate = 0;
    std::vector<Term> terms;
    const pddl::Formula* opaque = nullptr;  // a conjunct that is no literal, which equals only itself

    bool is_atom(bool with_truth) const { return opaque == nullptr && kind == pddl::Kind::Atom && truth == with_truth; }
    bool operator==(const Literal&) const = default;
  };

  struct Effect {
    Literal fact;                          // its `truth` is always true
    std::vector<std::uint32_t> variables;  // of the `forall`s round it
    std::vector<Literal> guard;            // of the `when`s round it
  };

  explicit FlatRule(const pddl::Schema& schema);

  std::size_t parameters = 0;  // the first so many variables
  std::vector<pddl::TypeId> types;
  std::vector<Literal> precondition;
  std::vector<Effect> adds;
  std::vector<Effect> deletes;
  bool adds_anything = false;  // an effect is a parameter that stands for any literal
};

}  // namespace agley::world
