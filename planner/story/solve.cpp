#include "planner/story/solve.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <ranges>
#include <set>

#include "planner/search/relevance.hpp"
#include "planner/search/subtask.hpp"
#include "planner/story/intention_motivation.hpp"
#include "planner/story/solve_search.hpp"
#include "planner/story/story_builder.hpp"

namespace agley::story {
namespace {

using search::Cost;
using search::kUnreachable;
using search::Positions;
using task::ActionId;
using Actions = std::set<ActionId>;

constexpr std::int64_t kNoLastNode = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kLeastNodesForAnother = 2000;

class Solver {
 public:
  Solver(SearchContext& context, Aim aim, std::vector<ActionId> required, search::Budget& budget)
      : context_(context), aim_(aim), required_(std::move(required)), budget_(budget), explainer_(context, budget) {
    search::Relevance relevance(context.task(), context.relaxed(), context.timeline().schedule());
    relevance.start_in(context.state(context.start()));
    context.want_priorities(relevance);
    relevance.want(context.goal_node());
    for (const ActionId action : required_) relevance.want_action(action);
    // Without required steps, a story that reaches the goal early can simply stop there.
    if (!required_.empty()) relevance.want(context.not_goal_node());
    relevant_ = relevance.finish();
  }

  Solution solve(std::uint32_t count) {
    const Attempt first = attempt({}, kNoLastNode);
    if (!first.found) return {.outcome = first.complete ? search::Outcome::Impossible : search::Outcome::OutOfBudget};
    Solution solution{.outcome = search::Outcome::Solved, .proven = first.complete && aim_ != Aim::AnyStory};
    // Where detours are allowed, they are still the last resort.
    Explainer refusing = refusing_detours(context_, explainer_);
    Explainer* strict = context_.problem().believability.no_detours || context_.task().beliefs ? nullptr : &refusing;
    for (std::vector<ActionId>& steps : with_others(first.found->steps, count)) {
      const ExplainedPlan explained_plan = explain_plan(context_, explainer_, std::move(steps), strict);
      solution.stories.push_back(build_story(context_, explainer_, explained_plan, strict));
    }
    return solution;
  }

 private:
  struct Attempt {
    std::optional<SolveSearch::Found> found;
    bool complete = false;  // whether nothing that could be better was left untried
  };

  Attempt attempt(const Actions& forbidden, std::int64_t last_node) {
    Attempt best;
    // Steps that change nothing that matters can only help by giving another step its reason, so they come second.
    for (std::vector<Positions> windows : {relevant_, std::vector<Positions>(relevant_.size(), 1)}) {
      const bool has_every_step = std::ranges::count(windows, 0) == 0;
      for (const ActionId action : forbidden) windows[action] = 0;
      SolveSearch search(context_, explainer_, aim_, required_, std::move(windows), budget_);
      improve(search, best, last_node);
      if (best.found && aim_ == Aim::AnyStory) return best;
      while (search.ran_dry() && search.validator().restore_doubtful()) {
        if (!explainer_.try_harder()) return best;
        improve(search, best, last_node);
      }
      // With beliefs, a step can also help by putting someone where they see another.
      best.complete =
          search.ran_dry() && (has_every_step || (!context_.task().beliefs && !search.validator().restore_refuted()));
      if (best.complete || !search.ran_dry() || (best.found && aim_ == Aim::AnyStory)) break;
    }
    return best;
  }

  void improve(SolveSearch& search, Attempt& best, std::int64_t last_node) {
    while (auto found = search.next(best.found ? best.found->cost : kUnreachable, last_node)) {
      best.found = std::move(found);
      if (aim_ == Aim::AnyStory) trim(search, *best.found);
    }
  }

