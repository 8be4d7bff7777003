#include "planner/world/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "planner/pddl/definedness.hpp"
#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/progression.hpp"

namespace agley::world {
namespace {

using Code = Refusal::Code;
using KnownFacts = boost::unordered_flat_map<std::string, Assignment>;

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

Assignment assignment_of(const Symbols& symbols, const pddl::Formula& fact) {
  if (fact.kind == pddl::Kind::Atom) return {symbols.atom(fact), kTrue};
  return {symbols.atom(fact.parts[0]), fact.parts[1].number};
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

// What an edit's lists come to, each atom once.
class FactEdits {
 public:
  FactEdits(const Situation& from, const KnownFacts& known) : from_(from), known_(known) {}

  void replace_all(const std::vector<std::string>& texts) {
    set_all(texts, "facts", true);
    for (Assignment& old : from_.state.all()) {
      if (!atoms_.contains(old.atom.head, view(old.atom.arguments))) set({std::move(old.atom), std::nullopt});
    }
  }

  // Within one list an integer may be given only one value. A later list overrules an earlier one.
  void set_all(const std::vector<std::string>& texts, std::string_view field, bool truth) {
    const std::size_t list = ++lists_;
    for (std::size_t index = 0; index < texts.size(); ++index) {
      const auto where = [&] { return fmt::format("/state/{}/{}", field, index); };
      Assignment fact = read_or_refuse(Code::BadRequest, where, [&] { return read(texts[index]); });
      const TupleId earlier = atoms_.find(fact.atom.head, view(fact.atom.arguments));
      const Content content = earlier == kNoTuple ? from_.state.get(fact.atom) : edits_[earlier].content;
      if (truth && earlier != kNoTuple && set_by_[earlier] == list && content != fact.content) {
        throw Refusal(Code::BadRequest, where(),
                      fmt::format("{} was given the value {} already", from_.symbols->text(fact.atom), *content));
      }
      if (truth || content == fact.content) set({std::move(fact.atom), truth ? fact.content : std::nullopt});
    }
  }

  // After `set_all` has made these facts true. Two of them that are exclusive with each other are refused.
  void drop_rivals(const std::vector<std::string>& texts) {
    if (texts.empty()) return;
    State edited = from_.state;
    edited.assign(edits_);
    const std::size_t list = lists_++;
    for (std::size_t index = 0; index < texts.size(); ++index) {
      for (Atom& rival : rivals_in(edited, read(texts[index]).atom)) {
        const TupleId earlier = atoms_.find(rival.head, view(rival.arguments));
        if (earlier != kNoTuple && set_by_[earlier] == list) {
          throw Refusal(Code::BadRequest, fmt::format("/state/set/{}", index),
                        fmt::format("{} and {} cannot both be true", texts[index], from_.symbols->text(rival)));
        }
        set({std::move(rival), std::nullopt});
      }
    }
  }

  std::vector<Assignment> changes() && {
    std::erase_if(edits_, [&](const Assignment& edit) { return from_.state.get(edit.atom) == edit.content; });
    return std::move(edits_);
  }

 private:
  Assignment read(const std::string& text) const {
    const auto known = known_.find(text);
    if (known != known_.end() && !from_.symbols->mentions_removed(view(known->second.atom.arguments))) {
      return known->second;
    }
    return assignment_of(*from_.symbols, pddl::read_fact(from_.description(), text));
  }

  std::vector<Atom> rivals_in(const State& state, const Atom& fact) const {
    std::vector<Atom> rivals;
    for (const Atom& pattern : from_.symbols->exclusive_with(fact)) {
      std::ranges::move(state.matching(pattern.head, view(pattern.arguments)), std::back_inserter(rivals));
    }
    std::erase(rivals, fact);
    return rivals;
  }

  void set(Assignment edit) {
    if (from_.symbols->is_derived(edit.atom.head)) return;  // settling computes it
    const auto [atom, is_new] = atoms_.insert(edit.atom.head, view(edit.atom.arguments));
    if (is_new) {
      edits_.emplace_back();
      set_by_.emplace_back();
    }
    edits_[atom] = std::move(edit);
    set_by_[atom] = lists_;
  }

  const Situation& from_;
  const KnownFacts& known_;
  TupleTable atoms_;
  std::vector<Assignment> edits_;
  std::vector<std::size_t> set_by_;  // which list
  std::size_t lists_ = 0;
};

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

std::vector<Assignment> asserted_by_engine(const Situation& situation, const std::vector<std::string>& effects,
                                           std::size_t index, JoinBudget& budget) {
  const pddl::Formula effect = read_or_refuse(
      Code::BadRequest, [&] { return fmt::format("/state/effects/{}", index); },
      [&] { return pddl::read_effect(situation.description(), effects[index]); });
  if (const std::optional<std::string> number = undefined_in(situation, effect, budget)) {
    throw Refusal(Code::BadRequest, fmt::format("/state/effects/{}", index), fmt::format("{} has no value", *number));
  }
  return asserted_by(situation, effect, {}, budget);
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

  std::vector<Assignment> initial;
  initial.reserve(this->description().initial.size());
  for (const pddl::Formula& fact : this->description().initial) initial.push_back(assignment_of(*symbols, fact));
  Situation situation{symbols_, {}};
  situation.state.assign(initial);
  JoinBudget budget(this->description(), kMaxSettlingSteps, &deadline);
  Progression progression(situation, budget);
  awake_ = progression.wake_all();
  situation.state.compact();
  initial_ = situation.state;
  try {
    progression.settle();
  } catch (const UnsettledAxioms& error) {
    throw pddl::InputError(error.place, error.what());
  }
  if (!awake_.empty()) situation.state.compact();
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
  if (edit.facts) return edited(start(), edit, {}, deadline);
  return edited({start().symbols, initial_}, edit, awake_, deadline);
}

Situation World::situate(const Situation& from, const StateEdit& edit, const Deadline& deadline) const {
  return edit.empty() ? from : edited(from, edit, {}, deadline);
}

Situation World::edited(Situation from, const StateEdit& edit, std::span<const Action> awake,
                        const Deadline& deadline) const {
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
  FactEdits edits(from, known_facts_);
  if (edit.facts) edits.replace_all(*edit.facts);
  edits.set_all(edit.remove, "remove", false);
  edits.set_all(edit.add, "add", true);
  edits.set_all(edit.set, "set", true);
  edits.drop_rivals(edit.set);
  std::vector<Assignment> changes = std::move(edits).changes();

  JoinBudget budget(description(), kMaxSettlingSteps, &deadline);
  try {
    Progression progression(from, budget);
    from.state.assign(changes);
    progression.wake(awake);
    progression.follow(std::move(changes), come_or_gone(*before, *from.symbols));
    for (std::size_t index = 0; index < edit.effects.size(); ++index) {
      progression.assign(asserted_by_engine(from, edit.effects, index, budget));
    }
    if (!edit.remove_objects.empty()) {
      const std::shared_ptr<const Symbols> with_all = from.symbols;
      change_objects([&](pddl::Description& changed) { remove_objects(changed, edit.remove_objects); });
      std::vector<Assignment> gone = facts_about_removed(from);
      from.state.assign(gone);
      progression.follow(std::move(gone), come_or_gone(*with_all, *from.symbols));
    }
    progression.settle();
  } catch (const UnsettledAxioms& error) {
    throw Refusal(Code::BadRequest, "/state", error.what());
  } catch (const LimitExceeded& error) {
    throw Refusal(Code::TooLarge, "/state", error.what());
  }
  return from;
}

}  // namespace agley::world
