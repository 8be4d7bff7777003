// Translations as a table: a column of keys, one of source texts, and one for each language.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "planner/text/locale/catalog.hpp"

namespace agley::text {

// The engines read the same table, but Godot heads a column "pt_BR", and Unity "Portuguese (Brazil)(pt-BR)".
enum class CsvHeadings : std::uint8_t { Godot, Unity };

struct CsvStyle {
  CsvHeadings headings = CsvHeadings::Godot;
  char delimiter = ',';
};

struct CsvTable {
  CsvStyle style;
  std::vector<Catalog> catalogs;
};

// The first column in `own_language` has the source texts. Throws InputError.
CsvTable read_csv(const std::shared_ptr<const pddl::Source>& file, const std::string& own_language);

// The table's catalogs must have been merged with these strings.
std::string write_csv(std::span<const SourceString> strings, const CsvTable& table, const std::string& own_language);

}  // namespace agley::text
