#include "planner/play/directors/rehearser.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "planner/play/directors/foreseen_triggers.hpp"
#include "planner/play/directors/rehearsed_part.hpp"
#include "planner/story/causality.hpp"
#include "planner/story/retelling.hpp"
#include "planner/story/witness.hpp"

namespace agley::play {
namespace {

using story::ThwartResult;

// A search that another may have to follow gets one part in so many of the nodes left.
constexpr std::int64_t kShareOfAPart = 2;
constexpr std::int64_t kShareOfAnEarlierBlow = 3;

std::size_t players_steps_in(std::span<const story::Step> steps) {
  return static_cast<std::size_t>(std::ranges::count(steps, true, &story::Step::by_player));
}

void add_cast(const story::Story& story, std::set<world::ObjectId>& cast) {
  for (const story::Step& step : story.steps) {
    if (step.prevents) continue;
    for (const world::Intention reason : step.reasons) cast.insert(reason.character);
  }
}

// Whether the plan by itself sets off a change that a story could follow.
bool has_change_ahead(Rehearsal game, std::span<const world::Action> plan, const pddl::Formula& goal) {
  return !plan.empty() && std::ranges::any_of(plan.first(plan.size() - 1), [&](const world::Action& step) {
    return !game.now().can_run(step) || game.take(step, goal);
  });
}

// The part, with the story that leads up to it.
ThwartResult joined(story::Story whole, ThwartResult part) {
  const auto steps = static_cast<std::uint32_t>(whole.steps.size());
  const auto played = static_cast<std::uint32_t>(players_steps_in(whole.steps));
  for (story::Conflict& conflict : part.story.conflicts) {
    conflict.step += steps;
    if (conflict.plan_index) *conflict.plan_index += played;
    if (conflict.intended) *conflict.intended += static_cast<std::uint32_t>(whole.intended.size());
    whole.conflicts.push_back(std::move(conflict));
  }
  for (story::IntendedWorld& world : part.story.intended) whole.intended.emplace_back(std::move(world)).after += steps;
  for (const story::CausalLink& link : part.story.links)
    whole.links.push_back({link.from + steps, link.to + steps, link.fact});
  std::ranges::move(part.story.steps, std::back_inserter(whole.steps));
  whole.ending = part.story.ending;
  part.story = std::move(whole);
  return part;
}

class StoryInParts {
 public:
  StoryInParts(Director director, Rehearsal game, const DirectorInput& input, std::span<const world::Action> plan,
               search::Budget& budget)
      : director_(director), input_(input), plan_(plan), budget_(budget), game_(std::move(game)) {}

  ThwartResult run(bool has_more) && {
    std::optional<ThwartResult> result = go_on(has_more);
    while (!result)
      result = is_at_an_end() ? stopped_by_systems() : go_on(has_change_ahead(game_, rest(), input_.goal));
    const bool is_earlier_better =
        earlier_ && (!result->thwarted || earlier_->rank.goals_achieved > result->rank.goals_achieved);
    return std::move(is_earlier_better ? *earlier_ : *result);
  }

 private:
  std::span<const world::Action> rest() const { return plan_.subspan(players_steps_in(told_.steps)); }

  bool is_at_an_end() const {
    return rest().empty() || !game_.now().can_run(rest().front()) || game_.now().holds(input_.goal) ||
           game_.status() != Status::Playing;
  }

  story::StorySettings settings_for(std::span<const world::Action> steps) const {
    story::StorySettings settings = input_.settings;
    if (steps.size() == plan_.size() && told_.steps.empty()) return settings;
    const double aim = (settings.direction.plan_share * static_cast<double>(plan_.size())) -
                       static_cast<double>(plan_.size() - rest().size());
    settings.direction.plan_share = std::clamp(aim / static_cast<double>(steps.size()), 0.0, 1.0);
    // After another's step, the others may have used up the turn.
    if (!told_.steps.empty()) settings.direction.first = is_new_turn_ ? story::First::Any : story::First::Player;
    return settings;
  }

  ThwartResult search(const story::StorySettings& settings, std::span<const world::Action> steps, std::int64_t share) {
    const DirectorInput input{game_.now(), settings, input_.goal, input_.script};
    search::Budget part = budget_.share(budget_.left() / share);
    ThwartResult found = direct(director_, input, steps, share == 1 ? budget_ : part);
    budget_.charge(part);
    return found;
  }

  // The cast is limited over the whole story.
  RehearsedPart tell(story::StorySettings settings, std::span<const world::Action> steps, std::int64_t share) {
    ThwartResult found = search(settings, steps, share);
    std::set<world::ObjectId> cast;
    add_cast(told_, cast);
    const std::vector<world::ObjectId> so_far(cast.begin(), cast.end());
    add_cast(found.story, cast);
    if (!so_far.empty() && cast.size() > settings.direction.max_cast) {
      settings.casting.only = so_far;
      found = search(settings, steps, share);
    }
    return {game_, input_.settings, input_.goal, steps, std::move(found)};
  }