  // A hasty search leaves in steps that the story can do without.
  void trim(const SolveSearch& search, SolveSearch::Found& story) {
    for (std::size_t index = 0; index < story.steps.size() && budget_.in_time();) {
      std::vector<ActionId> fewer = context_.without(context_.start(), story.steps, index);
      const std::vector<VertexId> vertices = context_.walk(context_.start(), fewer);
      const auto end = std::ranges::find_if(vertices, [&](VertexId vertex) { return context_.goal_holds(vertex); });
      fewer.resize(std::min<std::size_t>(fewer.size(), end - vertices.begin()));
      if (end == vertices.end() || !has_required(fewer) || explainer_.explain_all(context_.start(), fewer)) {
        ++index;
      } else {
        story = {fewer, search.price_of(fewer)};
      }
    }
  }

  bool has_required(Steps steps) const {
    auto next = required_.begin();
    for (const ActionId action : steps) next += next != required_.end() && *next == action ? 1 : 0;
    return next == required_.end();
  }

  // Further stories, each found by forbidding some steps of the stories before it.
  std::vector<std::vector<ActionId>> with_others(const std::vector<ActionId>& first, std::uint32_t count) {
    const std::int64_t nodes_each = std::max(kLeastNodesForAnother, 2 * budget_.used());
    std::vector<std::vector<ActionId>> stories{first};
    std::deque<Actions> waiting;
    std::set<Actions> tried;
    const auto branch = [&](const Actions& forbidden, const std::vector<ActionId>& steps) {
      for (const ActionId step : std::views::reverse(steps)) {
        Actions more = forbidden;
        more.insert(step);
        if (tried.insert(more).second) waiting.push_back(std::move(more));
      }
    };
    for (branch({}, first); stories.size() < count && !waiting.empty() && budget_.in_time(); waiting.pop_front()) {
      const Attempt another = attempt(waiting.front(), budget_.used() + nodes_each);
      if (!another.found) continue;
      const Actions used(another.found->steps.begin(), another.found->steps.end());
      const auto repeated = std::ranges::find_if(stories, [&](const std::vector<ActionId>& earlier) {
        return std::ranges::all_of(earlier, [&](ActionId step) { return used.contains(step); });
      });
      branch(waiting.front(), repeated == stories.end() ? another.found->steps : *repeated);
      if (repeated == stories.end()) stories.push_back(another.found->steps);
    }
    return stories;
  }

  SearchContext& context_;
  Aim aim_;
  std::vector<ActionId> required_;
  search::Budget& budget_;
  Explainer explainer_;
  std::vector<Positions> relevant_;
};

Solution solve_in(const StoryProblem& problem, const task::Grounding& grounding, const SolveOptions& options,
                  search::Budget& budget) {
  SearchContext context(problem, grounding, budget);
  if (budget.ended()) return {};
  std::vector<ActionId> required;
  for (const world::Action& step : problem.required) {
    const std::optional<ActionId> local = context.find(step);
    if (!local) return {.outcome = search::Outcome::Impossible};
    required.push_back(*local);
  }
  return search::refusing_unsettled(grounding, context.subtask(), [&] {
    return Solver(context, options.aim, std::move(required), budget).solve(options.count);
  });
}

}  // namespace

Solution solve(const world::Situation& situation, const pddl::Formula& goal, const SolveOptions& options,
               search::Budget& budget) {
  std::vector<world::Action> steps;
  steps.reserve(options.required.size());
  for (const pddl::Call& call : options.required) steps.push_back(situation.symbols->action(call));
  const StoryProblem problem{situation, goal, options.believability, nullptr, {}, steps};
  IterativeWidening widening(problem, budget);
  while (const task::Grounding* grounding = widening.next()) {
    if (widening.is_complete()) return solve_in(problem, *grounding, options, budget);
    search::Budget part = budget.share(budget.left() / kShareOfAPartialGrounding);
    Solution solution = solve_in(problem, *grounding, options, part);
    budget.charge(part);
    solution.proven = false;
    if (solution.outcome == search::Outcome::Solved) return solution;
  }
  return {};
}

}  // namespace agley::story
