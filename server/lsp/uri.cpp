#include "server/lsp/uri.hpp"

#include <fmt/core.h>

#include <charconv>

#include "planner/pddl/characters.hpp"

namespace agley::lsp {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* const digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char byte : text) {
    const char letter = pddl::lower_letter(byte);
    if ((letter >= 'a' && letter <= 'z') || (byte >= '0' && byte <= '9') || kept.find(byte) != std::string_view::npos) {
      encoded += byte;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

}  // namespace

std::filesystem::path path_of_uri(std::string_view uri) {
  constexpr std::string_view kScheme = "file:";
  if (!pddl::same_name(uri.substr(0, kScheme.size()), kScheme)) {
    const std::string name = percent_encoded(uri, "-.");
    const bool is_other_language = name.ends_with(".json") || name.ends_with(".txt");
    return std::filesystem::absolute("/") / "(unsaved)" / (is_other_language ? name : name + ".pddl");
  }
  std::string_view rest = uri.substr(kScheme.size());
  if (rest.starts_with("///")) rest.remove_prefix(2);
  if (rest.starts_with("//localhost/")) rest.remove_prefix(rest.find('/', 2));
  std::string path = percent_decoded(rest);
#ifdef _WIN32
  // "/C:/worlds". Editors differ in the case of the drive's letter.
  if (path.size() > 2 && path[0] == '/' && path[2] == ':') path = pddl::lower_letter(path[1]) + path.substr(2);
#endif
  return std::filesystem::absolute(path.empty() ? "/" : path).lexically_normal();
}

std::string uri_of_path(const std::filesystem::path& path) {
  const std::string encoded = percent_encoded(path.generic_string(), "/-._~");
  if (encoded.starts_with("//")) return "file:" + encoded;
  return (encoded.starts_with('/') ? "file://" : "file:///") + encoded;
}

}  // namespace agley::lsp
