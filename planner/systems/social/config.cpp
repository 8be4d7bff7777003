#include <fmt/core.h>

#include <algorithm>

#include "planner/json/names.hpp"
#include "planner/pddl/characters.hpp"
#include "planner/pddl/declarations.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/systems/social/guards.hpp"
#include "planner/systems/social/lowering.hpp"
#include "planner/systems/social/reader.hpp"
#include "planner/text/wordings.hpp"

namespace agley::social {
namespace {

constexpr std::uint32_t kMostOthersPerTurn = 100;

// Reads a list of names, each of which must pass `is_fit` and be there only once.
template <typename Entry, typename Index, typename IsFit>
std::vector<Index> read_names(const json::Value& list, const pddl::Table<Entry, Index>& table, std::string_view what,
                              std::string_view demand, IsFit is_fit) {
  std::vector<Index> ids;
  for (const json::Value& entry : list.items()) {
    const auto id = json::read_name(entry, table, what);
    if (!id) continue;
    if (std::ranges::count(ids, *id) > 0) {
      entry.error(fmt::format(R"("{}" is listed twice)", table[*id].name));
    } else if (is_fit(table[*id])) {
      ids.push_back(*id);
    } else {
      entry.error(fmt::format(R"("{}" must {})", table[*id].name, demand));
    }
  }
  return ids;
}

bool takes(const pddl::Description& description, const Scope& signature, std::size_t count, pddl::TypeId type) {
  return signature.size() == count &&
         std::ranges::all_of(signature, [&](const pddl::Variable& each) { return description.is_a(type, each.type); });
}

}  // namespace

void SocialReader::read(const json::Value& file) {
  config_.relationships =
      read_names(file["relationships"], description_.functions, "function", "take any two characters",
                 [&](const pddl::Function& function) {
                   return !function.meaning && takes(description_, function.parameters, 2, config_.characters);
                 });
  for (const pddl::FunctionId meter : config_.relationships) description_.functions[meter].is_meter = true;
  config_.traits = read_names(file["traits"], description_.predicates, "predicate", "not be a status too",
                              [&](const pddl::Predicate& predicate) {
                                return std::ranges::none_of(config_.statuses, [&](const Status& status) {
                                  return &description_.predicates[status.predicate] == &predicate;
                                });
                              });
  read_player_traits(file["player_traits"].with_keys({"choose", "from"}));
  config_.others_per_turn = file["others_per_turn"].integer(0U, kMostOthersPerTurn).value_or(1);
  can_act_ = condition(file["can_act"], parties(config_, false));
  can_meet_ = condition(file["can_meet"], parties(config_));

  for (const auto& [key, label] : file["intents"].members()) {
    const std::string name = read_new_name(key).value_or("");
    if (config_.intents.find(name)) key.error("this intent is listed twice");
    config_.intents.add({name, {std::string(label.string().value_or("")), "social.intent." + name}});
  }
  shared_.resize(config_.intents.size());
  for (const json::Member& entry : file["theories"].members()) read_theory(entry);
  for (const json::Member& entry : file["moves"].members()) read_move(entry);
  pddl::Schema pass = lower_pass(config_);
  pass.place = file.place();
  if (description_.actions.find(pass.name)) file.error(fmt::format(R"(there is an action "{}" already)", pass.name));
  config_.pass = description_.actions.add(std::move(pass));

  for (const Status& status : config_.statuses) add_timer(description_, config_, status, file["statuses"].place());
  for (const json::Value& entry : file["triggers"].items()) read_trigger(entry);
  for (const json::Member& entry : file["intentions"].members()) read_intention(entry);
}

Scope SocialReader::extended(Scope scope, const json::Value& variables, std::size_t most) {
  Scope added = variables.parse([&](auto text) { return pddl::read_variables(description_, text); }).value_or(Scope());
  if (added.size() > most)
    variables.error(fmt::format("there may be at most {} here", pddl::counted(most, "variable")));
  for (pddl::Variable& each : added) {
    if (std::ranges::any_of(scope, [&](const auto& known) { return pddl::same_name(known.name, each.name); })) {
      variables.error(fmt::format(R"(there is a variable "{}" already)", each.name));
    }
    if (each.type == pddl::kExpressionType) variables.error("a role is filled by an object, not by an expression");
    each.slot = static_cast<std::uint32_t>(scope.size());
    each.type_follows = true;
    scope.push_back(std::move(each));
  }
  return scope;
}

pddl::Formula SocialReader::condition(const json::Value& value, const Scope& scope) const {
  return json::read_condition(value, description_, scope).value_or(pddl::Formula());
}

pddl::Formula SocialReader::effect(const json::Value& value, const Scope& scope) const {
  return value.parse([&](auto text) { return pddl::read_effect(description_, text, scope); }).value_or(pddl::Formula());
}

std::optional<text::Template> SocialReader::words(const json::Value& value, const Scope& scope) const {
  return text::read_text(value, scope, &description_);
}

// Each choice is an intervention, so that no trait on offer is taken to be static.
void SocialReader::read_player_traits(const json::Value& section) {
  config_.player_traits =
      read_names(section.required("from"), description_.predicates, "predicate",
                 "take one character, and not be derived", [&](const pddl::Predicate& predicate) {
                   return !predicate.derived && takes(description_, predicate.signatures[0], 1, config_.characters);
                 });
  if (config_.player_traits.empty()) return;
  config_.traits_to_choose =
      section["choose"].integer(1U, static_cast<std::uint32_t>(config_.player_traits.size())).value_or(1);
  for (const pddl::PredicateId trait : config_.player_traits) {
    if (std::ranges::count(config_.traits, trait) == 0) config_.traits.push_back(trait);
    description_.interventions.push_back({.name = "choose-trait-" + description_.predicates[trait].name,
                                          .effect = pddl::atom(trait, {pddl::object_term(config_.player)}),
                                          .place = section.place()});
  }
}

void SocialReader::read_trigger(const json::Value& entry) {
  entry.with_keys({"roles", "when", "effect"});
  const Scope scope = extended({}, entry["roles"], 2 + kMostRoles);
  pddl::Formulas needs = pddl::all_different(description_, scope);
  needs.push_back(pddl::conjunction(
      with_stamps(description_, config_, pddl::conjuncts_of(condition(entry.required("when"), scope)))));
  description_.axioms.push_back({.parameters = scope,
                                 .condition = pddl::conjunction(std::move(needs)),
                                 .effect = effect(entry.required("effect"), scope),
                                 .place = entry.place()});
}

void SocialReader::read_intention(const json::Member& entry) {
  entry.value.with_keys({"intent", "at_least", "goal"});
  const auto intent = json::read_name(entry.value.required("intent"), config_.intents, "intent");
  const auto least = entry.value.required("at_least").integer(1, pddl::kLargestInteger);
  const pddl::Formula goal = condition(entry.value.required("goal"), parties(config_));
  const auto fact = description_.predicates.find(entry.key.string().value_or(""));
  if (!intent || !least || !fact) return;
  add_intention(description_, config_, {*fact, *intent, *least, goal, entry.key.place()});
}

void read_config(pddl::Description& description, const json::Value& file, pddl::ObjectId player, SocialConfig& config) {
  config.player = player;
  if (player >= description.objects.size()) return;  // world.json has said so
  if (!description.is_a(description.objects[player].type, config.characters)) {
    file["characters"].error(
        fmt::format(R"(the player, "{}", must be of this type)", description.objects[player].name));
  }
  SocialReader(description, config).read(file);
  config.patterns = patterns_of(description, config);
}

}  // namespace agley::social
