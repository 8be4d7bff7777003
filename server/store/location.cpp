#include "server/store/location.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "server/store/sqlite_store.hpp"

namespace agley::store {
namespace {

using std::filesystem::path;

// Empty unless the variable holds an absolute path, as the XDG specification asks.
path under(const path& variable, const path& rest) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(variable.c_str());
#else
  const char* value = std::getenv(variable.c_str());  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
#endif
  return value != nullptr && path(value).is_absolute() ? value / rest : path();
}

path default_file() {
  const path file = path("agley") / "sessions.db";
  if (path chosen = under("XDG_DATA_HOME", file); !chosen.empty()) return chosen;
#ifdef _WIN32
  return under("LOCALAPPDATA", file);
#elif defined(__APPLE__)
  return under("HOME", "Library/Application Support" / file);
#else
  return under("HOME", ".local/share" / file);
#endif
}

}  // namespace

std::unique_ptr<protocol::Store> open_store(const std::string& location) {
  if (location.empty()) return std::make_unique<SqliteStore>(default_file());

  // The location is not quoted, since a URL may hold a password.
  if (location.find("://") != std::string::npos) {
    throw std::runtime_error("--store (or AGLEY_STORE) must be the path of a file, or :memory:, and not a URL");
  }
  if (location.starts_with("~/")) {
    throw std::runtime_error(
        "--store (or AGLEY_STORE) starts with a ~ that no shell has expanded; give the whole path");
  }
  auto store = std::make_unique<SqliteStore>(location);
  store->check();
  return store;
}

}  // namespace agley::store
