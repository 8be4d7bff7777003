// The real server around a backend that plans nothing, so that tests decide when a request ends and how much it
// sends. It takes the flags of `agley serve`, apart from those about worlds and budgets.
//
//   hello    instant: a `hello` event
//   cancel   as in the protocol
//   hold     sends `started`, then keeps its worker until its `gate` is opened or it is cancelled; `quiet` leaves
//            `started` out; `ms` is how long it may queue
//   open     instant: opens `gate`
//   flood    sends `count` events of `bytes` bytes of padding, each with its `index`
//   export   the same, under the name of the request whose reply may pass the limit on unsent bytes

#include <CLI/CLI.hpp>
#include <condition_variable>
#include <iostream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "server/cli/config_flags.hpp"
#include "server/transport/server.hpp"

namespace agley::server {
namespace {

using nlohmann::json;
using protocol::ErrorCode;
using protocol::Next;

class FakeBackend final : public Backend {
 public:
  std::variant<protocol::Request, protocol::Rejection> read(std::string_view message, std::string_view route,
                                                            protocol::Role /*role*/) const override {
    const auto fields = json::parse(message.empty() ? "{}" : message, nullptr, false);
    if (!fields.is_object()) return protocol::Rejection{"", "", {ErrorCode::BadJson, "", "not a JSON object"}};
    const auto id = fields.value("id", "");
    const auto type = types_.find(fields.value("type", std::string(route)));
    if (type == types_.end()) return protocol::Rejection{id, "", {ErrorCode::BadRequest, "/type", "unknown type"}};
    // `world` carries the whole request to `answer`.
    return protocol::Request{.id = id,
                             .type = *type,
                             .world = fields.dump(),
                             .cancels = fields.value("request", ""),
                             .instant = *type == "hello" || *type == "open",
                             .ms = fields.value("ms", 600'000)};
  }

  protocol::Summary answer(const protocol::Request& request, Clock::time_point /*arrival*/,
                           const std::stop_token& cancellation, protocol::Sink& sink) const override {
    const auto fields = json::parse(request.world);
    const auto send = [&](json event, Next next) {
      if (!request.id.empty()) event["id"] = request.id;
      sink.send({event.dump() + '\n', next});
    };
    if (request.type == "hello") send({{"type", "hello"}}, Next::AtOnce);
    if (request.type == "open") open(fields.value("gate", ""));
    if (request.type == "hold") {
      if (!fields.value("quiet", false)) send({{"type", "started"}}, Next::Later);
      wait(fields.value("gate", ""), cancellation);
    }
    for (int index = 0; index < fields.value("count", 0) && !cancellation.stop_requested(); ++index) {
      send({{"type", "flood"}, {"index", index}, {"padding", std::string(fields.value("bytes", 0), 'x')}},
           Next::AtOnce);
    }
    if (cancellation.stop_requested()) {
      protocol::send_error(sink, request.id, {ErrorCode::Cancelled, "", "cancelled"});
      return {.error = ErrorCode::Cancelled};
    }
    send({{"type", "done"}}, Next::Nothing);
    return {};
  }

  std::stop_token end_of(std::string_view /*revision*/) const override { return {}; }

  std::string worlds() const override { return "{\"type\":\"worlds\",\"worlds\":[]}\n"; }

  std::optional<sessions::Outage> outage() const override { return std::nullopt; }

 private:
  void open(const std::string& gate) const {
    const std::scoped_lock lock(mutex_);
    open_gates_.insert(gate);
    opened_.notify_all();
  }

  void wait(const std::string& gate, const std::stop_token& cancellation) const {
    std::unique_lock lock(mutex_);
    opened_.wait(lock, cancellation, [&] { return open_gates_.contains(gate); });
  }

  const std::set<std::string> types_{"hello", "cancel", "hold", "open", "flood", "export"};
  mutable std::mutex mutex_;
  mutable std::condition_variable_any opened_;
  mutable std::set<std::string> open_gates_;
};

}  // namespace
}  // namespace agley::server

int main(int argc, char** argv) try {
  using namespace agley::server;
  ServerConfig config;
  LogLevel log_level = LogLevel::Info;
  CLI::App app;
  agley::cli::add_config_flags(*app.add_subcommand("serve"), config, log_level);
  app.parse(argc, argv);
  start_log(log_level);
  serve(config, FakeBackend());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
