#include "server/lsp/rpc.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/json/serialize.hpp>
#include <charconv>
#include <utility>

#include "planner/json/parser.hpp"
#include "planner/pddl/characters.hpp"

namespace agley::lsp {
namespace {

constexpr std::size_t kMaxHeaderBytes = 1024;

std::optional<std::string> read_header_line(std::FILE* input) {
  std::string line;
  for (int byte = std::fgetc(input); byte != '\n'; byte = std::fgetc(input)) {
    if (byte == EOF) return std::nullopt;
    if (line.size() == kMaxHeaderBytes) {
      throw std::runtime_error(fmt::format("a header is over the limit of {} bytes", kMaxHeaderBytes));
    }
    line += static_cast<char>(byte);
  }
  return boost::algorithm::trim_copy(line);
}

std::optional<std::size_t> read_headers(std::FILE* input) {
  constexpr std::string_view kLength = "Content-Length:";
  std::optional<std::size_t> length;
  while (const std::optional<std::string> line = read_header_line(input)) {
    if (line->empty()) {
      if (!length) throw std::runtime_error("a message has no Content-Length");
      return length;
    }
    if (!pddl::same_name(line->substr(0, kLength.size()), kLength)) continue;
    const std::string digits = boost::algorithm::trim_copy(line->substr(kLength.size()));
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), length.emplace());
    if (failure != std::errc() || *end != '\0') throw std::runtime_error("a message's Content-Length is not a number");
  }
  return std::nullopt;
}

// A file on disk may hold any bytes, and a message may quote them.
std::string as_valid_utf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    const pddl::Character next = pddl::first_character(text);
    valid += next.code == pddl::kNotUtf8 ? "\uFFFD" : text.substr(0, next.bytes);
    text.remove_prefix(next.bytes);
  }
  return valid;
}

void send_message(std::FILE* output, JsonObject message) {
  message["jsonrpc"] = "2.0";
  const std::string body = as_valid_utf8(boost::json::serialize(message));
  const std::string frame = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  // If the editor has gone, the input ends too.
  if (std::fwrite(frame.data(), 1, frame.size(), output) == frame.size()) std::fflush(output);
}

}  // namespace

std::optional<Json> read_message(std::FILE* input) {
  const std::optional<std::size_t> length = read_headers(input);
  if (!length) return std::nullopt;
  if (*length > kMaxMessageBytes) {
    for (std::size_t left = *length; left > 0; --left) {
      if (std::fgetc(input) == EOF) return std::nullopt;
    }
    throw RpcError(RpcCode::InvalidRequest, fmt::format("a message is over the limit of {} bytes", kMaxMessageBytes));
  }
  std::string body(*length, '\0');
  if (std::fread(body.data(), 1, body.size(), input) < body.size()) return std::nullopt;
  try {
    return json::parse(body);
  } catch (const json::SyntaxError& error) {
    throw RpcError(RpcCode::ParseError, fmt::format("the message is not JSON: {}", error.what()));
  }
}

void send_result(std::FILE* output, const Json& id, Json result) {
  JsonObject message;
  message["id"] = id;
  message["result"] = std::move(result);
  send_message(output, std::move(message));
}

void send_error(std::FILE* output, const Json& id, const RpcError& error) {
  const JsonObject fault{{"code", static_cast<int>(error.code)}, {"message", error.what()}};
  send_message(output, {{"id", id}, {"error", fault}});
}

void send_call(std::FILE* output, std::string_view method, JsonObject params, const Json& id) {
  JsonObject message;
  if (!id.is_null()) message["id"] = id;
  message["method"] = method;
  message["params"] = std::move(params);
  send_message(output, std::move(message));
}

const Json& param(const Json& params, std::string_view pointer) {
  static const Json absent;
  boost::system::error_code missing;
  const Json* found = params.find_pointer(pointer, missing);
  return found == nullptr ? absent : *found;
}

std::string_view string_param(const Json& params, std::string_view pointer) {
  if (const auto* text = param(params, pointer).if_string()) return *text;
  throw RpcError(RpcCode::InvalidParams, fmt::format("{} must be a string", pointer));
}

std::size_t count_param(const Json& params, std::string_view pointer) {
  boost::system::error_code unfit;
  const auto count = param(params, pointer).to_number<std::size_t>(unfit);
  if (unfit) throw RpcError(RpcCode::InvalidParams, fmt::format("{} must be a whole number, from 0", pointer));
  return count;
}

}  // namespace agley::lsp
