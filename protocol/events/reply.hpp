// The events of one request. Each gets the request's id, and is kept within the size that clients can take.
#pragma once

#include <optional>
#include <string_view>

#include "protocol/json/writer.hpp"
#include "protocol/limits.hpp"
#include "protocol/sink.hpp"

namespace agley::protocol {

class Reply {
 public:
  // An event over `largest` bytes is split.
  Reply(Sink& sink, std::string_view id, std::size_t largest = kMaxEventBytes)
      : sink_(sink), id_(id), largest_(largest) {}

  // `write_fields` gets a Writer, for the fields after `id` and `type`.
  void send(std::string_view type, Next next, const auto& write_fields) {
    out_.clear();
    out_.object([&] {
      write_heading(type);
      write_fields(out_);
    });
    deliver(type, next);
  }

  // An event that a reply without an id once wrote whole. `line` has no line feed.
  void send_again(std::string_view line);

  void done() {
    send("done", Next::Nothing, [](Writer&) {});
  }

  void fail(const Error& error);

 private:
  void write_heading(std::string_view type);
  void deliver(std::string_view type, Next next);

  Sink& sink_;
  std::string_view id_;
  std::size_t largest_;
  std::optional<ErrorCode> error_;
  Writer out_;
};

void write_diagnostics(Writer& out, std::string_view name, const pddl::Diagnostics& diagnostics);

}  // namespace agley::protocol
