// The words of a Sabre problem, as views into its text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/diagnostic_sink.hpp"

namespace agley::sabre {

struct Token {
  enum class Class : std::uint8_t { Name, Number, Symbol };

  std::string_view text;
  Class kind = Class::Symbol;
  std::uint32_t extent = 1;  // for an opening bracket, the tokens up to and including the one that closes it

  bool is_name() const { return kind == Class::Name; }
};

using Tokens = std::span<const Token>;

// Drops comments and pairs the brackets. Throws InputError if they do not pair.
std::vector<Token> read_tokens(std::string_view text, pddl::DiagnosticSink& sink);

// The text from the first token to the last, of which there must be one.
inline std::string_view text_of(Tokens tokens) { return {tokens.front().text.begin(), tokens.back().text.end()}; }

// What is between the bracket that the tokens start with and the one that closes it.
inline Tokens inside(Tokens tokens) { return tokens.subspan(1, tokens.front().extent - 2); }

// The pieces between the separators that are in no bracket. No tokens have no pieces.
std::vector<Tokens> split(Tokens tokens, std::string_view separator);

// Ends the reading of one statement. The reader reports it and goes on with the next.
struct Mistake {
  std::string_view at;
  std::string message;
};

template <typename Read>
void reporting(pddl::DiagnosticSink& sink, const Read& read) {
  try {
    read();
  } catch (const Mistake& mistake) {
    sink.error(mistake.at, mistake.message);
  }
}

}  // namespace agley::sabre
