#include "planner/story/play_out.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/progression.hpp"

namespace agley::story {
namespace {

using world::Action;
using world::Intention;
using world::ObjectId;
using world::Situation;

constexpr std::size_t kMostDeliberations = 32;
constexpr std::size_t kBlowsKept = 2;
constexpr std::uint32_t kMostInOneScheme = 3;  // characters
constexpr std::uint32_t kLongestPlanOfOne = 2 * kWindowSteps;
constexpr std::size_t kStepsPastTheBlow = 12;

// The plans that a character has for one goal.
class PlanSketcher {
 public:
  PlanSketcher(const Stage& stage, const Situation& believed, Intention intention, std::uint32_t depth)
      : stage_(stage), believed_(believed), intention_(intention), depth_(depth) {}

  // Any that would thwart the player comes first.
  std::vector<std::vector<Action>> plans() const {
    const Threats::Outlook outlook = stage_.threats.outlook(intention_);
    std::optional<search::LiftedPlanner::Path> direct = sketch(believed_, own_goal(), depth_ + kStepsPastTheBlow);
    std::vector<std::vector<Action>> found;
    // Looking for a way to the author's goal costs most, so it is done only where there is a sign of one.
    const bool is_promising = !direct || (!direct->end.holds(stage_.problem.goal) && touches_the_aim(direct->steps));
    if (is_promising && direct && outlook.strikes) add_by_way_of_a_blow(found);
    if (is_promising && found.empty() && outlook.needs_others && outlook.is_threat()) {
      const CandidatePlanner::Candidates ground = stage_.candidates.find({believed_, intention_, depth_, kNarrowWidth});
      if (!ground.thwarting.empty()) found.push_back(ground.thwarting.front().steps);
      if (!direct && !ground.direct.empty()) found.push_back(ground.direct.front().steps);
    }
    if (direct) found.push_back(std::move(direct->steps));
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

 private:
  const pddl::Formula& own_goal() const { return believed_.symbols->expression(intention_.goal); }

  std::optional<search::LiftedPlanner::Path> sketch(const Situation& from, const pddl::Formula& goal,
                                                    std::size_t longest) const {
    return stage_.candidates.sketch(from, intention_.character, goal, longest);
  }

  bool touches_the_aim(std::span<const Action> steps) const {
    std::set<ObjectId> named;
    pddl::add_named_objects(stage_.problem.goal, named);
    const auto is_named = [&](world::Value each) { return named.contains(each); };
    return named.empty() || std::ranges::any_of(steps, [&](const Action& step) {
             return std::ranges::any_of(step.arguments, is_named);
           });
  }

  // To a part of the author's goal, and from there to their own.
  void add_by_way_of_a_blow(std::vector<std::vector<Action>>& found) const {
    const pddl::Formula& aim = stage_.problem.goal;
    const bool has_parts = aim.kind == pddl::Kind::Or || aim.kind == pddl::Kind::And;
    for (const pddl::Formula& part : has_parts ? std::span(aim.parts) : std::span(&aim, 1)) {
      std::optional<search::LiftedPlanner::Path> blow = sketch(believed_, part, depth_);
      if (!blow || blow->steps.empty()) continue;
      const std::optional<search::LiftedPlanner::Path> rest = sketch(blow->end, own_goal(), kStepsPastTheBlow);
      if (!rest) continue;
      const std::size_t last = blow->steps.size() - 1;
      blow->steps.insert(blow->steps.end(), rest->steps.begin(), rest->steps.end());
      if (is_detour(blow->steps, last)) continue;
      found.push_back(std::move(blow->steps));
      return;
    }
  }

  bool is_detour(std::span<const Action> steps, std::size_t left_out) const {
    Situation now = believed_;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      if (index != left_out && now.can_run(steps[index])) now.apply(steps[index]);
    }
    return now.is_met(intention_);
  }

  const Stage& stage_;
  const Situation& believed_;
  Intention intention_;
  std::uint32_t depth_;
};

class PlayOut {
 public:
  explicit PlayOut(const Stage& stage)
      : stage_(stage),
        plan_(stage.problem.plan),
        direction_(stage.problem.settings->direction),
        pace_(std::min(direction_.max_steps_each, direction_.max_others_in_a_row.value_or(kLoosestPace))),
        aim_(direction_.plan_share * static_cast<double>(plan_.size())) {}

  std::vector<Blow> run(ObjectId character, std::vector<Outset> outsets) && {
    // A scheme takes a while, so one that starts a little early is likelier to end at the best position.
    std::ranges::stable_sort(outsets, {}, [&](const Outset& each) { return std::abs(each.position + 1 - aim_); });
    for (const Outset& outset : outsets) {
      if (!could_improve(outset.position)) continue;
      const Moment start{stage_.alone[outset.position], character, outset.position, pace_};
      outset.errand ? pursue(start, {character, *outset.errand}) : deliberate(start);
      while (!open_.empty()) {
        Moment moment = std::move(open_.back());
        open_.pop_back();
        if (could_improve(moment.position) && (!moment.waits || wait(moment))) deliberate(moment);
      }
    }
    return std::move(blows_);
  }

