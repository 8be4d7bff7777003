// Helpers for text that may be anything that a client sent.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace agley::protocol {

// Valid UTF-8 for a message: at most `limit` bytes of the text, and an ellipsis if there was more.
std::string abridge(std::string_view text, std::size_t limit);

// `unknown KIND "name"`, with the nearest known name or else a list of them.
std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

// The items of a JSON list or the members of an object, as text. Of a broken one, as many as can be told apart.
std::vector<std::string_view> outer_parts(std::string_view container);

}  // namespace agley::protocol
