// Puts appraisals and states into words.
#pragma once

#include "planner/systems/social/appraiser.hpp"
#include "planner/systems/social/events.hpp"
#include "planner/text/strings.hpp"

namespace agley::social {

// With more than this, a society lists only the meters whose integers are set.
inline constexpr std::size_t kMostMetersOfEveryPair = 10'000;

void list_social_strings(const SocialConfig& config, text::StringList& strings);
text::Text label_of(const text::Narrator& narrator, const Intent& intent);

// Its situation is the one that a move is made in, and must outlive it.
class SocialNarrator {
 public:
  SocialNarrator(const SocialConfig& config, const text::Narrator& narrator, const world::Situation& situation)
      : config_(config), narrator_(narrator), now_(situation), symbols_(*situation.symbols) {}

  MoveDescription offer(const world::Action& action, const Appraisal& appraisal) const;
  Exchange exchange(const world::Action& action, const Appraisal& appraisal) const;
  Society society() const;

 private:
  MoveDescription account(const world::Action& action, const Appraisal& appraisal, text::Text text) const;
  ScoreBreakdown breakdown(const RuleScore& score) const;
  text::Text reason(const Influence& influence) const;
  double value_of(pddl::FunctionId function, const world::Values& arguments) const;
  std::vector<Meter> meters() const;
  Mark mark(const world::Atom& fact) const;
  std::vector<world::Atom> facts_of(pddl::PredicateId predicate) const;

  const SocialConfig& config_;
  const text::Narrator& narrator_;
  const world::Situation& now_;
  const world::Symbols& symbols_;
};

}  // namespace agley::social
