#include "planner/world/belief_list.hpp"

#include <algorithm>
#include <ranges>

#include "planner/world/belief_update.hpp"
#include "planner/pddl/formula_builder.hpp"

namespace agley::world {
namespace {

// The other values of an object fluent, for one of its facts. Nothing for any other atom.
std::vector<Atom> other_values(const Symbols& symbols, const State& state, const Atom& fact) {
  if (!symbols.is_functional(fact.head)) return {};
  std::vector<Atom> others = state.matching(fact.head, view(any_value(fact).arguments));
  std::erase(others, fact);
  return others;
}

void add_listed(const Symbols& symbols, const State& state, const State* except, std::uint32_t depth, Believers& believers, std::vector<Belief>& beliefs) {
  if (believers.size() >= depth) return;
  const State* last = nullptr;
  std::vector<Assignment> mistakes;
  for (const auto& [character, believed] : state.minds()) {
    if (std::exchange(last, believed.get()) != believed.get()) mistakes = mistakes_in(symbols, *believed, state);
    believers.push_back(character);
    for (const Assignment& mistake : mistakes) beliefs.push_back({believers, mistake});
    const State* other = except == nullptr ? nullptr : except->believed_by(character);
    if (other != believed.get()) add_listed(symbols, *believed, other, depth, believers, beliefs);
    believers.pop_back();
  }
}

void add_said(const Symbols& symbols, const pddl::Formula& fact, Believers believers, bool truth, Effects& stated) {
  if (fact.kind == pddl::Kind::Believes) {
    const ObjectId character = fact.parts[0].index;
    if (!symbols.is_character(character)) {
      throw pddl::InputError({}, symbols.text(character) + " cannot believe anything: no action or axiom has an " +
                                     "object of that type as an agent, an observer or a believer");
    }
    add_believer(believers, character, std::nullopt);
    add_said(symbols, fact.parts[1], std::move(believers), truth, stated);
  } else if (fact.kind == pddl::Kind::Atom) {
    stated.add({std::move(believers), {symbols.atom(fact), truth ? kTrue : std::nullopt}});
  } else if (fact.kind == pddl::Kind::Equal) {
    stated.add({std::move(believers), {symbols.atom(fact.parts[0]), fact.parts[1].number}});
  } else {
    for (const pddl::Formula& part : fact.parts)
      add_said(symbols, part, believers, truth != (fact.kind == pddl::Kind::Not), stated);
  }
}

// Returns what changed.
std::vector<Assignment> adopt_listed(Situation& believed, std::span<const Assignment> listed) {
  const Symbols& symbols = *believed.symbols;
  std::vector<Assignment> changes;
  for (const Assignment& each : listed) {
    if (symbols.is_derived(each.atom.head) || symbols.mentions_removed(view(each.atom.arguments)) ||
        believed.content_of(each.atom) == each.content)
      continue;
    const std::size_t first = changes.size();
    if (each.content) {
      for (Atom& other : other_values(symbols, believed.state, each.atom)) changes.push_back({std::move(other)});
    }
    changes.push_back(each);
    believed.state.assign(std::span(changes).subspan(first));
  }
  return changes;
}

}  // namespace

std::vector<Assignment> mistakes_in(const Symbols& symbols, const State& believed, const State& actual) {
  std::vector<Assignment> mistakes = actual.changes_to(believed);
  for (auto& [atom, content] : mistakes) {
    if (is_function(atom.head) && !content) content = symbols.unset_value(index_of(atom.head));
  }
  std::erase_if(mistakes, [&](const Assignment& each) {
    if (!is_function(each.atom.head))
      return symbols.is_derived(each.atom.head) ||
             (!each.content && !other_values(symbols, believed, each.atom).empty());
    const double unset = symbols.unset_value(index_of(each.atom.head));
    return std::isnan(*each.content) || each.content == actual.get(each.atom).value_or(unset);
  });
  return mistakes;
}

std::vector<Belief> list_beliefs(const Situation& situation, std::uint32_t depth, const State& except) {
  std::vector<Belief> beliefs;
  Believers believers;
  add_listed(*situation.symbols, situation.state, &except, depth, believers, beliefs);
  return beliefs;
}

std::string belief_text(const Symbols& symbols, const Belief& belief) {
  const auto& [atom, content] = belief.assignment;
  std::string text;
  for (const ObjectId believer : belief.believers) text.append("(believes ").append(symbols.text(believer)) += ' ';
  if (!content) text += "(not ";
  text += is_function(atom.head) && content ? symbols.text(atom, *content) : symbols.text(atom);
  return text.append(belief.believers.size() + (content ? 0 : 1), ')');
}

pddl::Formula belief_formula(const Symbols& symbols, const Belief& belief) {
  const auto& [atom, content] = belief.assignment;
  pddl::Formula fact = symbols.formula(atom);
  if (!content) {
    fact = pddl::negation(std::move(fact));
  } else if (is_function(atom.head)) {
    fact = pddl::compound(pddl::Kind::Equal, {std::move(fact), pddl::number_term(*content)});
  }
  for (std::size_t index = belief.believers.size(); index-- > 0;) {
    fact = pddl::belief(pddl::object_term(belief.believers[index]), std::move(fact));
  }
  return fact;
}

void add_stated(const Symbols& symbols, const pddl::Formula& fact, Effects& stated) {
  add_said(symbols, fact, {}, true, stated);
}

void build_minds(Situation& situation, std::span<const Belief> beliefs, std::span<const Progression::Instance> awake,
                 JoinBudget& budget) {
  if (!situation.keeps_beliefs()) return;
  // Unless settling can tell them apart, those of whom nothing is said will settle as the situation does.
  const bool all_may_differ = situation.symbols->rules().beliefs().settling_mentions_them;
  std::vector<State::Mind> minds;
  for (const ObjectId character : all_may_differ ? situation.symbols->characters() : holders_of(beliefs)) {
    if (character == situation.viewpoint.owner || !situation.symbols->is_character(character)) continue;
    const Effects listed = held_by(beliefs, character);
    Situation believed{situation.symbols, situation.state, {character, situation.viewpoint.depth + 1}};
    Progression progression(believed, budget);
    progression.wake(awake);
    progression.follow(adopt_listed(believed, listed.facts));
    progression.settle_with(listed.beliefs);
    minds.push_back({character, std::make_shared<const State>(std::move(believed.state))});
  }
  situation.state.set_minds(std::move(minds));
}

}  // namespace agley::world
