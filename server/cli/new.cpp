// `agley new`: writes the world in new_world/ to a folder, with the schemas that its files point to.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/beast/core/file.hpp>
#include <cctype>
#include <filesystem>
#include <map>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "planner/embedded.hpp"
#include "server/cli/commands.hpp"

namespace agley::cli {
namespace {

using NewFiles = std::map<std::filesystem::path, std::string_view>;

NewFiles files_of_new_world(const std::filesystem::path& folder) {
  NewFiles files;
  for (const auto& [name, text] : embedded::new_world()) files.emplace(folder / name, text);
  for (const auto& [name, text] : embedded::schemas()) files.emplace(folder / ".schemas" / name, text);
  return files;
}

// A link counts even if it leads nowhere.
bool is_taken(const std::filesystem::path& path) {
  std::error_code unreadable;
  return std::filesystem::exists(std::filesystem::symlink_status(path, unreadable));
}

// Makes files and folders, and removes them again unless it is told to keep them.
class FileMaker {
 public:
  FileMaker() = default;
  FileMaker(const FileMaker&) = delete;
  FileMaker& operator=(const FileMaker&) = delete;
  ~FileMaker() {
    std::error_code ignored;
    for (; !made_.empty(); made_.pop_back()) std::filesystem::remove(made_.back(), ignored);
  }

  void make(const std::filesystem::path& path, std::string_view text) {
    make_folder(path.parent_path());
    boost::beast::file file;
    boost::beast::error_code failure;
    file.open(path.string().c_str(), boost::beast::file_mode::write_new, failure);  // which never overwrites
    if (failure) refuse(path, failure.message());
    made_.push_back(path);
    file.write(text.data(), text.size(), failure);
    if (!failure) file.close(failure);
    if (failure) refuse(path, failure.message());
  }

  void keep() { made_.clear(); }

 private:
  [[noreturn]] static void refuse(const std::filesystem::path& path, const std::string& reason) {
    throw std::runtime_error(fmt::format(R"(cannot make "{}": {})", path.string(), reason));
  }

  void make_folder(const std::filesystem::path& folder) {
    std::error_code failure;
    if (!folder.has_relative_path() || std::filesystem::is_directory(folder, failure)) return;
    if (is_taken(folder)) throw std::runtime_error(fmt::format(R"("{}" is not a folder)", folder.string()));
    make_folder(folder.parent_path());
    if (std::filesystem::create_directory(folder, failure)) made_.push_back(folder);
    if (failure) refuse(folder, failure.message());
  }

  std::vector<std::filesystem::path> made_;
};

// As it must be typed in this system's shell, and not be taken for an option.
std::string as_argument(std::string path) {
  if (path.starts_with('-')) path.insert(0, "./");
  const auto is_plain = [](unsigned char byte) {
    return byte > 0x7F || std::isalnum(byte) != 0 ||
           std::string_view("+-./:_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (std::ranges::all_of(path, is_plain)) return path;
#ifdef _WIN32
  return '"' + boost::replace_all_copy(path, "\\", "/") + '"';
#else
  return '\'' + boost::replace_all_copy(path, "'", R"('\'')") + '\'';
#endif
}

void run_new(const std::string& folder) {
  if (folder.empty()) throw std::runtime_error("the folder's name is empty");
  const NewFiles files = files_of_new_world(folder);
  for (const auto& [path, text] : files | std::views::reverse) {
    if (!is_taken(path)) continue;
    throw std::runtime_error(
        fmt::format(R"("{}" exists already, so nothing was written; name a new folder)", path.string()));
  }
  FileMaker maker;
  for (const auto& [path, text] : files) maker.make(path, text);
  maker.keep();
  print_result(fmt::format(R"(Wrote a world in which a fox means to steal a pie. To play it, run

    agley serve {0} --watch

and open http://127.0.0.1:7700/. The page follows your edits: domain.pddl has the
rules, problem.pddl the map and the cast, and text.json the words. To find faults, run

    agley check {0}
)",
                           as_argument(folder)));
}

}  // namespace

void add_new(CLI::App& app) {
  const auto folder = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("new", "Write a small playable world, to grow into your own");
  command.add_option("folder", *folder, "Where it goes. No file is ever overwritten")->type_name("FOLDER")->required();
  command.callback([folder] { run_new(*folder); });
}

}  // namespace agley::cli
