// What a world's quests.json says about who asks for what. In its formulas and texts, `?self` is the giver, in slot 0,
// and `?player` is in slot 1. A template's own variables follow.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/json/names.hpp"
#include "planner/systems/quests/generation/motivation.hpp"
#include "planner/text/template.hpp"

namespace agley::play {
struct LoadedWorld;
class TurnTransaction;
}  // namespace agley::play

namespace agley::quests {

using play::LoadedWorld;
using play::TurnTransaction;

inline constexpr std::uint32_t kMostOffers = 100;
inline constexpr std::uint32_t kUsualOffers = 3;
inline constexpr std::uint32_t kMostCandidates = 100;
inline constexpr std::uint32_t kUsualCandidates = 4;
inline constexpr std::uint32_t kMostFacts = 3;
inline constexpr std::uint32_t kMostKeepTurns = 1000;

inline constexpr std::int32_t kLikedCost = 1;
inline constexpr std::int32_t kUsualCost = 2;
inline constexpr std::int32_t kDislikedCost = 3;

// How a goal is asked for when it holds already: as one to keep true.
struct Keep {
  std::uint32_t turns = 0;
  text::Template text;
};

// Something that a character would ask for, but does not act on as it does on an intention. A template is a wish whose
// variables are filled at random, and which may be one fact of a larger goal.
struct Wish {
  std::string key;                   // of its text: `wish.KEY` or `template.KEY`
  std::optional<json::Group> giver;  // without one, any of the givers
  std::vector<pddl::Variable> scope;
  pddl::Formula goal;
  std::optional<pddl::Formula> when;
  std::optional<std::string_view> motivation;
  std::optional<text::Template> text;
  std::optional<text::Template> title;
  std::optional<Keep> keep;

  std::span<const pddl::Variable> own_variables() const { return std::span(scope).subspan(2); }
};

struct Preference {
  json::Group who;
  pddl::SchemaId action = 0;
  std::int32_t cost = kUsualCost;
};

struct OfferConfig {
  std::uint32_t default_count = 0;                    // how many offers follow a story that does not say
  pddl::Formula living;                               // of `?self`, who may be the player too
  std::vector<json::Group> givers = {json::Group{}};  // who asks for help with their intentions
  std::vector<Preference> preferences;                // a later one overrules an earlier one
  std::vector<Wish> wishes;
  std::vector<Wish> templates;
  std::uint32_t max_facts = kMostFacts;  // in a goal that is drawn from the templates
  std::uint32_t candidates = kUsualCandidates;
  Mix mix = kHumanMix;
  Classifier classifier = Classifier::Grammar;
  std::vector<std::string_view> verbs;  // by schema: one of kVerbs, or empty
};

// `file` is absent for a world without quests.json. Errors are reported through it. `living` is the default.
OfferConfig read_config(const pddl::Description& description, const json::Value& file, const pddl::Formula& living);

const OfferConfig& config_of(const LoadedWorld& loaded);

}  // namespace agley::quests
