#include "planner/game/play/fit.hpp"

#include <algorithm>

namespace agley::game {
namespace {

constexpr std::string_view kBeforeType = " - ";

// The fact itself, or an integer moved to its nearest bound, or nothing.
std::optional<std::string> nearest_fact(const pddl::Description& description, const std::string& fact) {
  if (read_saved_fact(description, fact)) return fact;
  if (!fact.starts_with("(= ")) return std::nullopt;
  try {
    pddl::Formula value = pddl::read_condition(description, fact);
    if (value.parts[0].kind != pddl::Kind::Fluent) return std::nullopt;
    const pddl::Function& function = description.functions[value.parts[0].index];
    value.parts[1].number = std::clamp(value.parts[1].number, function.minimum, function.maximum);
    const std::string nearest = description.show(value);
    return read_saved_fact(description, nearest) ? std::optional(nearest) : std::nullopt;
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

bool try_to_declare(pddl::Description& description, const std::pair<std::string, std::string>& object) {
  try {
    pddl::declare_object(description, object.first, object.second);
    return true;
  } catch (const pddl::InputError&) {
    return false;
  }
}

// Takes out of `saved` whatever the world would refuse, and returns the facts among that.
Names sift(const world::World& world, world::StateEdit& saved) {
  pddl::Description description = world.description();
  std::erase_if(saved.objects, [&](const auto& object) { return !try_to_declare(description, object); });
  Names misfits;
  for (const std::string& fact : std::exchange(*saved.facts, {})) {
    if (auto nearest = nearest_fact(description, fact)) {
      saved.facts->push_back(std::move(*nearest));
    } else {
      misfits.insert(fact);
    }
  }
  return misfits;
}

}  // namespace

Names fact_names(const world::Situation& situation) {
  std::vector<std::string> facts = situation.facts();
  return {std::make_move_iterator(facts.begin()), std::make_move_iterator(facts.end())};
}

std::vector<std::string> without_derived(const pddl::Description& description, std::vector<std::string> facts) {
  std::erase_if(facts, [&](std::string_view fact) {
    if (!fact.starts_with('(')) return false;
    const auto predicate = description.predicates.find(fact.substr(1, fact.find_first_of(" )") - 1));
    return predicate && description.predicates[*predicate].derived;
  });
  return facts;
}

Names added_objects(const world::World& world, const world::Situation& situation) {
  const pddl::Description& description = situation.grounding->description();
  Names objects;
  for (world::ObjectId id = world.description().objects.size(); id < description.objects.size(); ++id) {
    const pddl::Object& object = description.objects[id];
    objects.insert(object.name + std::string(kBeforeType) + description.types[object.type].name);
  }
  return objects;
}

std::vector<std::pair<std::string, std::string>> declarations(const Names& objects) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& object : objects) {
    const std::size_t end = object.find(kBeforeType);
    pairs.emplace_back(object.substr(0, end), end == std::string::npos ? "" : object.substr(end + kBeforeType.size()));
  }
  return pairs;
}

std::optional<pddl::Formula> read_saved_fact(const pddl::Description& description, const std::string& fact) {
  try {
    return pddl::read_fact(description, fact);
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

world::Situation fit(const world::World& world, Names& facts, const Names& objects, const world::Deadline& deadline) {
  world::StateEdit saved{.facts = without_derived(world.description(), {facts.begin(), facts.end()}),
                         .objects = declarations(objects)};
  world::Situation situation;
  Names misfits;
  try {
    situation = world.situate(saved, deadline);  // nearly always all of it fits, and then nothing is parsed
  } catch (const world::Refusal& refusal) {
    if (refusal.code != world::Refusal::Code::BadRequest) throw;
    misfits = sift(world, saved);
    situation = world.situate(saved, deadline);
  }
  facts = fact_names(situation);
  facts.merge(misfits);
  return situation;
}

}  // namespace agley::game
