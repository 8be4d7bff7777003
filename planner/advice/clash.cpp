#include <algorithm>
#include <set>

#include "planner/advice/inquiry.hpp"

namespace agley::advice {
namespace {

using world::ActionId;
using world::Literal;

constexpr std::size_t kDeepestClash = 6;
constexpr std::size_t kMostProvidersTried = 3;

std::optional<Literal> as_literal(const world::Grounding& grounding, const pddl::Formula& part) {
  const world::Condition condition = grounding.compile(part);
  const bool is_literal = condition.literals.size() == 1 && condition.choices.empty() && condition.comparisons.empty();
  return is_literal ? std::optional(condition.literals.front()) : std::nullopt;
}

// The actions that can run and that always assert the literal.
std::vector<ActionId> sure_providers(const Possibilities& possible, std::optional<Literal> literal) {
  const world::RelaxedGraph& graph = possible.grounding().relaxed();
  std::vector<ActionId> actions;
  if (!literal) return actions;
  for (const world::OperatorId op : graph.producers[literal->index()]) {
    const world::RuleId rule = graph.rule[op];
    if (!possible.grounding().task().is_action(rule) || graph.first_operator[rule] != op) continue;
    if (possible.can_run(rule)) actions.push_back(rule);
  }
  return actions;
}

std::optional<Text> trade_off(const Moment& start, const Possibilities& possible, const Parts& parts) {
  const world::Grounding& grounding = start.grounding();
  for (const pddl::Formula& lost : parts) {
    const std::optional<Literal> literal = as_literal(grounding, lost);
    const std::vector<ActionId> undoing = sure_providers(possible, literal ? std::optional(!*literal) : std::nullopt);
    for (const pddl::Formula& gained : parts) {
      const std::vector<ActionId> doing = sure_providers(possible, as_literal(grounding, gained));
      const auto both = std::ranges::find_first_of(doing, undoing);
      if (both == doing.end()) continue;
      return say("trail.trade_off", "{rule} makes {fact} true, but makes {lost} false.",
                 {{"rule", grounding.action_text(*both)},
                  {"fact", grounding.description().show(gained)},
                  {"lost", grounding.description().show(lost)}});
    }
  }
  return std::nullopt;
}

Parts precondition_of(const world::Symbols& symbols, ActionId action) {
  const world::Tuple& call = symbols.actions[action];
  Needs needs;
  needs.add(symbols.substitute(symbols.description().actions[call.head].condition, world::view(call.arguments)));
  return std::move(needs.parts);
}

}  // namespace

std::vector<Text> trail_of_clash(const Moment& start, const Possibilities& possible, Parts parts,
                                 Allowance& allowance) {
  const world::Grounding& grounding = start.grounding();
  const std::vector<search::PricedAction> prices = possible.priced_by_motive();
  const auto has_no_route = [&](const Parts& some) {
    return seek_route(start, some, prices, allowance).outcome == search::Outcome::Impossible;
  };
  std::vector<Text> trail;
  std::set<ActionId> seen;
  while (parts.size() == 1 && trail.size() < kDeepestClash) {
    std::vector<ActionId> providers = sure_providers(possible, as_literal(grounding, parts[0]));
    std::erase_if(providers, [&](ActionId action) { return seen.contains(action); });
    providers.resize(std::min(providers.size(), kMostProvidersTried));
    const auto blocked = std::ranges::find_if(
        providers, [&](ActionId action) { return has_no_route(precondition_of(grounding.symbols(), action)); });
    if (blocked == providers.end()) break;
    seen.insert(*blocked);
    const std::string fact = grounding.description().show(parts[0]);
    parts = fewest_that_fail(precondition_of(grounding.symbols(), *blocked), allowance, has_no_route);
    trail.push_back(say_blocked(grounding.action_text(*blocked), fact, part_texts(start, parts)));
  }
  if (std::optional<Text> text = trade_off(start, possible, parts)) trail.push_back(std::move(*text));
  return trail;
}

}  // namespace agley::advice
