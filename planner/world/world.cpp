#include "planner/world/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "planner/world/fact_set.hpp"
#include "planner/world/grounding_cache.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/stepper.hpp"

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

// Null if the edit brings no objects.
std::shared_ptr<const pddl::Description> with_objects(const pddl::Description& base, const StateEdit& edit) {
  if (edit.objects.empty()) return nullptr;
  if (edit.objects.size() > kMaxNewObjects) {
    throw Refusal(Code::TooLarge, "/state/objects",
                  fmt::format("a request may add at most {} objects", kMaxNewObjects));
  }
  auto extended = std::make_shared<pddl::Description>(base);
  for (const auto& object : edit.objects) {
    read_or_refuse(
        Code::BadRequest, [&] { return "/state/objects/" + pointer_token(object.first); },
        [&] { pddl::declare_object(*extended, object.first, object.second); });
  }
  return extended;
}

void set_all(FactSet& facts, const std::vector<std::string>& texts, std::string_view field, bool truth) {
  facts.start_list();
  for (std::size_t index = 0; index < texts.size(); ++index) {
    read_or_refuse(
        Code::BadRequest, [&] { return fmt::format("/state/{}/{}", field, index); },
        [&] { facts.set(texts[index], truth); });
  }
}

// The literals that the calls pass and that the base never heard of. Whoever runs the calls reports their errors.
std::vector<pddl::Formula> new_expressions(const Grounding& base, const pddl::Description& description,
                                           std::span<const std::string> calls) {
  std::vector<pddl::Formula> expressions;
  for (const std::string& text : calls) {
    if (std::ranges::count(text, '(') < 2) continue;
    try {
      const pddl::Call call = pddl::read_call(description, text);
      const bool new_objects = description.objects.size() > base.description().objects.size();
      if (!new_objects && base.find_action(call)) continue;
      std::ranges::copy_if(call.arguments, std::back_inserter(expressions),
                           [](const pddl::Formula& argument) { return argument.kind != pddl::Kind::Object; });
    } catch (const pddl::InputError&) {
      continue;
    }
  }
  return expressions;
}

}  // namespace

std::vector<std::string> Situation::facts() const {
  const Symbols& symbols = grounding->symbols();
  const pddl::Description& description = grounding->description();
  std::vector<std::string> texts;
  for (const Tuple& fact : symbols.static_facts) {
    texts.push_back(symbols.text(description.predicates[fact.head].name, view(fact.arguments)));
  }
  for (FactId fact = 0; fact < symbols.possible_facts; ++fact) {
    if (state.holds(Literal(fact, true))) texts.push_back(grounding->fact_text(fact));
  }
  for (const auto& [fluent, value] : symbols.static_values) {
    const std::string name = symbols.text(description.functions[fluent.head].name, view(fluent.arguments));
    texts.push_back(fmt::format("(= {} {})", name, value));
  }
  for (FluentId fluent = 0; fluent < symbols.fluents.size(); ++fluent) {
    texts.push_back(grounding->value_text(fluent, state.value(fluent)));
  }
  std::ranges::sort(texts);
  return texts;
}

Difference difference(const Grounding& grounding, StateView before, StateView after) {
  Difference result;
  const std::size_t fluents = grounding.task().fluents.size();
  for (std::uint32_t word = 0; word < before.words().size() - fluents; ++word) {
    for (Word gained = after.words()[word] & ~before.words()[word]; gained != 0; gained &= gained - 1) {
      const Literal literal = Literal::from_index(word * kWordBits + std::countr_zero(gained));
      (literal.positive() ? result.add : result.remove).push_back(grounding.fact_text(literal.fact()));
    }
  }
  for (FluentId fluent = 0; fluent < fluents; ++fluent) {
    if (before.value(fluent) == after.value(fluent)) continue;
    result.remove.push_back(grounding.value_text(fluent, before.value(fluent)));
    result.add.push_back(grounding.value_text(fluent, after.value(fluent)));
  }
  return result;
}

World::World(pddl::Description description, const Deadline& deadline)
    : description_(std::make_shared<const pddl::Description>(std::move(description))),
      cache_(std::make_unique<GroundingCache>()) {
  start_.grounding = std::make_shared<const Grounding>(description_, Seeds{description_->initial, {}}, deadline);
  const Grounding& grounding = *start_.grounding;
  index_ = std::make_unique<const FactIndex>(grounding);
  auto initial = std::make_unique<FactSet>(grounding, *index_, *description_);
  for (const pddl::Formula& fact : description_->initial) initial->set(fact, true);
  start_.state = initial->state(grounding);
  initial_ = std::move(initial);
  try {
    Stepper(grounding.task()).settle(start_.state);
  } catch (const UnsettledAxioms& error) {
    throw pddl::InputError(grounding.place_of(error.axiom), grounding.never_settles(error.axiom));
  }
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Situation World::situate(const StateEdit& edit, const Deadline& deadline, std::span<const std::string> calls) const {
  const Grounding& base = *start_.grounding;
  const std::shared_ptr<const pddl::Description> extended = with_objects(*description_, edit);
  const std::shared_ptr<const pddl::Description>& description = extended ? extended : description_;
  std::vector<pddl::Formula> expressions = new_expressions(base, *description, calls);
  if (!extended && !edit.facts && edit.remove.empty() && edit.add.empty() && expressions.empty()) return start_;

  FactSet facts = edit.facts ? FactSet(base, *index_, *description) : FactSet(*initial_, *description);
  if (edit.facts) set_all(facts, *edit.facts, "facts", true);
  set_all(facts, edit.remove, "remove", false);
  set_all(facts, edit.add, "add", true);

  std::string key = facts.key();
  for (const pddl::Formula& expression : expressions) key += "+" + description->show(expression);
  Situation situation{key.empty() ? start_.grounding : cache_->find(key), {}};
  if (!situation.grounding) {
    situation.grounding = read_or_refuse(
        Code::TooLarge, [] { return "/state"; },
        [&] {
          return std::make_shared<const Grounding>(description, Seeds{facts.seeds(), std::move(expressions)}, deadline);
        });
    cache_->keep(std::move(key), situation.grounding);
  }
  situation.state = facts.state(*situation.grounding);
  try {
    Stepper(situation.grounding->task()).settle(situation.state);
  } catch (const UnsettledAxioms& error) {
    throw Refusal(Code::BadRequest, "/state", situation.grounding->never_settles(error.axiom));
  }
  return situation;
}

}  // namespace agley::world
