// The playtest page: the files of clients/web, which the build puts into the binary, or those of a designer's folder.
// `/` is index.html, and every other file is under `/web/`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace agley::server {

// The page may load its own files and talk to its own server. Trusted Types make the browser refuse HTML in a string.
inline constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

struct PageFile {
  std::string_view content_type;
  std::string body;
};

// `path` is a request's. A folder, unless it is empty, is read anew each time. Only HTML, CSS, JavaScript and SVG files
// of up to 1 MiB are found, and none that is hidden or above the folder.
std::optional<PageFile> find_page_file(const std::string& folder, std::string_view path);

// Throws std::runtime_error unless the folder holds a page. Empty is the binary's own.
void require_page(const std::string& folder);

}  // namespace agley::server
