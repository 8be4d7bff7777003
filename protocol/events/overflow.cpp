#include "protocol/events/overflow.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "protocol/json/text.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {
namespace {

struct EventMember {
  std::string_view key;  // with its quotes
  std::string_view value;
  std::vector<std::string_view> items;
  std::size_t items_sent = 0;

  bool is_list() const { return value.starts_with('['); }
};

std::vector<EventMember> members_of(std::string_view line) {
  std::vector<EventMember> members;
  for (const std::string_view part : outer_parts(line)) {
    const std::size_t colon = part.find(':');  // the protocol's field names have none
    EventMember& member = members.emplace_back(EventMember{part.substr(0, colon), part.substr(colon + 1)});
    if (member.is_list()) member.items = outer_parts(member.value);
  }
  return members;
}

// A list of the next items that fit in `room`, which pays for them, and at least `least` of them.
std::string take_items(EventMember& member, std::size_t& room, std::size_t least) {
  std::string list = "[";
  for (std::size_t taken = 0; member.items_sent < member.items.size(); ++member.items_sent, ++taken) {
    const std::string_view item = member.items[member.items_sent];
    if (item.size() >= room && taken >= least) break;
    if (taken > 0) list += ',';
    list += item;
    room -= std::min(room, item.size() + 1);
  }
  return list + ']';
}

std::size_t room_beside(std::size_t bytes) { return kMaxEventBytes - std::min(kMaxEventBytes, bytes); }

std::string first_line(std::span<EventMember> members, std::string_view ending) {
  std::size_t fixed = ending.size();
  for (const EventMember& member : members)
    fixed += member.key.size() + 2 + (member.is_list() ? 2 : member.value.size());
  std::size_t room = room_beside(fixed);

  std::string line;
  for (EventMember& member : members) {
    line += fmt::format("{}{}:{}", line.empty() ? '{' : ',', member.key,
                        member.is_list() ? take_items(member, room, 0) : std::string(member.value));
  }
  return line += ending;
}

}  // namespace

std::vector<std::string> split_event(std::string_view line, std::string_view heading) {
  heading.remove_suffix(1);  // its closing brace
  std::vector<EventMember> members = members_of(line);
  std::vector<std::string> lines{first_line(members, "}\n")};
  for (EventMember& member : members) {
    const std::string start = fmt::format(R"({},"field":{},"items":)", heading, member.key);
    while (member.items_sent < member.items.size()) {
      std::size_t room = room_beside(start.size() + std::string_view("[]}\n").size());
      lines.push_back(start + take_items(member, room, 1) + "}\n");
    }
  }
  return lines;
}

std::string truncate_event(std::string_view line) {
  std::vector<EventMember> members = members_of(line);
  return first_line(members, ",\"truncated\":true}\n");
}

}  // namespace agley::protocol
