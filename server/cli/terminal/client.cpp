#include "server/cli/terminal/client.hpp"

#include <boost/json/serialize.hpp>
#include <utility>

#include "protocol/service.hpp"
#include "server/cli/terminal/console.hpp"
#include "server/dispatch/event_collector.hpp"

namespace agley::cli::terminal {

GameClient::GameClient(const protocol::Service& service, const PlayOptions& options)
    : service_(service), options_(options) {
  listing_ = send({"worlds"}).at(0).at("worlds").at(0);
  status_ = send({"open",
                  {{"world", listing_.at("name")},
                   {"seed", options.seed},
                   {"language", options.language},
                   {"director", options.director},
                   {"mode", options.mode}}})
                .at(0);
  session_ = string_at(status_, "session");
  description_ = ask({"describe"});
  for (const Json& object : list_at(description_, "objects"))
    titles_.emplace(string_at(object, "name"), string_at(object, "title"));
}

JsonList GameClient::send(RequestBody request) const {
  request.fields["type"] = request.type;
  const auto read = protocol::read_request(boost::json::serialize(request.fields), service_.ceiling());
  if (const auto* const rejection = std::get_if<protocol::Rejection>(&read)) {
    throw Refused(rejection->error.what());
  }
  server::EventCollector reply;
  service_.answer(std::get<protocol::Request>(read), std::chrono::steady_clock::now(), {}, reply);
  const Json& last = reply.events.back();
  if (last.at("type") == "error") throw Refused(string_at(last, "message"));
  reply.events.pop_back();
  return std::move(reply.events);
}

JsonList GameClient::ask_all(RequestBody request) const {
  request.fields["session"] = session_;
  return send(std::move(request));
}

JsonList GameClient::change(RequestBody request) {
  request.fields["seq"] = integer_at(status_, "seq") + 1;
  // The flags limit the searches, and no other work.
  request.fields.emplace("budget", JsonObject{{"nodes", options_.max_nodes}, {"ms", service_.ceiling().ms}});
  JsonList events = ask_all(std::move(request));
  status_ = events.at(0);
  JsonList& earned = events.front().as_object().at("earned").emplace_array();
  for (const Json& achievement : list_at(status_, "earned")) {
    if (achievements_.emplace(string_at(achievement, "name"), string_at(achievement, "title")).second) {
      earned.push_back(achievement);
    } else {
      carried_.points += integer_at(achievement, "points");  // a second session has taken them off again
    }
  }
  return events;
}

void GameClient::change_mode(const std::string& mode) {
  Json opened = ask({"open", {{"seed", options_.seed}, {"mode", mode}}});
  carried_ = score();
  status_ = std::move(opened);
  session_ = string_at(status_, "session");
  options_.mode = mode;
}

// A setback that asks for no rewind is over once it has been told.
bool GameClient::is_playing() const {
  const std::string status = string_at(status_, "status");
  return status == "playing" || (status == "setback" && rewind_due() == 0);
}

Scoreboard GameClient::score() const {
  const auto count = [&](const char* field) { return integer_at(status_, field); };
  return {carried_.points + count("score"), carried_.plans + count("plans"), carried_.thwarts + count("thwarts"),
          carried_.reports + count("reports")};
}

std::string GameClient::title_of(const std::string& name) const {
  const auto title = titles_.find(name);
  return title == titles_.end() ? name : title->second;
}

bool GameClient::has_move(const std::string& name) const {
  return is_answered({"moves", {{"move", name}, {"count", 1}}});
}

bool GameClient::answers(const std::string& type) const { return is_answered({type}); }

bool GameClient::is_answered(const RequestBody& request) const {
  const auto [known, is_new] = answered_.try_emplace(request.type + boost::json::serialize(request.fields), true);
  try {
    if (is_new) ask_all(request);
  } catch (const Refused&) {
    known->second = false;
  }
  return known->second;
}

}  // namespace agley::cli::terminal
