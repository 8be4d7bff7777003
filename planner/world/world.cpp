#include "planner/world/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "planner/pddl/definedness.hpp"
#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/world/belief_list.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/progression.hpp"
#include "planner/world/shared_beliefs.hpp"

namespace agley::world {
namespace {

using Code = Refusal::Code;

std::string pointer_token(std::string_view name) {
  std::string token;
  for (const char letter : name) {
    if (letter == '~' || letter == '/') {
      token += letter == '~' ? "~0" : "~1";
    } else {
      token += letter;
    }
  }
  return token;
}

std::optional<ObjectId> find_removed(const pddl::Description& description, std::string_view name) {
  const std::string wanted = pddl::lower_case(name);
  for (const ObjectId object : description.objects.hidden()) {
    if (pddl::lower_case(description.objects[object].name) == wanted) return object;
  }
  return std::nullopt;
}

void add_objects(pddl::Description& description, const StateEdit& edit, std::size_t worlds_own) {
  for (const auto& object : edit.objects) {
    // The rules may name it, so it must be the very same object again.
    const std::optional<ObjectId> removed = find_removed(description, object.first);
    if (removed && !description.objects.find(object.first) &&
        (*removed < worlds_own || description.types.find(object.second) == description.objects[*removed].type)) {
      description.objects.unhide(*removed);
    }
    read_or_refuse(
        Code::BadRequest, [&] { return "/state/objects/" + pointer_token(object.first); },
        [&] { pddl::declare_object(description, object.first, object.second); });
    if (const auto wording = edit.wordings.find(object.first); wording != edit.wordings.end()) {
      description.objects[*description.objects.find(object.first)].wording =
          std::make_shared<const pddl::Wording>(wording->second);
    }
    if (description.objects.size() - description.objects.hidden().size() > worlds_own + kMaxNewObjects) {
      throw Refusal(Code::TooLarge, "/state/objects",
                    fmt::format("a request or a session may add at most {} objects", kMaxNewObjects));
    }
  }
}

void remove_objects(pddl::Description& description, const std::vector<std::string>& names) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (const std::optional<ObjectId> object = description.objects.find(names[index])) {
      description.objects.hide(*object);
      description.objects[*object].wording.reset();
    } else if (!find_removed(description, names[index])) {
      throw Refusal(Code::BadRequest, fmt::format("/state/remove_objects/{}", index),
                    pddl::unknown("object", names[index], pddl::names_of(description.objects)));
    }
  }
}

// A rule would not apply where it reads a number that has no value, so the engine's effect does not either.
std::optional<std::string> undefined_in(const Situation& situation, const pddl::Formula& effect, JoinBudget& budget) {
  Join join(situation, budget);
  Values none;
  std::optional<std::string> undefined;
  join.for_each_effect(effect, none, [&](const pddl::Formula& leaf, bool /*truth*/, Values& bindings) {
    const bool is_relative = leaf.kind == pddl::Kind::Increase || leaf.kind == pddl::Kind::Decrease;
    if (!is_relative && leaf.kind != pddl::Kind::Assign) return;
    for (const pddl::Formula& number : std::span(leaf.parts).subspan(is_relative ? 0 : 1)) {
      if (undefined || !std::isnan(join.value(number, bindings))) continue;
      undefined = situation.description().show(situation.symbols->substitute(number, view(bindings)));
    }
  });
  return undefined;
}

// The situation has no minds yet, so they are built from the listed beliefs for an effect that needs them.
Effects asserted_by_engine(Situation situation, std::span<const Belief> beliefs, const std::string& text,
                           std::size_t index, JoinBudget& budget) {
  const auto where = [&] { return fmt::format("/state/effects/{}", index); };
  const pddl::Formula effect =
      read_or_refuse(Code::BadRequest, where, [&] { return pddl::read_effect(situation.description(), text); });
  if (mentions_beliefs(effect)) build_minds(situation, beliefs, {}, budget);
  if (const std::optional<std::string> number = undefined_in(situation, effect, budget))
    throw Refusal(Code::BadRequest, where(), fmt::format("{} has no value", *number));
  return effects_of(situation, effect, {}, budget);
}

// The state's index finds an object among the arguments, but not inside a goal.
void find_mentions(const Situation& situation, Head head, std::span<const pddl::Variable> parameters,
                   std::vector<Assignment>& gone) {
  Values pattern(parameters.size(), kUnbound);
  const auto look = [&] {
    situation.state.for_each(situation.state.candidates(head, view(pattern)), [&](Arguments arguments) {
      if (situation.symbols->mentions_removed(arguments))
        gone.push_back({{head, {arguments.begin(), arguments.end()}}});
      return true;
    });
  };
  if (std::ranges::count(parameters, pddl::kExpressionType, &pddl::Variable::type) > 0) {
    look();
    return;
  }
  for (Value& argument : pattern) {
    for (const ObjectId object : situation.description().objects.hidden()) {
      argument = object;
      look();
    }
    argument = kUnbound;
  }
}

