// The flags that fill in a server's Settings. `--some-name` can also be given as the variable AGLEY_SOME_NAME.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "server/net/log.hpp"
#include "server/settings.hpp"

namespace CLI {
class App;
}

namespace agley::cli {

void add_settings_flags(CLI::App& command, server::Settings& settings, server::LogLevel& log_level);

// A flag for a whole number from `least` to `most`.
void add_count_flag(CLI::App& command, const std::string& flag, const std::string& help, std::int64_t initial,
                    std::int64_t least, std::int64_t most, std::function<void(std::int64_t)> set);

}  // namespace agley::cli
