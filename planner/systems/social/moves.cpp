#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/json/names.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/systems/social/lowering.hpp"
#include "planner/systems/social/reader.hpp"

namespace agley::social {
namespace {

constexpr std::array<std::string_view, 3> kWho = {"anyone", "player", "others"};

std::optional<std::string> read_quest_intent(const json::Value& value) {
  if (value.is(json::Kind::String)) return std::string(value.string().value_or(""));
  return value.boolean().value_or(false) ? std::optional(std::string()) : std::nullopt;
}

}  // namespace

void SocialReader::read_move(const json::Member& entry) {
  const json::Value value = entry.value.with_keys(
      {"intent", "by", "responder", "roles", "when", "volition", "acceptance", "tags", "gives_quest", "outcomes"});
  if (config_.moves.size() == kMostMoves) {
    entry.key.error(fmt::format("over the limit of {} moves", kMostMoves));
    return;
  }
  Move move{.name = read_new_name(entry.key).value_or(""),
            .has_responder = value["responder"].boolean().value_or(true)};
  if (description_.actions.find(move.name))
    entry.key.error(fmt::format(R"(there is an action "{}" already)", move.name));
  for (const char* const key : {"acceptance", "gives_quest"}) {
    if (!move.has_responder) value[key].error(fmt::format(R"(a move without a responder has no "{}")", key));
  }
  move.parameters = extended(parties(config_, move.has_responder), value["roles"], kMostRoles);
  move.volition = read_own_rules(value, "volition", move);
  move.acceptance = read_own_rules(value, "acceptance", move);
  move.tags = read_tags(value["tags"], {});
  move.gives_quest = read_quest_intent(value["gives_quest"]);
  move.outcomes = read_outcomes(value.required("outcomes"), move);
  move.by = static_cast<Who>(value["by"].one_of(kWho).value_or(0));
  move.needs = pddl::conjunction(
      pddl::conjuncts_of(pddl::conjunction({read_parties(move), condition(value["when"], move.parameters)})));
  const auto intent = json::read_name(value.required("intent"), config_.intents, "intent");
  if (!intent) return;
  move.intent = *intent;
  add_shared_rules(move);

  pddl::Schema action = lower_move(description_, config_, move);
  action.place = entry.key.place();
  pddl::note_declaration(pddl::SymbolKind::Action, entry.key.string().value_or(""));
  move.action = description_.actions.add(std::move(action));
  config_.moves.add(std::move(move));
}

// Who may make the move, and to whom.
pddl::Formula SocialReader::read_parties(const Move& move) const {
  const auto next = static_cast<std::uint32_t>(move.parameters.size());
  pddl::Formulas needs = pddl::all_different(description_, move.parameters);
  if (move.by == Who::Player) needs.push_back(is_player(config_, kInitiator));
  if (move.by == Who::Others) needs.push_back(pddl::negation(is_player(config_, kInitiator)));
  needs.push_back(pddl::rename_slots(can_act_, std::array{kInitiator}, next));
  if (!move.has_responder) return pddl::conjunction(std::move(needs));
  needs.push_back(pddl::rename_slots(can_meet_, std::array{kInitiator, kResponder}, next));
  if (move.gives_quest) {
    needs.push_back(pddl::disjunction({is_player(config_, kInitiator), is_player(config_, kResponder)}));
  }
  return pddl::conjunction(std::move(needs));
}

std::vector<std::uint32_t> SocialReader::read_tags(const json::Value& list, std::vector<std::uint32_t> tags) const {
  for (const json::Value& name : list.items()) {
    const auto tag = json::read_name(name, config_.tags, "tag");
    if (tag && std::ranges::count(tags, *tag) == 0) tags.push_back(*tag);
  }
  return tags;
}

std::vector<Outcome> SocialReader::read_outcomes(const json::Value& list, const Move& move) const {
  struct Ranked {
    std::pair<std::size_t, std::int32_t> rank;
    Outcome outcome;
  };
  std::vector<Ranked> ranked;
  for (const json::Value& entry : list.items()) {
    if (ranked.size() == kMostOutcomes) {
      entry.error(fmt::format("over the limit of {} outcomes of one move", kMostOutcomes));
      break;
    }
    Outcome outcome = read_outcome(entry, move);
    for (const Ranked& earlier : ranked) {
      if (pddl::lower_case(earlier.outcome.name) != pddl::lower_case(outcome.name)) continue;
      entry.error(fmt::format(R"(there is an outcome "{}" already; give each its own "name")", outcome.name));
    }
    const std::int32_t priority = entry["priority"].integer(-kLargestWeight, kLargestWeight).value_or(0);
    ranked.push_back({{pddl::conjuncts_of(outcome.when).size(), priority}, std::move(outcome)});
  }
  std::ranges::stable_sort(ranked, std::greater(), &Ranked::rank);
  std::vector<Outcome> outcomes;
  outcomes.reserve(ranked.size());
  for (Ranked& each : ranked) outcomes.push_back(std::move(each.outcome));
  return outcomes;
}

Outcome SocialReader::read_outcome(const json::Value& entry, const Move& move) const {
  entry.with_keys({"name", "accepted", "when", "priority", "effect", "mood", "tags", "dialogue"});
  Outcome outcome{.accepted = entry["accepted"].boolean().value_or(true),
                  .when = condition(entry["when"], move.parameters),
                  .effect = effect(entry["effect"], move.parameters),
                  .mood = pddl::lower_case(entry["mood"].string().value_or("neutral")),
                  .tags = read_tags(entry["tags"], move.tags)};
  outcome.name = read_new_name(entry["name"]).value_or(outcome.accepted ? "accepted" : "rejected");
  if (!outcome.accepted && !move.has_responder) entry["accepted"].error("a move without a responder is never rejected");
  for (const json::Value& line : entry["dialogue"].items()) outcome.dialogue.push_back(read_line(line, move));
  return outcome;
}

Line SocialReader::read_line(const json::Value& entry, const Move& move) const {
  entry.with_keys({"speaker", "text"});
  std::vector<std::string> names;
  names.reserve(move.parameters.size());
  for (const pddl::Variable& role : move.parameters) names.push_back(pddl::lower_case(text::bare_name(role.name)));
  const std::vector<std::string_view> roles(names.begin(), names.end());
  Line line{.text = words(entry.required("text"), move.parameters).value_or(text::Template())};
  if (const auto speaker = entry["speaker"].one_of(roles)) line.speaker = static_cast<std::uint32_t>(*speaker);
  return line;
}

}  // namespace agley::social
