#include "planner/search/route_finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::search {
namespace {

bool is_same_term(const pddl::Formula& one, const pddl::Formula& other) {
  return one.is_term() && one.kind == other.kind && one.index == other.index;
}

bool is_binary(const pddl::Formula& fact) {
  return fact.parts.size() == 2 && std::ranges::all_of(fact.parts, &pddl::Formula::is_term);
}

Slots slot_of_term(const pddl::Formula& term) { return term.kind == pddl::Kind::Variable ? Slots{1} << term.index : 0; }

// Whether some action both adds and deletes facts of the predicate.
bool is_exchanged(const world::Symbols& symbols, pddl::PredicateId predicate) {
  const world::RuleIndex::Occurrences writes = symbols.rules().writers(world::predicate_head(predicate));
  return std::ranges::any_of(writes, [&](const world::Occurrence* added) {
    const auto is_replaced = [&](const world::Occurrence* deleted) {
      return deleted->rule == added->rule && deleted->polarity == world::Polarity::Negative;
    };
    return added->rule->kind == world::LiftedRule::Kind::Action && added->polarity == world::Polarity::Positive &&
           std::ranges::any_of(writes, is_replaced);
  });
}

// False if the term cannot stand for the value.
bool bind_term(const world::Symbols& symbols, const Means& means, const pddl::Formula& term, world::Value value,
               world::Values& bindings) {
  if (term.kind != pddl::Kind::Variable) return term.index == value;
  bindings[term.index] = value;
  return symbols.is_of_type(value, means.variables[term.index].type);
}

}  // namespace

class RouteFinder::Search {
 public:
  Search(RouteFinder& finder, const Query& query, world::JoinBudget& effort)
      : finder_(finder),
        query_(query),
        symbols_(*query.situation.symbols),
        effort_(effort),
        join_(query.situation, effort),
        is_reached_(symbols_.description().objects.size(), false) {
    std::array pattern{world::kUnbound, world::kUnbound};
    const std::size_t traveller = finder.traveller_in(query.predicate).value();
    pattern.at(traveller) = query.who;
    for (const world::Atom& fact : query.situation.state.matching(world::predicate_head(query.predicate), pattern)) {
      origins_.push_back(fact.arguments[1 - traveller]);
    }
  }

  Route run() && {
    if (origins_.empty()) return {};
    for (const world::Value place : query_.destinations) {
      if (!is_reached_[place] && reach({.place = place})) return found();
    }
    for (std::size_t next = 0; next < nodes_.size() && nodes_[next].distance < query_.longest; ++next) {
      for (Move& move : finder_.moves_) {
        if (move.means.effect->index == query_.predicate && expand(next, move)) return found();
      }
    }
    for (auto& [from, obstacle] : obstacles_) {
      if (!is_reached_[from]) route_.obstacles.push_back(std::move(obstacle));
    }
    return std::move(route_);
  }

 private:
  struct Node {
    world::Value place = 0;
    std::size_t distance = 0;
    std::size_t onward = 0;  // the node that `step` leads to
    world::Action step;
  };

  // These two return whether the traveller has been found.
  bool reach(Node node) {
    is_reached_[node.place] = true;
    return std::ranges::count(origins_, nodes_.emplace_back(std::move(node)).place) > 0;
  }

  bool expand(std::size_t node, Move& move) {
    for (const world::Values& way : finder_.ways_into(move, nodes_[node].place, effort_)) {
      const world::Value from = symbols_.find(*move.from, world::view(way));
      if (is_reached_[from]) continue;
      world::Action step{move.means.rule->number, way};
      if (!bind_term(symbols_, move.means, *move.agent, query_.who, step.arguments)) return false;
      ++route_.moves_tried;
      if (!can_make(move, step)) {
        obstacles_.emplace_back(from, Obstacle{&move.means, std::move(step.arguments)});
      } else if (reach({from, nodes_[node].distance + 1, node, std::move(step)})) {
        return true;
      }
    }
    return false;
  }

  // Binds the step's other parameters, such as a horse to ride.
  bool can_make(const Move& move, world::Action& step) {
    if (std::ranges::count(step.arguments, world::kUnbound) == 0) {
      return join_.holds(move.way, step.arguments) && query_.allows(step);
    }
    for (world::Values& arguments : join_.all(move.means.variables, move.way, true, step.arguments)) {
      if (!query_.allows({step.schema, arguments})) continue;
      step.arguments = std::move(arguments);
      return true;
    }
    return false;
  }

