#include "server/dispatch/service_backend.hpp"

#include <boost/json/serialize.hpp>

#include "server/dispatch/event_collector.hpp"

namespace agley::server {
namespace {

protocol::Ceiling lowered(protocol::Ceiling ceiling, std::int64_t ms) {
  ceiling.ms = std::min(ceiling.ms, ms);
  return ceiling;
}

}  // namespace

ServiceBackend::ServiceBackend(protocol::Catalog& catalog, protocol::Ceiling ceiling, std::int64_t player_ms,
                               sessions::Store& store)
    : catalog_(catalog),
      sessions_(store),
      designers_(catalog, ceiling, &sessions_),
      players_(catalog, lowered(ceiling, player_ms), &sessions_) {}

const protocol::Service& ServiceBackend::service_for(protocol::Role role) const {
  return role == protocol::Role::Designer ? designers_ : players_;
}

std::variant<protocol::Request, protocol::Rejection> ServiceBackend::read(std::string_view message,
                                                                          std::string_view route,
                                                                          protocol::Role role) const {
  return protocol::read_request(message, service_for(role).ceiling(), route);
}

protocol::Summary ServiceBackend::answer(const protocol::Request& request, Clock::time_point arrival,
                                         const std::stop_token& cancellation, protocol::Sink& sink) const {
  return service_for(request.role).answer(request, arrival, cancellation, sink);
}

std::string ServiceBackend::worlds() const {
  EventCollector sink;
  answer(std::get<protocol::Request>(read("", "worlds", protocol::Role::Player)), Clock::now(), {}, sink);
  return boost::json::serialize(sink.events.front()) + '\n';
}

}  // namespace agley::server
