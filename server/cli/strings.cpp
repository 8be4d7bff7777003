// `agley strings`: a world's strings for a translator, with the translations that it has so far.
#include "planner/play/strings.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>

#include "planner/text/locale/folder.hpp"
#include "planner/text/locale/po.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/common_flags.hpp"

namespace agley::cli {
namespace {

struct StringsArguments {
  std::string world;
  std::string format = "po";
  std::string headings = "godot";
  std::string language;
  bool update = false;

  std::optional<text::CsvStyle> csv() const {
    if (format == "po") return std::nullopt;
    return text::CsvStyle{headings == "unity" ? text::CsvHeadings::Unity : text::CsvHeadings::Godot};
  }
};

class StringsCommand {
 public:
  StringsCommand(const StringsArguments& arguments, const play::LoadedWorld& loaded)
      : arguments_(arguments),
        project_(loaded.name),
        own_language_(loaded.narrator.language_tags().front()),
        strings_(play::world_strings(loaded)) {
    pddl::Diagnostics errors;
    files_ = text::read_locale_folder(arguments.world, own_language_, errors);
    if (!errors.empty()) throw pddl::InputError(std::move(errors));
  }

  // A table has every language unless one is named.
  void print() const {
    std::map<std::string, text::Catalog> by_language;
    for (const text::LocaleFile& file : files_) {
      for (const text::Catalog& catalog : file.catalogs) {
        if (arguments_.language.empty() ? !arguments_.csv() : catalog.language != arguments_.language) continue;
        const auto [joined, is_new] = by_language.try_emplace(catalog.language, catalog);
        if (!is_new) std::ranges::copy(catalog.entries, std::back_inserter(joined->second.entries));
      }
    }
    if (!arguments_.language.empty() || !arguments_.csv())
      by_language.try_emplace(arguments_.language, text::Catalog{arguments_.language});
    text::LocaleFile printed{.csv = arguments_.csv()};
    for (auto& [language, catalog] : by_language) printed.catalogs.push_back(std::move(catalog));
    print_result(merged_text(printed));
  }

  void update() const {
    const std::string& language = arguments_.language;
    std::vector<text::LocaleFile> files = files_;
    std::erase_if(files, [&](const text::LocaleFile& file) {
      return !language.empty() && std::ranges::count(file.catalogs, language, &text::Catalog::language) == 0;
    });
    if (files.empty() && language.empty())
      throw std::runtime_error("this world has no translations yet; start one with --language");
    if (files.empty()) files.push_back(new_file());
    for (const text::LocaleFile& file : files) {
      replace_file(file.path, merged_text(file));
      print_result(fmt::format("Wrote {}.\n", file.path.string()));
    }
  }

 private:
  text::LocaleFile new_file() const {
    const auto path =
        std::filesystem::path(arguments_.world) / text::kLocaleFolder / (arguments_.language + '.' + arguments_.format);
    const auto same = std::ranges::find(files_, path, &text::LocaleFile::path);
    text::LocaleFile file = same == files_.end() ? text::LocaleFile{path, arguments_.csv()} : *same;
    file.catalogs.push_back({arguments_.language});
    return file;
  }

  std::string merged_text(const text::LocaleFile& file) const {
    std::vector<text::Catalog> merged;
    merged.reserve(file.catalogs.size());
    for (const text::Catalog& catalog : file.catalogs) merged.push_back(text::merged_catalog(strings_, catalog));
    return file.csv ? text::write_csv(strings_, {*file.csv, std::move(merged)}, own_language_)
                    : text::write_po(merged.front(), project_);
  }

  // By way of another file, so that a failure leaves the translator's work as it was.
  static void replace_file(const std::filesystem::path& path, const std::string& content) {
    std::filesystem::create_directories(path.parent_path());
    const std::filesystem::path draft = path.string() + ".new";
    std::ofstream out(draft, std::ios::binary);
    out << content;
    out.close();
    if (!out) throw std::runtime_error(fmt::format(R"(cannot write "{}")", draft.string()));
    std::filesystem::rename(draft, path);
  }

  const StringsArguments& arguments_;
  std::string project_;
  std::string own_language_;
  std::vector<text::SourceString> strings_;
  std::vector<text::LocaleFile> files_;
};

void run_strings(const StringsArguments& arguments) {
  pddl::Diagnostics warnings;
  const play::LoadedWorld loaded = play::load_world(arguments.world, warnings);
  print_diagnostics(warnings);
  const StringsCommand command(arguments, loaded);
  arguments.update ? command.update() : command.print();
}

void add_strings(CLI::App& app) {
  const auto arguments = std::make_shared<StringsArguments>();
  CLI::App& command = *app.add_subcommand("strings", "List what players can read, for a translator");
  add_world_path(command, arguments->world);
  command.add_option("--format", arguments->format, "gettext's PO, or a table for a spreadsheet or an engine")
      ->transform(CLI::IsMember({"po", "csv"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--headings", arguments->headings, "The engine whose names a table's columns have")
      ->transform(CLI::IsMember({"godot", "unity"}, CLI::ignore_case))
      ->capture_default_str();
  add_language_flag(command, arguments->language).description("Fill in what the world has of this language");
  command.add_flag("--update", arguments->update, "Bring the files in the world's locale/ up to date instead");
  command.callback([arguments] { run_strings(*arguments); });
}

const Registration<Command> kStringsCommand{{"strings", add_strings}};

}  // namespace
}  // namespace agley::cli
