#include "server/store/location.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "server/store/sqlite_store.hpp"

#ifdef AGLEY_POSTGRESQL
#include "server/store/postgresql/postgresql_store.hpp"
#endif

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

// No message quotes the URL, which may hold a password.
Opened open_url(std::string url, [[maybe_unused]] std::int64_t capacity) {
  const std::string scheme = boost::to_lower_copy(url.substr(0, url.find("://")));
  if (scheme != "postgresql" && scheme != "postgres") {
    throw std::runtime_error("--store (or AGLEY_STORE) must be the path of a file, :memory: or a postgresql:// URL");
  }
  url.replace(0, scheme.size(), scheme);
#ifdef AGLEY_POSTGRESQL
  auto store = std::make_unique<postgresql::PostgresqlStore>(url, capacity);
  auto absence = store->check();
  return {std::move(store), std::move(absence)};
#else
  throw std::runtime_error(
      "this agley was built without PostgreSQL: install libpq (libpq-dev) and build with -DAGLEY_POSTGRESQL=ON");
#endif
}

}  // namespace

Opened open_store(const std::string& location, std::int64_t capacity) {
  if (location.empty()) return {std::make_unique<SqliteStore>(default_file(), capacity)};
  if (location.find("://") != std::string::npos) return open_url(boost::trim_copy(location), capacity);
  if (location.find("dbname=") != std::string::npos || location.starts_with("host=")) {
    throw std::runtime_error("--store (or AGLEY_STORE) takes PostgreSQL's settings only as a postgresql:// URL");
  }
  if (location.starts_with("~/")) {
    throw std::runtime_error(
        "--store (or AGLEY_STORE) starts with a ~ that no shell has expanded; give the whole path");
  }
  auto store = std::make_unique<SqliteStore>(location, capacity);
  store->check();
  return {std::move(store)};
}

}  // namespace agley::store
