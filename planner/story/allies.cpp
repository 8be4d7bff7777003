#include "planner/story/allies.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/story/foresight.hpp"
#include "planner/story/goal_pattern.hpp"
#include "planner/story/possible_step.hpp"
#include "planner/story/witness.hpp"

namespace agley::story {
namespace {

using world::Action;
using world::Intention;
using world::ObjectId;
using world::Situation;

// Where the plan leads if nobody else moves.
struct Prospect {
  Situation end;
  bool succeeds = false;
};

// One step that may be a blow, and all that is asked of it whoever the ally is.
struct Threat {
  const StorySettings& settings;
  const pddl::Formula& goal;
  std::span<const Action> rest;
  const Action& blow;
  Foresight foresight{settings.believability, settings.party()};

  Prospect prospect(Situation now) const {
    for (const Action& step : rest) {
      std::optional<Situation> next = now.holds(goal) ? std::nullopt : after_if_possible(now, step);
      if (!next) return {std::move(now), false};
      now = std::move(*next);
    }
    const bool succeeds = !now.holds(goal);
    return {std::move(now), succeeds};
  }

  bool would_lose(const Situation& now, const Action& step, Intention wish) const {
    const std::optional<Situation> struck = after_if_possible(now, step);
    return struck && !prospect(*struck).end.is_met(wish);
  }

  // The attackers' other steps of the same action, and the same step by anyone who would achieve a goal with it.
  std::vector<Action> variants(const Situation& now) const {
    const world::Symbols& symbols = *now.symbols;
    world::Values anyones = blow.arguments;
    for (const pddl::Formula& agent : symbols.schema(blow).agents) {
      if (agent.kind == pddl::Kind::Variable) anyones[agent.index] = world::kUnbound;
    }
    std::vector<Action> steps = now.applicable(blow.schema, world::view(anyones));
    std::erase_if(steps, [&](const Action& step) { return !achieves_a_goal_of_each_agent(now, step); });
    for (const ObjectId attacker : symbols.agents(blow))
      std::ranges::move(now.actions_of(attacker, blow.schema), std::back_inserter(steps));
    std::erase_if(steps, [&](const Action& step) { return settings.party().takes(symbols, step); });
    return steps;
  }

  static bool achieves_a_goal_of_each_agent(const Situation& now, const Action& step) {
    const std::optional<Situation> after = after_if_possible(now, step);
    const auto is_achieved = [&](Intention each) { return !now.is_met(each) && after->is_met(each); };
    return after && std::ranges::all_of(now.symbols->agents(step), [&](ObjectId agent) {
             return std::ranges::any_of(now.intentions(agent), is_achieved);
           });
  }
};

// One ally's ways to keep one goal from a threat.
class RescueSearch {
 public:
  RescueSearch(const Threat& threat, const Situation& now, Intention wish)
      : threat_(threat), now_(now), believed_(now.believed_by(wish.character)), wish_(wish) {}

  bool sees_the_threat() const {
    return believed_.is_held(wish_) && threat_.prospect(believed_).end.is_met(wish_) &&
           threat_.would_lose(believed_, threat_.blow, wish_);
  }

  std::optional<Rescue> from_here() const { return is_on_scene(believed_) ? finish(now_, believed_) : std::nullopt; }

  std::optional<Rescue> after_coming() const {
    if (threat_.settings.direction.max_steps_each < 2 || is_on_scene(believed_)) return std::nullopt;
    for (const Action& step : steps_that_change_sight()) {
      const std::optional<Situation> imagined = afford(believed_, step);
      const std::optional<Situation> real =
          imagined && is_on_scene(*imagined) ? after_if_possible(now_, step) : std::nullopt;
      std::optional<Rescue> rescue = real && !real->holds(threat_.goal) ? finish(*real, *imagined) : std::nullopt;
      if (!rescue) continue;
      rescue->steps.insert(rescue->steps.begin(), told(step, now_, *real));
      return rescue;
    }
    return std::nullopt;
  }

