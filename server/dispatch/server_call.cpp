#include "server/dispatch/server_call.hpp"

#include <boost/asio/dispatch.hpp>
#include <boost/asio/post.hpp>
#include <utility>

namespace agley::server {
namespace {

constexpr std::size_t kUsualBatchBytes = std::size_t{16} * 1024;

// A long reply leaves in pieces, so that the client can begin on it and it is never all in memory.
constexpr std::size_t kLargestBatchBytes = std::size_t{64} * 1024;

// Under the 30 seconds or more after which proxies and HTTP clients give up on a silent request.
constexpr auto kLongestWatch = std::chrono::seconds(25);

protocol::Error interruption() {
  return {protocol::ErrorCode::Busy, "", "the server is stopping, and the request outlasted its --stop-timeout"};
}

}  // namespace

using protocol::ErrorCode;

ServerCall::ServerCall(std::shared_ptr<Dispatcher> dispatcher, protocol::Request request, Clock::time_point arrival)
    : dispatcher_(std::move(dispatcher)),
      request_(std::move(request)),
      caller_name_(dispatcher_->caller().name),
      arrival_(arrival) {}

void ServerCall::submit() {
  const auto submitted = dispatcher_->context().pool.submit(shared_from_this());
  if (submitted == WorkerPool::SubmitResult::Refused) {
    fail({ErrorCode::Busy, "", "every worker is busy and the queue is full"});
  } else if (submitted == WorkerPool::SubmitResult::Queued) {
    queue_timer_.emplace(dispatcher_->connection().strand());
    wait_in_queue(Clock::duration(std::chrono::milliseconds(request_.ms)) / 2);
  }
}

// Under a lasting overload, a plain queue would start every request with no time left, and all stories would be poor.
// So one that has waited for half its time gives way if much newer ones have come. In a single burst, it waits on.
void ServerCall::wait_in_queue(Clock::duration longest) {
  queue_timer_->expires_at(arrival_ + longest);
  queue_timer_->async_wait([this, self = shared_from_this(), longest](error_code error) {
    if (error || !queue_timer_) return;
    const Clock::duration whole = std::chrono::milliseconds(request_.ms);
    if (longest == whole) {
      fail_if_queued({ErrorCode::Busy, "", "the request's time ran out before a worker was free"});
    } else if (dispatcher_->context().pool.load().last_crowded > arrival_ + longest / 2) {
      fail_if_queued({ErrorCode::Busy, "", "half of the request's time passed in the queue, and more keep coming"});
    } else {
      wait_in_queue(whole);
    }
  });
}

void ServerCall::run() {
  const auto started = Clock::now();
  record(dispatcher_->context().backend.answer(request_, arrival_, cancellation_.get_token(), *this), started);
}

void ServerCall::run_after_revision() {
  const asio::any_io_executor& strand = dispatcher_->connection().strand();
  held_ = true;
  queue_timer_.emplace(strand, kLongestWatch).async_wait([self = shared_from_this()](error_code /*cancelled*/) {
    if (std::exchange(self->held_, false)) self->run();
  });
  // Called on whichever thread reloads or stops.
  const auto wake = [strand, weak = weak_from_this()] {
    asio::post(strand, [weak] {
      if (const auto self = weak.lock()) self->queue_timer_.reset();
    });
  };
  wakers_.emplace_back(dispatcher_->context().backend.end_of(request_.outlasts), wake);
  wakers_.emplace_back(dispatcher_->context().stopping, wake);
}

void ServerCall::fail(const protocol::Error& error) {
  const auto left_queue = queue_timer_ ? Clock::now() : arrival_;
  batch_.retry_after_ms = error.retry_after_ms;
  protocol::send_error(*this, request_.id, error);
  record({.error = error.code, .message = error.what()}, left_queue);
}

void ServerCall::acknowledge_cancel(bool found) {
  protocol::send_cancel_done(*this, request_.id, found);
  record({}, arrival_);
}

void ServerCall::cancel() {
  cancellation_.request_stop();
  const protocol::Error cancelled(ErrorCode::Cancelled, "", "the request was cancelled");
  std::exchange(held_, false) ? fail(cancelled) : fail_if_queued(cancelled);
}

void ServerCall::interrupt() {
  if (cancellation_.stop_requested()) return;
  interrupted_ = true;
  cancel();
}

// Posted, because the caller may be a worker that has yet to give up its place.
void ServerCall::release() {
  asio::post(dispatcher_->connection().strand(), [self = shared_from_this()] {
    if (!std::exchange(self->held_, false)) return;
    self->arrival_ = Clock::now();
    self->submit();
  });
}

void ServerCall::fail_if_queued(const protocol::Error& error) {
  if (dispatcher_->context().pool.withdraw(*this)) fail(error);
}

void ServerCall::send(const protocol::Event& event) {
  if (event.error == ErrorCode::Cancelled && interrupted_) {
    protocol::send_error(*this, request_.id, interruption());
    return;
  }
  const bool more_at_once = event.next == protocol::Next::AtOnce;
  if (batch_.lines.empty()) {
    batch_.error = event.error;
    if (more_at_once) batch_.lines.reserve(kUsualBatchBytes);
  }
  batch_.lines += event.line;
  if (more_at_once && batch_.lines.size() < kLargestBatchBytes) return;
  batch_.last = event.next == protocol::Next::Nothing;
  // If the strand is free, as it nearly always is, this runs here and now, and the worker itself writes to the socket.
  asio::dispatch(dispatcher_->connection().strand(), [self = shared_from_this(), batch = std::exchange(batch_, {})] {
    self->dispatcher_->pass_on(*self, batch);
    if (batch.last) self->queue_timer_.reset();
  });
}

void ServerCall::record(protocol::Summary summary, Clock::time_point started) const {
  if (summary.error == ErrorCode::Cancelled && interrupted_) {
    summary.error = ErrorCode::Busy;
    summary.message = interruption().what();
  }
  dispatcher_->context().telemetry.request_ended(
      {dispatcher_->transport_, caller_name_, request_, summary, started - arrival_, Clock::now() - arrival_});
}

}  // namespace agley::server
