// A random world before it has a plan, a goal or settings. Every draft has a type `character` and a character `hero`.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "tests/oracle/random.hpp"

namespace agley::oracle {

struct Draft {
  std::string domain;  // its sections, without the `define` around them
  std::string initial;
  std::string witness;
  std::vector<std::string> goal_patterns;  // over `?self` and `?any`, for priorities and for `avoid`
  std::vector<std::string> endings;        // goals for the author that are likely to turn on what someone believes
};

// Rules that mean nothing, but use the whole language and tend to form causal chains.
Draft abstract_draft(Random& random);

// A few places and people, with walking, items, fights and motives.
Draft map_draft(Random& random);

// The same, with mistaken starts, observers, lies and gossip.
Draft abstract_belief_draft(Random& random);
Draft street_draft(Random& random);

// `(first second ...)`, without the empty parts.
inline std::string form(std::initializer_list<std::string> parts) {
  std::string text;
  for (const std::string& part : parts) {
    if (!part.empty()) text.append(text.empty() ? "" : " ").append(part);
  }
  return "(" + text + ")";
}

inline std::string negated(const std::string& literal) {
  return literal.starts_with("(not ") ? literal.substr(5, literal.size() - 6) : form({"not", literal});
}

}  // namespace agley::oracle
