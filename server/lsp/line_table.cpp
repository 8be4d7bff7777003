#include "server/lsp/line_table.hpp"

#include <algorithm>

#include "planner/pddl/characters.hpp"

namespace agley::lsp {
namespace {

std::size_t utf16_units(const pddl::Character& character) { return character.bytes == 4 ? 2 : 1; }

}  // namespace

LineTable::LineTable(std::string_view text, bool has_mark)
    : text_(text), has_mark_(has_mark), last_{0, units_before(0)} {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) starts_.push_back(at + 1);
  }
}

std::size_t LineTable::offset_of(Position position) const {
  if (position.line >= starts_.size()) return text_.size();
  std::size_t offset = starts_[position.line];
  for (std::size_t units = units_before(position.line); offset < text_.size();) {
    const pddl::Character next = pddl::first_character(text_.substr(offset));
    units += utf16_units(next);
    if (units > position.character || next.code == '\r' || next.code == '\n') break;
    offset += next.bytes;
  }
  return offset;
}

Position LineTable::position_of(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const auto line = static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
  if (line != last_.line || offset < last_offset_) {
    last_offset_ = starts_[line];
    last_ = {line, units_before(line)};
  }
  while (last_offset_ < offset) {
    const pddl::Character next = pddl::first_character(text_.substr(last_offset_));
    last_.character += utf16_units(next);
    last_offset_ += next.bytes;
  }
  return last_;
}

}  // namespace agley::lsp
