// The server's log: one line an entry, on standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace agley::server {

enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error, Off };

// Call it before any thread logs.
void start_log(LogLevel least);

void log(LogLevel level, std::string_view line);

// A client's text, fit for the log: in quotes, escaped, and cut short if it is long.
std::string escaped(std::string_view text);

}  // namespace agley::server
