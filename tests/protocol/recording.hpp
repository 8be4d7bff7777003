#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "protocol/sink.hpp"

namespace agley::protocol {

using Json = nlohmann::json;

// Parses with another library than the protocol's own, and one that throws on invalid UTF-8.
struct Recording final : Sink {
  void send(const Event& event) override {
    lines.emplace_back(event.line);
    events.push_back(Json::parse(event.line));
    nexts.push_back(event.next);
    errors.push_back(event.error);
  }

  std::vector<Json> of_type(const std::string& type) const {
    std::vector<Json> found;
    for (const Json& event : events) {
      if (event.at("type") == type) found.push_back(event);
    }
    return found;
  }

  std::vector<std::string> lines;
  std::vector<Json> events;
  std::vector<Next> nexts;
  std::vector<std::optional<ErrorCode>> errors;
};

}  // namespace agley::protocol
