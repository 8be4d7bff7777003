#include "server/net/listener.hpp"

#include <fmt/format.h>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/strand.hpp>
#include <stdexcept>
#include <utility>

#include "server/net/log.hpp"

namespace agley::server {
namespace {

constexpr int kPortAttempts = 20;
constexpr auto kAcceptPause = std::chrono::milliseconds(20);

tcp::acceptor open_acceptor(const asio::any_io_executor& executor, const tcp::endpoint& endpoint) {
  tcp::acceptor acceptor(executor, endpoint.protocol());
  if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(true));
#ifndef _WIN32  // there it would let two servers share a port
  acceptor.set_option(tcp::acceptor::reuse_address(true));
#endif
  acceptor.bind(endpoint);
  acceptor.listen();
  return acceptor;
}

bool machine_has(const asio::any_io_executor& executor, const asio::ip::address& address) {
  try {
    open_acceptor(executor, {address, 0});
    return true;
  } catch (const boost::system::system_error&) {
    return false;
  }
}

std::vector<asio::ip::address> addresses_of(const asio::any_io_executor& executor,
                                            const std::vector<std::string>& hosts) {
  std::vector<asio::ip::address> addresses;
  const auto add = [&](const asio::ip::address& address) {
    if (std::ranges::find(addresses, address) == addresses.end()) addresses.push_back(address);
  };
  for (const auto& host : hosts) {
    if (host == "localhost") {
      add(asio::ip::address_v4::loopback());
      if (machine_has(executor, asio::ip::address_v6::loopback())) add(asio::ip::address_v6::loopback());
      continue;
    }
    error_code error;
    add(asio::ip::make_address(host, error));
    if (error) throw std::runtime_error(fmt::format("cannot listen on {:?}: give an IP address or localhost", host));
  }
  return addresses;
}

}  // namespace

std::string to_string(const tcp::endpoint& endpoint) {
  const auto address = endpoint.address().to_string();
  return fmt::format("{}:{}", endpoint.address().is_v6() ? "[" + address + "]" : address, endpoint.port());
}

std::vector<tcp::acceptor> listen_on(const asio::any_io_executor& executor, const std::vector<std::string>& hosts,
                                     std::uint16_t port) {
  const auto addresses = addresses_of(executor, hosts);
  for (int attempt = 1;; ++attempt) {
    std::vector<tcp::acceptor> acceptors;
    tcp::endpoint endpoint;
    try {
      for (const auto& address : addresses) {
        endpoint = {address, acceptors.empty() ? port : acceptors.front().local_endpoint().port()};
        acceptors.push_back(open_acceptor(executor, endpoint));
      }
      return acceptors;
    } catch (const boost::system::system_error& error) {
      if (port == 0 && error.code() == asio::error::address_in_use && attempt < kPortAttempts) continue;
      throw std::runtime_error(fmt::format("cannot listen on {}: {}", to_string(endpoint), error.code().message()));
    }
  }
}

awaitable<void> accept_all(tcp::acceptor& acceptor, asio::io_context& io, std::function<void(tcp::socket)> accepted) {
  asio::steady_timer pause(acceptor.get_executor());
  bool failing = false;
  while (acceptor.is_open()) {
    tcp::socket socket(asio::make_strand(io));
    error_code error;
    co_await acceptor.async_accept(socket, into(error));
    if (!acceptor.is_open()) break;
    if (!error) {
      failing = false;
      accepted(std::move(socket));
      continue;
    }
    // Usually the file descriptors have run out. New clients wait in the backlog until some are free.
    if (!std::exchange(failing, true)) log(LogLevel::Warning, "cannot accept a connection: " + error.message());
    pause.expires_after(kAcceptPause);
    co_await pause.async_wait(into(error));
  }
}

}  // namespace agley::server
