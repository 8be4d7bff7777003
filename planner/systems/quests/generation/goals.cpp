#include "planner/systems/quests/generation/goals.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/systems/quests/generation/literals.hpp"

namespace agley::quests {
namespace {

// Objects are first tried at random, since a template may have very many fillings. If these tries fail it has few, and
// a join lists them.
constexpr int kFillingTries = 64;

bool names(const Goal::Part& part, world::Value object) {
  return std::ranges::count(world::view(part.bindings).last(part.wish->own_variables().size()), object) > 0;
}

}  // namespace

Goals::Goals(const world::Situation& truth, const OfferConfig& config, world::ObjectId giver, world::ObjectId player,
             std::uint64_t seed)
    : truth_(&truth), roles_{giver, player}, seed_(seed), random_(seed, truth.symbols->text(giver)) {
  if (truth.may_be_mistaken()) believed_ = truth.believed_by(giver);
  const auto is_in = [&](const json::Group& group) { return group.includes(symbols().description(), giver); };
  const bool is_giver = std::ranges::any_of(config.givers, is_in);
  const auto is_its = [&](const Wish& wish) {
    return (wish.giver ? is_in(*wish.giver) : is_giver) && !names_removed(symbols(), wish.goal);
  };

  // Wishes come first, since a wish has words of its own for a goal that may be an intention too.
  for (const Wish& wish : config.wishes) {
    if (is_its(wish) && is_legal(wish, roles_)) list(bind(wish, roles_));
  }
  if (is_giver) {
    for (const world::Intention intention : situation().intentions(giver)) list({symbols().expression(intention.goal)});
  }
  std::ranges::stable_sort(listed_, {}, [&](const Goal& goal) { return lot(goal); });
  for (const Wish& wish : config.templates) {
    if (is_its(wish)) templates_.push_back(&wish);
  }
}

std::optional<Goal> Goals::draw(std::size_t most_facts) {
  std::vector<const Wish*> unused = templates_;
  std::vector<Goal::Part> parts;
  for (const std::size_t facts = 1 + random_.below(most_facts); parts.size() < facts && !unused.empty();) {
    std::swap(unused[random_.below(unused.size())], unused.back());
    if (auto part = fill(*unused.back(), parts)) parts.push_back(std::move(*part));
    unused.pop_back();
  }
  if (parts.empty()) return std::nullopt;
  const Goal::Part first = parts.front();
  std::erase_if(parts, [&](const Goal::Part& part) { return situation().holds(part.formula); });
  if (parts.empty()) parts.push_back(first);
  std::ranges::sort(parts, {}, &Goal::Part::wish);  // so that the same facts make the same text
  return join(std::move(parts));
}

bool Goals::is_legal(const Wish& wish, const world::Values& bindings) const {
  return !wish.when || situation().holds(*wish.when, world::view(bindings));
}

Goal::Part Goals::bind(const Wish& wish, world::Values bindings) const {
  return {symbols().substitute(wish.goal, world::view(bindings)), &wish, std::move(bindings)};
}

std::optional<Goal::Part> Goals::fill(const Wish& wish, std::span<const Goal::Part> others) {
  const std::span<const pddl::Variable> variables = wish.own_variables();
  const auto has_objects = [&](const pddl::Variable& each) { return !symbols().objects_of(each.type).empty(); };
  if (!std::ranges::all_of(variables, has_objects)) return std::nullopt;
  for (int tries = variables.empty() ? 1 : kFillingTries; tries > 0; --tries) {
    world::Values bindings = roles_;
    if (fill_at_random(wish, others, bindings) && is_legal(wish, bindings)) return bind(wish, std::move(bindings));
  }
  if (variables.empty() || !wish.when || fillings(wish).empty()) return std::nullopt;
  world::Values bindings = fillings(wish)[random_.below(fillings(wish).size())];
  return fill_at_random(wish, others, bindings) ? std::optional(bind(wish, std::move(bindings))) : std::nullopt;
}

// Binds the variables that are still free, and says whether the other parts name none of the objects. Two parts would
// often clash over one, as two owners of one sword do, and only an exhaustive search could prove it.
bool Goals::fill_at_random(const Wish& wish, std::span<const Goal::Part> others, world::Values& bindings) {
  bindings.resize(wish.scope.size(), world::kUnbound);
  bool taken = false;
  for (const pddl::Variable& variable : wish.own_variables()) {
    const std::vector<world::ObjectId>& objects = symbols().objects_of(variable.type);
    world::Value& value = bindings[variable.slot];
    if (value == world::kUnbound) value = objects[random_.below(objects.size())];
    taken |= std::ranges::any_of(others, [&](const Goal::Part& other) { return names(other, value); });
  }
  return !taken;
}

// Of the variables that `when` has.
const std::vector<world::Values>& Goals::fillings(const Wish& wish) {
  const auto [known, is_new] = fillings_.try_emplace(&wish);
  if (is_new && wish.when) {
    std::vector<pddl::Variable> used;
    std::ranges::copy_if(wish.own_variables(), std::back_inserter(used), [&](const pddl::Variable& variable) {
      return pddl::mentions_slot(*wish.when, variable.slot);
    });
    known->second = situation().matches(used, *wish.when, world::view(roles_));
  }
  return known->second;
}

Goal Goals::join(std::vector<Goal::Part> parts) const {
  Goal goal{.parts = std::move(parts)};
  for (const Goal::Part& part : goal.parts) goal.formula.parts.push_back(part.formula);
  if (goal.parts.size() == 1) goal.formula = goal.parts.front().formula;
  goal.text = symbols().description().show(goal.formula);
  return goal;
}

void Goals::list(Goal::Part part) {
  Goal goal = join({std::move(part)});
  if (std::ranges::find(listed_, goal.text, &Goal::text) == listed_.end()) listed_.push_back(std::move(goal));
}

}  // namespace agley::quests
