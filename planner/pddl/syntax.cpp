#include "planner/pddl/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/pddl/balance.hpp"
#include "planner/pddl/limits.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/recovery.hpp"
#include "planner/pddl/spelling.hpp"

namespace agley::pddl {
namespace {

constexpr const char* kUnclosed = R"*(a ")" is missing, most likely the one for this "(")*";
constexpr const char* kSurplus = R"*(there is one ")" too many, most likely here)*";

// Names are nearly always ASCII, which needs no decoding.
Character next_character(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  return byte < 0x80 ? Character{byte, 1} : first_character(text);
}

struct ForeignComment {
  std::string_view opener;
  std::string_view closer;  // none if it runs to the end of the line
};

constexpr auto kForeignComments =
    std::to_array<ForeignComment>({{"//", ""}, {"/*", "*/"}, {"#|", "|#"}, {"#", ""}, {"<!--", "-->"}});

const ForeignComment* find_foreign_comment(std::string_view token) {
  if (token == "#t") return nullptr;  // the time in a process, which has an error of its own
  for (const ForeignComment& comment : kForeignComments) {
    if (token.starts_with(comment.opener)) return &comment;
  }
  return nullptr;
}

// The length of the first name in a run of characters such as `?a?b`, `boat?b` or `-object`. An object that a request
// added may have any "?" in its name, so it is not split.
std::size_t first_name_length(std::string_view run, bool may_be_added_object) {
  if (run.size() > 1 && run[0] == '-' && std::string_view("-.>0123456789").find(run[1]) == std::string_view::npos) {
    return 1;
  }
  if (may_be_added_object && run[0] != '?') return run.size();
  const std::size_t mark = run.find('?', 1);
  return mark < run.size() - 1 && run[mark - 1] != '?' ? mark : run.size();
}

class Parser {
 public:
  Parser(std::string_view text, DiagnosticSink& sink) : rest_(text), sink_(sink) {
    if (text.size() > kMaxFileBytes) {
      sink.stop(text, fmt::format("this text is over the limit of {} bytes", kMaxFileBytes));
    }
  }

  std::string_view take() { return take_token(rest_); }
  bool is_next(std::string_view name) const {
    std::string_view ahead = rest_;
    return same_name(take_token(ahead), name);
  }

  // If the token just taken opens a comment of another language, skips the comment.
  bool skip_foreign_comment(std::string_view token) {
    const ForeignComment* comment = find_foreign_comment(token);
    if (comment == nullptr) return false;
    const std::string_view body(token.data() + comment->opener.size(), rest_.data() + rest_.size());
    const std::size_t end = comment->closer.empty() ? body.find_first_of("\r\n") : body.find(comment->closer);
    rest_ = body.substr(end == std::string_view::npos ? body.size() : end + comment->closer.size());
    return true;
  }

  // The innermost list that the text ended in, if any.
  std::string_view unclosed() const { return unclosed_; }
  // Of the last list that was read.
  std::string_view closer() const { return closer_; }

  Node parse(std::string_view token, std::size_t depth = 1) {
    count(token);
    Node node{token};
    if (!node.is_list()) {
      check_spelling(token, sink_);
      return node;
    }
    if (depth > kMaxNesting) sink_.stop(token, fmt::format("nested deeper than the limit of {}", kMaxNesting));
    for (token = take(); !token.empty() && token != ")"; token = take()) {
      if (node.items.empty()) node.items.reserve(kUsualItems);
      if (token == "(") {
        node.items.push_back(parse(token, depth + 1));
      } else {
        add_names(token, node.items);
      }
      if (rest_.starts_with("; ") && !sink_.is_fragment()) check_semicolon();
    }
    if (token.empty() && unclosed_.empty()) unclosed_ = node.text;
    closer_ = token;
    return node;
  }

 private:
  static constexpr std::size_t kUsualItems = 4;

  void count(std::string_view token) {
    if (++elements_ > kMaxElements) {
      sink_.stop(token, fmt::format("over the limit of {} names and lists", kMaxElements));
    }
  }

