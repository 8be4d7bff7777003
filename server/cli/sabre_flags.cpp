#include "server/cli/sabre_flags.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include "planner/story/settings.hpp"

namespace agley::cli {
namespace {

constexpr const char* kSabreGroup = "For a Sabre problem";

// As in Sabre, -1 is no limit.
void add_limit(CLI::App& command, const std::string& flag, const std::string& help, std::uint32_t most,
               std::function<void(std::uint32_t)> set) {
  const auto take = [flag, most, set = std::move(set)](double number) {
    if (number < -1 || number > most || number != std::floor(number))
      throw CLI::ValidationError(fmt::format("{} must be a whole number from 0 to {}, or -1 for no limit", flag, most));
    if (number >= 0) set(static_cast<std::uint32_t>(number));
  };
  command.add_option_function<double>(flag, take, help)->type_name("N")->group(kSabreGroup);
}

}  // namespace

void add_sabre_flags(CLI::App& command, story::UtilityOptions& options) {
  const auto take_goal = [&options](double goal) {
    if (std::isnan(goal) || std::abs(goal) > pddl::kLargestNumber)
      throw CLI::ValidationError(
          fmt::format("--goal must be a number within {} of zero", pddl::number_text(pddl::kLargestNumber)));
    options.goal = goal;
  };
  command.add_option_function<double>("--goal", take_goal, "The least utility of the author's that will do")
      ->type_name("NUMBER")
      ->group(kSabreGroup);
  add_limit(command, "--author-limit", "The most steps in the story", story::kLongestPlan,
            [&options](std::uint32_t limit) { options.author_limit = limit; });
  add_limit(command, "--character-limit", "The most steps in a plan that explains one", story::kLongestPlan,
            [&options](std::uint32_t limit) { options.character_limit = limit; });
  add_limit(command, "--belief-depth", "How deep in others' minds plans are made", story::kDeepestPlanning,
            [&options](std::uint32_t limit) { options.belief_depth = limit; });
}

void refuse_flags_of_other_language(const CLI::App& command, bool is_sabre_problem) {
  for (const CLI::Option* option : command.get_options()) {
    const std::string name = option->get_name();
    if (option->count() == 0) continue;
    if (!is_sabre_problem && option->get_group() == kSabreGroup)
      throw std::runtime_error(fmt::format("{} is only for a problem in Sabre's language", name));
    if (is_sabre_problem && (name == "--stories" || name == "--require" || name == "--no-detours"))
      throw std::runtime_error(fmt::format("{} is not for a problem in Sabre's language", name));
  }
}

}  // namespace agley::cli
