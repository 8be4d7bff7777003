// Authored quests that cannot be played as written. The planner looks for a way to each start and each completion, by
// everyone's actions and by all that the systems can do.
#include "planner/systems/quests/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/analysis/check_context.hpp"
#include "planner/pddl/declarations.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/systems/quests/authored/ties.hpp"
#include "planner/systems/quests/log/instance.hpp"

namespace agley::analysis {
namespace {

namespace authored = quests::authored;

constexpr std::int64_t kNodesForABranch = 10'000;

class QuestWayFinder {
 public:
  explicit QuestWayFinder(const play::LoadedWorld& loaded)
      : start_(world::World(pddl::with_interventions_as_actions(loaded.world.description())).start()),
        from_start_(start_, std::nullopt),
        player_(loaded.story.player) {}

  void add_ways(const authored::Quest& quest, std::vector<QuestWay>& ways) {
    std::vector<search::Plan> openings;
    for (const authored::Start& start : quest.starts) {
      openings.push_back(search(from_start_, pddl::exists(quest.scope, start.begun)));
      ways.push_back(way(quest, start, "start", openings.back()));
    }
    for (const authored::Completion& completion : quest.completions) {
      const pddl::Formula deed = pddl::exists(quest.scope, pddl::conjunction({quest.cast, completion.when}));
      ways.push_back(way(quest, completion, "completion", search_after(openings, deed, completion.reached)));
    }
  }

 private:
  // A crowd's steps swamp the search, and a quest seldom needs them.
  search::Plan search(search::Planner& planner, const pddl::Formula& goal) const {
    const auto by_player_or_nobody = [&](const world::Action& step) {
      const bool is_allowed = start_.symbols->agents(step).empty() || start_.symbols->involves(step, player_);
      return is_allowed ? std::optional(1) : std::nullopt;
    };
    search::Budget first(kNodesForABranch);
    search::Plan alone = planner.plan(goal, first, by_player_or_nobody, search::Optimality::Any);
    if (alone.outcome == search::Outcome::Solved) return alone;
    search::Budget budget(kNodesForABranch);
    return planner.plan(goal, budget, {}, search::Optimality::Any);
  }

  // The plan, with a way from its end to the goal.
  search::Plan extended(search::Plan plan, const pddl::Formula& goal) const {
    if (plan.outcome != search::Outcome::Solved) return plan;
    world::Situation end = start_;
    for (const world::Action& step : plan.steps) end.apply(step);
    search::Planner from_end(std::move(end), std::nullopt);
    search::Plan rest = search(from_end, goal);
    rest.steps.insert(rest.steps.begin(), plan.steps.begin(), plan.steps.end());
    return rest;
  }

  // Short searches, to the deed and then back to the giver, do better than one long one. But only the long one can show
  // that there is no way.
  search::Plan search_after(const std::vector<search::Plan>& openings, const pddl::Formula& deed,
                            const pddl::Formula& goal) {
    const auto opening = std::ranges::find(openings, search::Outcome::Solved, &search::Plan::outcome);
    if (opening != openings.end()) {
      search::Plan staged = extended(extended(*opening, deed), goal);
      if (staged.outcome != search::Outcome::Solved) staged = extended(*opening, goal);
      if (staged.outcome == search::Outcome::Solved) return staged;
    }
    const auto is_impossible = [](const search::Plan& plan) { return plan.outcome == search::Outcome::Impossible; };
    if (std::ranges::all_of(openings, is_impossible)) return {.outcome = search::Outcome::Impossible};
    return search(from_start_, goal);
  }

  QuestWay way(const authored::Quest& quest, const authored::Branch& branch, std::string_view kind,
               const search::Plan& plan) const {
    return {quest.name, branch.name, kind, branch.place, plan.outcome, start_.symbols->texts(plan.steps)};
  }

  world::Situation start_;
  search::Planner from_start_;
  world::ObjectId player_;
};

template <typename Branches>
void warn_of_quest_ties(CheckContext& context, const authored::Quest& quest, const Branches& branches,
                        const pddl::Formula& when, std::string_view kind) {
  std::vector<const authored::Branch*> listed;
  listed.reserve(branches.size());
  for (const authored::Branch& branch : branches) listed.push_back(&branch);
  for (const authored::Tie& tie : authored::ties_among(listed)) {
    const pddl::Formula for_some_cast = pddl::exists(quest.scope, pddl::conjunction({when, tie.both}));
    if (authored::contradicts_itself(context.start(), for_some_cast)) continue;
    context.warn(
        tie.loser->place,
        fmt::format(
            R"(the {} "{}" and "{}" of "{}" are equally specific, and nothing in their conditions keeps them apart; )"
            R"("{}" wins only by coming first, so give one of them a "priority")",
            kind, tie.winner->name, tie.loser->name, quest.name, tie.winner->name));
  }
}

void check_quest_ties(CheckContext& context) {
  for (const authored::Quest& quest : quests::book_of(context.loaded).quests) {
    warn_of_quest_ties(context, quest, quest.starts, quest.available, "starts");
    warn_of_quest_ties(context, quest, quest.completions, pddl::conjunction({quest.cast, pddl::negation(quest.fails)}),
                       "completions");
  }
}

void check_quests_can_be_played(CheckContext& context) {
  for (const QuestWay& way : find_quest_ways(context.loaded)) {
    const std::string subject = fmt::format(R"(the {} "{}" of the quest "{}")", way.kind, way.name, way.quest);
    if (way.outcome == search::Outcome::Impossible) {
      context.warn_as("quest_impossible", way.place, subject + " can never be reached, whatever anyone does");
    } else if (way.outcome != search::Outcome::Solved) {
      context.warn_as(
          "quest_out_of_budget", way.place,
          fmt::format("no way to {} was found in {} nodes, though there may be one", subject, kNodesForABranch));
    }
  }
}

const Registration<Check> kQuestChecks{{"quest_tie", check_quest_ties}, {"quest_ways", check_quests_can_be_played}};

}  // namespace

std::vector<QuestWay> find_quest_ways(const play::LoadedWorld& loaded) {
  std::vector<QuestWay> ways;
  if (quests::book_of(loaded).quests.size() == 0) return ways;
  QuestWayFinder finder(loaded);
  for (const authored::Quest& quest : quests::book_of(loaded).quests) finder.add_ways(quest, ways);
  return ways;
}

}  // namespace agley::analysis
