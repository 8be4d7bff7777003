#include "server/dispatch/planning_answerer.hpp"

#include <nlohmann/json.hpp>

namespace agley::server {
namespace {

// Keeps the first event, with the items of any `more` put back in.
class WholeEventSink final : public protocol::Sink {
 public:
  void send(const protocol::Event& event) override {
    auto fields = nlohmann::ordered_json::parse(event.line);
    if (whole_.is_null()) {
      whole_ = std::move(fields);
    } else if (fields["type"] == "more") {
      for (auto& item : fields["items"]) whole_[fields["field"].get<std::string>()].push_back(std::move(item));
    }
  }

  std::string line() const { return whole_.dump() + '\n'; }

 private:
  nlohmann::ordered_json whole_;
};

}  // namespace

std::variant<protocol::Request, protocol::Rejection> PlanningAnswerer::read(std::string_view message,
                                                                            std::string_view route) const {
  return protocol::read_request(message, service_.ceiling(), route);
}

protocol::Summary PlanningAnswerer::answer(const protocol::Request& request, Clock::time_point arrival,
                                           const std::stop_token& cancellation, protocol::Sink& sink) const {
  return service_.answer(request, arrival, cancellation, sink);
}

std::string PlanningAnswerer::worlds() const {
  WholeEventSink sink;
  answer(std::get<protocol::Request>(read("", "worlds")), Clock::now(), {}, sink);
  return sink.line();
}

}  // namespace agley::server