 private:
  // Whether the ally, in the player's place, would see an attacker or a player act.
  bool is_on_scene(const Situation& situation) const {
    const StorySettings& settings = threat_.settings;
    const auto sees = [&](ObjectId actor) {
      return situation.holds(*settings.witness, world::bindings_of(wish_.character, actor));
    };
    return !settings.witness || std::ranges::any_of(situation.symbols->agents(threat_.blow), sees) ||
           std::ranges::any_of(settings.party().members, sees);
  }

  // Those of the actions that write a fact which `witness` reads, or that may lead to one through a rule.
  std::vector<Action> steps_that_change_sight() const {
    const world::RuleIndex& rules = now_.symbols->rules();
    const std::array<pddl::Variable, 2> roles{{{.slot = 0}, {.slot = 1}}};
    std::vector<bool> may_change(now_.description().actions.size(), false);
    for (const world::Occurrence& read : world::reads_of(*threat_.settings.witness, roles)) {
      const world::Head head = world::head_of(*read.formula);
      if (now_.symbols->is_derived(head)) return believed_.actions_of(wish_.character);
      for (const world::Occurrence* write : rules.writers(head)) {
        if (write->rule->kind != world::LiftedRule::Kind::Action) return believed_.actions_of(wish_.character);
        may_change[write->rule->number] = true;
      }
    }
    std::vector<Action> steps;
    for (pddl::SchemaId schema = 0; schema < may_change.size(); ++schema) {
      if (may_change[schema])
        std::ranges::move(believed_.actions_of(wish_.character, schema), std::back_inserter(steps));
    }
    return steps;
  }

  std::optional<Rescue> finish(const Situation& real, const Situation& imagined) const {
    for (const Action& step : imagined.actions_of(wish_.character)) {
      const std::optional<Situation> hoped = afford(imagined, step);
      if (!hoped || !is_safe(*hoped, believed_)) continue;
      const std::optional<Situation> after = after_if_possible(real, step);
      if (after && is_safe(*after, now_)) return Rescue{{told(step, real, *after)}, threat_.prospect(*after).succeeds};
    }
    return std::nullopt;
  }

  // The situation after the step, unless it needs someone else's consent or costs the ally too much.
  std::optional<Situation> afford(const Situation& before, const Action& step) const {
    const world::Symbols& symbols = *before.symbols;
    std::optional<Situation> after = symbols.agents(step).size() == 1 ? after_if_possible(before, step) : std::nullopt;
    if (!after || threat_.foresight.deterrent(before, *after, wish_)) return std::nullopt;
    const auto rank = [&](Intention each) {
      return first_match(threat_.settings.believability.priorities, symbols, each);
    };
    const auto is_betrayed = [&](Intention held) {
      if (held == wish_ || rank(held) > rank(wish_)) return false;
      const auto is_new_and_opposed = [&](Intention other) {
        return !before.is_held(other) && are_opposed(symbols.expression(held.goal), symbols.expression(other.goal));
      };
      return (before.is_met(held) && !after->is_met(held)) ||
             std::ranges::any_of(after->intentions(wish_.character), is_new_and_opposed);
    };
    return std::ranges::any_of(before.intentions(wish_.character), is_betrayed) ? std::nullopt : after;
  }

  bool is_safe(const Situation& after, const Situation& origin) const {
    if (after.holds(threat_.goal) || threat_.would_lose(after, threat_.blow, wish_)) return false;
    const Prospect prospect = threat_.prospect(after);
    if (!prospect.end.is_met(wish_) || (!prospect.succeeds && threat_.prospect(origin).succeeds)) return false;
    return std::ranges::none_of(threat_.variants(after), [&](const Action& step) {
      return !after.symbols->involves(step, wish_.character) && threat_.would_lose(after, step, wish_);
    });
  }

