// One request, from its arrival to its last event. It is the only object that both a connection's strand and a worker
// use: the worker gathers events here, and hands each batch to the strand.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "protocol/sink.hpp"
#include "server/dispatch/dispatcher.hpp"

namespace agley::server {

class ServerCall final : public WorkerPool::Job,
                         public protocol::Sink,
                         public std::enable_shared_from_this<ServerCall> {
 public:
  ServerCall(std::shared_ptr<Dispatcher> dispatcher, protocol::Request request, Clock::time_point arrival);

  const std::string& id() const { return request_.id; }
  std::string_view type() const { return request_.type; }
  const std::string& session() const { return request_.session; }

  // Each of these leads to the last event, so only one is called. `submit` has a worker call `run`.
  void submit();
  void run() override;
  void run_after_revision();  // a long poll, which holds no worker
  void fail(const protocol::Error& error);
  void acknowledge_cancel(bool found);

  // On the strand. A request that is held is submitted once it is released, and its milliseconds run from then.
  void cancel();
  void hold() { held_ = true; }
  void release();

  // Cancels it because the server is stopping. It ends as `busy`, which tells a client to send it again.
  void interrupt();

 private:
  void send(const protocol::Event& event) override;
  void wait_in_queue(Clock::duration longest);
  void fail_if_queued(const protocol::Error& error);
  void record(protocol::Summary summary, Clock::time_point started) const;

  const std::shared_ptr<Dispatcher> dispatcher_;
  const protocol::Request request_;
  const std::string caller_name_;  // a copy, since a proxy's connection goes on to other callers
  Clock::time_point arrival_;
  bool held_ = false;
  std::atomic<bool> interrupted_ = false;
  std::stop_source cancellation_;
  std::optional<asio::steady_timer> queue_timer_;  // only for a request that had to wait; the strand's
  std::list<std::stop_callback<std::function<void()>>> wakers_;
  EventBatch batch_;  // belongs to whoever answers
};

}  // namespace agley::server
