// What an observer comes to believe on seeing a step that they thought impossible.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "tests/oracle/evaluator.hpp"

namespace agley::oracle {

// Whether two different atoms are never true together. The values of an object fluent are rivals without it.
using Rivalry = std::function<bool(const Term& fact, const Term& other)>;

// The conditions of each derived fact.
using Definitions = std::map<TermId, std::vector<TermId>>;

// Whether they give one object fluent two values.
bool are_rival_values(const Terms& terms, TermId fact, TermId other);

struct Surprise {
  const Terms& terms;
  const Definitions& definitions;
  const Rivalry& rivalry;

  // The literals that the rule relies on in `actual`, and the end of what they contradict, as edits of `mind`.
  Edits lessons(TermId condition, TermId effect, const State& actual, const State& mind) const;
};

}  // namespace agley::oracle
