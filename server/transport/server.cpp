#include "server/transport/server.hpp"

#include <fmt/format.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/strand.hpp>
#include <csignal>
#include <iostream>
#include <set>
#include <stop_token>
#include <thread>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include "server/net/listener.hpp"
#include "server/net/log.hpp"
#include "server/transport/http.hpp"
#include "server/transport/page.hpp"
#include "server/transport/process.hpp"
#include "server/transport/tcp.hpp"

namespace agley::server {
namespace {

// How many clients past the limit may be hearing `busy` at once. Any more are closed without a word.
constexpr std::size_t kMaxRefusedConnections = 64;

constexpr auto kParentCheckInterval = std::chrono::milliseconds(200);
constexpr auto kTimeForLastEvents = std::chrono::seconds(2);
constexpr std::size_t kShortestSafeToken = 16;

void prepare_process([[maybe_unused]] const ServerConfig& config) {
#ifndef _WIN32
  std::ignore = std::signal(SIGPIPE, SIG_IGN);  // whoever reads the log may leave
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);  // a store at its size limit fails one request, not the process
  // The usual soft limit of 1,024 open files would end the connections sooner than the setting.
  rlimit files{};
  const rlim_t wanted = config.max_connections + 2 * kMaxRefusedConnections;
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted) return;
  files.rlim_cur = std::min(wanted, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
#endif
}

void log_failure(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    log(LogLevel::Error, "internal error: " + escaped(error.what()));
  }
}

void warn_of_open_doors(const ServerConfig& config) {
  if (config.token.empty()) {
    log(LogLevel::Warning,
        fmt::format("listening beyond loopback with no --token: anyone who can reach these ports can {}",
                    config.designer_token.empty() ? "play, and read or delete every session" : "play"));
  }
  const auto is_short = [](const std::string& token) { return !token.empty() && token.size() < kShortestSafeToken; };
  if (is_short(config.token) || is_short(config.designer_token)) {
    log(LogLevel::Warning, fmt::format("a token of under {} characters can be guessed", kShortestSafeToken));
  }
}

bool is_loopback(const tcp::acceptor& acceptor) { return acceptor.local_endpoint().address().is_loopback(); }

// Apart from `run`, it is used on its own strand alone.
class Server {
 public:
  Server(const ServerConfig& config, const Backend& backend)
      : config_(config), context_{config, backend, pool_, telemetry_, rate_limiter_, stopping_.get_token()} {}

  void run() {
    for (auto& acceptor : http_acceptors_) accept(acceptor, Port::Http);
    for (auto& acceptor : tcp_acceptors_) accept(acceptor, Port::Tcp);
    signals_.async_wait([this](error_code error, int /*signal*/) {
      if (!error) stop();
    });
    if (config_.parent_pid != 0) stop_when(watch_process(config_.parent_pid));
    announce();
    std::vector<std::jthread> threads;
    while (threads.size() + 1 < pool_.threads()) threads.emplace_back([this] { io_.run(); });
    io_.run();
  }

 private:
  enum class Port : std::uint8_t { Http, Tcp };

  void announce() const {
    std::vector<std::string> hosts;
    hosts.reserve(http_acceptors_.size());
    for (const auto& acceptor : http_acceptors_) hosts.push_back(acceptor.local_endpoint().address().to_string());
    const auto http_port = http_acceptors_.front().local_endpoint().port();
    const auto tcp_port = tcp_acceptors_.front().local_endpoint().port();
    log(LogLevel::Info, fmt::format("listening on {}: HTTP and WebSocket on port {}, TCP on port {}, {} workers",
                                    fmt::join(hosts, " and "), http_port, tcp_port, config_.workers));
    if (!local_) warn_of_open_doors(config_);
    const auto line = fmt::format(R"({{"type":"ready","version":"{}","hosts":[{:?}],"http_port":{},"tcp_port":{}}})",
                                  AGLEY_VERSION, fmt::join(hosts, ","), http_port, tcp_port) +
                      '\n';
    if (!config_.ready_file.empty()) write_ready_file(config_.ready_file, line);
    std::cout << line << std::flush;
  }

  void stop_when(const std::function<bool()>& parent_has_ended) {
    parent_check_.expires_after(kParentCheckInterval);
    parent_check_.async_wait([this, parent_has_ended](error_code /*only stopping cancels it*/) {
      if (stopping()) return;
      if (parent_has_ended()) {
        log(LogLevel::Info, "the parent process has ended");
        stop();
      } else {
        stop_when(parent_has_ended);
      }
    });
  }

  void accept(tcp::acceptor& acceptor, Port port) {
    asio::co_spawn(strand_,
                   accept_all(acceptor, io_, [this, port](tcp::socket socket) { open(std::move(socket), port); }),
                   log_failure);
  }