  // Nothing if the story has only come as far as a change. `has_more` says whether the plan alone will come to one.
  std::optional<ThwartResult> go_on(bool has_more) {
    const std::span<const world::Action> steps = rest().first(steps_that_run(game_.now(), rest()));
    RehearsedPart part = tell(settings_for(steps), steps, has_more ? kShareOfAPart : 1);
    const std::size_t length = part.told().story.steps.size();
    const std::size_t kept = part.first_change() ? *part.first_change() + 1 : length;
    const std::size_t played = part.told().rank.plan_executed;
    const bool is_last =
        part.first_change() ? played == rest().size() : played < steps.size() || played == rest().size();
    const bool is_unopposed =
        !part.told().thwarted && kept == length && is_last && !part.reached().now().holds(input_.goal);
    if (part.stands() || is_unopposed) return finish(std::move(part), !has_more && kept == length);

    if (part.told().thwarted && !earlier_ && director_ == Director::Planner) strike_earlier(part, steps);
    game_ = part.reached();
    told_ = joined(std::move(told_), std::move(part).take(kept)).story;
    is_new_turn_ = told_.steps.back().by_player;
    if (is_new_turn_ && director_ == Director::Planner && input_.script.foreseen_turns) fire_triggers();
    return std::nullopt;
  }

  // Before the player's step that spoils the blow, or without those whose own step does.
  void strike_earlier(const RehearsedPart& spoiled, std::span<const world::Action> steps) {
    const std::span<const story::Step> lead_up =
        std::span(spoiled.told().story.steps).first(*spoiled.first_change() + 1);
    if (lead_up.back().by_player) steps = steps.first(players_steps_in(lead_up));
    story::StorySettings settings = settings_for(steps);
    for (const world::Intention reason : lead_up.back().reasons) settings.casting.barred.push_back(reason.character);
    RehearsedPart part = tell(std::move(settings), steps, kShareOfAnEarlierBlow);
    if (part.stands()) earlier_ = finish(std::move(part), false);
  }

  // The next part knows of no step of the player's yet, so it would leave this turn's out.
  void fire_triggers() {
    const world::Party party = input_.settings.party();
    const auto is_others = [&](const world::Action& step) { return !party.takes(*game_.now().symbols, step); };
    for (TurnsTaken taken; !is_at_an_end();) {
      const world::Situation before = game_.now();
      const std::optional<world::Action> step = next_step_beside_planner(input_.script, before, taken, is_others);
      if (!step) return;
      taken.add(input_.script, before, *step);
      game_.take(*step);
      told_.steps.push_back({.action = *step,
                             .before = before,
                             .after = game_.now(),
                             .witnessed = story::is_witnessed(input_.settings, *step, before, game_.now())});
    }
  }

  ThwartResult finish(RehearsedPart part, bool may_be_proven) const {
    const bool is_as_searched = told_.steps.empty() && !part.first_change();
    const std::size_t length = part.told().story.steps.size();
    ThwartResult result = std::move(part).take(length);
    result.proven = result.proven && may_be_proven && told_.steps.empty();
    return is_as_searched ? result : retold(std::move(result));
  }

  // The systems see every step, so no two can change places.
  ThwartResult retold(ThwartResult part) const {
    ThwartResult whole = joined(told_, std::move(part));
    std::vector<story::Step>& steps = whole.story.steps;
    for (std::uint32_t index = 1; index < steps.size(); ++index) steps[index].depends_on = {index - 1};
    if (!told_.steps.empty()) whole.rank = story::rank_as_told(whole.story, input_.settings.direction);
    return whole;
  }

  ThwartResult stopped_by_systems() const {
    const world::Situation& now = game_.now();
    const bool is_lost = now.holds(input_.goal);
    const bool is_spoiled =
        !is_lost && !rest().empty() && !now.can_run(rest().front()) && game_.status() == Status::Playing;
    ThwartResult end{.thwarted = is_lost || (is_spoiled && input_.settings.direction.thwart == story::Thwart::Plan)};
    story::complete_story(now, &input_.settings, {}, input_.goal, end.story);
    ThwartResult whole = retold(std::move(end));
    if (is_spoiled) whole.story.conflicts.push_back(blocking(rest().front()));
    return whole;
  }

  // It is laid to the last step that took away something which the player's next one lacks.
  story::Conflict blocking(const world::Action& step) const {
    const std::string lack = game_.now().unmet(step).front();
    std::size_t culprit = told_.steps.size() - 1;
    while (culprit > 0 && std::ranges::count(told_.steps[culprit].before.unmet(step), lack) > 0) --culprit;
    const world::Agents agents = game_.now().symbols->agents(step);
    return {.step = static_cast<std::uint32_t>(culprit),
            .thwarted = *std::ranges::find_first_of(agents, input_.settings.party().members),
            .blocked = step,
            .plan_index = static_cast<std::uint32_t>(plan_.size() - rest().size()),
            .fact = lack};
  }

  Director director_;
  const DirectorInput& input_;
  std::span<const world::Action> plan_;
  search::Budget& budget_;
  story::Story told_;  // the parts so far
  Rehearsal game_;     // after those
  bool is_new_turn_ = false;
  std::optional<ThwartResult> earlier_;  // a whole story that escapes the first change to spoil one
};

}  // namespace

Rehearser::Rehearser(const TurnTransaction& game, const DirectorInput& input, std::span<const world::Action> plan) {
  if (input.is_in_session && Rehearsal::is_needed(game))
    has_change_ahead_ = has_change_ahead(start_.emplace(game), plan, input.goal);
}

ThwartResult Rehearser::direct(Director director, const DirectorInput& input, std::span<const world::Action> plan,
                               search::Budget& budget) const {
  if (!start_) return play::direct(director, input, plan, budget);
  return StoryInParts(director, *start_, input, plan, budget).run(has_change_ahead_);
}

}  // namespace agley::play
