#include "planner/play/directors/selection.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <deque>
#include <utility>

#include "planner/play/directors/persistence.hpp"
#include "planner/play/directors/rehearser.hpp"
#include "planner/play/directors/ways_out.hpp"
#include "planner/play/rules/referee.hpp"

namespace agley::play {
namespace {

constexpr int kMostStoriesAsked = 6;
constexpr int kStoriesComparedForSuspense = 2;

// In order of importance. What the direction does not ask for is true of every story.
struct Merit {
  bool is_fair = true;
  bool has_persisted = false;
  bool is_unseen = true;
  bool is_foreshadowed = true;
  std::size_t ways_closed = 0;  // fewer than kMostWaysOut

  bool is_enough() const { return is_fair && (has_persisted || (is_unseen && is_foreshadowed)); }
  auto operator<=>(const Merit&) const = default;
};

story::ThwartResult with_scheme(story::ThwartResult result) {
  if (!result.thwarted || result.story.steps.empty()) return result;
  result.scheme = story::scheme_of(result.story);
  story::mark_foreshadowing(*result.scheme, result.story);
  return result;
}

class Selection {
 public:
  Selection(const TurnTransaction& game, const DirectorInput& input, std::span<const world::Action> plan,
            search::Budget& budget)
      : game_(game), input_(input), direction_(input.settings.direction), plan_(plan), budget_(budget) {}

  story::ThwartResult run() && {
    Query first{input_.settings, plan_.size()};
    const std::optional<StandingScheme> interrupted = has_preferences() ? interrupted_scheme(game_) : std::nullopt;
    if (interrupted && tell_again(*interrupted, false)) return std::move(*best_);
    if (const std::optional<StandingScheme> standing = standing_scheme(game_)) {
      if (tell_again(*standing, true)) return std::move(*best_);
      if (has_preferences() && !standing->cast.empty()) put_to(*standing, first);
    }
    for (queries_.push_back(std::move(first)); !queries_.empty() && !is_settled(); queries_.pop_front())
      consider(queries_.front());
    return std::move(*best_);
  }

 private:
  struct Query {
    story::StorySettings settings;
    std::size_t steps = 0;  // the blow must come before the last of so many
    bool is_standing = false;
  };

  bool looks_for_ways_out() const { return direction_.fair || direction_.suspense; }
  bool has_preferences() const { return looks_for_ways_out() || direction_.variety > 0; }

  // For the sake of variety, half of the seeds do not. Or whoever leaves the fewest ways out would always be chosen.
  bool seeks_tighter() const {
    return direction_.suspense && (direction_.variety == 0 || input_.settings.seed % 2 == 0);
  }

  bool is_settled() {
    if (!best_) return false;
    if (asked_ == kMostStoriesAsked || !budget_.in_time()) return true;
    const bool could_be_tighter = seeks_tighter() && !merit_.has_persisted && merit_.ways_closed + 1 < kMostWaysOut;
    return best_->thwarted && merit_.is_enough() && (!could_be_tighter || good_enough_ >= kStoriesComparedForSuspense);
  }

  story::ThwartResult ask(const Query& query) {
    ++asked_;
    const DirectorInput input{input_.situation, query.settings, input_.goal, input_.script};
    const story::Casting& casting = query.settings.casting;
    if (!casting.only && casting.barred.empty())
      return with_scheme(rehearser_.direct(Director::Planner, input, plan_, budget_));
    search::Budget part = budget_.share(best_ ? budget_.left() / 2 : budget_.left());
    story::ThwartResult result = rehearser_.direct(Director::Planner, input, plan_.first(query.steps), part);
    budget_.charge(part);
    result.proven = false;
    return with_scheme(std::move(result));
  }

  // A player who sends the same steps has let the moment pass, so the scheme may strike before they move.
  bool tell_again(const StandingScheme& standing, bool has_struck) {
    if (!repeats(standing.rest, plan_)) return false;
    Query query{settings_for_cast(input_.settings, standing.cast), plan_.size()};
    if (standing.is_under_way) query.settings.direction.first = story::First::Any;
    query.settings.direction.plan_share =
        static_cast<double>(standing.steps_to_blow) / static_cast<double>(plan_.size());
    // Or a later blow might outrank the one that fell.
    query.steps = std::min<std::size_t>(standing.steps_to_blow + 1, plan_.size());
    story::ThwartResult result = ask(query);
    if (!result.scheme) return false;
    result.scheme->persisted = result.scheme->is_repeated = has_struck;
    if (looks_for_ways_out()) result.ways_out = find_ways_out(game_, input_, plan_, result, budget_);
    best_ = std::move(result);
    return true;
  }