  Step told(const Action& action, const Situation& before, const Situation& after) const {
    return {.action = action,
            .before = before,
            .after = after,
            .witnessed = is_witnessed(threat_.settings, action, before, after),
            .reasons = {wish_},
            .mistaken = std::vector<pddl::Formulas>(before.may_be_mistaken() ? 1 : 0),
            .prevents = threat_.blow};
  }

  const Threat& threat_;
  const Situation& now_;
  Situation believed_;
  Intention wish_;
};

}  // namespace

Allies::Allies(const StorySettings& settings, const pddl::Formula& goal, const Situation& start,
               std::span<const Action> plan)
    : settings_(settings), goal_(goal), party_(settings.party()), before_last_step_(start), end_(start) {
  if (!settings.believability.allies) return;
  for (const Action& step : plan) {
    std::optional<Situation> next = after_if_possible(end_, step);
    before_last_step_ = end_;
    if (!next || next->holds(goal)) break;
    end_ = std::move(*next);
  }
  const world::Symbols& symbols = *start.symbols;
  for (const ObjectId player : party_.members) {
    for (const Intention own : start.intentions(player)) {
      shared_.push_back(own.goal);
      for (const pddl::Formula& part : pddl::conjuncts_of(symbols.expression(own.goal)))
        shared_.push_back(symbols.intern(part));
    }
  }
}

bool Allies::names_a_player(const pddl::Formula& goal) const {
  if (goal.kind == pddl::Kind::Object) return party_.has(goal.index);
  return std::ranges::any_of(goal.parts, [&](const pddl::Formula& part) { return names_a_player(part); });
}

bool Allies::is_on_players_side(Intention intention) const {
  if (!settings_.believability.allies || party_.has(intention.character) || !end_.is_met(intention)) return false;
  return names_a_player(end_.symbols->expression(intention.goal)) || std::ranges::count(shared_, intention.goal) > 0 ||
         !before_last_step_.is_met(intention);
}

std::vector<Intention> Allies::held_in(const Situation& situation) const {
  std::vector<Intention> held;
  if (!settings_.believability.allies) return held;
  const world::State& state = situation.state;
  state.for_each(state.candidates(world::predicate_head(pddl::kIntends), {}), [&](world::Arguments fact) {
    const bool is_intention = fact.size() == 2 && !world::is_expression(fact[0]) && world::is_expression(fact[1]);
    if (is_intention && is_on_players_side({fact[0], fact[1]})) held.push_back({fact[0], fact[1]});
    return true;
  });
  // A goal's number depends on when it was first met, and the answer must not.
  std::ranges::sort(held, {}, [&](Intention each) { return std::pair(each.character, end_.symbols->text(each.goal)); });
  return held;
}

std::optional<Rescue> Allies::rescue(const Situation& now, std::span<const Action> rest, const Action& step) const {
  if (party_.takes(*now.symbols, step)) return std::nullopt;
  std::vector<Intention> wishes = held_in(now);
  std::erase_if(wishes, [&](Intention wish) { return now.symbols->involves(step, wish.character); });
  const std::optional<Situation> after = wishes.empty() ? std::nullopt : after_if_possible(now, step);
  if (!after) return std::nullopt;

  const Threat threat{settings_, goal_, rest, step};
  const Situation struck = threat.prospect(*after).end;
  std::erase_if(wishes, [&](Intention wish) { return struck.is_met(wish); });
  if (wishes.empty()) return std::nullopt;
  const Situation spared = threat.prospect(now).end;
  std::vector<RescueSearch> searches;
  for (const Intention wish : wishes) {
    if (!spared.is_met(wish)) continue;
    if (RescueSearch search(threat, now, wish); search.sees_the_threat()) searches.push_back(std::move(search));
  }
  for (const auto way : {&RescueSearch::from_here, &RescueSearch::after_coming}) {
    for (const RescueSearch& search : searches) {
      if (std::optional<Rescue> found = (search.*way)()) return found;
    }
  }
  return std::nullopt;
}

}  // namespace agley::story
