// The string that the cursor is in, in JSON that may be half written.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace agley::lsp {

struct OpenString {
  std::size_t start = 0;  // of its content
  std::string content;    // up to the end of the text, without escapes
  std::string closers;    // what would make the text whole JSON
};

// Nothing if the text does not end inside a string, or ends inside an escape.
std::optional<OpenString> string_at_end(std::string_view text);

}  // namespace agley::lsp