  void add_names(std::string_view run, std::vector<Node>& items) {
    const bool in_file = !sink_.is_fragment();
    if (in_file && skip_foreign_comment(run)) {
      sink_.error(run, fmt::format(R"(a comment starts with ";", not with "{}")", find_foreign_comment(run)->opener));
      return;
    }
    check_spelling(run, sink_);
    if (in_file && check_visible(run, sink_)) check_gap();
    while (!run.empty()) {
      count(run);
      items.push_back({run.substr(0, first_name_length(run, !in_file && !items.empty()))});
      run.remove_prefix(items.back().text.size());
    }
  }

  // Other languages end a statement so, and go on along the line.
  void check_semicolon() {
    const std::string_view comment = rest_.substr(2, rest_.find_first_of("\r\n") - 2);
    const std::size_t hyphen = comment.rfind(" - ");
    if ((comment.starts_with('(') && (comment.ends_with(')') || comment.ends_with(");"))) ||
        (hyphen != std::string_view::npos && comment.find(' ', hyphen + 3) == std::string_view::npos)) {
      sink_.warn(rest_, R"(the rest of this line is a comment; if that is meant, put a space before the ";")");
    }
  }

  // A byte-order mark counts as a space, but in the middle of a name nobody sees one.
  void check_gap() {
    if (!rest_.starts_with(kByteOrderMark)) return;
    std::string_view after = rest_.substr(kByteOrderMark.size());
    const char* const start = after.data();
    if (const std::string_view next = take_token(after); next.data() == start && next != "(" && next != ")") {
      check_visible(rest_.substr(0, kByteOrderMark.size()), sink_);
    }
  }

  std::string_view rest_;
  DiagnosticSink& sink_;
  std::string_view unclosed_;
  std::string_view closer_;
  std::size_t elements_ = 0;
};

// Without a byte-order mark, UTF-16 still shows in the zero byte beside the first ASCII character.
bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         (text.size() > 1 && (text[0] == '\0') != (text[1] == '\0'));
}

// What stands before or after the `define`. A remark loses nothing, but a list may have been meant as PDDL.
struct Outside {
  std::string_view first;
  std::string_view first_list;

  void add(std::string_view token, Parser& parser) {
    if (first.empty()) first = token;
    if (first_list.empty() && token == "(") first_list = token;
    parser.skip_foreign_comment(token);
  }

  void report_as(std::string_view where, DiagnosticSink& sink) const {
    if (!first_list.empty()) {
      sink.loss(first_list, fmt::format(R"*(this list is {} "(define ...)", where nothing is read)*", where));
    } else if (!first.empty()) {
      sink.warn(first, fmt::format(R"*(the text {} "(define ...)" is ignored)*", where));
    }
  }
};

// Returns the parenthesis that opens it, or nothing. Files for planners in Lisp start with `(in-package ...)`.
std::string_view find_define(Parser& parser, Outside& before) {
  for (std::string_view token = parser.take(); !token.empty(); token = parser.take()) {
    if (token == "(" && parser.is_next("define")) return token;
    if (token == "(" && parser.is_next("in-package")) {
      while (!token.empty() && token != ")") token = parser.take();
    } else {
      before.add(token, parser);
    }
  }
  return {};
}

// Whether the text after the `define` goes on with what was meant to be in it, and is not just a remark.
bool goes_on(Parser parser) {
  std::string_view token = parser.take();
  while (token == "(" || token == ")") token = parser.take();
  return token.starts_with(':');
}

