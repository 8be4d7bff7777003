#include <fmt/core.h>

#include <algorithm>

#include "planner/json/names.hpp"
#include "planner/pddl/declarations.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/syntax.hpp"
#include "planner/systems/social/guards.hpp"
#include "planner/systems/social/reader.hpp"

namespace agley::social {
namespace {

constexpr std::int32_t kLongestStatus = 100'000;

// The domain may have declared it already, in order to use it.
pddl::FunctionId declare_counter(pddl::Description& description, const json::Value& at, const std::string& name,
                                 const Scope& parameters, double minimum) {
  const auto found = description.functions.find(name);
  if (!found) return description.functions.add({name, parameters, minimum, pddl::kLargestInteger});
  pddl::Function& known = description.functions[*found];
  if (known.parameters.size() != parameters.size()) {
    at.error(fmt::format(R"(this needs a function "{}" with {}, but the domain declares it otherwise)", name,
                         pddl::counted(parameters.size(), "parameter")));
  }
  known.is_integer = true;
  known.minimum = minimum;
  known.maximum = pddl::kLargestInteger;
  return *found;
}

pddl::FunctionId declare_turn(pddl::Description& description, const json::Value& at, SocialConfig& config) {
  if (!config.turn) config.turn = declare_counter(description, at, "social-turn", {}, 1);
  return *config.turn;
}

// A move stamps its tags with the turn, so that only one integer changes as time passes.
void declare_tag(pddl::Description& description, const json::Value& entry, SocialConfig& config) {
  const std::optional<std::string> name = read_new_name(entry);
  if (!name) return;
  const std::string since = "turns-since-" + *name;
  if (description.functions.find(since)) {
    entry.error(fmt::format(R"(there is a function "{}" already)", since));
    return;
  }
  const pddl::Formula turn = pddl::fluent(declare_turn(description, entry, config));
  const pddl::FunctionId last = declare_counter(description, entry, "last-" + *name, parties(config), 0);
  description.functions.add({.name = since,
                             .parameters = parties(config),
                             .meaning = turns_since(turn, pddl::fluent(last, pddl::variable_terms(2)))});
  config.tags.add({*name, last});
}

void declare_status(pddl::Description& description, const json::Member& entry, SocialConfig& config) {
  const auto id = json::read_name(entry.key, description.predicates, "predicate");
  const json::Value turns = entry.value.with_keys({"turns"})["turns"];
  Status status{.predicate = id.value_or(0), .turns = turns.integer(1, kLongestStatus).value_or(0)};
  if (!id) return;
  const pddl::Predicate& predicate = description.predicates[*id];
  if (std::ranges::count(config.statuses, *id, &Status::predicate) > 0) {
    entry.key.error("this status is listed twice");
    return;
  }
  if (status.turns > 0) {
    if (predicate.derived || predicate.signatures.size() != 1 || *id <= pddl::kDelegated) {
      turns.error(fmt::format(R"("{}" cannot expire: it is built in, derived or overloaded)", predicate.name));
      return;
    }
    declare_turn(description, turns, config);
    status.until = declare_counter(description, turns, predicate.name + "-until", predicate.signatures.front(), 0);
  }
  config.statuses.push_back(status);
}

void declare_intention(pddl::Description& description, const json::Value& key, const SocialConfig& config) {
  if (!read_new_name(key)) return;
  key.parse([&](std::string_view name) {
    const std::string& type = description.types[config.characters].name;
    pddl::note_declaration(pddl::SymbolKind::Predicate, name);
    try {
      return pddl::declare_predicate(description, fmt::format("({} ?initiator ?responder - {})", name, type));
    } catch (const pddl::InputError& error) {
      throw pddl::InputError({}, error.what());  // its place is in a text that the author never saw
    }
  });
}

}  // namespace

Scope parties(const SocialConfig& config, bool has_responder) {
  Scope scope{{"?initiator", config.characters, kInitiator}};
  if (has_responder) scope.push_back({"?responder", config.characters, kResponder});
  return scope;
}

std::optional<std::string> read_new_name(const json::Value& value) {
  return value.parse([](std::string_view name) {
    pddl::DiagnosticSink report(name);
    pddl::check_spelling(name, report);
    std::string_view rest = name;
    if (name.empty() || pddl::take_token(rest) != name || name.find_first_of("()-?:") == 0) {
      report.stop(name, R"(a name is one word, without ";" or parentheses, and does not start with "-", "?" or ":")");
    }
    return std::string(name);
  });
}

std::optional<SocialConfig> declare(pddl::Description& description, const json::Value& file) {
  if (!file) return std::nullopt;
  file.with_keys({"characters", "relationships", "traits", "statuses", "player_traits", "tags", "can_act", "can_meet",
                  "others_per_turn", "intents", "theories", "moves", "triggers", "intentions"});
  SocialConfig config;
  const auto characters = json::read_name(file.required("characters"), description.types, "type");
  if (characters == pddl::kExpressionType) file["characters"].error("characters cannot be of type expression");
  if (characters.value_or(pddl::kExpressionType) == pddl::kExpressionType) return std::nullopt;
  config.characters = *characters;
  for (const json::Value& entry : file["tags"].items()) declare_tag(description, entry, config);
  for (const json::Member& entry : file["statuses"].members()) declare_status(description, entry, config);
  for (const json::Member& entry : file["intentions"].members()) declare_intention(description, entry.key, config);
  return config;
}

}  // namespace agley::social
