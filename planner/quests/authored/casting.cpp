#include "planner/quests/authored/casting.hpp"

#include <algorithm>
#include <sstream>

#include "planner/quests/authored/formulas.hpp"

namespace agley::quests::authored {
namespace {

// `visit` returns false to stop.
template <typename Visit>
void for_each_casting(const Quest& quest, const world::Grounding& grounding, world::ObjectId player,
                      std::optional<world::ObjectId> giver, Visit visit) {
  for (const world::ObjectId self : grounding.symbols().objects_of(quest.scope[0].type)) {
    if (self == player || giver.value_or(self) != self || !quest.giver.includes(grounding.description(), self))
      continue;
    Casting casting{&quest, {self, player}};
    const auto roles = std::span(quest.scope).subspan(kFirstRole);
    if (!for_each_binding(grounding.symbols(), roles, casting.bindings, [&] { return visit(casting); })) return;
  }
}

template <typename Branches>
std::optional<std::size_t> first_match(const Branches& branches, const Casting& casting,
                                       const world::Situation& situation) {
  const auto found =
      std::ranges::find_if(branches, [&](const auto& each) { return casting.holds(each.when, situation); });
  return found == branches.end() ? std::nullopt : std::optional<std::size_t>(found - branches.begin());
}

bool is_active(const Quest& quest, const world::Situation& situation) {
  return holds(situation.grounding->compile(quest.active), situation.state);
}

}  // namespace

bool Casting::holds(const pddl::Formula& condition, const world::Situation& situation) const {
  return world::holds(situation.grounding->compile(condition, world::view(bindings)), situation.state);
}

std::string Casting::id(const world::Grounding& grounding) const {
  std::string text = grounding.object_name(giver()) + ' ' + quest->name + ' ' + quest->starts[start].name;
  for (const world::Value role : world::view(bindings).subspan(kFirstRole)) text += ' ' + grounding.object_name(role);
  return text;
}

pddl::Formula Casting::goal(const world::Grounding& grounding) const {
  pddl::Formula wanted = any({});
  for (const std::size_t index : quest->starts[start].wants) wanted.parts.push_back(quest->completions[index].when);
  return grounding.symbols().substitute(wanted.parts.size() == 1 ? wanted.parts[0] : wanted, world::view(bindings));
}

world::Condition Casting::target(const world::Grounding& grounding, std::optional<std::size_t> aim) const {
  pddl::Formula wanted = any({});
  for (const std::size_t index : aim ? std::vector{*aim} : quest->starts[start].wants) {
    wanted.parts.push_back(quest->completions[index].chosen);
  }
  return grounding.compile(all({std::move(wanted), no(quest->fails)}), world::view(bindings));
}

bool Casting::is_open(const world::Situation& situation) const {
  return holds(quest->available, situation) && holds(quest->starts[start].chosen, situation);
}

std::optional<std::size_t> Casting::completion(const world::Situation& situation) const {
  return first_match(quest->completions, *this, situation);
}

std::vector<Casting> castings(const Quest& quest, const world::Situation& situation, world::ObjectId player,
                              std::optional<world::ObjectId> giver) {
  std::vector<Casting> found;
  for_each_casting(quest, *situation.grounding, player, giver, [&](const Casting& casting) {
    if (casting.holds(quest.available, situation)) {
      found.push_back({&quest, casting.bindings, first_match(quest.starts, casting, situation).value()});
    }
    return true;
  });
  return found;
}

std::optional<Casting> find_casting(const Book& book, const world::Grounding& grounding, world::ObjectId player,
                                    std::string_view id) {
  std::istringstream words{std::string(id)};
  std::string giver;
  std::string name;
  std::string start;
  words >> giver >> name >> start;
  const auto quest = book.quests.find(name);
  const auto first = quest ? find_branch(book.quests[*quest].starts, start) : std::nullopt;
  if (!first) return std::nullopt;

  Casting casting{&book.quests[*quest], {}, *first};
  for (const pddl::Variable& variable : casting.quest->scope) {
    std::string word = variable.slot == 0 ? giver : "";
    if (variable.slot >= kFirstRole) words >> word;
    const auto filler = variable.slot == 1 ? player : grounding.description().objects.find(word);
    if (!filler || !grounding.symbols().is_of_type(*filler, variable.type)) return std::nullopt;
    casting.bindings.push_back(*filler);
  }
  if (words >> name || !casting.quest->giver.includes(grounding.description(), casting.giver())) return std::nullopt;
  return casting;
}

std::optional<Casting> casting_under_way(const Quest& quest, const world::Situation& situation,
                                         world::ObjectId player) {
  std::optional<Casting> found;
  if (!is_active(quest, situation)) return found;
  for_each_casting(quest, *situation.grounding, player, {}, [&](const Casting& casting) {
    for (std::size_t start = 0; start < quest.starts.size() && !found; ++start) {
      if (casting.holds(quest.starts[start].begun, situation)) found = Casting{&quest, casting.bindings, start};
    }
    return !found;
  });
  return found;
}

std::uint32_t count_active(const Book& book, const world::Situation& situation) {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(book.quests, [&](const Quest& quest) { return is_active(quest, situation); }));
}

std::int64_t weight_of(const Casting& casting, const world::Situation& situation, const Phase& phase) {
  std::int64_t total = casting.quest->weight;
  for (const Weight& weight : casting.quest->weights) {
    const bool timely = weight.from_turn <= phase.turn && phase.turn <= weight.until_turn;
    const bool topical = weight.recent.empty() || std::ranges::count(phase.recent, weight.recent) > 0;
    if (timely && topical && casting.holds(weight.when, situation)) total += weight.add;
  }
  return total;
}

bool has_intent(const Quest& quest, const Intent& intent) {
  return std::ranges::any_of(quest.intents, [&](const Intent& own) {
    return own.type == intent.type && (own.of.empty() || intent.of.empty() || own.of == intent.of);
  });
}

}  // namespace agley::quests::authored
