// Any bytes make either a request or a rejection, and a rejection makes one event that a client can read.

#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "protocol/request.hpp"
#include "protocol/sink.hpp"

namespace {

using namespace agley::protocol;

class CheckingSink final : public Sink {
 public:
  void send(const Event& event) override {
    const bool one_line = event.line.find('\n') + 1 == event.line.size();
    if (!one_line || event.line.size() > kMaxEventBytes || !nlohmann::json::accept(event.line)) std::abort();
  }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view message(reinterpret_cast<const char*>(data), size);
  for (const std::string_view route : {std::string_view(), std::string_view("story"), message.substr(0, 8)}) {
    const auto result = read_request(message, {}, route);
    if (const auto* rejection = std::get_if<Rejection>(&result)) {
      if (rejection->id.size() > kMaxIdBytes) std::abort();
      CheckingSink sink;
      send_error(sink, rejection->id, rejection->error);
    } else if (const auto& request = std::get<Request>(result); !request.handler == request.cancels.empty()) {
      std::abort();
    }
  }
  return 0;
}
