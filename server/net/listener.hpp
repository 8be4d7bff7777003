// Listening sockets.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/net/asio.hpp"

namespace agley::server {

// `127.0.0.1:7700` or `[::1]:7700`.
std::string to_string(const tcp::endpoint& endpoint);

// One port, on each of the hosts: IP addresses, or `localhost` for those loopbacks that the machine has. Port 0 picks
// one that is free on all of them. Throws std::runtime_error, which names the address.
std::vector<tcp::acceptor> listen_on(const asio::any_io_executor& executor, const std::vector<std::string>& hosts,
                                     std::uint16_t port);

// Runs until the acceptor is closed, whatever else fails. Each socket gets a strand of its own on `io`.
awaitable<void> accept_all(tcp::acceptor& acceptor, asio::io_context& io, std::function<void(tcp::socket)> accepted);

}  // namespace agley::server
