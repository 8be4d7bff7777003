#include "server/lsp/renamed_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <vector>

#include "planner/json/tokens.hpp"
#include "planner/pddl/description.hpp"

namespace agley::lsp {
namespace {

using Tokens = std::span<const std::string_view>;

struct WrittenMember {
  std::string_view key;
  Tokens value;

  std::string_view whole() const {
    const char* const start = key.data();
    return {start, value.back().data() + value.back().size()};
  }
};

// Of the object that the tokens start with.
std::vector<WrittenMember> written_members(Tokens tokens) {
  std::vector<WrittenMember> members;
  for (std::size_t key = 1; tokens[key - 1] != "}" && tokens[key] != "}";) {
    std::size_t end = key + 2;
    for (std::size_t depth = 0; depth > 0 || end == key + 2; ++end) {
      if (tokens[end] == "{" || tokens[end] == "[") ++depth;
      if (tokens[end] == "}" || tokens[end] == "]") --depth;
    }
    members.push_back({tokens[key], tokens.subspan(key + 2, end - key - 2)});
    key = end + 1;
  }
  return members;
}

bool is_string_for(std::string_view token, std::string_view name) {
  return token.starts_with('"') && pddl::name_key(json::parse(token).as_string()) == pddl::name_key(name);
}

// The entry by which `change.to` was once renamed, perhaps in several steps, to `change.from`.
const WrittenMember* entry_to_undo(const std::vector<WrittenMember>& entries, const NameChange& change) {
  const auto entry_of = [&](std::string_view name) {
    return std::ranges::find_if(entries, [&](const WrittenMember& each) { return is_string_for(each.key, name); });
  };
  const auto first = entry_of(change.to);
  auto entry = first;
  for (std::size_t hops = 0; hops < entries.size() && entry != entries.end() && entry->value[0].starts_with('"');
       ++hops) {
    if (is_string_for(entry->value[0], change.from)) return &*first;
    entry = entry_of(json::parse(entry->value[0]).as_string());
  }
  return nullptr;
}

class SettingsEditor {
 public:
  explicit SettingsEditor(const std::shared_ptr<const pddl::Source>& source) : source_(source) {}

  Edit replace(std::string_view old, std::string text) const {
    return {{source_, static_cast<std::uint32_t>(old.data() - source_->text.data()),
             static_cast<std::uint32_t>(old.size())},
            std::move(text)};
  }

  // On a line of its own if the last member is, with the same indentation and line end.
  Edit append(const WrittenMember& last, std::span<const std::string> members) const {
    const std::string_view before = std::string_view(source_->text).substr(0, last.key.data() - source_->text.data());
    const std::string_view space = before.substr(before.find_last_not_of(" \t\r\n") + 1);
    const std::string separator = fmt::format(",{}", space.empty() ? " " : space);
    return replace(last.whole().substr(last.whole().size()),
                   fmt::format("{}{}", separator, fmt::join(members, separator)));
  }

 private:
  std::shared_ptr<const pddl::Source> source_;
};

}  // namespace

Edits record_name_changes(const std::shared_ptr<const pddl::Source>& settings, std::span<const NameChange> changes) {
  const SettingsEditor editor(settings);
  const std::vector<std::string_view> tokens = json::tokenize(settings);
  const std::vector<WrittenMember> top = written_members(tokens);
  const auto section =
      std::ranges::find_if(top, [](const WrittenMember& each) { return is_string_for(each.key, "renamed"); });
  const bool is_object = section != top.end() && section->value[0] == "{";
  const auto entries = is_object ? written_members(section->value) : std::vector<WrittenMember>();

  Edits edits;
  std::vector<std::string> added;
  for (const NameChange& change : changes) {
    std::string entry = boost::json::serialize(Json(change.from)) + ": " + boost::json::serialize(Json(change.to));
    if (const WrittenMember* undone = entry_to_undo(entries, change)) {
      edits.push_back(editor.replace(undone->whole(), std::move(entry)));
    } else {
      added.push_back(std::move(entry));
    }
  }
  if (added.empty()) return edits;
  const std::string whole = fmt::format(R"("renamed": {{{}}})", fmt::join(added, ", "));
  if (!entries.empty()) {
    edits.push_back(editor.append(entries.back(), added));
  } else {
    edits.push_back(section == top.end() ? editor.append(top.back(), {&whole, 1})
                                         : editor.replace(section->whole(), whole));
  }
  return edits;
}

}  // namespace agley::lsp
