#include "planner/world/belief_update.hpp"

#include <algorithm>
#include <map>

#include "planner/world/limits.hpp"
#include "planner/world/observation.hpp"
#include "planner/world/progression.hpp"

namespace agley::world {
namespace {

using SharedState = std::shared_ptr<const State>;

// An action, or an effect that everyone observes.
class BeliefUpdate {
 public:
  BeliefUpdate(const Situation& start, const pddl::Formula& effect, Arguments bindings, const Action* action)
      : symbols_(*start.symbols),
        effect_(effect),
        bindings_(bindings.begin(), bindings.end()),
        action_(action),
        characters_(symbols_.characters()),
        mentions_beliefs_(symbols_.rules().beliefs().settling_mentions_them ||
                          (action != nullptr ? symbols_.rules().rules()[action->schema].mentions_beliefs
                                             : mentions_beliefs(effect))) {}

  // `corrections` are those of a surprise.
  void happen_in(Situation& now, Effects corrections) {
    JoinBudget budget(now.description(), kMaxJoinSteps);
    Progression progression(now, budget);
    if (!corrections.empty()) separate_minds(now);
    progression.assign(std::move(corrections));
    Effects effects = effects_of(now, effect_, bindings_, budget);
    if (now.keeps_beliefs()) {
      const std::vector<ObjectId> observers = action_ != nullptr ? observers_of(now, *action_, budget) : characters_;
      if (mentions_beliefs_ || observers.size() < characters_.size()) separate_minds(now);
      add_intentions(now, effects);
      const State before = now.state;
      show_to(observers, now, budget);
      progression.follow_minds(before);
    }
    progression.assign(std::move(effects));
    progression.settle();
    merge_minds(now);
  }

 private:
  // An intention that a step gives counts at once, whether or not its holder saw the step.
  static void add_intentions(const Situation& now, Effects& effects) {
    for (const Assignment& fact : effects.facts) {
      if (fact.atom.head != predicate_head(pddl::kIntends) || now.state.believed_by(fact.atom.arguments[0]) == nullptr)
        continue;
      const Believers holder{fact.atom.arguments[0]};
      const auto written = std::ranges::find_if(effects.beliefs, [&](const Belief& belief) {
        return belief.believers == holder && belief.assignment.atom == fact.atom;
      });
      if (written == effects.beliefs.end()) {
        effects.beliefs.push_back({holder, fact});
      } else if (fact.content) {
        written->assignment = fact;
      }
    }
  }

  void show_to(std::span<const ObjectId> observers, Situation& now, JoinBudget& budget) {
    std::vector<State::Mind> minds(now.state.minds().begin(), now.state.minds().end());
    for (auto& [character, state] : minds) {
      if (std::ranges::binary_search(observers, character)) state = after_observing(now, character, state, budget);
    }
    now.state.set_minds(std::move(minds));
  }

  SharedState after_observing(const Situation& now, ObjectId observer, const SharedState& state, JoinBudget& budget) {
    // The deepest states are the most numerous, and many of them are one and the same.
    const bool is_impersonal = !mentions_beliefs_ && now.viewpoint.depth + 1 == now.description().belief_depth;
    if (const auto known = results_.find(state); is_impersonal && known != results_.end()) return known->second;
    Situation believed = now.believed_by(observer);
    const bool is_surprised = action_ != nullptr && !believed.can_run(*action_);
    happen_in(believed, is_surprised ? surprise(now, believed, *action_, budget) : Effects{});
    auto result = std::make_shared<const State>(std::move(believed.state));
    if (is_impersonal && !is_surprised) results_.emplace(state, result);
    return result;
  }

  const Symbols& symbols_;
  const pddl::Formula& effect_;
  Values bindings_;
  const Action* action_;
  std::vector<ObjectId> characters_;
  bool mentions_beliefs_;
  std::map<SharedState, SharedState> results_;
};

}  // namespace

void apply_observed(Situation& situation, const Action& action) {
  BeliefUpdate(situation, situation.symbols->schema(action).effect, view(action.arguments), &action)
      .happen_in(situation, {});
}

void apply_publicly(Situation& situation, const pddl::Formula& effect, Arguments bindings) {
  BeliefUpdate(situation, effect, bindings, nullptr).happen_in(situation, {});
}

void persuade(Situation& situation, ObjectId character, Effects changes, JoinBudget& budget) {
  Situation believed = situation.believed_by(character);
  Progression progression(believed, budget);
  progression.keep_changes(changes);
  if (changes.empty()) return;
  separate_minds(believed);
  progression.assign(std::move(changes));
  progression.settle();
  merge_minds(believed);
  situation.state.set_mind(character, std::make_shared<const State>(std::move(believed.state)));
}

void separate_minds(Situation& situation) {
  if (!situation.keeps_beliefs()) return;
  const std::span<const State::Mind> own = situation.state.minds();
  std::vector<State::Mind> minds;
  SharedState as_it_is;
  auto next = own.begin();
  for (const ObjectId character : situation.symbols->characters()) {
    while (next != own.end() && next->character < character) ++next;
    if (next != own.end() && next->character == character) {
      minds.push_back(*next);
    } else if (character != situation.viewpoint.owner) {
      if (!as_it_is) as_it_is = std::make_shared<const State>(situation.state.without_minds());
      minds.push_back({character, as_it_is});
    }
  }
  if (as_it_is) situation.state.set_minds(std::move(minds));
}

void merge_minds(Situation& situation) {
  const State& state = situation.state;
  std::vector<State::Mind> mistaken;
  const State* last = nullptr;
  bool is_right = false;
  for (const State::Mind& mind : state.minds()) {
    if (mind.state.get() != last) is_right = mind.state->minds().empty() && mind.state->has_facts_of(state);
    last = mind.state.get();
    if (!is_right) mistaken.push_back(mind);
  }
  if (mistaken.size() < state.minds().size()) situation.state.set_minds(std::move(mistaken));
}

}  // namespace agley::world
