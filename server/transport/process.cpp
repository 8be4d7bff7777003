#include "server/transport/process.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>

#ifdef _WIN32
#include <winsock2.h>  // has windows.h, which must not come before it where Asio is used
#else
#include <unistd.h>

#include <csignal>
#endif

namespace agley::server {
namespace {

#ifdef _WIN32

// While the handle is open, the id is not given to another process.
std::function<bool()> test_for_end_of(std::int64_t pid) {
  const std::shared_ptr<void> process(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(pid)), CloseHandle);
  return [process] { return !process || WaitForSingleObject(process.get(), 0) == WAIT_OBJECT_0; };
}

#else

// A process that has ended keeps its id until its own parent asks how. Only Linux has this file.
bool is_zombie(pid_t pid) {
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), status);
  const auto name_end = status.rfind(')');
  return name_end != std::string::npos && status.compare(name_end, 3, ") Z") == 0;
}

std::function<bool()> test_for_end_of(std::int64_t id) {
  const auto pid = static_cast<pid_t>(id);
  if (pid == getppid()) return [pid] { return getppid() != pid; };  // an orphan is adopted at once
  return [pid] { return (kill(pid, 0) != 0 && errno == ESRCH) || is_zombie(pid); };
}

#endif

}  // namespace

std::function<bool()> watch_process(std::int64_t pid) {
  auto has_ended = test_for_end_of(pid);
  if (has_ended()) throw std::runtime_error(fmt::format("--parent-pid (or AGLEY_PARENT_PID): no process {} runs", pid));
  return has_ended;
}

void write_ready_file(const std::string& path, std::string_view line) {
  const std::filesystem::path whole(std::u8string(path.begin(), path.end()));
  const auto partial = std::filesystem::path(whole).concat(".partial");
  std::ofstream file(partial, std::ios::binary);
  file << line;
  file.close();
  std::error_code failure(file ? 0 : errno, std::generic_category());
  if (file) std::filesystem::rename(partial, whole, failure);
  if (file && !failure) return;
  const auto why = failure.message();
  std::filesystem::remove(partial, failure);
  throw std::runtime_error(fmt::format("cannot write the ready file {:?}: {}", path, why));
}

}  // namespace agley::server
