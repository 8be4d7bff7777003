#include "server/transport/page.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "planner/embedded.hpp"

namespace agley::server {
namespace {

constexpr std::string_view kPagePrefix = "/web/";
constexpr std::uintmax_t kMaxPageFileBytes = std::uintmax_t{1024} * 1024;

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kContentTypes = {{
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
}};

// No part of it begins with a dot, and it has no drive, backslash or escape.
bool stays_in_folder(std::string_view path) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
  return path.find_first_not_of(kAllowed) == std::string_view::npos && path.find("/.") == std::string_view::npos &&
         path.find("//") == std::string_view::npos;
}

std::optional<std::string> embedded_page_file(std::string_view name) {
  const auto found = embedded::page().find(name);
  return found == embedded::page().end() ? std::nullopt : std::optional<std::string>(found->second);
}

std::optional<std::string> read_page_file(const std::filesystem::path& file) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure || size > kMaxPageFileBytes) return std::nullopt;
  std::string body(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(body.data(), static_cast<std::streamsize>(size))) return std::nullopt;
  return body;
}

}  // namespace

std::optional<PageFile> find_page_file(const std::string& folder, std::string_view path) {
  if (path == "/") path = "/web/index.html";
  if (!path.starts_with(kPagePrefix) || !stays_in_folder(path)) return std::nullopt;
  const std::string_view name = path.substr(kPagePrefix.size());
  for (const auto& [extension, content_type] : kContentTypes) {
    if (!name.ends_with(extension)) continue;
    auto body = folder.empty() ? embedded_page_file(name) : read_page_file(std::filesystem::path(folder) / name);
    if (body) return PageFile{content_type, std::move(*body)};
  }
  return std::nullopt;
}

void require_page(const std::string& folder) {
  if (find_page_file(folder, "/")) return;
  throw std::runtime_error(
      fmt::format("--web (or AGLEY_WEB) must be a folder with an index.html, such as clients/web, not {:?}", folder));
}

}  // namespace agley::server
