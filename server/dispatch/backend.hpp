// All that the transports need from the protocol. The real one plans; the tests have one that waits or floods to order.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/request.hpp"
#include "protocol/service.hpp"
#include "server/config.hpp"
#include "server/sessions/store.hpp"

namespace agley::server {

// Called from many threads at once. protocol/request.hpp and protocol/service.hpp give the rules.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::variant<protocol::Request, protocol::Rejection> read(std::string_view message, std::string_view route,
                                                                    protocol::Role role) const = 0;

  virtual protocol::Summary answer(const protocol::Request& request, Clock::time_point arrival,
                                   const std::stop_token& cancellation, protocol::Sink& sink) const = 0;

  // It is stopped once a world has been read again since that revision.
  virtual std::stop_token end_of(std::string_view revision) const = 0;

  // The JSON for `GET /v1/worlds`.
  virtual std::string worlds() const = 0;

  // Of the store, for `GET /healthz`.
  virtual std::optional<sessions::Outage> outage() const = 0;
};

}  // namespace agley::server
