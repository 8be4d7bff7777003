// Why a quest is given: one of the nine motivations that Doran and Parberry found in quests written by people.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace agley::quests {

inline constexpr std::array<std::string_view, 9> kMotivations = {
    "knowledge", "comfort", "reputation", "serenity", "protection", "conquest", "wealth", "ability", "equipment"};
inline constexpr std::string_view kUnclassified = "unclassified";

// The kinds of step that quests are made of.
inline constexpr std::array<std::string_view, 21> kVerbs = {
    "capture", "damage", "defend", "escort", "exchange", "experiment", "explore", "gather",  "get",  "give", "goto",
    "kill",    "listen", "read",   "repair", "report",   "spy",        "steal",   "stealth", "take", "use"};

// The classifier of CONAN (Breault et al., 2018), which looks for each motivation's strategies in the
// quest's pairs of neighbouring verbs. A word that is not one of kVerbs matches nothing.
std::string_view classify(std::span<const std::string_view> verbs);

}  // namespace agley::quests