  Admission admission_of(const Connection& connection) {
    if (admitted_ >= config_.max_connections) return Admission::ServerFull;
    return rate_limiter_.connect(connection.address()) ? Admission::Admitted : Admission::ClientFull;
  }

  void open(tcp::socket socket, Port port) {
    const auto connection = std::make_shared<Connection>(std::move(socket), config_);
    const Admission admission = admission_of(*connection);
    const bool admitted = admission == Admission::Admitted;
    if (!admitted) telemetry_.connection_dropped("too_many");
    if (!admitted && connections_.size() - admitted_ >= kMaxRefusedConnections) return;
    connections_.insert(connection);
    if (admitted) telemetry_.connections_open(++admitted_);
    log(LogLevel::Debug, "opened " + connection->peer());
    asio::co_spawn(connection->strand(),
                   port == Port::Http ? serve_http(context_, origins_, connection, admission)
                                      : serve_tcp(context_, connection, admission),
                   [this, connection, admitted](const std::exception_ptr& failure) {
                     log_failure(failure);
                     connection->close();
                     record_close(*connection);
                     asio::post(strand_, [this, connection, admitted] { forget(connection, admitted); });
                   });
  }

  // On the connection's strand.
  void record_close(const Connection& connection) {
    if (connection.close_reason() == CloseReason::SlowReader) telemetry_.connection_dropped("slow_reader");
    if (connection.close_reason() == CloseReason::ReadTimeout) telemetry_.connection_dropped("read_timeout");
    if (connection.close_reason() == CloseReason::Idle) telemetry_.connection_dropped("idle");
    log(LogLevel::Debug, "closed " + connection.peer());
  }

  void forget(const std::shared_ptr<Connection>& connection, bool admitted) {
    connections_.erase(connection);
    if (admitted) {
      rate_limiter_.disconnect(connection->address());
      telemetry_.connections_open(--admitted_);
    }
    let_threads_end_if_stopped();
  }

  bool stopping() const { return !http_acceptors_.front().is_open(); }

  void stop() {
    if (stopping()) return;
    log(LogLevel::Info, "stopping");
    parent_check_.cancel();
    for (auto& acceptor : http_acceptors_) acceptor.close();
    for (auto& acceptor : tcp_acceptors_) acceptor.close();
    tell_connections([](Connection& connection) { connection.end(CloseReason::Stopping); });
    stopping_.request_stop();
    after_time_or_signal(config_.stop_timeout, &Server::interrupt_requests);
  }

  void interrupt_requests() {
    tell_connections([](Connection& connection) { connection.interrupt(); });
    after_time_or_signal(kTimeForLastEvents, &Server::close_connections);
  }

  void close_connections() {
    tell_connections([](Connection& connection) { connection.close(); });
  }

  // Replaces the wait before it.
  void after_time_or_signal(Clock::duration time, void (Server::*next)()) {
    const auto go_on = [this, next](error_code error, auto... /*signal*/) {
      if (!error) (this->*next)();
    };
    signals_.cancel();
    signals_.async_wait(go_on);
    stop_deadline_.expires_after(time);
    stop_deadline_.async_wait(go_on);
    let_threads_end_if_stopped();
  }

  void tell_connections(void (*act)(Connection&)) const {
    for (const auto& connection : connections_)
      asio::post(connection->strand(), [connection, act] { act(*connection); });
  }

  // Threads leave the io_context when nothing waits on it any more.
  void let_threads_end_if_stopped() {
    if (!stopping() || !connections_.empty()) return;
    stop_deadline_.cancel();
    signals_.cancel();
  }

  const ServerConfig& config_;
  asio::io_context io_;
  asio::any_io_executor strand_ = asio::make_strand(io_);
  WorkerPool pool_{io_, config_};
  Telemetry telemetry_;
  RateLimiter rate_limiter_{config_};
  std::stop_source stopping_;
  ServerContext context_;
  asio::signal_set signals_{strand_, SIGINT, SIGTERM};
  asio::steady_timer stop_deadline_{strand_};
  asio::steady_timer parent_check_{strand_};
  std::vector<tcp::acceptor> http_acceptors_ = listen_on(strand_, config_.hosts, config_.http_port);
  std::vector<tcp::acceptor> tcp_acceptors_ = listen_on(strand_, config_.hosts, config_.tcp_port);
  bool local_ = std::ranges::all_of(http_acceptors_, is_loopback);
  OriginPolicy origins_{config_.allowed_origins, local_, !config_.token.empty()};
  std::set<std::shared_ptr<Connection>> connections_;
  std::size_t admitted_ = 0;
};

}  // namespace

void serve(const ServerConfig& config, const Backend& backend) {
  require_page(config.web);
  prepare_process(config);
  Server(config, backend).run();
}

}  // namespace agley::server