 private:
  // Somebody about to act, in the true state.
  struct Moment {
    Situation now;
    ObjectId character = 0;
    std::uint32_t position = 0;
    std::uint32_t spare = 0;  // how many more steps they may take before the player's next
    std::uint32_t cast = 1;   // those who have acted on the way here, and they
    std::uint32_t executed = 0;
    std::vector<Action> steps;  // of every plan so far
    bool waits = false;         // until they next see the player act
  };

  bool could_improve(std::uint32_t position) const {
    if (deliberated_.size() >= kMostDeliberations || stage_.candidates.is_spent()) return false;
    if (blows_.empty()) return true;
    const double best = blows_.front().miss;
    return !stage_.problem.settings->takes_any_story && best > kNearestMiss && position - aim_ < best;
  }

  void open(Moment moment, bool waits) {
    moment.waits = waits;
    open_.push_back(std::move(moment));
  }

  void deliberate(const Moment& moment) {
    const Situation believed = moment.now.believed_by(moment.character);
    // Two ways to the same facts may have shown the character different things.
    const auto is_same = [&](const Moment& other) {
      return other.character == moment.character && other.position == moment.position &&
             other.now.state.has_facts_of(moment.now.state) &&
             other.now.believed_by(other.character).state.has_facts_of(believed.state);
    };
    if (std::ranges::any_of(deliberated_, is_same)) return;
    deliberated_.push_back({moment.now, moment.character, moment.position});
    // Whoever has done nothing yet has an outset for each sight of the player.
    if (moment.executed > 0) open(moment, true);
    for (const Intention intention : believed.intentions(moment.character)) {
      if (!believed.is_met(intention) && stage_.threats.outlook(intention).is_threat()) pursue(moment, intention);
    }
  }

  void pursue(const Moment& moment, Intention intention) {
    const Situation believed = moment.now.believed_by(moment.character);
    if (!believed.is_held(intention) || believed.is_met(intention)) return;
    stage_.aim_at(moment.position);
    const auto gaps = static_cast<std::uint32_t>(plan_.size()) - moment.position;
    const PlanSketcher sketcher(stage_, believed, intention, std::min(pace_ * gaps, kLongestPlanOfOne));
    for (const std::vector<Action>& plan : sketcher.plans()) {
      const std::size_t earlier = open_.size();
      if (!follow(moment, plan, stage_.threats.outlook(intention).is_threat())) continue;
      // A blow that comes too early may as well come later, if its dealer holds back and keeps up with the player.
      if (open_.size() > earlier + 1)
        open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(earlier), open_.end() - 1);
      return;
    }
  }

  // Returns whether it ends in a blow.
  bool follow(Moment moment, std::span<const Action> plan, bool is_threat) {
    moment.steps.insert(moment.steps.end(), plan.begin(), plan.end());
    for (const Action& step : plan) {
      if (&step != plan.data()) open(moment, true);
      if (moment.spare == 0) {
        if (moment.position + 1 >= plan_.size()) return false;
        // The moment that waits will see that step, and plan again.
        if (is_threat && sees(moment.now, moment.character, plan_[moment.position])) return false;
        if (!let_player_move(moment)) return false;
      }
      const Situation before = moment.now;
      const Situation believed = before.believed_by(moment.character);
      if (!before.can_run(step) || !believed.can_run(step) || !before.symbols->involves(step, moment.character))
        return follow_other(std::move(moment), step);
      take(moment, step);
      if (is_thwarted(moment)) return true;
      if (stage_.threats.stirs(step)) stir_others(before, step, moment);
      if (has_noticed_something(believed, step, moment)) break;
    }
    open(std::move(moment), false);
    return false;
  }

  // A plan may count on a happening, after which its character thinks again.
  bool follow_other(Moment moment, const Action& step) {
    if (!moment.now.symbols->agents(step).empty() || !moment.now.can_run(step)) return false;
    take(moment, step);
    if (is_thwarted(moment)) return true;
    open(std::move(moment), false);
    return false;
  }

  static void take(Moment& moment, const Action& step) {
    moment.now.apply(step);
    --moment.spare;
    ++moment.executed;
  }

  static bool has_noticed_something(const Situation& believed, const Action& step, const Moment& after) {
    return believed.symbols->rules().beliefs().settling_mentions_them &&
           !believed.after(step).state.has_facts_of(after.now.believed_by(after.character).state);
  }

