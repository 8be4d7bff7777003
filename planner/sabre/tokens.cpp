#include "planner/sabre/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/pddl/limits.hpp"
#include "planner/pddl/syntax.hpp"

namespace agley::sabre {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_name(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

std::size_t past_digits(std::string_view text, std::size_t from) {
  while (from < text.size() && is_digit(text[from])) ++from;
  return from;
}

// A minus sign that touches its digits is always part of the number.
std::size_t number_length(std::string_view text) {
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  const std::size_t whole = past_digits(text, start);
  if (text.substr(whole).starts_with('.') && past_digits(text, whole + 1) > whole + 1)
    return past_digits(text, whole + 1);
  return whole > start ? whole : 0;
}

std::string_view without_blanks(std::string_view text, pddl::DiagnosticSink& sink) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\f\v"), text.size()));
    if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    } else if (text.starts_with("/*")) {
      const std::size_t end = text.find("*/", 2);
      if (end == std::string_view::npos) sink.stop(text, R"(this comment has no "*/")");
      text.remove_prefix(end + 2);
    } else {
      return text;
    }
  }
}

Token first_token(std::string_view text, pddl::DiagnosticSink& sink) {
  if (const std::size_t length = number_length(text); length > 0) return {text.substr(0, length), Token::Class::Number};
  if (is_in_name(text[0])) {
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_in_name));
    pddl::check_spelling(name, sink);
    return {name, Token::Class::Name};
  }
  if (text.starts_with("&&") || text.starts_with("||"))
    sink.stop(text, fmt::format(R"(write "{}" for "{}")", text[0], text.substr(0, 2)));
  for (const std::string_view symbol : {"==", "!=", "<=", ">="}) {
    if (text.starts_with(symbol)) return {text.substr(0, 2)};
  }
  if (std::string_view("(){},;:?!&|=<>+-*/").find(text[0]) == std::string_view::npos)
    sink.stop(text, "this character is not part of Sabre's language");
  return {text.substr(0, 1)};
}

void pair_brackets(std::vector<Token>& tokens, pddl::DiagnosticSink& sink) {
  std::vector<Token*> open;
  const auto never_closed = [&] {
    sink.stop(open.back()->text, fmt::format(R"(this "{}" is never closed)", open.back()->text));
  };
  for (Token& token : tokens) {
    if (token.text == "(" || token.text == "{") {
      if (open.size() == pddl::kMaxNesting)
        sink.stop(token.text, fmt::format("over the limit of {} nested brackets", pddl::kMaxNesting));
      open.push_back(&token);
    } else if (token.text == ";" && !open.empty() && open.back()->text == "(") {
      never_closed();
    } else if (token.text == ")" || token.text == "}") {
      if (open.empty() || (token.text == ")" && open.back()->text == "{"))
        sink.stop(token.text, fmt::format(R"(this "{}" closes nothing)", token.text));
      if (token.text == "}" && open.back()->text == "(") never_closed();
      open.back()->extent = static_cast<std::uint32_t>(&token - open.back() + 1);
      open.pop_back();
    }
  }
  if (!open.empty()) never_closed();
}

}  // namespace

std::vector<Token> read_tokens(std::string_view text, pddl::DiagnosticSink& sink) {
  std::vector<Token> tokens;
  for (text = without_blanks(text, sink); !text.empty(); text = without_blanks(text, sink)) {
    if (tokens.size() == pddl::kMaxElements)
      sink.stop(text, fmt::format("over the limit of {} names and symbols", pddl::kMaxElements));
    text.remove_prefix(tokens.emplace_back(first_token(text, sink)).text.size());
  }
  pair_brackets(tokens, sink);
  return tokens;
}

std::vector<Tokens> split(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> pieces;
  std::size_t start = 0;
  for (std::size_t index = 0; index < tokens.size(); index += tokens[index].extent) {
    if (tokens[index].text != separator) continue;
    pieces.push_back(tokens.subspan(start, index - start));
    start = index + 1;
  }
  if (!tokens.empty()) pieces.push_back(tokens.subspan(start));
  return pieces;
}

}  // namespace agley::sabre
