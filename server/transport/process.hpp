// What a game needs from a server that is its child process: to learn the ports, and to leave no orphan behind.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace agley::server {

// Returns a test of whether that process has ended, in whatever way. Throws std::runtime_error if it is not running.
std::function<bool()> watch_process(std::int64_t pid);

// Whoever finds the file finds all of it. Throws std::runtime_error.
void write_ready_file(const std::string& path, std::string_view line);

}  // namespace agley::server
