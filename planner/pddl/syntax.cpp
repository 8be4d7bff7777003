#include "planner/pddl/syntax.hpp"

#include <fmt/core.h>

#include "planner/pddl/balance.hpp"
#include "planner/pddl/limits.hpp"

namespace agley::pddl {
namespace {

// Names are nearly always ASCII, which needs no decoding.
Character next_character(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  return byte < 0x80 ? Character{byte, 1} : first_character(text);
}

class Parser {
 public:
  Parser(std::string_view text, Report& report) : rest_(text), report_(report) {
    if (text.size() > kMaxFileBytes) {
      report.stop(text, fmt::format("this text is over the limit of {} bytes", kMaxFileBytes));
    }
  }

  std::string_view take() { return take_token(rest_); }
  // The innermost list that the text ended in, if any.
  std::string_view unclosed() const { return unclosed_; }

  Node parse(std::string_view token, std::size_t depth = 1) {
    if (++elements_ > kMaxElements) {
      report_.stop(token, fmt::format("over the limit of {} names and lists", kMaxElements));
    }
    Node node{token};
    if (!node.is_list()) {
      check_spelling(token, report_);
      return node;
    }
    if (depth > kMaxNesting) report_.stop(token, fmt::format("nested deeper than the limit of {}", kMaxNesting));
    for (token = take(); !token.empty() && token != ")"; token = take()) {
      if (node.items.empty()) node.items.reserve(kUsualItems);
      node.items.push_back(parse(token, depth + 1));
    }
    if (token.empty() && unclosed_.empty()) unclosed_ = node.text;
    return node;
  }

 private:
  static constexpr std::size_t kUsualItems = 4;

  std::string_view rest_;
  Report& report_;
  std::string_view unclosed_;
  std::size_t elements_ = 0;
};

// Without a byte-order mark, UTF-16 still shows in the zero byte beside the first ASCII character.
bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         (text.size() > 1 && (text[0] == '\0') != (text[1] == '\0'));
}

// Whether the text after the `define` goes on with what was meant to be in it, and is not just a remark.
bool goes_on(Parser& parser, std::string_view token) {
  while (token == "(" || token == ")") token = parser.take();
  return token.starts_with(':');
}

}  // namespace

std::string_view take_token(std::string_view& text) {
  while (!text.empty()) {
    const Character next = next_character(text);
    if (next.code != ';' && !is_space(next.code)) break;
    text.remove_prefix(next.code == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : next.bytes);
  }
  std::size_t length = 0;
  while (length < text.size()) {
    const Character next = next_character(text.substr(length));
    if (next.code == '(' || next.code == ')' || next.code == ';' || is_space(next.code)) break;
    length += next.bytes;
  }
  const std::string_view token = text.substr(0, std::max<std::size_t>(length, 1));
  text.remove_prefix(token.size());
  return token;
}

void check_spelling(std::string_view name, Report& report) {
  if (name.size() > kMaxNameBytes) {
    report.stop(name, fmt::format("this name is over the limit of {} bytes", kMaxNameBytes));
  }
  while (!name.empty()) {
    const Character next = next_character(name);
    if (next.code == kNotUtf8) {
      report.error(name, "this name is not valid UTF-8; save the text as UTF-8");
      return;
    }
    if (is_control(next.code)) {
      report.error(name, fmt::format("a name cannot hold the control character U+{:04X}", std::uint32_t{next.code}));
      return;
    }
    name.remove_prefix(next.bytes);
  }
}

Node parse_fragment(std::string_view text, Report& report) {
  Parser parser(text, report);
  const std::string_view first = parser.take();
  if (first.empty()) report.stop(text, "the text is empty");
  if (first == ")") report.stop(first, R"*(this ")" closes nothing)*");
  Node node = parser.parse(first);
  if (!parser.unclosed().empty()) report.stop(parser.unclosed(), R"*(a ")" is missing)*");
  const std::string_view extra = parser.take();
  if (extra.empty()) return node;
  if (extra == ")") report.stop(extra, R"*(there is one ")" too many)*");
  if (!node.is_list()) report.stop(first, fmt::format(R"(expected "(" before "{}")", first));
  report.stop(extra, R"*(expected one expression, but more follows its last ")")*");
}

std::optional<Node> parse_file(std::string_view text, Report& report) {
  if (is_utf16(text)) {
    report.error(text, "this file is UTF-16; save it as UTF-8");
    return std::nullopt;
  }
  Parser parser(text, report);
  std::string_view token = parser.take();
  const std::string_view first = token;
  while (!token.empty() && token != "(") token = parser.take();
  if (token.empty()) {
    report.error(text, R"*(expected "(define ...)", but this file has no PDDL in it)*");
    return std::nullopt;
  }
  if (first != "(") report.warn(first, R"(the text before the first "(" is ignored)");

  const std::size_t errors_before = report.errors();
  Node root = parser.parse(token);
  const std::string_view from_root = text.substr(static_cast<std::size_t>(token.data() - text.data()));
  const std::string_view extra = parser.take();
  if (!root.starts("define")) {
    report.error(root.text, R"*(expected "(define ...)")*");
  } else if (!parser.unclosed().empty()) {
    report.error(likely_unclosed(from_root), R"*(a ")" is missing, most likely the one for this "(")*");
  } else if (goes_on(parser, extra)) {
    report.error(likely_surplus(from_root), R"*(there is one ")" too many, most likely here)*");
  } else if (!extra.empty()) {
    report.warn(extra, R"*(the text after the end of "(define ...)" is ignored)*");
  }
  if (report.errors() > errors_before) return std::nullopt;
  return root;
}

}  // namespace agley::pddl
