// JSON-RPC as the Language Server Protocol frames it: a Content-Length header, an empty line, and that many bytes.
#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace agley::lsp {

using Json = boost::json::value;
using JsonObject = boost::json::object;
using JsonArray = boost::json::array;

inline constexpr std::size_t kMaxMessageBytes = std::size_t{32} << 20U;

enum class RpcCode : std::int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

class RpcError : public std::runtime_error {
 public:
  RpcError(RpcCode cause, const std::string& message) : std::runtime_error(message), code(cause) {}

  RpcCode code;
};

// Nothing at the end of the input. Throws RpcError for a message that had to be skipped, and std::runtime_error if the
// next one cannot be found.
std::optional<Json> read_message(std::FILE* input);

void send_result(std::FILE* output, const Json& id, Json result);
void send_error(std::FILE* output, const Json& id, const RpcError& error);
// A notification, or a request if it has an id.
void send_call(std::FILE* output, std::string_view method, JsonObject params, const Json& id = nullptr);

// By JSON pointer. The first gives null for what is absent, and the others throw RpcError.
const Json& param(const Json& params, std::string_view pointer);
std::string_view string_param(const Json& params, std::string_view pointer);
std::size_t count_param(const Json& params, std::string_view pointer);

}  // namespace agley::lsp