std::vector<Assignment> facts_about_removed(const Situation& situation) {
  const pddl::Description& description = situation.description();
  std::vector<Assignment> gone;
  for (pddl::PredicateId predicate = 0; predicate < description.predicates.size(); ++predicate) {
    for (const std::vector<pddl::Variable>& parameters : description.predicates[predicate].signatures) {
      find_mentions(situation, predicate_head(predicate), parameters, gone);
    }
  }
  for (pddl::FunctionId function = 0; function < description.functions.size(); ++function) {
    find_mentions(situation, function_head(function), description.functions[function].parameters, gone);
  }
  return gone;
}

std::vector<ObjectId> come_or_gone(const Symbols& before, const Symbols& after) {
  const auto& earlier = before.description().objects;
  const auto& later = after.description().objects;
  std::vector<ObjectId> objects;
  std::ranges::set_symmetric_difference(earlier.hidden(), later.hidden(), std::back_inserter(objects));
  for (ObjectId object = earlier.size(); object < later.size(); ++object) objects.push_back(object);
  return objects;
}

}  // namespace

World::World(pddl::Description description, const Deadline& deadline) {
  pddl::require_defined_numbers(description);
  std::vector<pddl::Formula> facts = std::exchange(description.initial, {});
  auto objects = std::exchange(description.objects, {});
  without_facts_ = std::make_shared<const pddl::Description>(description);
  description.objects = std::move(objects);
  description.objects.share();
  description.initial = std::move(facts);
  const auto symbols = std::make_shared<Symbols>(std::make_shared<const pddl::Description>(std::move(description)));
  symbols_ = symbols;
  canonical_text_ = CanonicalText(this->description());

  Effects initial;
  initial.facts.reserve(this->description().initial.size());
  for (const pddl::Formula& fact : this->description().initial) add_stated(*symbols, fact, initial);
  initial_beliefs_ = std::move(initial.beliefs);
  Situation situation{symbols_, {}};
  situation.state.assign(initial.facts);
  JoinBudget budget(this->description(), kMaxSettlingSteps, &deadline);
  Progression progression(situation, budget);
  awake_ = progression.wake_all();
  situation.state.compact();
  initial_ = situation.state;
  try {
    progression.settle_with(initial_beliefs_);
    situation.settle_minds();
  } catch (const UnsettledAxioms& error) {
    throw pddl::InputError(error.place, error.what());
  }
  // Minds are cheap to compare only while they share the table.
  if (!awake_.empty() && situation.state.minds().empty()) situation.state.compact();
  start_ = situation.state;
  for (Assignment& fact : start_.all()) {
    std::string text = is_function(fact.atom.head) ? symbols->text(fact.atom, *fact.content) : symbols->text(fact.atom);
    known_facts_.emplace(std::move(text), std::move(fact));
  }
  symbols->freeze();
}

Situation World::start() const { return {std::make_shared<const Symbols>(*symbols_), start_}; }

Situation World::situate(const StateEdit& edit, const Deadline& deadline) const {
  if (edit.empty()) return start();
  if (edit.facts) return edited(start(), {}, edit, {}, deadline);
  return edited({start().symbols, initial_}, initial_beliefs_, edit, awake_, deadline);
}

Situation World::situate(const Situation& from, const StateEdit& edit, const Deadline& deadline) const {
  return edit.empty() ? from : edited(from, list_beliefs(from), edit, {}, deadline);
}