  static bool sees(const Situation& now, ObjectId character, const Action& step) {
    return now.can_run(step) && std::ranges::binary_search(now.observers(step), character);
  }

  // Whether the character would see the player's next step from there, where `changes` are all that others have done.
  bool may_see(ObjectId character, std::uint32_t position, std::span<const world::Assignment> changes) const {
    const world::Symbols& symbols = *stage_.problem.situation.symbols;
    const Action& step = plan_[position];
    const std::optional<pddl::Formula>& witness = symbols.description().witness;
    const auto facts_at = [&](std::uint32_t moment) {
      Situation facts = stage_.alone[moment].without_beliefs();
      facts.state.assign(changes);
      return facts;
    };
    if (!witness || symbols.schema(step).observers || symbols.involves(step, character))
      return sees(facts_at(position), character, step);
    const std::array moments{facts_at(position), facts_at(position + 1)};
    return std::ranges::any_of(symbols.agents(step), [&](ObjectId actor) {
      return moments[0].holds(*witness, world::bindings_of(character, actor)) ||
             moments[1].holds(*witness, world::bindings_of(character, actor));
    });
  }

  // False if they never see the player again. Most steps go unseen, and that can be told without taking them.
  bool wait(Moment& moment) {
    const auto end = static_cast<std::uint32_t>(std::min(plan_.size(), stage_.alone.size())) - 1;
    if (moment.position >= end) return false;
    const std::vector<world::Assignment> changes = stage_.alone[moment.position].state.changes_to(moment.now.state);
    std::uint32_t seen = moment.position;
    while (seen < end && !may_see(moment.character, seen, changes)) ++seen;
    if (seen == end || !could_improve(seen + 1)) return false;
    while (moment.position <= seen) {
      if (!let_player_move(moment)) return false;
    }
    return true;
  }

  // False if nobody could act after that step.
  bool let_player_move(Moment& moment) {
    if (!moment.now.can_run(plan_[moment.position])) return false;
    moment.now.apply(plan_[moment.position++]);
    moment.spare = pace_;
    return !is_thwarted(moment);
  }

  // If it is, this notes the blow.
  bool is_thwarted(const Moment& moment) {
    stage_.aim_at(moment.position);
    if (!moment.now.holds(stage_.problem.goal)) return false;
    const double miss = std::abs(moment.position - aim_);
    const auto place = std::ranges::lower_bound(blows_, miss, {}, &Blow::miss);
    if (place == blows_.end() || place->miss != miss) blows_.insert(place, {miss, moment.executed, moment.steps});
    blows_.resize(std::min(blows_.size(), kBlowsKept));
    return true;
  }

  void stir_others(const Situation& before, const Action& step, const Moment& after) {
    if (after.cast >= std::min(kMostInOneScheme, direction_.max_cast)) return;
    std::vector<ObjectId> others = audience_of(before, step);
    for (const auto& [fact, content] : before.state.changes_to(after.now.state)) {
      if (fact.head == world::predicate_head(pddl::kIntends) && content) others.emplace_back(fact.arguments[0]);
    }
    for (const ObjectId other : others) {
      if (other == after.character || stage_.problem.party().has(other) || !stage_.problem.may_act(other)) continue;
      const Situation earlier = before.believed_by(other);
      const auto is_stirring = [&](Intention each) {
        return (informs(*before.symbols, step.schema) || !earlier.is_held(each)) &&
               stage_.threats.outlook(each).is_threat();
      };
      if (std::ranges::any_of(after.now.believed_by(other).intentions(other), is_stirring))
        open({after.now, other, after.position, pace_, after.cast + 1, after.executed, after.steps}, false);
    }
  }

  const Stage& stage_;
  std::span<const Action> plan_;
  const Direction& direction_;
  std::uint32_t pace_;
  double aim_;  // the position at which a blow ranks best
  std::vector<Moment> open_;
  std::vector<Moment> deliberated_;
  std::vector<Blow> blows_;
};

}  // namespace

std::vector<Blow> play_out(const Stage& stage, ObjectId character, std::span<const Outset> outsets) {
  return PlayOut(stage).run(character, {outsets.begin(), outsets.end()});
}

std::vector<ObjectId> audience_of(const Situation& before, const Action& step) {
  std::vector<ObjectId> audience = before.observers(step);
  if (!informs(*before.symbols, step.schema)) return audience;
  world::JoinBudget effort(before.description(), world::kMaxJoinSteps);
  for (const world::Belief& told :
       world::effects_of(before, before.symbols->schema(step).effect, step.arguments, effort).beliefs)
    audience.push_back(told.believers.front());
  std::ranges::sort(audience);
  audience.erase(std::ranges::unique(audience).begin(), audience.end());
  return audience;
}

}  // namespace agley::story
