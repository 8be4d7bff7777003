// A world's locale/ folder: a PO file for each language, or tables that have a column for each.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "planner/text/locale/csv.hpp"

namespace agley::text {

inline constexpr const char* kLocaleFolder = "locale";
inline constexpr std::size_t kMostLanguages = 200;

struct LocaleFile {
  std::filesystem::path path;
  std::optional<CsvStyle> csv;  // none for PO
  std::vector<Catalog> catalogs;
};

// In the order of their names. A file with an error is reported and left out.
std::vector<LocaleFile> read_locale_folder(const std::filesystem::path& world, const std::string& own_language,
                                           pddl::Diagnostics& diagnostics);

}  // namespace agley::text