std::optional<Assignment> World::read_canonical(const Symbols& symbols, const std::string& fact) const {
  if (std::optional<Atom> atom = canonical_text_.fact(symbols, fact)) return Assignment{std::move(*atom), kTrue};
  try {
    const pddl::Formula read = pddl::read_fact(description(), fact);
    if (read.kind == pddl::Kind::Atom && symbols.text(symbols.atom(read)) == fact)
      return Assignment{symbols.atom(read), kTrue};
    if (read.kind != pddl::Kind::Equal || symbols.text(symbols.atom(read.parts[0]), read.parts[1].number) != fact)
      return std::nullopt;
    return Assignment{symbols.atom(read.parts[0]), read.parts[1].number};
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

std::optional<std::vector<Assignment>> World::read_changes(const Symbols& symbols, std::span<const std::string> remove,
                                                           std::span<const std::string> add) const {
  std::vector<Assignment> changes;
  changes.reserve(remove.size() + add.size());
  for (const std::string& fact : remove) {
    const auto known = known_facts_.find(fact);
    if (known == known_facts_.end()) return std::nullopt;
    changes.push_back({known->second.atom, std::nullopt});
  }
  for (const std::string& fact : add) {
    std::optional<Assignment> read = read_canonical(symbols, fact);
    if (!read) return std::nullopt;
    changes.push_back(std::move(*read));
  }
  return changes;
}

std::optional<Situation> World::restore_settled(std::span<const std::string> remove, std::span<const std::string> add,
                                                std::span<const std::string> beliefs, const Deadline& deadline) const {
  if (symbols_->rules().beliefs().definitions_mention_them) return std::nullopt;
  Situation situation = start();
  const std::optional<std::vector<Assignment>> changes = read_changes(*situation.symbols, remove, add);
  if (!changes) return std::nullopt;
  situation.state.set_minds({});
  situation.state.assign(*changes);
  JoinBudget budget(description(), kMaxSettlingSteps, &deadline);
  try {
    restore_minds(situation, read_shared_beliefs(*situation.symbols, beliefs, &canonical_text_), budget);
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
  return situation;
}

std::optional<Situation> World::restore(std::span<const std::string> remove, std::span<const std::string> add,
                                        const Deadline& deadline) const {
  Situation situation = start();
  if (situation.may_be_mistaken()) return std::nullopt;
  std::optional<std::vector<Assignment>> changes = read_changes(*situation.symbols, remove, add);
  const auto is_derived = [&](const Assignment& change) { return symbols_->is_derived(change.atom.head); };
  if (!changes || std::ranges::any_of(*changes, is_derived)) return std::nullopt;
  situation.state.assign(*changes);
  const State saved = situation.state;
  JoinBudget budget(description(), kMaxSettlingSteps, &deadline);
  try {
    Progression progression(situation, budget);
    progression.follow(std::move(*changes));
    progression.settle();
  } catch (const UnsettledAxioms&) {
    return std::nullopt;
  } catch (const LimitExceeded&) {
    return std::nullopt;
  }
  return situation.state == saved ? std::optional(std::move(situation)) : std::nullopt;
}

Situation World::edited(Situation from, std::span<const Belief> listed, const StateEdit& edit,
                        std::span<const Action> awake, const Deadline& deadline) const {
  const std::shared_ptr<const Symbols> before = from.symbols;
  const auto change_objects = [&](auto change) {
    auto changed = std::make_shared<pddl::Description>(*without_facts_);
    changed->objects = from.description().objects;
    change(*changed);
    from.symbols = std::make_shared<const Symbols>(*from.symbols, std::move(changed));
  };
  if (!edit.objects.empty()) {
    change_objects([&](pddl::Description& changed) { add_objects(changed, edit, description().objects.size()); });
  }
  // Everyone follows the edit, except in what they are listed as believing.
  from.state.set_minds({});
  FactEdits edits(from, listed, known_facts_);
  if (edit.facts) edits.replace_all(*edit.facts);
  edits.set_all(edit.remove, "remove", false);
  edits.set_all(edit.add, "add", true);
  edits.set_all(edit.set, "set", true);
  edits.drop_rivals(edit.set);
  std::vector<Assignment> changes = edits.take_changes();
  std::vector<Belief> beliefs = edit.beliefs ? read_or_refuse(
                                                   Code::BadRequest, [] { return "/state"; },
                                                   [&] { return read_shared_beliefs(*from.symbols, *edit.beliefs); })
                                             : edits.beliefs();

  JoinBudget budget(description(), kMaxSettlingSteps, &deadline);
  try {
    Progression progression(from, budget);
    from.state.assign(changes);
    progression.wake(awake);
    progression.follow(std::move(changes), come_or_gone(*before, *from.symbols));
    for (std::size_t index = 0; index < edit.effects.size(); ++index) {
      Effects effects = asserted_by_engine(from, beliefs, edit.effects[index], index, budget);
      progression.assign(std::move(effects.facts));
      beliefs.insert(beliefs.end(), effects.beliefs.begin(), effects.beliefs.end());
    }
    if (!edit.remove_objects.empty()) {
      const std::shared_ptr<const Symbols> with_all = from.symbols;
      change_objects([&](pddl::Description& changed) { remove_objects(changed, edit.remove_objects); });
      std::vector<Assignment> gone = facts_about_removed(from);
      from.state.assign(gone);
      progression.follow(std::move(gone), come_or_gone(*with_all, *from.symbols));
    }
    progression.settle_with(beliefs);
    from.settle_minds();
  } catch (const UnsettledAxioms& error) {
    throw Refusal(Code::BadRequest, "/state", error.what());
  } catch (const LimitExceeded& error) {
    throw Refusal(Code::TooLarge, "/state", error.what());
  }
  return from;
}

}  // namespace agley::world
