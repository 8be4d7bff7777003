// Between bytes of UTF-8 and the protocol's positions, which count lines from 0 and characters in UTF-16 units.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace agley::lsp {

struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
};

// A line ends in LF, CRLF or CR. The text must outlive the table.
class LineTable {
 public:
  // With `has_mark`, the editor's copy starts with a byte-order mark that `text` lacks.
  explicit LineTable(std::string_view text, bool has_mark = false);

  // What is past the end of a line or of the text is at that end.
  std::size_t offset_of(Position position) const;
  Position position_of(std::size_t offset) const;

 private:
  std::size_t units_before(std::size_t line) const { return line == 0 && has_mark_ ? 1 : 0; }

  std::string_view text_;
  bool has_mark_;
  std::vector<std::size_t> starts_{0};
  // The last answer, from which the next may go on, so that the names of one long line cost no more than the line.
  mutable std::size_t last_offset_ = 0;
  mutable Position last_;
};

}  // namespace agley::lsp
