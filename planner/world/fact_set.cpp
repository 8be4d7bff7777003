#include "planner/world/fact_set.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/world/compiler.hpp"

namespace agley::world {

using pddl::Formula;
using pddl::Kind;

FactIndex::FactIndex(const Grounding& grounding) {
  const Symbols& symbols = grounding.symbols();
  for (FactId fact = 0; fact < symbols.possible_facts; ++fact) entries_[grounding.fact_text(fact)] = {false, fact};
  for (std::uint32_t number = 0; number < symbols.static_facts.size(); ++number) {
    const Tuple& fact = symbols.static_facts[number];
    entries_[symbols.text(grounding.description().predicates[fact.head].name, view(fact.arguments))] = {true, number};
  }
}

const FactIndex::Entry* FactIndex::find(const std::string& text) const {
  const auto found = entries_.find(text);
  return found == entries_.end() ? nullptr : &found->second;
}

FactSet::FactSet(const Grounding& base, const FactIndex& index, const pddl::Description& description)
    : base_(base),
      index_(index),
      description_(description),
      changing_(base.symbols().possible_facts, false),
      statics_(base.symbols().static_facts.size(), false) {}

FactSet::FactSet(const FactSet& other, const pddl::Description& description)
    : base_(other.base_),
      index_(other.index_),
      description_(description),
      changing_(other.changing_),
      statics_(other.statics_),
      novel_(other.novel_),
      values_(other.values_) {}

bool FactSet::mentions_new_object(const Formula& formula) const {
  if (formula.kind == Kind::Object) return formula.index >= base_.description().objects.size();
  return std::ranges::any_of(formula.parts, [&](const Formula& part) { return mentions_new_object(part); });
}

void FactSet::set(const FactIndex::Entry& entry, bool truth) {
  (entry.is_static ? statics_ : changing_)[entry.number] = truth;
}

void FactSet::set(const std::string& text, bool truth) {
  if (const FactIndex::Entry* entry = index_.find(text)) {
    set(*entry, truth);
  } else {
    const Formula fact = pddl::read_fact(description_, text);
    if (fact.kind == Kind::Equal && truth) {
      const auto& [fluent, value] = *given_.emplace(description_.show(fact.parts[0]), fact.parts[1].number).first;
      if (value != fact.parts[1].number) {
        throw pddl::InputError({std::make_shared<pddl::Source>(pddl::Source{"", text})},
                               fmt::format("{} was given the value {} already", fluent, value));
      }
    }
    set(fact, truth);
  }
}

void FactSet::set(const Formula& fact, bool truth) {
  if (fact.kind == Kind::Equal) {
    const std::string fluent = description_.show(fact.parts[0]);
    const auto old = values_.find(fluent);
    if (truth) {
      values_[fluent] = fact;
    } else if (old != values_.end() && old->second.parts[1].number == fact.parts[1].number) {
      values_.erase(old);
    }
    return;
  }
  const Symbols& symbols = base_.symbols();
  const bool is_static = symbols.is_static_predicate(fact.index);
  const std::optional<Tuple> tuple = mentions_new_object(fact) ? std::nullopt : symbols.find_tuple(fact, {});
  const auto number = tuple ? (is_static ? symbols.static_facts : symbols.facts).find(*tuple) : std::nullopt;
  if (number && (is_static || *number < symbols.possible_facts)) {
    set(FactIndex::Entry{is_static, *number}, truth);
  } else if (description_.predicates[fact.index].derived) {
    return;  // settling computes it
  } else if (truth) {
    novel_[pddl::lower_case(description_.show(fact))] = fact;
  } else {
    novel_.erase(pddl::lower_case(description_.show(fact)));
  }
}

std::string FactSet::key() const {
  const Symbols& symbols = base_.symbols();
  std::string key;
  for (ObjectId object = base_.description().objects.size(); object < description_.objects.size(); ++object) {
    key += fmt::format("{} {} ", description_.objects[object].name, description_.objects[object].type);
  }
  for (std::size_t number = 0; number < statics_.size(); ++number) {
    if (!statics_[number]) key += fmt::format("-{}", number);
  }
  for (const auto& [text, fact] : novel_) key += description_.show(fact);

  std::string static_values;
  std::size_t unchanged = 0;
  bool changed = false;
  for (const auto& [text, fact] : values_) {
    const Tuple fluent = *symbols.find_tuple(fact.parts[0], {});
    if (symbols.is_static_function(fluent.head)) {
      const auto old = symbols.static_values.find(fluent);
      const bool same = old != symbols.static_values.end() && old->second == fact.parts[1].number;
      unchanged += same ? 1 : 0;
      changed |= !same;
      static_values += description_.show(fact);
    } else if (!symbols.fluents.find(fluent)) {
      key += text;
    }
  }
  if (changed || unchanged != symbols.static_values.size()) key += "=" + static_values;
  return key;
}

std::vector<Formula> FactSet::seeds() const {
  const Symbols& symbols = base_.symbols();
  std::vector<Formula> seeds;
  seeds.reserve(symbols.possible_facts + statics_.size() + novel_.size());
  for (FactId fact = 0; fact < symbols.possible_facts; ++fact) {
    seeds.push_back(symbols.formula(Kind::Atom, symbols.facts[fact]));
  }
  for (const Tuple& fluent : symbols.fluents) {
    seeds.push_back({.kind = Kind::Equal, .parts = {symbols.formula(Kind::Fluent, fluent), {.kind = Kind::Number}}});
  }
  for (std::uint32_t number = 0; number < statics_.size(); ++number) {
    if (statics_[number]) seeds.push_back(symbols.formula(Kind::Atom, symbols.static_facts[number]));
  }
  for (const auto& [text, fact] : novel_) seeds.push_back(fact);
  for (const auto& [text, fact] : values_) seeds.push_back(fact);
  return seeds;
}

State FactSet::state(const Grounding& grounding) const {
  const Symbols& symbols = grounding.symbols();
  State state = grounding.task().empty_state();
  for (FactId fact = 0; fact < changing_.size(); ++fact) {
    if (changing_[fact] && !description_.predicates[symbols.facts[fact].head].derived) state.set(Literal(fact, true));
  }
  for (const auto& [text, fact] : novel_) {
    if (const auto id = symbols.facts.find(*symbols.find_tuple(fact, {}))) state.set(Literal(*id, true));
  }
  for (FluentId fluent = 0; fluent < symbols.fluents.size(); ++fluent) {
    state.set(fluent, default_value(description_.functions[symbols.fluents[fluent].head]));
  }
  for (const auto& [text, fact] : values_) {
    if (const auto id = symbols.fluents.find(*symbols.find_tuple(fact.parts[0], {})))
      state.set(*id, fact.parts[1].number);
  }
  return state;
}

}  // namespace agley::world
