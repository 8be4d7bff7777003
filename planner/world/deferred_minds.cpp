#include "planner/world/deferred_minds.hpp"

#include <algorithm>
#include <utility>

#include "planner/world/limits.hpp"
#include "planner/world/progression.hpp"

namespace agley::world {
namespace {

// Reading a mind recurses through every step that it is behind, and so does freeing it.
constexpr std::size_t kMostStepsBehind = 128;

}  // namespace

DeferredMinds::DeferredMinds(Situation before, Input input) {
  if (before.state.steps_behind() >= kMostStepsBehind) before.settle_minds();
  const std::size_t behind = before.state.steps_behind() + 1;
  work_ = std::make_unique<Work>(Work{std::move(before), std::move(input), behind});
}

void DeferredMinds::look_at(const State& facts, bool everyone) {
  if (work_->before.symbols->rules().beliefs().perceptions.empty()) return;
  work_->in_view = facts.without_minds();
  work_->everyone_looks = everyone;
  work_->known.clear();
}

std::shared_ptr<const State> DeferredMinds::of(ObjectId character) const {
  const std::scoped_lock lock(mutex_);
  return work_ ? find(character) : find_mind(all_, character);
}

std::span<const State::Mind> DeferredMinds::all() const {
  const std::scoped_lock lock(mutex_);
  if (!work_) return all_;
  work_->before.state.minds();  // which then frees the states before it
  std::vector<State::Mind> mistaken;
  for (const ObjectId character : work_->before.symbols->characters()) {
    if (SharedState believed = find(character)) mistaken.push_back({character, std::move(believed)});
  }
  all_ = std::move(mistaken);
  work_.reset();
  return all_;
}

std::size_t DeferredMinds::steps_behind() const {
  const std::scoped_lock lock(mutex_);
  return work_ ? work_->steps_behind : 0;
}

DeferredMinds::SharedState DeferredMinds::find(ObjectId character) const {
  const Situation& before = work_->before;
  auto found = work_->known.find(character);
  if (found == work_->known.end()) {
    if (character == before.viewpoint.owner || !before.symbols->is_character(character)) return nullptr;
    try {
      found = work_->known.emplace(character, Known{work_out(character)}).first;
    } catch (const UnsettledAxioms& error) {
      const std::shared_ptr<const Occasion>& occasion = work_->input.occasion;
      if (!occasion || !occasion->action) throw;
      throw error.after(before.symbols->text(*occasion->action));
    }
  }
  auto& [state, is_right] = found->second;
  if (state && work_->end && !is_right) is_right = state->has_facts_of(*work_->end) && state->minds().empty();
  return is_right.value_or(false) ? nullptr : state;
}

// Null for one who is known to have kept up with the facts.
DeferredMinds::SharedState DeferredMinds::work_out(ObjectId character) const {
  const Situation& before = work_->before;
  const Input& input = work_->input;
  JoinBudget budget(before.description(), kMaxJoinSteps);
  SharedState believed = before.state.mind_of(character);
  if (input.occasion && !work_->observers) work_->observers = observers_of(before, *input.occasion, budget);
  bool has_changed = input.occasion && std::ranges::binary_search(*work_->observers, character);
  if (has_changed) {
    believed = observe(character, believed, budget);
    if (!believed) return nullptr;
  } else if (!believed) {
    if (!work_->as_it_was) work_->as_it_was = std::make_shared<const State>(before.state.without_minds());
    believed = work_->as_it_was;
  }
  if (Effects told = held_by(input.told, character); !told.empty()) {
    Situation mind{before.symbols, *believed, {character, before.viewpoint.depth + 1}};
    if (accept(mind, std::move(told), budget)) {
      believed = std::make_shared<const State>(std::move(mind.state));
      has_changed = true;
    }
  }
  if (!work_->in_view || (!has_changed && !work_->everyone_looks)) return believed;
  Situation alone{before.symbols, *work_->in_view, before.viewpoint};
  alone.state.set_minds({{character, std::move(believed)}});
  Progression(alone, budget).perceive(character);
  return alone.state.mind_of(character);
}

DeferredMinds::SharedState DeferredMinds::observe(ObjectId character, const SharedState& believed,
                                                  JoinBudget& budget) const {
  const Situation& before = work_->before;
  const std::shared_ptr<const Occasion>& occasion = work_->input.occasion;
  const bool is_deepest = before.viewpoint.depth + 1 == before.description().belief_depth;
  const bool is_impersonal =
      !occasion->mentions_beliefs && (is_deepest || (!believed && work_->observers == before.symbols->characters()));
  if (!is_impersonal) return after_observing(before, character, believed.get(), occasion, budget);
  if (!believed) return nullptr;
  // The deepest states are the most numerous, and many of them are one and the same.
  SharedState& result = work_->after_observing[believed.get()];
  if (!result) result = after_observing(before, character, believed.get(), occasion, budget);
  return result;
}

}  // namespace agley::world
