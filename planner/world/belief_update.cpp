#include "planner/world/belief_update.hpp"

#include <algorithm>
#include <utility>

#include "planner/world/deferred_minds.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/observation.hpp"
#include "planner/world/progression.hpp"

namespace agley::world {
namespace {

// An intention that a step gives counts at once, whether or not its holder saw the step.
void add_given_intentions(const Situation& now, Effects& effects) {
  for (const Assignment& fact : effects.facts) {
    if (fact.atom.head != predicate_head(pddl::kIntends)) continue;
    const Believers holder{fact.atom.arguments[0]};
    if (holder.front() == now.viewpoint.owner || !now.symbols->is_character(holder.front())) continue;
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

// One state accepts some news, such as the corrections of a surprise, and then the occasion happens, if there is one.
class BeliefUpdate {
 public:
  BeliefUpdate(Situation& now, const std::shared_ptr<const Occasion>& occasion, JoinBudget& budget)
      : now_(now), usage_(now.symbols->rules().beliefs()), occasion_(occasion), budget_(budget) {}

  void run(Effects news) {
    if (now_.keeps_beliefs() && usage_.minds_can_wait) {
      const State before = now_.state;
      if (run_for_the_facts(news)) return;
      now_.state = before;
    }
    run_for_everyone(std::move(news));
  }

 private:
  Effects effects() const {
    const pddl::Formula& effect =
        occasion_->action ? now_.symbols->schema(*occasion_->action).effect : occasion_->public_effect;
    Effects found = effects_of(now_, effect, occasion_->bindings, budget_);
    if (now_.keeps_beliefs()) add_given_intentions(now_, found);
    return found;
  }

  // False if the minds cannot wait after all.
  bool run_for_the_facts(const Effects& news) {
    Progression progression(now_, budget_);
    progression.leave_perceptions();
    std::shared_ptr<DeferredMinds> minds;
    const auto change = [&](DeferredMinds::Input input, std::vector<Assignment> facts) {
      if (minds) minds->end_in(now_.state);
      minds = std::make_shared<DeferredMinds>(now_, std::move(input));
      now_.state.defer_minds(minds);
      progression.assign(std::move(facts));
    };
    if (!news.empty()) change({.told = news.beliefs}, news.facts);
    if (occasion_) {
      Effects found = effects();
      change({occasion_, std::move(found.beliefs)}, std::move(found.facts));
    }
    minds->look_at(now_.state, progression.take_perceived_change() || (occasion_ && !news.beliefs.empty()));
    if (!progression.settle_facts()) return false;
    minds->end_in(now_.state);
    return true;
  }

  void run_for_everyone(Effects news) {
    Progression progression(now_, budget_);
    separate_minds(now_);
    progression.assign(std::move(news));
    if (occasion_) {
      Effects found = effects();
      if (now_.keeps_beliefs()) show(progression);
      progression.assign(std::move(found));
    }
    progression.settle();
    merge_minds(now_);
  }

  void show(Progression& progression) {
    const State before = now_.state;
    const std::vector<ObjectId> watching = observers_of(now_, *occasion_, budget_);
    std::vector<State::Mind> minds(before.minds().begin(), before.minds().end());
    for (auto& [character, state] : minds) {
      if (std::ranges::binary_search(watching, character))
        state = after_observing(now_, character, state.get(), occasion_, budget_);
    }
    now_.state.set_minds(std::move(minds));
    progression.follow_minds(before);
  }

  Situation& now_;
  const BeliefUsage& usage_;
  const std::shared_ptr<const Occasion>& occasion_;
  JoinBudget& budget_;
};

void happen_in(Situation& situation, const std::shared_ptr<const Occasion>& occasion, Effects corrections = {}) {
  JoinBudget budget(situation.description(), kMaxJoinSteps);
  BeliefUpdate(situation, occasion, budget).run(std::move(corrections));
}

}  // namespace

std::vector<ObjectId> observers_of(const Situation& before, const Occasion& occasion, JoinBudget& budget) {
  return occasion.action ? observers_of(before, *occasion.action, budget) : before.symbols->characters();
}

void apply_observed(Situation& situation, const Action& action) {
  const RuleIndex& rules = situation.symbols->rules();
  const bool mentions_them = rules.beliefs().settling_mentions_them || rules.rules()[action.schema].mentions_beliefs;
  happen_in(situation, std::make_shared<const Occasion>(Occasion{action, {}, action.arguments, mentions_them}));
}

void apply_publicly(Situation& situation, const pddl::Formula& effect, Arguments bindings) {
  const bool mentions_them = situation.symbols->rules().beliefs().settling_mentions_them || mentions_beliefs(effect);
  happen_in(situation,
            std::make_shared<const Occasion>(Occasion{{}, effect, {bindings.begin(), bindings.end()}, mentions_them}));
}

std::shared_ptr<const State> after_observing(const Situation& before, ObjectId observer, const State* believed,
                                             const std::shared_ptr<const Occasion>& occasion, JoinBudget& budget) {
  Situation mind{before.symbols,
                 believed != nullptr ? *believed : before.state.without_minds(),
                 {observer, before.viewpoint.depth + 1}};
  const bool is_surprised = occasion->action && !mind.can_run(*occasion->action);
  happen_in(mind, occasion, is_surprised ? surprise(before, mind, *occasion->action, budget) : Effects{});
  return std::make_shared<const State>(std::move(mind.state));
}

bool accept(Situation& believed, Effects changes, JoinBudget& budget) {
  Progression(believed, budget).keep_changes(changes);
  if (changes.empty()) return false;
  const std::shared_ptr<const Occasion> no_occasion;
  BeliefUpdate(believed, no_occasion, budget).run(std::move(changes));
  return true;
}

void persuade(Situation& situation, ObjectId character, Effects changes, JoinBudget& budget) {
  Situation believed = situation.believed_by(character);
  if (accept(believed, std::move(changes), budget))
    situation.state.set_mind(character, std::make_shared<const State>(std::move(believed.state)));
}

void separate_minds(Situation& situation) {
  if (!situation.keeps_beliefs()) return;
  const std::span<const State::Mind> own = situation.state.minds();
  std::vector<State::Mind> minds;
  std::shared_ptr<const State> as_it_is;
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
    if (mind.state.get() != last) is_right = mind.state->has_facts_of(state) && mind.state->minds().empty();
    last = mind.state.get();
    if (!is_right) mistaken.push_back(mind);
  }
  if (mistaken.size() < state.minds().size()) situation.state.set_minds(std::move(mistaken));
}

}  // namespace agley::world
