// The numbered menu of `agley play`, with Look At and Talk To. Each function says why if it cannot follow a command.
#pragma once

#include <optional>
#include <string_view>

#include "server/cli/terminal/plot.hpp"
#include "server/cli/terminal/quests.hpp"
#include "server/cli/terminal/social.hpp"

namespace agley::cli::terminal {

// What the player can do at the end of a plan. Of the social moves, it lists those that `query` asks for, which has
// fields of the `moves` request, and those that have a hint.
class PlayMenu {
 public:
  PlayMenu(const GameClient& client, const std::vector<std::string>& plan, const JsonObject& query, Hints hints);

  const Json& actions() const { return actions_; }  // the event
  bool lists_moves() const { return !moves_.empty(); }
  bool has_action_named(const std::string& name) const {
    return find_item(list_at(actions_, "actions"), "name", Json(name)) != nullptr;
  }
  JsonList moves(JsonObject query) const;

  void show(const Placements& placements) const;

  // An item of `actions`, by its number or words of its text. Its PDDL also gives a move that is not listed.
  const Json* choose(std::string_view words) const;

  void look(std::string_view words) const;
  void why(std::string_view words) const;

  // These two give whom the words name.
  std::optional<std::string> talk(std::string_view words) const;
  std::optional<std::string> find(const std::vector<std::string>& objects, std::string_view words,
                                  std::string_view none) const;

  // The moves of that name, or to that character, or about that thing.
  std::optional<JsonObject> query_for(const std::string& words, const SocialView& society) const;

  std::vector<std::string> titles(const std::vector<std::string>& objects) const;

 private:
  std::optional<std::string> remark(const char* type, std::string_view words, std::string_view none) const;
  const Json* move_of(const Json& item) const { return find_item(moves_, "action", item.at("action")); }

  const GameClient& client_;
  JsonList plan_;
  Hints hints_;
  Json actions_;
  JsonList moves_;
  JsonList listed_;  // the moves, and then the other actions
};

// The names of all the world's objects.
std::vector<std::string> object_names(const GameClient& client);

}  // namespace agley::cli::terminal
