// Turns what the game master did, which is ids, into events, which are names and texts.
#pragma once

#include "planner/play/turn_transaction.hpp"
#include "planner/systems/guide/events.hpp"
#include "planner/systems/guide/master.hpp"

namespace agley::guide {

// Then the player is given no guidance. A defeat that the rules rewind is no end, since the plan goes on after it.
bool has_ended(const play::TurnTransaction& game);

class EventBuilder {
 public:
  explicit EventBuilder(const TurnTransaction& game)
      : game_(game), config_(config_of(game.loaded())), tree_(config_.tree) {}

  PlanChosen event_of(const Choice& choice) const;
  PlanEnded event_of(const Ending& ending) const;
  NormViolated event_of(const Violation& violation) const;
  PolicyInForce event_of(const Policy& policy) const;
  Guidance event_of(const GuideState& state, Voice voice) const;

  text::Text text_of(const Goal& goal) const;

 private:
  NamedNorm named(const Norm& norm) const;
  text::Text text_of(const Plan& leaf, Voice voice) const;

  // Without a template, the words of the name.
  text::Text say(std::string_view kind, const std::string& name, const std::optional<text::Template>& words) const;

  const TurnTransaction& game_;
  const GuideConfig& config_;
  const Tree& tree_;
};

void list_guide_strings(const GuideConfig& config, text::StringList& strings);

}  // namespace agley::guide