  // A changed plan meets the same scheme first. If it answers that scheme, the villain has had their turn. In a fair
  // game so has everyone, or a way out would be no way to win.
  void put_to(const StandingScheme& standing, Query& others) {
    if (steps_until_struck(input_, standing.cast, plan_, budget_))
      queries_.push_back({settings_for_cast(input_.settings, standing.cast), plan_.size(), true});
    else if (direction_.fair)
      others.settings = settings_for_cast(input_.settings, {});
    else
      others.settings.casting.barred.push_back(standing.cast.front());
  }

  void consider(const Query& query) {
    story::ThwartResult result = ask(query);
    if (!result.scheme) {
      if (!best_ && !query.is_standing) best_ = std::move(result);
      return;
    }
    result.scheme->persisted = query.is_standing;
    if (result.proven) proven_rank_ = result.rank;
    most_goals_ = std::max(most_goals_, result.rank.goals_achieved);
    const Merit merit = merit_of(result);
    good_enough_ += merit.is_enough() ? 1 : 0;
    follow_up(query, result, merit);
    if (best_ && merit <= merit_) return;
    result.proven = proven_rank_ && ties_with(*proven_rank_, result.rank);
    best_ = std::move(result);
    merit_ = merit;
  }

  static bool ties_with(story::Rank one, const story::Rank& other) {
    one.goals_attempted = other.goals_attempted;
    return one == other;
  }

  void follow_up(const Query& query, const story::ThwartResult& result, const Merit& merit) {
    const story::Scheme& scheme = *result.scheme;
    if (scheme.motive && !query.settings.casting.only) {
      Query& without = queries_.emplace_back(query);
      without.settings.casting.barred.push_back(scheme.motive->character);
    }
    const std::size_t steps = std::min<std::size_t>(result.rank.plan_executed, query.steps - 1);
    if (merit.is_fair || !scheme.blow || steps < 2) return;
    Query& earlier =
        queries_.emplace_back(Query{settings_for_cast(query.settings, scheme.cast), steps, query.is_standing});
    earlier.settings.direction.plan_share = 1;
  }

  bool is_unseen(const story::ThwartResult& result) const {
    const std::optional<world::Intention> motive = result.scheme->motive;
    const bool is_affordable = result.rank.goals_achieved >= (1 - direction_.variety) * most_goals_;
    return is_affordable && motive && !game_.snapshot().seen.contains(character_and_goal(game_.symbols(), *motive));
  }

  // It looks for ways out only if the story could be the best with them.
  Merit merit_of(story::ThwartResult& result) {
    Merit merit{.has_persisted = result.scheme->persisted};
    if (direction_.variety > 0) merit.is_unseen = is_unseen(result);
    if (direction_.suspense) {
      merit.is_foreshadowed = std::ranges::any_of(result.story.steps, &story::Step::foreshadows);
      merit.ways_closed = kMostWaysOut - 1;
    }
    if (!looks_for_ways_out() || (best_ && merit <= merit_)) return merit;
    result.ways_out = find_ways_out(game_, input_, plan_, result, budget_);
    merit.is_fair = !result.ways_out->plans.empty();
    merit.ways_closed = direction_.suspense && merit.is_fair ? kMostWaysOut - result.ways_out->plans.size() : 0;
    return merit;
  }

  const TurnTransaction& game_;
  const DirectorInput& input_;
  const story::Direction& direction_;
  std::span<const world::Action> plan_;
  search::Budget& budget_;
  Rehearser rehearser_{game_, input_, plan_};

  std::deque<Query> queries_;  // adding to it moves none
  int asked_ = 0;
  int good_enough_ = 0;
  std::uint32_t most_goals_ = 0;
  std::optional<story::Rank> proven_rank_;
  std::optional<story::ThwartResult> best_;
  Merit merit_;
};

}  // namespace

story::ThwartResult select_story(const TurnTransaction& game, Director director, const DirectorInput& input,
                                 std::span<const world::Action> plan, search::Budget& budget) {
  if (director != Director::Planner)
    return with_scheme(Rehearser(game, input, plan).direct(director, input, plan, budget));
  return Selection(game, input, plan, budget).run();
}

}  // namespace agley::play
