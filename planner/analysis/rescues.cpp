#include "planner/analysis/rescues.hpp"

#include <algorithm>
#include <set>

#include "planner/story/allies.hpp"
#include "planner/story/witness.hpp"

namespace agley::analysis {
namespace {

constexpr BudgetShare kShareOfOneBlow{4};

// `step` is the one that stops the blow.
Text say_of_rescue(std::string key, std::string_view pattern, const story::Step& step) {
  const world::Symbols& symbols = *step.before.symbols;
  return say(std::move(key), pattern,
             {{"character", symbols.text(step.reasons.front().character)},
              {"goal", symbols.text(step.reasons.front().goal)},
              {"step", symbols.text(step.action)},
              {"blow", symbols.text(step.prevents.value())}});
}

// The happenings, and the steps of those who want something and whom the ally or a player can see.
std::vector<world::Action> possible_blows(const StoryState& now, world::ObjectId ally) {
  world::Party watchers = now.settings.party();
  watchers.members.push_back(ally);
  std::set<world::ObjectId> suspects;
  for (const world::Intention intention : now.situation.intentions()) {
    if (!watchers.has(intention.character) && now.is_open(intention) &&
        story::is_in_sight(now.settings.witness, watchers, intention.character, now.situation))
      suspects.insert(intention.character);
  }
  std::vector<world::Action> steps;
  for (const world::ObjectId suspect : suspects)
    std::ranges::move(now.situation.actions_of(suspect), std::back_inserter(steps));
  for (pddl::SchemaId schema = 0; schema < now.description().actions.size(); ++schema) {
    if (now.description().actions[schema].agents.empty())
      std::ranges::move(now.situation.applicable(schema), std::back_inserter(steps));
  }
  return steps;
}

std::optional<story::Rescue> rescue_that_starts_with(const world::Action& step, const story::Allies& allies,
                                                     const StoryState& now, BudgetPool& pool) {
  const world::Agents agents = now.symbols().agents(step);
  if (agents.size() != 1) return std::nullopt;
  for (const world::Action& blow : possible_blows(now, agents.front())) {
    if (!pool.in_time()) break;
    std::optional<story::Rescue> rescue = allies.rescue(now.situation, now.plan, blow);
    if (!rescue || rescue->steps.front().action != step) continue;
    const StepAnswer threat = pool.delegate(kShareOfOneBlow, [&](BudgetPool& part) { return why(now, blow, part); });
    if (threat.outcome == StepOutcome::Explained) return rescue;
  }
  return std::nullopt;
}

}  // namespace

Text say_rescued(const story::Story& story) {
  const auto last = std::ranges::find_if(story.steps.rbegin(), story.steps.rend(),
                                         [](const story::Step& step) { return step.prevents.has_value(); });
  return say_of_rescue("why.rescued",
                       "{blow} would thwart the plan, but {character} wants {goal} and stops it with {step}.", *last);
}

void consider_allies(const StoryState& start, const StoryState& now, const pddl::Formula& goal, StepAnswer& answer,
                     BudgetPool& pool) {
  const story::Allies allies(now.settings, goal, start.situation, start.plan);
  if (answer.outcome == StepOutcome::CannotRun || !allies.any_in(now.situation)) return;
  const world::Action step = now.symbols().action(pddl::read_call(now.description(), answer.action));
  if (answer.outcome == StepOutcome::Explained) {
    const std::optional<story::Rescue> rescue = allies.rescue(now.situation, now.plan, step);
    if (!rescue) return;
    answer.text =
        say_of_rescue("why.stopped", "{blow} is explained, but {character} wants {goal} and would stop it with {step}.",
                      rescue->steps.back());
  } else if (const std::optional<story::Rescue> rescue = rescue_that_starts_with(step, allies, now, pool)) {
    const story::Step& last = rescue->steps.back();
    AgentAnswer& ally = answer.agents.front();
    ally = {.character = ally.character,
            .missing = Missing::Nothing,
            .text = say_of_rescue("why.rescue", "{character} wants {goal}, and {step} keeps {blow} from defeating it.",
                                  last),
            .wants = ally.wants,
            .goal = now.symbols().text(last.reasons.front().goal)};
    if (rescue->steps.size() > 1) ally.intended = {now.symbols().text(last.action)};
    answer.outcome = StepOutcome::Explained;
    answer.text = say("why.explained", "{step} is explained.", {{"step", answer.action}});
  }
}

}  // namespace agley::analysis
