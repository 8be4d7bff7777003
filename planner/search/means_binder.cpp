#include "planner/search/means_binder.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace agley::search {
namespace {

constexpr Slots kEverySlot = ~Slots{0};

// A fixed fact with so few matches binds first, so that the subgoal is the key that fits and not just any key.
constexpr std::size_t kFewMatches = 8;

Slots open_slots(const Option& option) {
  Slots open = 0;
  for (const pddl::Variable& variable : option.approach->variables()) {
    if (option.bindings[variable.slot] == world::kUnbound) open |= Slots{1} << variable.slot;
  }
  return open;
}

}  // namespace

world::Action action_of(const Option& option) {
  const world::LiftedRule& rule = *option.approach->means->rule;
  return {rule.number, {option.bindings.begin(), option.bindings.begin() + rule.schema->parameters.size()}};
}

void MeansBinder::add_options(const Approach& approach) { extend({&approach, approach.bindings}, kEverySlot, {}); }

// `unmatched` are the needs that no fact fits.
void MeansBinder::extend(Option option, Slots was_open, Needs unmatched) {
  if (--setting_.work_left < 0) return;
  const Slots open = open_slots(option);
  for (const Need& need : option.approach->means->needs) {
    const bool is_due = (need.slots & open) == 0 && (was_open == kEverySlot || (need.slots & was_open) != 0);
    if (is_due && !test(option, need)) return;
  }
  if (open == 0) {
    add_if_allowed(std::move(option));
    return;
  }
  while (const Need* need = most_selective(option, open, unmatched)) {
    std::vector<world::Values> found = matches(option, *need);
    // With so many, the fact that is lacking would be sought once for each.
    const auto is_tied = [&](const Need* unfit) { return (unfit->slots & need->slots & open) != 0; };
    if (found.size() > kFewMatches && std::ranges::any_of(unmatched, is_tied)) break;
    for (world::Values& bindings : found) {
      option.bindings = std::move(bindings);
      if (open_slots(option) != open) extend(option, open, unmatched);
    }
    if (!found.empty() || need->is_fixed || !has_room(option) || option.approach->means->is_joint() ||
        setting_.is_circular(*need, option.bindings)) {
      return;
    }
    unmatched.push_back(need);
  }
  extend_without_facts(std::move(option), open, unmatched);
}

// False if the option is hopeless.
bool MeansBinder::test(Option& option, const Need& need) {
  if (join_.holds(*need.formula, option.bindings, need.truth)) return true;
  if (need.is_fixed || !has_room(option) || setting_.is_circular(need, option.bindings)) return false;
  if (option.position == nullptr && is_position(need, option.bindings)) {
    option.position = &need;
    return true;
  }
  if (option.lacking == nullptr) option.lacking = &need;
  ++option.subgoals;
  return true;
}

bool MeansBinder::is_position(const Need& need, const world::Values& bindings) const {
  if (!need.is_fact() || need.formula->parts.size() != 2) return false;
  const std::optional<std::size_t> traveller = setting_.routes.traveller_in(need.formula->index);
  return traveller && need.formula->parts[*traveller].is_term() &&
         situation_.symbols->find(need.formula->parts[*traveller], world::view(bindings)) == setting_.actor;
}

// Where the actor is binds last, since the actor can go elsewhere.
const Need* MeansBinder::most_selective(const Option& option, Slots open, const Needs& unmatched) const {
  const Need* best = nullptr;
  std::tuple<bool, bool, std::size_t> least;
  for (const Need& need : option.approach->means->needs) {
    if (!need.is_fact() || (need.slots & open) == 0 || std::ranges::count(unmatched, &need) > 0) continue;
    const bool is_where = is_position(need, option.bindings);
    if (is_where && !unmatched.empty()) continue;
    const world::Values pattern = world::pattern_of(*situation_.symbols, *need.formula, world::view(option.bindings));
    std::size_t count = 0;
    situation_.state.for_each(situation_.state.candidates(world::head_of(*need.formula), world::view(pattern)),
                              [&](world::Arguments fact) {
                                count += world::fits(world::view(pattern), fact) ? 1 : 0;
                                return best == nullptr || count <= std::max(std::get<2>(least), kFewMatches);
                              });
    const std::tuple key(is_where, !need.is_fixed || count > kFewMatches, count);
    if (best != nullptr && least <= key) continue;
    best = &need;
    least = key;
  }
  return best;
}

std::vector<world::Values> MeansBinder::matches(const Option& option, const Need& need) const {
  const world::Symbols& symbols = *situation_.symbols;
  const world::Values pattern = world::pattern_of(symbols, *need.formula, world::view(option.bindings));
  std::vector<world::Values> found;
  situation_.state.for_each(situation_.state.candidates(world::head_of(*need.formula), world::view(pattern)),
                            [&](world::Arguments fact) {
                              world::Values bindings = option.bindings;
                              if (world::unify(symbols, option.approach->variables(), *need.formula, fact, bindings))
                                found.push_back(std::move(bindings));
                              return true;
                            });
  world::sort_bindings(symbols, found);
  return found;
}

void MeansBinder::extend_without_facts(Option option, Slots open, const Needs& unmatched) {
  const auto unfit = std::ranges::find_if(unmatched, [&](const Need* need) { return (need->slots & open) != 0; });
  if (unfit != unmatched.end()) {
    if (option.lacking == nullptr) option.lacking = *unfit;
    ++option.subgoals;
    options_.push_back(std::move(option));
    return;
  }
  const pddl::Variable& variable = *std::ranges::find_if(
      option.approach->variables(), [&](const pddl::Variable& each) { return ((open >> each.slot) & 1U) != 0; });
  if (variable.type == pddl::kExpressionType) return;
  for (const world::ObjectId object : situation_.symbols->objects_of(variable.type)) {
    option.bindings[variable.slot] = object;
    extend(option, open, unmatched);
  }
}

void MeansBinder::add_if_allowed(Option option) {
  if (!option.approach->means->is_action() || setting_.allows(action_of(option))) options_.push_back(std::move(option));
}

}  // namespace agley::search
