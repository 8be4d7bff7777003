#include "planner/play/saves/digest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cstdint>

namespace agley::play {

std::string digest(std::string_view text) {
  boost::crc_optimal<64, 0x42F0'E1EB'A9EA'3693, UINT64_MAX, UINT64_MAX, true, true> crc;  // that of xz
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:016x}", crc.checksum());
}

std::string digest_world(const std::filesystem::path& folder, const std::vector<std::string>& files,
                         const std::vector<std::shared_ptr<const pddl::Source>>& included) {
  // Released saves fix the order of these. Any other file comes after them.
  std::vector<std::string> names{"domain.pddl", "problem.pddl", "world.json",    "text.json",
                                 "quests.json", "game.json",    "triggers.json", "social.json",
                                 "plot.json",   "guide.json",   "guide.txt"};
  for (const std::string& file : files) {
    if (std::ranges::count(names, file) == 0) names.push_back(file);
  }
  std::string all;
  for (const std::string& name : names) {
    if (pddl::source_exists(folder / name)) all += name + pddl::read_source(folder / name)->text;
  }
  for (const auto& source : included) all += source->text;
  std::erase(all, '\r');
  return digest(all);
}

}  // namespace agley::play
