#include "protocol/json/message.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json/src.hpp>

#include "planner/pddl/characters.hpp"
#include "protocol/json/text.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

std::string_view without_mark(std::string_view message) {
  return message.starts_with(pddl::kByteOrderMark) ? message.substr(pddl::kByteOrderMark.size()) : message;
}

std::size_t valid_utf8_bytes(std::string_view text) {
  std::size_t valid = 0;
  while (valid < text.size()) {
    const pddl::Character next = pddl::first_character(text.substr(valid));
    if (next.code == pddl::kNotUtf8) break;
    valid += next.bytes;
  }
  return valid;
}

std::string position_of(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;  // 0 on the first line
  return fmt::format("line {}, byte {}", std::ranges::count(before, '\n') + 1, before.size() - line_start + 1);
}

// None of these quotes the message, which may not be text at all.
Error parse_error(std::string_view message, const boost::system::error_code& cause, std::size_t offset) {
  if (cause == boost::json::error::too_deep) {
    return {ErrorCode::TooLarge, "", fmt::format("the message is nested deeper than {} levels", kMaxDepth)};
  }
  if (const std::size_t valid = valid_utf8_bytes(message); valid < message.size()) {
    return {ErrorCode::BadJson, "", "the message is not UTF-8, at " + position_of(message, valid)};
  }
  if (cause == boost::json::error::incomplete) {
    return {ErrorCode::BadJson, "", "the message ends before its JSON does; over TCP, a request must be on one line"};
  }
  return {ErrorCode::BadJson, "",
          fmt::format("the message is not JSON: {} at {}", cause.message(), position_of(message, offset))};
}

}  // namespace

void read_message(std::string_view message, const std::function<void(const Field&)>& read) {
  if (message.size() > kMaxMessageBytes) {
    throw Error(ErrorCode::TooLarge, "", fmt::format("the message is over the limit of {} bytes", kMaxMessageBytes));
  }
  message = without_mark(message);
  if (message.find_first_not_of(kWhiteSpace) == std::string_view::npos) message = "{}";

  // These hold a request with a few hundred facts. A larger one goes on to the heap.
  std::array<unsigned char, 16384> values;
  std::array<unsigned char, 8192> scratch;
  boost::json::monotonic_resource arena(values.data(), values.size());
  boost::json::parse_options options;
  options.max_depth = kMaxDepth;
  boost::json::parser parser({}, options, scratch.data(), scratch.size());
  parser.reset(&arena);

  boost::system::error_code cause;
  const std::size_t offset = parser.write(message.data(), message.size(), cause);
  if (cause) throw parse_error(message, cause, offset);
  const boost::json::value root = parser.release();
  read(Field(root));
}

std::string salvage_id(std::string_view message) {
  constexpr std::size_t kSearchedBytes = std::size_t{64} * 1024;
  message = without_mark(message).substr(0, kSearchedBytes);
  const std::size_t start = message.find_first_not_of(kWhiteSpace);
  if (start == std::string_view::npos || message[start] != '{') return "";

  for (const std::string_view member : outer_parts(message.substr(start))) {
    if (member.find("\"id\"") == std::string_view::npos) continue;
    boost::system::error_code broken;
    const boost::json::value alone = boost::json::parse(fmt::format("{{{}}}", member), broken);
    const boost::json::value* id = broken ? nullptr : alone.get_object().if_contains("id");
    if (id != nullptr && id->is_string() && id->get_string().size() <= kMaxIdBytes) {
      return {id->get_string().data(), id->get_string().size()};
    }
  }
  return "";
}

}  // namespace agley::protocol
