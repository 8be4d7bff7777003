#include "planner/systems/quests/generation/giver.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::quests {

std::int32_t price_to(const pddl::Description& description, const OfferConfig& config, world::ObjectId giver,
                      pddl::SchemaId action) {
  std::int32_t price = kUsualCost;
  for (const Preference& preference : config.preferences) {
    if (preference.action == action && preference.who.includes(description, giver)) price = preference.cost;
  }
  return price;
}

Giver::Giver(world::Situation situation, const OfferConfig& config, world::ObjectId self, world::ObjectId player)
    : situation_(std::move(situation)), self_(self) {
  const world::Symbols& symbols = *situation_.symbols;
  for (const world::ObjectId party : {self, player}) {
    survival_.parts.push_back(symbols.substitute(config.living, world::bindings_of(party)));
  }
  sacred_ = survival_;
  for (const world::Intention intention : situation_.intentions(self)) {
    const pddl::Formula& goal = symbols.expression(intention.goal);
    aims_.push_back({intention, required_literals(symbols, goal)});
    if (situation_.holds(goal)) sacred_.parts.push_back(goal);
  }
  for (const Literal& literal : required_literals(symbols, sacred_)) {
    pddl::Formula turned = pddl::atom(pddl::kIntends, {pddl::object_term(self), (!literal).formula(symbols)});
    if (!situation_.holds(turned)) sacred_.parts.push_back(pddl::negation(std::move(turned)));
  }
  sacred_literals_ = required_literals(symbols, sacred_);
  hostile_ = intends_otherwise(required_literals(symbols, survival_.parts.back()));
}

std::optional<world::Intention> Giver::grudge(const world::Situation& later) const {
  const world::Symbols& symbols = *later.symbols;
  for (const world::Intention intention : later.intentions(self_)) {
    if (situation_.is_held(intention)) continue;
    if (contradict(required_literals(symbols, symbols.expression(intention.goal)), sacred_literals_)) return intention;
  }
  return std::nullopt;
}

std::vector<Literal> Giver::hopes(const world::Situation& later) const {
  std::vector<Literal> open;
  for (const Aim& aim : aims_) {
    if (!later.is_held(aim.intention)) continue;
    std::ranges::copy_if(aim.needs, std::back_inserter(open),
                         [&](const Literal& need) { return later.state.get(need.atom).has_value() != need.truth; });
  }
  return open;
}

bool Giver::finds_absurd(const pddl::Formula& goal) const {
  if (hostile_) return true;
  const std::vector<Literal> literals = required_literals(*situation_.symbols, goal);
  return contradict(literals, sacred_literals_) || intends_otherwise(literals);
}

bool Giver::intends_otherwise(std::span<const Literal> literals) const {
  return std::ranges::any_of(aims_, [&](const Aim& aim) { return contradict(aim.needs, literals); });
}

}  // namespace agley::quests
