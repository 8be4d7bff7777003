#include "planner/play/saves/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "planner/play/saves/digest.hpp"
#include "planner/play/saves/wordings.hpp"
#include "planner/world/belief_list.hpp"
#include "planner/world/shared_beliefs.hpp"

namespace agley::play {
namespace {

constexpr std::string_view kBeforeType = " - ";

// The fact itself, or a value made whole or moved to its nearest bound, or nothing.
std::optional<std::string> nearest_fact(const pddl::Description& description, const std::string& fact) {
  if (read_saved_fact(description, fact)) return fact;
  if (!is_integer(fact)) return std::nullopt;
  try {
    pddl::Formula value = pddl::read_condition(description, fact);
    if (value.parts[0].kind != pddl::Kind::Fluent) return std::nullopt;
    const pddl::Function& function = description.functions[value.parts[0].index];
    const double number = function.is_integer ? std::trunc(value.parts[1].number) + 0.0 : value.parts[1].number;
    value.parts[1].number = std::clamp(number, function.minimum, function.maximum);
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

// An edit can leave a believer with no part in any rule.
bool has_believers(const world::Symbols& symbols, const std::string& fact) {
  try {
    if (is_belief(fact)) world::read_shared_beliefs(symbols, {&fact, 1});
    return true;
  } catch (const pddl::InputError&) {
    return pddl::read_fact(symbols.description(), fact).kind != pddl::Kind::Believes;
  }
}

// Takes out of `saved` whatever the world would refuse, and returns the facts among that.
Names sift(const world::World& world, world::StateEdit& saved) {
  pddl::Description description = world.description();
  std::erase_if(saved.objects, [&](const auto& object) { return !try_to_declare(description, object); });
  const world::Symbols symbols(world.symbols(), std::make_shared<const pddl::Description>(description));
  Names misfits;
  for (const std::string& fact : std::exchange(saved.add, {})) {
    if (auto nearest = nearest_fact(description, fact); nearest && has_believers(symbols, *nearest)) {
      saved.add.push_back(std::move(*nearest));
    } else {
      misfits.insert(fact);
    }
  }
  return misfits;
}

// Each integer that `given` has and `other` lacks joins `other` at its default.
void add_defaults(const world::Symbols& symbols, const std::vector<std::string>& given, Names& other) {
  for (const std::string& fact : given) {
    if (!is_integer(fact)) continue;
    const std::string fluent = without_value(fact);
    const auto next = other.lower_bound(fluent);
    if (next != other.end() && pddl::lower_case(*next).starts_with(pddl::lower_case(fluent))) continue;
    if (auto unset = default_of(symbols, fact)) other.insert(std::move(*unset));
  }
}

Changes changes_in_names(const world::Symbols& symbols, const world::State& before, const world::State& after) {
  Changes changes;
  const auto text = [&](const world::Atom& atom, double content) {
    return world::is_function(atom.head) ? symbols.text(atom, content) : symbols.text(atom);
  };
  for (const auto& [atom, content] : before.changes_to(after)) {
    if (const world::Content old = before.get(atom)) changes.remove.push_back(text(atom, *old));
    if (content) changes.add.push_back(text(atom, *content));
  }
  std::ranges::sort(changes.add, IgnoringCase());
  std::ranges::sort(changes.remove, IgnoringCase());
  return changes;
}

Beliefs beliefs_among(const std::vector<std::string>& facts) {
  Beliefs beliefs;
  for (const std::string& fact : facts) {
    if (is_belief(fact)) beliefs.insert(fact);
  }
  return beliefs;
}

Facts with_beliefs(const LoadedWorld& loaded, const world::Situation& situation, Beliefs beliefs) {
  Facts facts = loaded.baseline.facts;
  change(facts, changes_in_names(*situation.symbols, loaded.world.start().state, situation.state));
  facts.set_beliefs(std::move(beliefs));
  return facts;
}

// The edit gives all the beliefs at once, which is far quicker than one by one.
world::StateEdit with_all_beliefs(world::StateEdit edit, const Beliefs& beliefs) {
  std::erase_if(edit.remove, is_belief);
  std::erase_if(edit.add, is_belief);
  edit.beliefs = beliefs.texts();
  return edit;
}

// The quick ways to open a save that has the world's own objects.
std::optional<world::Situation> reopened(const world::World& world, Changes changes, const Beliefs& beliefs,
                                         LastPlayed last_played, const world::Deadline& deadline) {
  std::erase_if(changes.remove, is_belief);
  std::erase_if(changes.add, is_belief);
  if (last_played == LastPlayed::InThisWorld && (!beliefs.empty() || world.symbols().rules().beliefs().can_mislead))
    return world.restore_settled(changes.remove, changes.add, beliefs.texts(), deadline);
  return beliefs.empty() ? world.restore(changes.remove, changes.add, deadline) : std::nullopt;
}

}  // namespace

Baseline baseline_of(const world::World& world) {
  const Facts facts(world.start().facts());
  const std::vector<std::string> all = facts.all();
  const std::vector<std::string> origin = without_derived(world.description(), all);
  if (origin.size() == all.size()) return {facts, facts, digest(fmt::to_string(fmt::join(all, "")))};
  return {Facts(origin), facts, digest(fmt::format("{} {}", fmt::join(origin, ""), fmt::join(all, "")))};
}

Changes changes_between(const world::Situation& before, const world::Situation& after) {
  Changes changes = changes_in_names(*after.symbols, before.state, after.state);
  if (before.state.minds().empty() && after.state.minds().empty()) return changes;
  const world::Symbols& symbols = *after.symbols;
  const world::BeliefChanges listed = world::belief_changes(symbols, before.state, after.state, pddl::kMaxBeliefDepth);
  add_changes(beliefs_among(world::shared_texts(symbols, listed.removed)),
              beliefs_among(world::shared_texts(symbols, listed.added)), changes);
  return changes;
}

Facts fact_names(const LoadedWorld& loaded, const world::Situation& situation) {
  return with_beliefs(loaded, situation, beliefs_among(world::list_shared_beliefs(situation)));
}

std::optional<std::string> default_of(const world::Symbols& symbols, const std::string& fact) {
  std::optional<pddl::Formula> value = read_saved_fact(symbols.description(), fact);
  if (!value || value->kind != pddl::Kind::Equal || symbols.is_static_function(value->parts[0].index))
    return std::nullopt;
  value->parts[1].number = world::default_value(symbols.description().functions[value->parts[0].index]);
  return symbols.description().show(*value);
}

Changes with_defaults(const Changes& changes, const world::Symbols& before, const world::Symbols& after) {
  Names removed(changes.remove.begin(), changes.remove.end());
  Names added(changes.add.begin(), changes.add.end());
  add_defaults(before, changes.add, removed);
  add_defaults(after, changes.remove, added);
  return changes_between(removed, added);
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
  const pddl::Description& description = situation.description();
  Names objects;
  for (world::ObjectId id = world.description().objects.size(); id < description.objects.size(); ++id) {
    if (!situation.symbols->exists(id)) continue;
    const pddl::Object& object = description.objects[id];
    objects.insert(object.name + std::string(kBeforeType) + description.types[object.type].name);
  }
  return objects;
}

Names removed_objects(const world::World& world, const world::Situation& situation) {
  Names removed;
  for (const world::ObjectId id : situation.description().objects.hidden()) {
    if (id < world.description().objects.size()) removed.insert(situation.symbols->text(id));
  }
  return removed;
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

std::optional<pddl::Formula> read_saved_condition(const pddl::Description& description, const std::string& condition) {
  try {
    return pddl::read_condition(description, condition);
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

std::optional<world::Action> read_saved_action(const world::Symbols& symbols, const std::string& step) {
  try {
    return symbols.action(pddl::read_call(symbols.description(), step));
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

world::Situation fit(const LoadedWorld& loaded, Snapshot& snapshot, const world::Deadline& deadline,
                     LastPlayed last_played) {
  const world::World& world = loaded.world;
  Facts& facts = snapshot.facts;
  Changes changes = changes_between(loaded.baseline.facts, facts);
  if (snapshot.objects.empty() && snapshot.removed.empty() &&
      Notes(snapshot.notes).with_prefix(std::string(kWordingNotes)).empty()) {
    if (auto restored = reopened(world, changes, facts.beliefs(), last_played, deadline)) return std::move(*restored);
  }
  world::StateEdit saved{.objects = declarations(snapshot.objects),
                         .remove = without_derived(world.description(), std::move(changes.remove)),
                         .add = without_derived(world.description(), std::move(changes.add))};
  restore_wordings(world.description(), Notes(snapshot.notes), saved);
  std::ranges::copy_if(snapshot.removed, std::back_inserter(saved.remove_objects), [&](const std::string& name) {
    return world.description().objects.find(name).value_or(loaded.story.player) != loaded.story.player;
  });
  world::Situation situation = world.start();
  Names misfits;
  try {
    // Nearly always all of it fits.
    if (facts.beliefs().empty() && situation.state.minds().empty()) {
      situation = world.situate(situation, saved, deadline);
    } else if (!saved.empty()) {
      situation = world.situate(situation, with_all_beliefs(saved, facts.beliefs()), deadline);
    }
  } catch (const world::Refusal& refusal) {
    if (refusal.code != world::Refusal::Code::BadRequest) throw;
    last_played = LastPlayed::InAnyWorld;
    saved.remove = one_by_one(std::move(saved.remove));
    saved.add = one_by_one(std::move(saved.add));
    misfits = sift(world, saved);
    situation = world.situate(situation, saved, deadline);
  }
  // Listing the beliefs costs as much as reading them did, and only an edit can have changed them.
  facts = last_played == LastPlayed::InThisWorld ? with_beliefs(loaded, situation, facts.beliefs())
                                                 : fact_names(loaded, situation);
  for (const std::string& misfit : misfits) facts.insert(misfit);
  return situation;
}

}  // namespace agley::play
