#include "server/dispatch/dispatcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/limits.hpp"
#include "server/dispatch/server_call.hpp"
#include "server/dispatch/tokens.hpp"

namespace agley::server {

using protocol::ErrorCode;

Dispatcher::Dispatcher(const ServerContext& context, std::shared_ptr<Connection> connection, std::string_view transport)
    : context_(context),
      connection_(std::move(connection)),
      transport_(transport),
      caller_{connection_->address(), connection_->peer(), role_of("", context.config)} {}

Dispatcher::~Dispatcher() = default;

void Dispatcher::receive(std::string_view message, std::string_view route) {
  const auto arrival = Clock::now();
  connection_->message_complete();
  auto reading = context_.backend.read(message, route, caller_.role);
  if (auto* request = std::get_if<protocol::Request>(&reading)) {
    // Even over the rate, so that what is pipelined behind a right token is never `unauthorized`.
    if (!request->token.empty()) present(std::exchange(request->token, {}));
    request->role = caller_.role;
    const auto refusal = objection(request->needs, request->type, request->cancels.empty());
    refusal ? begin(std::move(*request), arrival)->fail(*refusal) : start(std::move(*request), arrival);
  } else {
    auto& [id, type, error] = std::get<protocol::Rejection>(reading);
    // A stranger is told what is wrong with a message only if it may have been meant to carry the token.
    const auto needed = type.empty() || type == "hello" ? protocol::Role::Stranger : protocol::Role::Player;
    begin({.id = std::move(id), .type = type}, arrival)->fail(objection(needed, type).value_or(error));
  }
}

// The rate comes first, so that it also limits guesses at a token.
std::optional<protocol::Error> Dispatcher::objection(protocol::Role needed, std::string_view what, bool counted) {
  const auto wait = counted ? context_.rate_limiter.wait_before_request(caller_.address) : std::nullopt;
  if (!wait) return objection_to(caller_.role, needed, what, context_.config);
  protocol::Error error(ErrorCode::RateLimited, "",
                        fmt::format("a client may make {} requests a second, and {} at once; try again in {} ms",
                                    context_.config.max_rate, context_.config.max_burst, wait->count()));
  error.retry_after_ms = wait->count();
  return error;
}

bool Dispatcher::permits(protocol::Role needed, std::string_view what) {
  const auto refusal = objection(needed, what);
  if (refusal) begin({}, Clock::now())->fail(*refusal);
  return !refusal;
}

void Dispatcher::present(std::string_view token) { caller_.role = role_of(token, context_.config); }

void Dispatcher::forwarded_for(std::string_view address) {
  if (!context_.rate_limiter.is_proxy(connection_->address())) return;
  error_code malformed;
  const auto named = asio::ip::make_address(address, malformed);
  caller_.address = malformed ? connection_->address() : named;
  caller_.name = malformed ? connection_->peer() : named.to_string();
}

void Dispatcher::start(protocol::Request request, Clock::time_point arrival) {
  if (!request.cancels.empty()) {
    const bool found = cancel(request.cancels);
    begin(std::move(request), arrival)->acknowledge_cancel(found);
    return;
  }
  const bool waits = !request.outlasts.empty();
  const bool instant = request.instant && !waits;
  const auto call = begin(std::move(request), arrival);
  if (instant) {
    call->run();
  } else if (const auto most = context_.config.max_in_flight; in_flight_.size() > most) {
    call->fail({ErrorCode::Busy, "", fmt::format("this connection has {} requests in flight already", most)});
  } else if (waits) {
    call->run_after_revision();
  } else if (const ServerCall* first = first_of_session(call->session()); first != nullptr && first != call.get()) {
    call->hold();
  } else {
    call->submit();
  }
}

std::shared_ptr<ServerCall> Dispatcher::begin(protocol::Request request, Clock::time_point arrival) {
  connection_->on_close = [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->cancel_all();
  };
  connection_->on_interrupt = [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->interrupt_all();
  };
  connection_->request_began();
  return in_flight_.emplace_back(std::make_shared<ServerCall>(shared_from_this(), std::move(request), arrival));
}

void Dispatcher::pass_on(const ServerCall& from, const EventBatch& batch) {
  if (from.type() == "export") make_room_for_save(from, batch);
  if (connection_->is_open()) deliver(batch);
  if (!batch.last) return;
  std::erase_if(in_flight_, [&](const auto& call) { return call.get() == &from; });
  if (ServerCall* next = first_of_session(from.session())) next->release();
  connection_->request_ended();
}

// A long game's save is larger than the limit on unsent bytes. One at a time may pass it, so memory stays bounded.
void Dispatcher::make_room_for_save(const ServerCall& from, const EventBatch& batch) {
  if (!connection_->has_allowance()) allowed_export_ = &from;
  if (allowed_export_ != &from) return;
  connection_->allow_unsent(batch.lines.size());
  if (batch.last) allowed_export_ = nullptr;
}

ServerCall* Dispatcher::first_of_session(const std::string& session) const {
  if (session.empty()) return nullptr;
  const auto found = std::ranges::find(in_flight_, session, &ServerCall::session);
  return found == in_flight_.end() ? nullptr : found->get();
}

// These three walk a copy, because a queued request ends at once when it is cancelled.
bool Dispatcher::cancel(std::string_view id) {
  bool found = false;
  for (const auto& call : std::vector(in_flight_)) {
    if (call->id() != id) continue;
    call->cancel();
    found = true;
  }
  return found;
}

void Dispatcher::cancel_all() {
  for (const auto& call : std::vector(in_flight_)) call->cancel();
}

void Dispatcher::interrupt_all() {
  for (const auto& call : std::vector(in_flight_)) call->interrupt();
}

void Dispatcher::refuse(ErrorCode code, const std::string& why) { begin({}, Clock::now())->fail({code, "", why}); }

void Dispatcher::refuse_too_large() {
  refuse(ErrorCode::TooLarge, fmt::format("a message may have at most {} bytes", protocol::kMaxMessageBytes));
}

void Dispatcher::refuse_one_connection_too_many(Admission admission) {
  const ServerConfig& limits = context_.config;
  refuse(ErrorCode::Busy, admission == Admission::ServerFull
                              ? fmt::format("the server has {} connections already", limits.max_connections)
                              : fmt::format("this client has {} connections already", limits.max_client_connections));
}

void Dispatcher::explain_read_timeout(std::string_view hint) {
  if (connection_->close_reason() != CloseReason::ReadTimeout) return;
  const std::chrono::duration<double> timeout = context_.config.read_timeout;
  refuse(ErrorCode::BadRequest, fmt::format("a message began but did not end within {:g} s{}", timeout.count(), hint));
}

}  // namespace agley::server
