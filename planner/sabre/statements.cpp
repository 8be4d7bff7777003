#include "planner/sabre/statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "planner/pddl/limits.hpp"

namespace agley::sabre {
namespace {

// Takes tokens from the front of a statement.
class Cursor {
 public:
  // `before` is the text to blame if the tokens end too soon.
  Cursor(Tokens tokens, std::string_view before) : tokens_(tokens), last_(before) {}

  bool is_done() const { return tokens_.empty(); }
  std::string_view last() const { return last_; }

  bool skip(std::string_view symbol) {
    const bool is_next = !is_done() && tokens_[0].text == symbol;
    if (is_next) take(1);
    return is_next;
  }

  void expect(std::string_view symbol) {
    if (!skip(symbol)) throw missing(fmt::format(R"("{}")", symbol));
  }

  void expect_end() const {
    if (!is_done()) throw missing(R"(";")");
  }

  std::string_view name(std::string_view what) {
    if (is_done() || !tokens_[0].is_name()) throw missing(what);
    return take(1)[0].text;
  }

  Tokens bracket(std::string_view opening) {
    if (is_done() || tokens_[0].text != opening) throw missing(fmt::format(R"("{}")", opening));
    return inside(take(tokens_[0].extent));
  }

  Tokens rest() { return std::exchange(tokens_, {}); }

 private:
  Tokens take(std::size_t count) {
    const Tokens taken = tokens_.first(count);
    tokens_ = tokens_.subspan(count);
    last_ = taken.back().text;
    return taken;
  }

  Mistake missing(std::string_view what) const {
    if (is_done()) return {last_, fmt::format(R"(expected {} after "{}")", what, last_)};
    return {tokens_[0].text, fmt::format(R"(expected {} before "{}")", what, tokens_[0].text)};
  }

  Tokens tokens_;
  std::string_view last_;
};

std::vector<Parameter> parse_parameters(Cursor& cursor) {
  std::vector<Parameter> parameters;
  for (const Tokens piece : split(cursor.bracket("("), ",")) {
    Cursor part(piece, (piece.data() - 1)->text);
    if (piece.size() != 1 || piece[0].kind != Token::Class::Number) {
      part.name("a parameter");
      if (piece.size() > 1) part.expect(":");
    }
    parameters.push_back({piece[0], piece.size() > 1 ? part.name("a type") : std::string_view()});
    if (piece.size() > 3) part.expect(",");
    if (parameters.size() > pddl::kMaxParameters)
      throw Mistake{piece[0].text, fmt::format("over the limit of {} parameters", pddl::kMaxParameters)};
  }
  return parameters;
}

Declaration parse_declaration(Cursor& cursor, std::string_view keyword) {
  Declaration declaration{.name = cursor.name("a name")};
  if (keyword == "property") declaration.parameters = parse_parameters(cursor);
  if (keyword == "type" && cursor.is_done()) return declaration;
  cursor.expect(":");
  do {
    declaration.types.push_back(cursor.name("a type"));
  } while (keyword != "property" && cursor.skip(","));
  cursor.expect_end();
  return declaration;
}

void parse_event_part(Cursor& cursor, std::string_view part, Event& event, pddl::DiagnosticSink& sink) {
  if (part == "observing") {
    const std::vector<Parameter> observers = parse_parameters(cursor);
    if (observers.size() != 1 || observers[0].type.empty())
      throw Mistake{part, R"*(expected one variable, as in "observing(c : character)")*"};
    event.observer = observers[0];
  }
  cursor.expect(":");
  if (part == "consenting") {
    event.consenting.clear();
    for (const Tokens piece : split(cursor.rest(), ","))
      event.consenting.push_back(parse_expression(piece, (piece.data() - 1)->text, sink));
    return;
  }
  Expression& condition = part == "observing" ? event.observing : event.precondition;
  (part == "effect" ? event.effect : condition) = parse_expression(cursor.rest(), cursor.last(), sink);
}

Event parse_event(Cursor& cursor, std::string_view keyword, pddl::DiagnosticSink& sink) {
  std::vector<std::string> known{"precondition", "effect"};
  if (keyword == "action") known.insert(known.end(), {"consenting", "observing"});
  Event event{.name = cursor.name("a name"), .parameters = parse_parameters(cursor)};
  std::set<std::string_view> given;
  for (const Tokens piece : split(cursor.bracket("{"), ";")) {
    if (piece.empty()) continue;
    Cursor body(piece, {});
    const std::string_view part = body.name(R"("precondition" or "effect")");
    if (std::ranges::count(known, part) == 0)
      throw Mistake{part, fmt::format(R"(this {} cannot have "{}"{})", keyword, part, pddl::did_you_mean(part, known))};
    if (!given.insert(part).second) sink.warn(part, fmt::format(R"(this replaces the earlier "{}")", part));
    parse_event_part(body, part, event, sink);
  }
  cursor.expect_end();
  return event;
}

UtilityStatement parse_utility(Cursor& cursor, pddl::DiagnosticSink& sink) {
  const Tokens owner = cursor.bracket("(");
  if (owner.size() > 1 || (owner.size() == 1 && !owner[0].is_name()))
    throw Mistake{text_of(owner), "expected the name of one character, or nothing for the author"};
  cursor.expect(":");
  return {owner.empty() ? std::string_view() : owner[0].text, parse_expression(cursor.rest(), cursor.last(), sink)};
}

// No word is reserved, so `type(x) = y` sets a property.
void parse_statement(Tokens tokens, Statements& statements, pddl::DiagnosticSink& sink) {
  static const std::vector<std::string> keywords{"type", "entity", "property", "action", "trigger"};
  const std::string_view word = tokens[0].text;
  Cursor cursor(tokens.subspan(1), word);
  const bool is_call = tokens.size() > 1 && tokens[1].text == "(";
  if (word == "utility" && is_call) {
    statements.utilities.push_back(parse_utility(cursor, sink));
  } else if (is_call || std::ranges::count(keywords, word) == 0) {
    if (tokens.size() > 1 && tokens[0].is_name() && tokens[1].is_name())
      throw Mistake{word, pddl::unknown("keyword", word, keywords)};
    statements.initial.push_back(parse_expression(tokens, {}, sink));
  } else if (word == "action" || word == "trigger") {
    (word == "action" ? statements.actions : statements.triggers).push_back(parse_event(cursor, word, sink));
  } else if (word == "property") {
    statements.properties.push_back(parse_declaration(cursor, word));
  } else {
    (word == "type" ? statements.types : statements.entities).push_back(parse_declaration(cursor, word));
  }
}

}  // namespace

Statements parse_statements(Tokens tokens, pddl::DiagnosticSink& sink) {
  Statements statements;
  for (const Tokens statement : split(tokens, ";")) {
    if (!statement.empty()) reporting(sink, [&] { parse_statement(statement, statements, sink); });
  }
  return statements;
}

}  // namespace agley::sabre
