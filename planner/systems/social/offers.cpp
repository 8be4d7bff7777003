#include <fmt/format.h>

#include <algorithm>

#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/systems/social/narrator.hpp"
#include "planner/systems/social/parties.hpp"
#include "planner/systems/social/system.hpp"

namespace agley::social {
namespace {

template <typename Entry, typename Index>
std::optional<std::uint32_t> find_asked(const pddl::Table<Entry, Index>& table, std::string_view what,
                                        const std::string& name, const char* where) {
  if (name.empty()) return std::nullopt;
  if (const auto found = table.find(name)) return found;
  throw world::Refusal(world::Refusal::Code::BadRequest, where, pddl::unknown(what, name, pddl::names_of(table)));
}

std::optional<world::ObjectId> find_party(const TurnTransaction& game, const std::string& name, const char* where) {
  const auto found = find_asked(game.description().objects, "object", name, where);
  if (!found || game.symbols().is_of_type(*found, social_config(game.loaded()).characters)) return found;
  throw world::Refusal(world::Refusal::Code::BadRequest, where, fmt::format(R"("{}" is not a character)", name));
}

[[noreturn]] void refuse_move(const std::string& message, std::vector<std::string> unmet = {}) {
  throw world::Refusal(world::Refusal::Code::ActionInvalid, "/action", message, std::move(unmet));
}

// The last condition of a move is the whole sum of its volition, which is no sentence to show.
[[noreturn]] void refuse_unmet_move(const TurnTransaction& game, const world::Action& action) {
  std::vector<std::string> unmet = game.now().unmet(action);
  const pddl::Formula& willing = game.symbols().schema(action).condition.parts.back();
  std::vector<std::string> needs = unmet;
  if (!game.holds(willing, world::view(action.arguments))) needs.back() = "a volition above 0";
  refuse_move(fmt::format("{} cannot be made: it needs {}", game.symbols().text(action), fmt::join(needs, " and ")),
              std::move(unmet));
}

}  // namespace

std::vector<MoveDescription> top_moves(const TurnTransaction& game, const MoveQuery& query) {
  const SocialConfig& config = social_config(game.loaded());
  const world::ObjectId initiator =
      find_party(game, query.initiator, "/initiator").value_or(game.party().members.front());
  const auto responder = find_party(game, query.responder, "/responder");
  const auto about = find_asked(game.description().objects, "object", query.about, "/about");
  const auto move = find_asked(config.moves, "move", query.move, "/move");

  Appraiser appraiser(config, game.now(), game.deadline());
  std::vector<Candidate> chosen;
  for (const Candidate& each : possible_moves(game, appraiser, initiator)) {
    const auto roles = world::view(each.action.arguments).subspan(each.responder ? 2 : 1);
    const auto repeats = [&](const auto& other) {
      return other.move == each.move && other.responder == each.responder;
    };
    if ((responder && each.responder != responder) || (about && std::ranges::count(roles, *about) == 0)) continue;
    if (move ? each.move != &config.moves[*move] : std::ranges::any_of(chosen, repeats)) continue;
    if (chosen.size() == query.count) break;
    chosen.push_back(each);
  }
  const SocialNarrator words(config, game.narrator(), game.now());
  std::vector<MoveDescription> accounts;
  accounts.reserve(chosen.size());
  for (const Candidate& each : chosen) accounts.push_back(words.offer(each.action, appraiser.appraise(each.action)));
  return accounts;
}

world::Action read_move(const TurnTransaction& game, const std::string& text) {
  const SocialConfig& config = social_config(game.loaded());
  world::Action action{config.pass, {game.party().members.front()}};
  if (!text.empty()) {
    action = world::read_or_refuse(
        world::Refusal::Code::ActionInvalid, [] { return "/action"; },
        [&] { return game.symbols().action(pddl::read_call(game.description(), text)); });
  }
  if (!config.is_move_or_pass(action.schema) || !game.party().has(action.arguments[kInitiator])) {
    refuse_move(
        fmt::format(R"({} is no social move of the player's: send it as a "report")", game.symbols().text(action)));
  }
  if (!game.now().can_run(action)) refuse_unmet_move(game, action);
  const Move* const move = config.move_of(action.schema);
  if (move != nullptr && !can_be_made(game, *move, action)) {
    refuse_move(fmt::format("{} cannot be made: no quest fits now", game.symbols().text(action)));
  }
  return action;
}

}  // namespace agley::social
