// The real answerer: the protocol's reader and service.
#pragma once

#include "server/dispatch/answerer.hpp"

namespace agley::server {

class PlanningAnswerer final : public Answerer {
 public:
  PlanningAnswerer(protocol::Catalog& catalog, protocol::Ceiling ceiling, protocol::Store& store)
      : service_(catalog, ceiling, &store) {}

  std::variant<protocol::Request, protocol::Rejection> read(std::string_view message,
                                                            std::string_view route) const override;
  protocol::Summary answer(const protocol::Request& request, Clock::time_point arrival,
                           const std::stop_token& cancellation, protocol::Sink& sink) const override;
  std::string worlds() const override;

 private:
  protocol::Service service_;
};

}  // namespace agley::server
