// What a designer asks of the game master. A world has one policy, and a session or a request may replace its parts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/systems/guide/step_pattern.hpp"
#include "planner/systems/guide/tree.hpp"

namespace agley::guide {

using SanctionId = std::uint32_t;

inline constexpr double kMostWeight = 10;
inline constexpr std::size_t kMostNorms = 100;
inline constexpr std::uint32_t kLongestDeadline = 10'000;

struct Preference {
  ThemeId theme = 0;
  double weight = 0;

  bool operator==(const Preference&) const = default;
};

enum class Duty : std::uint8_t { Prohibit, Oblige };
inline constexpr std::array<std::string_view, 2> kDutyNames = {"prohibit", "oblige"};

struct Norm {
  Duty duty = Duty::Prohibit;
  StepPattern about;
  // The player's steps in which an obligation must be met. Without it, it binds in each plan that has the action.
  std::optional<std::uint32_t> within;
  SanctionId sanction = 0;

  bool operator==(const Norm&) const = default;
};

// Random choice is the paper's baseline.
enum class Chooser : std::uint8_t { Scores, Random };
inline constexpr std::array<std::string_view, 2> kChooserNames = {"scores", "random"};

enum class Voice : std::uint8_t { Hints, Orders };
inline constexpr std::array<std::string_view, 2> kVoiceNames = {"hints", "orders"};

struct Policy {
  std::vector<Preference> preferences;
  std::vector<Norm> norms;
  Chooser chooser = Chooser::Scores;
  Voice voice = Voice::Hints;

  bool operator==(const Policy&) const = default;
};

// Preferences and norms as they were written, with the comments. Either may be missing, and is then written afresh.
struct TypedLines {
  std::vector<std::string> preferences;
  std::vector<std::string> norms;

  bool operator==(const TypedLines&) const = default;
};

// The parts that are replaced, each of them whole.
struct PolicyEdit {
  std::optional<std::vector<Preference>> preferences;
  std::optional<std::vector<Norm>> norms;
  std::optional<Chooser> chooser;
  std::optional<Voice> voice;
  TypedLines typed;

  bool changes_choices() const { return preferences || norms || chooser; }

  Policy applied_to(const Policy& policy) const {
    return {preferences.value_or(policy.preferences), norms.value_or(policy.norms), chooser.value_or(policy.chooser),
            voice.value_or(policy.voice)};
  }
};

}  // namespace agley::guide
