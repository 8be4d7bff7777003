#include "server/dispatch/conversation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/limits.hpp"
#include "server/dispatch/exchange.hpp"

namespace agley::server {

using protocol::ErrorCode;

Conversation::Conversation(const Shared& shared, std::shared_ptr<Connection> connection, std::string_view transport)
    : shared_(shared), connection_(std::move(connection)), transport_(transport) {}

Conversation::~Conversation() = default;

void Conversation::receive(std::string_view message, std::string_view route) {
  const auto arrival = Clock::now();
  connection_->message_complete();
  auto reading = shared_.answerer.read(message, route);
  if (auto* request = std::get_if<protocol::Request>(&reading)) {
    start(std::move(*request), arrival);
  } else {
    auto& [id, type, error] = std::get<protocol::Rejection>(reading);
    begin({.id = std::move(id), .type = type}, arrival)->fail(error);
  }
}

void Conversation::start(protocol::Request request, Clock::time_point arrival) {
  if (!request.cancels.empty()) {
    const bool found = cancel(request.cancels);
    begin(std::move(request), arrival)->acknowledge_cancel(found);
    return;
  }
  const bool instant = request.instant;
  const auto exchange = begin(std::move(request), arrival);
  if (instant) {
    exchange->run();
  } else if (const auto most = shared_.settings.max_in_flight; in_flight_.size() > most) {
    exchange->fail({ErrorCode::Busy, "", fmt::format("this connection has {} requests in flight already", most)});
  } else if (const Exchange* first = first_of_session(exchange->session());
             first != nullptr && first != exchange.get()) {
    exchange->hold();
  } else {
    exchange->submit();
  }
}

std::shared_ptr<Exchange> Conversation::begin(protocol::Request request, Clock::time_point arrival) {
  connection_->on_close = [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->cancel_all();
  };
  connection_->request_began();
  return in_flight_.emplace_back(std::make_shared<Exchange>(shared_from_this(), std::move(request), arrival));
}

void Conversation::pass_on(const Exchange& from, const Batch& batch) {
  if (connection_->is_open()) deliver(batch);
  if (!batch.last) return;
  std::erase_if(in_flight_, [&](const auto& exchange) { return exchange.get() == &from; });
  if (Exchange* next = first_of_session(from.session())) next->release();
  connection_->request_ended();
}

Exchange* Conversation::first_of_session(const std::string& session) const {
  if (session.empty()) return nullptr;
  const auto found = std::ranges::find(in_flight_, session, &Exchange::session);
  return found == in_flight_.end() ? nullptr : found->get();
}

// These two walk a copy, because a queued request ends at once when it is cancelled.
bool Conversation::cancel(std::string_view id) {
  bool found = false;
  for (const auto& exchange : std::vector(in_flight_)) {
    if (exchange->id() != id) continue;
    exchange->cancel();
    found = true;
  }
  return found;
}

void Conversation::cancel_all() {
  for (const auto& exchange : std::vector(in_flight_)) exchange->cancel();
}

void Conversation::refuse(ErrorCode code, const std::string& why) { begin({}, Clock::now())->fail({code, "", why}); }

void Conversation::refuse_too_large() {
  refuse(ErrorCode::TooLarge, fmt::format("a message may have at most {} bytes", protocol::kMaxMessageBytes));
}

void Conversation::refuse_one_connection_too_many() {
  refuse(ErrorCode::Busy, fmt::format("the server has {} connections already", shared_.settings.max_connections));
}

void Conversation::explain_read_timeout(std::string_view hint) {
  if (connection_->ending() != Ending::ReadTimeout) return;
  const std::chrono::duration<double> timeout = shared_.settings.read_timeout;
  refuse(ErrorCode::BadRequest, fmt::format("a message began but did not end within {:g} s{}", timeout.count(), hint));
}

}  // namespace agley::server
