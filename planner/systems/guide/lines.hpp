// The lines in which designers write preferences and norms, in guide.txt and in requests:
//
//   prefer persuasion 8
//   prohibit attack else WeaponConfiscated
//   prohibit attack any officer else Jailed
//   oblige pray within 10 steps else Fined
//
// Every error lists the words that would have been right.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/systems/guide/config.hpp"

namespace agley::guide {

enum class Lines : std::uint8_t { Both, Preferences, Norms };

inline constexpr std::size_t kMostTypedLines = 1000;
inline constexpr std::size_t kLongestTypedLine = 1000;

// Adds any number of lines, which may be blank or comments, to the policy. A line with an error is left out, and the
// error's offset is into `text`.
pddl::Diagnostics read_lines(const GuideConfig& config, std::string_view text, Lines allowed, Policy& policy);

// Without their ends, which may be those of any system.
std::vector<std::string> split_lines(std::string_view text);

// Whether a session can keep them: up to kMostTypedLines, of up to kLongestTypedLine bytes each.
bool can_be_kept(std::span<const std::string> lines);

// The preferences or the norms of a policy, for a designer to edit: the `typed` lines if they say just that, or else
// their comments and then a line for each item.
std::vector<std::string> lines_to_edit(const GuideConfig& config, const Policy& policy, Lines kind,
                                       std::vector<std::string> typed);

// Reads guide.txt, if there is one, into the world's own policy.
void read_policy_file(const std::filesystem::path& path, GuideConfig& config, pddl::Diagnostics& found);

// Throws InputError for an unknown theme, or one that the policy has already.
void add_preference(const GuideConfig& config, std::string_view theme, double weight, Policy& policy);

// These three throw InputError.
ThemeId find_theme(const GuideConfig& config, std::string_view name);
pddl::SchemaId find_players_action(const GuideConfig& config, std::string_view name);
void check_name(std::string_view name);  // that a line could hold it as one word

std::string line_of(const GuideConfig& config, const Preference& preference);
std::string line_of(const GuideConfig& config, const Norm& norm);
std::string text_of(const GuideConfig& config, const StepPattern& pattern);

}  // namespace agley::guide
