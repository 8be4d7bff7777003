#include "planner/story/utility/raise_utility.hpp"

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/story/utility/author_search.hpp"
#include "planner/story/utility/minimality.hpp"
#include "planner/story/utility/utility_motivation.hpp"
#include "planner/story/utility/utility_story.hpp"
#include "planner/world/refusal.hpp"

namespace agley::story {
namespace {

// The searches for one depth of belief.
class UtilitySolver {
 public:
  UtilitySolver(const task::Grounding& grounding, const UtilityOptions& options, std::uint32_t depth,
                search::Budget& budget)
      : options_(options),
        budget_(budget),
        space_(grounding, depth),
        heuristic_(space_),
        frame_{.room = options.character_limit} {
    const double start = space_.utility({}, space_.start());
    above_ = std::max(start, just_below(options.goal.value_or(std::floor(start) + 1)));
  }

  Solution solve() {
    Solution solution;
    std::uint32_t most_steps = options_.author_limit;
    for (start_explaining();;) {
      AuthorSearch search(space_, heuristic_, *explainer_, frame_, above_, most_steps);
      if (std::optional<std::vector<task::ActionId>> steps = search.run()) {
        trim(*steps);
        solution = {search::Outcome::Solved, {build_utility_story(space_, *explainer_, *steps, frame_)}};
        if (!options_.shortest) return solution;
        most_steps = static_cast<std::uint32_t>(steps->size() - 1);
      } else if (search.ran_dry() && std::exchange(omissions_.paths, false)) {
        start_explaining();
        explainer_->try_harder();
      } else {
        solution.proven = search.ran_dry() && (options_.belief_depth || !omissions_.depth);
        if (solution.proven && solution.stories.empty()) solution.outcome = search::Outcome::Impossible;
        return solution;
      }
    }
  }

 private:
  void start_explaining() {
    explainer_.emplace(std::make_unique<UtilityMotivation>(space_, heuristic_, omissions_), budget_);
  }

  void trim(std::vector<task::ActionId>& steps) {
    constexpr std::int64_t kNodesToSpareAStep = 2000;
    explainer_->allow(kNodesToSpareAStep);
    for (;;) {
      ShorterPlan shorter = find_shorter_plan(space_, *explainer_, space_.start(), steps, frame_, above_);
      if (shorter.verdict != Verdict::Explained) return;
      steps = std::move(shorter.steps);
    }
  }

  const UtilityOptions& options_;
  search::Budget& budget_;
  UtilitySpace space_;
  UtilityHeuristic heuristic_;
  Frame frame_;
  double above_ = 0;
  UtilityMotivation::Omissions omissions_;
  std::optional<Explainer> explainer_;
};

Solution solve_to_depth(const world::Situation& situation, const UtilityOptions& options, std::uint32_t depth,
                        search::Budget& budget) {
  // The task keeps the beliefs that its queries read.
  const pddl::Utilities& utilities = *situation.description().utilities;
  pddl::Formula total = pddl::compound(pddl::Kind::Add, {pddl::number_term(0), utilities.of_author});
  for (const auto& [character, utility] : utilities.of_characters) total.parts.push_back(utility);
  const pddl::Formula query = pddl::compound(pddl::Kind::Greater, {total, pddl::number_term(0)});
  const std::optional<task::Grounding> grounding = task::Grounding::of(
      situation,
      {.others = task::GroundingScope::Others::All, .explains = true, .queries = {&query}, .stepping_depth = depth + 1},
      budget.deadline());
  if (!budget.in_time()) return {};
  if (!grounding) {
    throw world::Refusal(
        world::Refusal::Code::TooLarge, "/world",
        fmt::format("this problem is over the limit of {} ground actions and triggers, or {} literals in them",
                    task::kMaxGroundRules, task::kMaxGroundLiterals));
  }
  try {
    return UtilitySolver(*grounding, options, depth, budget).solve();
  } catch (const task::UnsettledAxioms& error) {
    const world::UnsettledAxioms lifted =
        grounding->never_settles(std::vector(error.axioms.begin(), error.axioms.end()), {});
    throw pddl::InputError(lifted.place, lifted.what());
  }
}

}  // namespace

Solution raise_utility(const world::Situation& situation, const UtilityOptions& options, search::Budget& budget) {
  if (options.belief_depth) return solve_to_depth(situation, options, *options.belief_depth, budget);
  // Each level multiplies the work, and few stories need a third. A search may have no end, so each gets only so long.
  constexpr std::uint32_t kFirstDepth = 2;
  constexpr std::int64_t kNodesAtFirstDepth = 200'000;
  for (std::uint32_t depth = kFirstDepth; depth < kDeepestPlanning; ++depth) {
    search::Budget part = budget.share(kNodesAtFirstDepth << (depth - kFirstDepth));
    if (budget.on_progress) part.on_progress = [&](std::int64_t nodes) { budget.on_progress(budget.used() + nodes); };
    Solution solution = solve_to_depth(situation, options, depth, part);
    budget.charge(part);
    if (part.stopped_by() == search::Stop::Memory) budget.spend(search::kMaxSearchBytes + 1);
    if (solution.outcome != search::Outcome::OutOfBudget || budget.ended()) return solution;
  }
  return solve_to_depth(situation, options, kDeepestPlanning, budget);
}

}  // namespace agley::story
