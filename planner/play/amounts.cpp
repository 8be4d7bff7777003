#include "planner/play/amounts.hpp"

#include <algorithm>
#include <cstdlib>

#include "planner/pddl/reader.hpp"

namespace agley::play {

std::vector<Amount> amounts_between(const text::Narrator& narrator, const world::Situation& before,
                                    const world::Situation& after) {
  const world::Difference change = world::difference(before, after, 0);
  std::vector<Amount> amounts;
  for (const std::string& fact : change.add) {
    if (!fact.starts_with("(= ")) continue;
    const pddl::Formula value = pddl::read_fact(after.description(), fact);
    if (value.kind != pddl::Kind::Equal) continue;  // an object fluent's
    const std::string start = fact.substr(0, fact.rfind(' ') + 1);
    const auto value_in = [&](const std::string& each) {
      return each.substr(start.size(), each.size() - start.size() - 1);
    };
    const auto old =
        std::ranges::find_if(change.remove, [&](const std::string& each) { return each.starts_with(start); });
    const std::string from = old == change.remove.end() ? "0" : value_in(*old);
    const std::string to = value_in(fact);

    const pddl::Formula& fluent = value.parts.front();
    Amount amount{after.description().show(fluent), std::strtod(from.c_str(), nullptr),
                  std::strtod(to.c_str(), nullptr)};
    amount.text = narrator.change(*after.symbols, fluent, from, to, amount.after > amount.before);
    amounts.push_back(std::move(amount));
  }
  return amounts;
}

}  // namespace agley::play
