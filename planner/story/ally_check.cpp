#include "planner/story/ally_check.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/causality.hpp"
#include "planner/story/retelling.hpp"

namespace agley::story {

AllyCheck::AllyCheck(SearchContext& context)
    : context_(context),
      allies_(*context.problem().settings, context.problem().goal, context.problem().situation, context.problem().plan),
      may_have_allies_(allies_.any_in(context.problem().situation)) {
  const task::Grounding& grounding = context.grounding();
  for (task::IntentionId id = 0; !may_have_allies_ && id < grounding.task().intentions.size(); ++id) {
    const bool is_new = !grounding.start().holds(grounding.task().intentions[id].held);
    may_have_allies_ = is_new && allies_.is_on_players_side(grounding.intention(id));
  }
}

AllyCheck::Question AllyCheck::question(VertexId vertex, Steps steps, std::size_t index) const {
  if (!context_.problem().situation.may_be_mistaken()) return {vertex, {steps[index]}};
  return {context_.start(), {steps.begin(), steps.first(index + 1).end()}};
}

bool AllyCheck::may_have_lost_stories() const {
  return context_.problem().situation.may_be_mistaken() &&
         std::ranges::any_of(rescues_, [](const auto& entry) { return entry.second.has_value(); });
}

std::optional<std::size_t> AllyCheck::first_stopped(Steps steps) {
  if (!may_have_allies_) return std::nullopt;
  const std::vector<VertexId> vertices = context_.walk(context_.start(), steps);
  world::Situation now = context_.problem().situation;
  std::size_t applied = 0;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (context_.is_players(steps[index])) continue;
    const auto [entry, is_new] = rescues_.try_emplace(question(vertices[index], steps, index));
    if (is_new) {
      while (applied < index) now.apply(context_.lift(steps[applied++]));
      entry->second = allies_.rescue(now, context_.problem().plan.subspan(context_.position(vertices[index])),
                                     context_.lift(steps[index]));
    }
    if (entry->second) return index;
  }
  return std::nullopt;
}

const Rescue& AllyCheck::rescue_in(Steps steps, std::size_t index) {
  return rescues_.at(question(context_.walk(context_.start(), steps.first(index)).back(), steps, index)).value();
}

void AllyCheck::keep_if_best(Objective objective, Steps steps) {
  const std::optional<std::size_t> blow = first_stopped(steps);
  if (!blow) return;
  const Rescue& rescue = rescue_in(steps, *blow);
  const std::pair rank(!rescue.steps.back().witnessed, objective);
  if (!rescue.saves_plan || averted_rank_ <= rank) return;
  averted_rank_ = rank;
  averted_.assign(steps.begin(), steps.end());
}

ThwartResult AllyCheck::tell_rescue(Story averted) {
  const StoryProblem& problem = context_.problem();
  const auto blow = static_cast<std::uint32_t>(first_stopped(averted_).value());
  Story story{.intended = intended_from(blow, averted)};
  story.steps = std::move(averted.steps);
  story.steps.resize(blow);
  for (Step& step : story.steps) step.depends_on.clear();
  const auto played = static_cast<std::size_t>(std::ranges::count(story.steps, true, &Step::by_player));
  std::ranges::copy(rescue_in(averted_, blow).steps, std::back_inserter(story.steps));
  for (const world::Action& action : problem.plan.subspan(played))
    story.steps.push_back({.action = action, .by_player = true});
  complete_story(problem.situation, problem.settings, problem.plan, problem.goal, story);
  const Rank rank = rank_as_told(story, problem.settings->direction);
  return {.story = std::move(story), .rank = rank};
}

}  // namespace agley::story