std::optional<Node> parse_bare_sections(std::string_view text, DiagnosticSink& sink) {
  Parser parser(text, sink);
  const std::size_t errors_before = sink.errors();
  Node root{"("};
  std::string_view surplus;
  std::string_view token = parser.take();
  const std::string_view from_first = text.substr(static_cast<std::size_t>(token.data() - text.data()));
  for (; token == "("; token = parser.take()) {
    root.items.push_back(parser.parse(token, 2));
    surplus = parser.closer();
  }
  if (sink.errors() > errors_before) return std::nullopt;
  if (!parser.unclosed().empty()) {
    sink.error(likely_unclosed(from_first, Define::Absent), kUnclosed);
  } else if (!token.empty()) {
    if (token != ")" && !token.starts_with(':')) {
      sink.error(token, R"*(expected a section, such as "(:action ...)")*");
      return std::nullopt;
    }
    sink.error(token == ")" ? token : surplus, kSurplus);
  } else {
    return root;
  }
  return recover_sections(from_first, sink);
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

void check_spelling(std::string_view name, DiagnosticSink& sink) {
  if (name.size() > kMaxNameBytes) {
    sink.stop(name, fmt::format("this name is over the limit of {} bytes", kMaxNameBytes));
  }
  while (!name.empty()) {
    const Character next = next_character(name);
    if (next.code == kNotUtf8) {
      sink.error(name, "this name is not valid UTF-8; save the text as UTF-8");
      return;
    }
    if (is_control(next.code)) {
      sink.error(name, fmt::format("a name cannot hold the control character U+{:04X}", std::uint32_t{next.code}));
      return;
    }
    name.remove_prefix(next.bytes);
  }
}

void split_names(std::string_view token, std::vector<Node>& names) {
  for (; !token.empty(); token.remove_prefix(names.back().text.size())) {
    names.push_back({token.substr(0, first_name_length(token, false))});
  }
}

Node parse_fragment(std::string_view text, DiagnosticSink& sink) {
  note_text(TextRole::Other, text);
  Parser parser(text, sink);
  const std::string_view first = parser.take();
  if (first.empty()) sink.stop(text, "the text is empty");
  if (first == ")") sink.stop(first, R"*(this ")" closes nothing)*");
  Node node = parser.parse(first);
  if (!parser.unclosed().empty()) sink.stop(parser.unclosed(), R"*(a ")" is missing)*");
  const std::string_view extra = parser.take();
  if (extra.empty()) return node;
  if (extra == ")") sink.stop(extra, R"*(there is one ")" too many)*");
  if (!node.is_list()) sink.stop(first, fmt::format(R"(expected "(" before "{}")", first));
  sink.stop(extra, R"*(expected one expression, but more follows its last ")")*");
}

std::optional<Node> parse_file(std::string_view text, DiagnosticSink& sink) {
  if (is_utf16(text)) {
    sink.error(text, "this file is UTF-16; save it as UTF-8");
    return std::nullopt;
  }
  Parser parser(text, sink);
  Outside before;
  const std::string_view opening = find_define(parser, before);
  if (opening.empty()) {
    if (before.first_list.empty()) sink.error(text, R"*(expected "(define ...)", but this file has no PDDL in it)*");
    if (!before.first_list.empty()) sink.error(before.first_list, R"*(expected "(define ...)")*");
    return std::nullopt;
  }
  before.report_as("before", sink);

  const std::size_t errors_before = sink.errors();
  Node root = parser.parse(opening);
  // A comment of another language may have hidden parentheses, or held some.
  if (sink.errors() > errors_before) return std::nullopt;
  const std::string_view from_root = text.substr(static_cast<std::size_t>(opening.data() - text.data()));
  if (!parser.unclosed().empty()) {
    sink.error(likely_unclosed(from_root), kUnclosed);
    return recover_sections(from_root, sink);
  }
  if (goes_on(parser)) {
    sink.error(likely_surplus(from_root), kSurplus);
    return recover_sections(from_root, sink);
  }
  Outside after;
  for (std::string_view token = parser.take(); !token.empty(); token = parser.take()) after.add(token, parser);
  after.report_as("after", sink);
  return root;
}

std::optional<Node> parse_included_file(std::string_view text, DiagnosticSink& sink) {
  std::string_view ahead = text;
  const std::string_view first = take_token(ahead);
  const bool is_bare = first.empty() || (first == "(" && take_token(ahead).starts_with(':'));
  return is_bare ? parse_bare_sections(text, sink) : parse_file(text, sink);
}

}  // namespace agley::pddl
