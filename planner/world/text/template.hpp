// A compiled template, such as `{who} [walk] to {to}`. Because it marks its verb, one template serves as a statement,
// a denial, a wish and an order, in any person.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::world::text {

struct Piece {
  enum class Kind : std::uint8_t { Words, Name, Possessive, Verb };

  Kind kind = Kind::Words;
  std::uint32_t argument = 0;  // for a name or a possessive
  std::string words;           // for a verb, as in "to walk"
  std::string singular;        // a verb after "he"
  std::string plural;          // and after "they"
};

struct Template {
  std::vector<Piece> pieces;
  std::optional<std::size_t> verb;      // the first one's piece. What comes before it is the subject
  std::vector<pddl::Formula> integers;  // fluents, whose values are the arguments after the parameters

  // The argument that is the whole subject, if one is.
  std::optional<std::uint32_t> subject() const {
    const bool named = verb == 2U && pieces[0].kind == Piece::Kind::Name && pieces[1].kind == Piece::Kind::Words;
    return named ? std::optional(pieces[0].argument) : std::nullopt;
  }

  Template& add_words(std::string_view words);
  Template& add_name(std::size_t argument, Piece::Kind kind = Piece::Kind::Name);
  Template& add_verb(std::string_view base);
};

// A parameter's name without its question mark.
std::string_view bare_name(std::string_view name);

// Integers are allowed only if there is a description to find them in. Throws InputError.
Template read_template(std::string_view text, std::span<const pddl::Variable> parameters,
                       const pddl::Description* description = nullptr);

}  // namespace agley::world::text
