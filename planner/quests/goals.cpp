#include "planner/quests/goals.hpp"

#include <algorithm>
#include <utility>

namespace agley::quests {
namespace {

// Objects are tried at random rather than counted, since a template may have very many combinations.
constexpr int kFillingTries = 64;

bool names(const Goal::Part& part, world::Value object) {
  return std::ranges::count(world::view(part.bindings).last(part.wish->own_variables().size()), object) > 0;
}

}  // namespace

Goals::Goals(const world::Situation& situation, const Settings& settings, world::ObjectId giver, world::ObjectId player,
             std::span<const world::IntentionId> intentions, std::uint64_t seed)
    : situation_(&situation), roles_{giver, player}, seed_(seed), dice_(seed, situation.grounding->object_name(giver)) {
  const auto is_in = [&](const world::json::Group& group) { return group.includes(grounding().description(), giver); };
  const bool is_giver = std::ranges::any_of(settings.givers, is_in);
  const auto is_its = [&](const Wish& wish) { return wish.giver ? is_in(*wish.giver) : is_giver; };

  // Wishes come first, since a wish has words of its own for a goal that may be an intention too.
  for (const Wish& wish : settings.wishes) {
    if (is_its(wish) && (!wish.when || is_true(*wish.when, roles_))) list(bind(wish, roles_));
  }
  for (const world::IntentionId id : intentions) {
    if (is_giver && situation.state.holds(grounding().task().intentions[id].held)) list({grounding().goal_formula(id)});
  }
  std::ranges::stable_sort(listed_, {}, [&](const Goal& goal) { return lot(goal); });
  for (const Wish& wish : settings.templates) {
    if (is_its(wish)) templates_.push_back(&wish);
  }
}

std::optional<Goal> Goals::draw(std::size_t most_facts) {
  std::vector<const Wish*> unused = templates_;
  std::vector<Goal::Part> parts;
  for (const std::size_t facts = 1 + dice_.below(most_facts); parts.size() < facts && !unused.empty();) {
    std::swap(unused[dice_.below(unused.size())], unused.back());
    if (auto part = fill(*unused.back(), parts)) parts.push_back(std::move(*part));
    unused.pop_back();
  }
  if (parts.empty()) return std::nullopt;
  const Goal::Part first = parts.front();
  std::erase_if(parts, [&](const Goal::Part& part) { return is_true(part.formula, {}); });
  if (parts.empty()) parts.push_back(first);
  std::ranges::sort(parts, {}, &Goal::Part::wish);  // so that the same facts make the same text
  return join(std::move(parts));
}

bool Goals::is_true(const pddl::Formula& condition, const world::Values& bindings) const {
  return holds(grounding().compile(condition, world::view(bindings)), situation_->state);
}

Goal::Part Goals::bind(const Wish& wish, world::Values bindings) const {
  return {grounding().symbols().substitute(wish.goal, world::view(bindings)), &wish, std::move(bindings)};
}

// No object is drawn for two parts. They would often clash, as two owners of one sword do, and only an exhaustive
// search could prove it.
std::optional<Goal::Part> Goals::fill(const Wish& wish, std::span<const Goal::Part> others) {
  for (int tries = wish.own_variables().empty() ? 1 : kFillingTries; tries > 0; --tries) {
    world::Values bindings = roles_;
    bool taken = false;
    for (const pddl::Variable& variable : wish.own_variables()) {
      const std::vector<world::ObjectId>& objects = grounding().symbols().objects_of(variable.type);
      if (objects.empty()) return std::nullopt;
      bindings.push_back(objects[dice_.below(objects.size())]);
      taken |= std::ranges::any_of(others, [&](const Goal::Part& other) { return names(other, bindings.back()); });
    }
    if (!taken && (!wish.when || is_true(*wish.when, bindings))) return bind(wish, std::move(bindings));
  }
  return std::nullopt;
}

Goal Goals::join(std::vector<Goal::Part> parts) const {
  Goal goal{.parts = std::move(parts)};
  for (const Goal::Part& part : goal.parts) goal.formula.parts.push_back(part.formula);
  if (goal.parts.size() == 1) goal.formula = goal.parts.front().formula;
  goal.text = grounding().description().show(goal.formula);
  return goal;
}

void Goals::list(Goal::Part part) {
  Goal goal = join({std::move(part)});
  if (std::ranges::find(listed_, goal.text, &Goal::text) == listed_.end()) listed_.push_back(std::move(goal));
}

}  // namespace agley::quests
