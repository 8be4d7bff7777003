// Helpers for text that may be anything that a client sent.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace agley::protocol {

// The bytes in the UTF-8 character at the start of `text`, which is not empty; or 0 if there is no valid one.
std::size_t character_size(std::string_view text);

// At most `limit` bytes of the text, cut between characters, with an ellipsis if anything was lost.
std::string abridge(std::string_view text, std::size_t limit);

// `unknown KIND "name"`, with the nearest known name or else a list of them.
std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

// The items of a JSON list or the members of an object, as text. Of a broken one, as many as can be told apart.
std::vector<std::string_view> outer_parts(std::string_view container);

}  // namespace agley::protocol