  Route found() {
    std::size_t node = nodes_.size() - 1;
    for (; nodes_[node].distance > 0; node = nodes_[node].onward) route_.steps.push_back(nodes_[node].step);
    route_.destination = nodes_[node].place;
    return std::move(route_);
  }

  RouteFinder& finder_;
  const Query& query_;
  const world::Symbols& symbols_;
  world::JoinBudget& effort_;
  world::Join join_;
  world::Values origins_;
  std::vector<bool> is_reached_;  // by place
  std::vector<Node> nodes_;
  std::vector<std::pair<world::Value, Obstacle>> obstacles_;  // each with the place that it starts from
  Route route_;
};

RouteFinder::RouteFinder(world::Situation situation) : situation_(std::move(situation)) {
  const world::Symbols& symbols = *situation_.symbols;
  for (pddl::PredicateId id = pddl::kDelegated + 1; id < symbols.description().predicates.size(); ++id) {
    if (symbols.description().predicates[id].signatures.front().size() != 2 || !is_exchanged(symbols, id)) continue;
    const std::vector<Means> all = means_for(symbols, world::predicate_head(id));
    for (const Means& means : all) {
      const auto leaves = [&](const Means& other) { return other.rule == means.rule && !other.truth; };
      if (means.is_action() && means.truth && means.believer == nullptr && std::ranges::any_of(all, leaves))
        add_if_move(means);
    }
  }
}

void RouteFinder::add_if_move(const Means& means) {
  const pddl::Schema& action = *means.rule->schema;
  const pddl::Formula& arrival = *means.effect;
  if (action.agents.size() != 1 || means.variables.size() != action.parameters.size() || !is_binary(arrival)) return;
  const pddl::Formula& agent = action.agents.front();
  const std::size_t traveller = is_same_term(arrival.parts[0], agent) ? 0 : 1;
  const auto departure = std::ranges::find_if(means.needs, [&](const Need& need) {
    return need.is_fact() && need.formula->index == arrival.index && is_binary(*need.formula) &&
           is_same_term(need.formula->parts[traveller], agent) &&
           !is_same_term(need.formula->parts[1 - traveller], arrival.parts[1 - traveller]);
  });
  if (departure == means.needs.end() || !is_same_term(arrival.parts[traveller], agent)) return;
  if (traveller_in(arrival.index).value_or(traveller) != traveller) return;

  Move move{means, traveller, &agent, &departure->formula->parts[1 - traveller], &arrival.parts[1 - traveller]};
  Slots on_map = slot_of_term(*move.from) | slot_of_term(*move.to);
  for (const Need& need : means.needs) {
    if (&need == &*departure) continue;
    move.way.parts.push_back(need.truth ? *need.formula : pddl::negation(*need.formula));
    if (!need.is_fact() || !situation_.symbols->is_static_predicate(need.formula->index)) continue;
    if ((need.slots & slot_of_term(agent)) != 0) continue;
    move.map.parts.push_back(*need.formula);
    on_map |= need.slots;
  }
  std::ranges::copy_if(means.variables, std::back_inserter(move.map_scope),
                       [&](const pddl::Variable& each) { return ((Slots{1} << each.slot) & on_map) != 0; });
  moves_.push_back(std::move(move));
}

std::optional<std::size_t> RouteFinder::traveller_in(pddl::PredicateId predicate) const {
  for (const Move& move : moves_) {
    if (move.means.effect->index == predicate) return move.traveller;
  }
  return std::nullopt;
}

bool RouteFinder::is_move(const Means& means) const {
  return std::ranges::any_of(moves_, [&](const Move& move) { return move.means.effect == means.effect; });
}

const std::vector<world::Values>& RouteFinder::ways_into(Move& move, world::Value place, world::JoinBudget& effort) {
  const auto [entry, is_new] = move.ways_in.try_emplace(place);
  if (!is_new) return entry->second;
  world::Values bindings(move.means.variables.size(), world::kUnbound);
  if (bind_term(*situation_.symbols, move.means, *move.to, place, bindings)) {
    entry->second = world::Join(situation_, effort).all(move.map_scope, move.map, true, std::move(bindings));
  }
  return entry->second;
}

RouteFinder::Route RouteFinder::find(const Query& query, world::JoinBudget& effort) {
  return Search(*this, query, effort).run();
}

}  // namespace agley::search
