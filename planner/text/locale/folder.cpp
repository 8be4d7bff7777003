#include "planner/text/locale/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/text/language.hpp"
#include "planner/text/locale/po.hpp"

namespace agley::text {
namespace {

LocaleFile read_locale_file(const std::filesystem::path& path, const std::string& own_language) {
  const auto source = pddl::read_source(path);
  if (pddl::lower_case(path.extension().string()) == ".csv") {
    CsvTable table = read_csv(source, own_language);
    return {path, table.style, std::move(table.catalogs)};
  }
  const std::optional<std::string> language = canonical_tag(path.stem().string());
  if (!language) throw pddl::InputError({source}, "name this file after its language, as in de.po or pt-BR.po");
  LocaleFile file{path, std::nullopt, {read_po(source)}};
  file.catalogs[0].language = *language;
  return file;
}

}  // namespace

std::vector<LocaleFile> read_locale_folder(const std::filesystem::path& world, const std::string& own_language,
                                           pddl::Diagnostics& diagnostics) {
  std::error_code absent;
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(world / kLocaleFolder, absent)) {
    const std::string extension = pddl::lower_case(entry.path().extension().string());
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if ((extension == ".po" || extension == ".csv") && !is_hidden) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  std::vector<LocaleFile> files;
  std::size_t languages = 0;
  for (const std::filesystem::path& path : paths) {
    try {
      LocaleFile file = read_locale_file(path, own_language);
      languages += file.catalogs.size();
      if (languages > kMostLanguages) {
        diagnostics.push_back({.place = file.catalogs.back().place,
                               .message = fmt::format("a world may have at most {} translations", kMostLanguages)});
        break;
      }
      files.push_back(std::move(file));
    } catch (const pddl::InputError& error) {
      diagnostics.insert(diagnostics.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  return files;
}

}  // namespace agley::text
