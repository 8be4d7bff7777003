// The HTTP transport: the routes, and the door to the WebSocket.
#pragma once

#include <memory>

#include "server/dispatch/conversation.hpp"
#include "server/transport/origins.hpp"

namespace agley::server {

// Returns once the connection is closed. One that is not admitted is only told that the server is busy.
awaitable<void> serve_http(const Shared& shared, const Origins& origins, std::shared_ptr<Connection> connection,
                           Entry entry);

}  // namespace agley::server
