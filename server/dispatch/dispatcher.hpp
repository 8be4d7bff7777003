// The dispatcher: takes the messages of one connection, has each answered, and keeps the requests in flight so that
// they can be cancelled. Those for one session run one after another, so that a client need not wait between reports.
// A transport derives from it, and adds only how messages and events are framed.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"
#include "protocol/request.hpp"
#include "server/dispatch/backend.hpp"
#include "server/dispatch/rate_limiter.hpp"
#include "server/dispatch/telemetry.hpp"
#include "server/dispatch/worker_pool.hpp"
#include "server/net/connection.hpp"

namespace agley::server {

// What all of a server's connections share.
struct ServerContext {
  const ServerConfig& config;
  const Backend& backend;
  WorkerPool& pool;
  Telemetry& telemetry;
  RateLimiter& rate_limiter;
  std::stop_token stopping;
};

// Whether a new connection is served, or only told which limit it would pass.
enum class Admission : std::uint8_t { Admitted, ServerFull, ClientFull };

// Who is at the other end.
struct Caller {
  RateLimiter::Address address;
  std::string name;  // for the log
  protocol::Role role = protocol::Role::Stranger;
};

// Events of one request that were ready together, and so leave in one write.
struct EventBatch {
  std::string lines;
  std::optional<protocol::ErrorCode> error;  // of the first event
  bool last = false;
  std::optional<std::int64_t> retry_after_ms;
};

class ServerCall;

// Used on the connection's strand alone.
class Dispatcher : public std::enable_shared_from_this<Dispatcher> {
 public:
  Dispatcher(const ServerContext& context, std::shared_ptr<Connection> connection, std::string_view transport);
  virtual ~Dispatcher();

 protected:
  // `route` is the request's type, where the transport carries it outside the message.
  void receive(std::string_view message, std::string_view route = {});

  // Answers something that never became a message.
  void refuse(protocol::ErrorCode code, const std::string& why);
  void refuse_too_large();
  void refuse_one_connection_too_many(Admission admission);

  // For what is not a message. False, after a refusal, if the caller is over its rate or lacks the role.
  bool permits(protocol::Role needed, std::string_view what);

  // The messages that follow have this token's role, and no other.
  void present(std::string_view token);

  // Takes the connection's word for whose messages follow, if it is a trusted proxy and that is an address.
  void forwarded_for(std::string_view address);

  const Caller& caller() const { return caller_; }
  void continue_with(Caller caller) { caller_ = std::move(caller); }

  // Tells the client if the read timeout ended the connection. `hint` is added to the message.
  void explain_read_timeout(std::string_view hint = {});

  void cancel_all();

  virtual void deliver(const EventBatch& batch) = 0;

  const ServerContext& context() const { return context_; }
  Connection& connection() const { return *connection_; }

 private:
  friend ServerCall;

  std::shared_ptr<ServerCall> begin(protocol::Request request, Clock::time_point arrival);
  void start(protocol::Request request, Clock::time_point arrival);
  std::optional<protocol::Error> objection(protocol::Role needed, std::string_view what, bool counted = true);
  bool cancel(std::string_view id);
  void interrupt_all();
  ServerCall* first_of_session(const std::string& session) const;
  void pass_on(const ServerCall& from, const EventBatch& batch);
  void make_room_for_save(const ServerCall& from, const EventBatch& batch);

  const ServerContext& context_;
  const std::shared_ptr<Connection> connection_;
  const std::string_view transport_;
  Caller caller_;
  std::vector<std::shared_ptr<ServerCall>> in_flight_;
  const ServerCall* allowed_export_ = nullptr;
};

}  // namespace agley::server
