#include "planner/quests/authored/ties.hpp"

#include <algorithm>
#include <map>

#include "planner/quests/authored/formulas.hpp"

namespace agley::quests::authored {
namespace {

constexpr int kMostCases = 10'000;

// The comparisons of one integer with constants. If any value meets them all, then one beside a constant does.
bool leaves_no_value(const world::Task& task, const std::vector<world::Comparison>& comparisons) {
  using Kind = world::Quantity::Kind;
  std::map<world::FluentId, world::Condition> bounds;
  for (const world::Comparison& each : comparisons) {
    if (each.left.kind == Kind::Fluent && each.right.kind == Kind::Constant) {
      bounds[each.left.fluent].comparisons.push_back(each);
    } else if (each.left.kind == Kind::Constant && each.right.kind == Kind::Fluent) {
      bounds[each.right.fluent].comparisons.push_back(each);
    }
  }
  world::State state = task.empty_state();
  return std::ranges::any_of(bounds, [&](const auto& entry) {
    const world::Fluent& range = task.fluents[entry.first];
    for (const world::Comparison& each : entry.second.comparisons) {
      const std::int64_t constant = (each.left.kind == Kind::Constant ? each.left : each.right).constant;
      for (const std::int64_t near : {constant - 1, constant, constant + 1}) {
        state.set(entry.first, static_cast<std::int32_t>(std::clamp<std::int64_t>(near, range.minimum, range.maximum)));
        if (holds(entry.second, state)) return false;
      }
    }
    return true;
  });
}

bool contradicts_in_every_case(const world::Task& task, world::Condition condition, int& cases) {
  const auto is_denied = [&](world::Literal literal) { return std::ranges::count(condition.literals, !literal) > 0; };
  if (std::ranges::any_of(condition.literals, is_denied) || leaves_no_value(task, condition.comparisons)) return true;
  std::erase_if(condition.choices, [](const world::Choice& choice) { return choice.met; });
  if (condition.choices.empty() || ++cases > kMostCases) return false;
  const world::Choice choice = std::move(condition.choices.back());
  condition.choices.pop_back();
  return std::ranges::all_of(choice.options, [&](const world::Condition& option) {
    world::Condition narrowed = condition;
    require(narrowed, option);
    return contradicts_in_every_case(task, std::move(narrowed), cases);
  });
}

}  // namespace

std::vector<Tie> ties_among(const std::vector<const Branch*>& branches) {
  std::vector<Tie> ties;
  for (auto winner = branches.begin(); winner != branches.end(); ++winner) {
    for (auto loser = winner + 1; loser != branches.end(); ++loser) {
      if ((*winner)->conditions != (*loser)->conditions || (*winner)->priority != (*loser)->priority) break;
      ties.push_back({*winner, *loser, all({(*winner)->chosen, (*loser)->when})});
    }
  }
  return ties;
}

bool contradicts_itself(const world::Task& task, const world::Condition& condition) {
  int cases = 0;
  return contradicts_in_every_case(task, condition, cases);
}

}  // namespace agley::quests::authored
