// The terminal's client of the protocol. It sends the same requests as a game would, to a service in this process.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "protocol/limits.hpp"
#include "server/cli/json.hpp"

namespace agley::protocol {
class Service;
}

namespace agley::cli::terminal {

struct PlayOptions {
  std::string director = "planner";
  std::string mode = "plans";
  std::string language;
  std::int64_t seed = 0;
  std::int64_t max_nodes = protocol::Ceiling().default_nodes();
  std::int64_t max_ms = protocol::Ceiling().default_ms();
};

struct RequestBody {
  std::string type;
  JsonObject fields;
};

struct Scoreboard {
  std::int64_t points = 0;
  std::int64_t plans = 0;
  std::int64_t thwarts = 0;
  std::int64_t reports = 0;
};

// One game in the service's only world. Every request that ends in an error throws Refused.
class GameClient {
 public:
  GameClient(const protocol::Service& service, const PlayOptions& options);

  // These two change nothing. `ask_all` gives the reply's events but for `done`, and `ask` the first.
  JsonList ask_all(RequestBody request) const;
  Json ask(RequestBody request) const { return std::move(ask_all(std::move(request)).at(0)); }

  // The reply begins with `changed`, whose `earned` has only what is new to this game.
  JsonList change(RequestBody request);

  // A session keeps its mode, so the game goes on in a new one. What it has scored so far is carried over here.
  void change_mode(const std::string& mode);

  // The `budget` of a request that searches.
  JsonObject budget() const { return {{"nodes", options_.max_nodes}, {"ms", options_.max_ms}}; }

  const PlayOptions& options() const { return options_; }
  bool is_live() const { return options_.mode == "live"; }
  const Json& status() const { return status_; }  // the latest `session` or `changed`
  bool is_playing() const;
  std::int64_t rewind_due() const { return integer_at(status_, "rewind_due"); }
  Scoreboard score() const;
  const std::map<std::string, std::string>& achievements() const { return achievements_; }  // titles, by name

  const Json& listing() const { return listing_; }          // the world, as `worlds` has it
  const Json& description() const { return description_; }  // from `describe`
  std::string player() const { return string_at(description_, "player"); }

  // "the baker", for an object's PDDL name.
  std::string title_of(const std::string& name) const;

  bool is_in_sight(const std::string& name) const { return bool_at(ask({"look", {{"object", name}}}), "in_sight"); }

  // Whether the world has a social move of this name.
  bool has_move(const std::string& name) const;

  // Whether the world has the system that answers this type of request.
  bool answers(const std::string& type) const;

 private:
  JsonList send(RequestBody request) const;
  bool is_answered(const RequestBody& request) const;

  const protocol::Service& service_;
  PlayOptions options_;
  Json listing_;
  Json description_;
  std::map<std::string, std::string> titles_;
  mutable std::map<std::string, bool> answered_;  // by the request, of those that ask what the world has
  std::string session_;
  Json status_;
  Scoreboard carried_;  // from the earlier sessions
  std::map<std::string, std::string> achievements_;
};

}  // namespace agley::cli::terminal
