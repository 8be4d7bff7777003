// The real backend: the protocol's reader and service.
#pragma once

#include "server/dispatch/backend.hpp"
#include "server/sessions/stored_sessions.hpp"

namespace agley::server {

class ServiceBackend final : public Backend {
 public:
  // `player_ms` lowers the ceiling for all but the designer.
  ServiceBackend(protocol::Catalog& catalog, protocol::Ceiling ceiling, std::int64_t player_ms, sessions::Store& store);

  std::variant<protocol::Request, protocol::Rejection> read(std::string_view message, std::string_view route,
                                                            protocol::Role role) const override;
  protocol::Summary answer(const protocol::Request& request, Clock::time_point arrival,
                           const std::stop_token& cancellation, protocol::Sink& sink) const override;
  std::stop_token end_of(std::string_view revision) const override { return catalog_.end_of(revision); }
  std::string worlds() const override;
  std::optional<sessions::Outage> outage() const override { return sessions_.store().outage(); }

 private:
  const protocol::Service& service_for(protocol::Role role) const;

  const protocol::Catalog& catalog_;
  sessions::StoredSessions sessions_;
  protocol::Service designers_;
  protocol::Service players_;
};

}  // namespace agley::server
