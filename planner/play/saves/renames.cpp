#include "planner/play/saves/renames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "planner/play/rules/outcome.hpp"

namespace agley::play {
namespace {

using RenamedEntries = std::map<std::string, json::Value>;  // by the old name in lower case

template <typename Entry, typename Index>
const std::string* spelling_in(const pddl::Table<Entry, Index>& table, std::string_view name) {
  const auto index = table.find(name);
  return index ? &table[*index].name : nullptr;
}

bool retires(const json::Value& value) { return value.is(json::Kind::Boolean) && value.boolean() == false; }

// Follows a thing that was renamed several times to its last name. Null if the world does not have that.
const std::string* last_name(const RenamedEntries& entries, std::string_view name, const auto& declared,
                             bool& is_retired) {
  for (std::size_t hops = 0; hops <= entries.size(); ++hops) {
    if (const std::string* found = declared(name)) return found;
    const auto next = entries.find(pddl::lower_case(name));
    if (next == entries.end()) break;
    is_retired = retires(next->second);
    if (!next->second.is(json::Kind::String)) break;
    name = next->second.string().value_or("");
  }
  return nullptr;
}

}  // namespace

std::string map_names(std::string_view text, const NameMap& map, NameKind first) {
  std::string mapped;
  NameKind kind = NameKind::Object;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of("() ;"));  // see shared_beliefs.hpp
    if (word.empty()) {
      if (text.front() == '(') kind = std::exchange(first, NameKind::Head);
      mapped += text.front();
    } else {
      mapped += map(kind, word);
      kind = word == "-" && kind == NameKind::Object ? NameKind::Type : NameKind::Object;
    }
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return mapped;
}

const std::string* find_declared(const pddl::Description& description, const Rules& rules, NameKind kind,
                                 std::string_view name) {
  if (kind == NameKind::Object) return spelling_in(description.objects, name);
  if (kind == NameKind::Action) return spelling_in(description.actions, name);
  if (kind == NameKind::Type) return spelling_in(description.types, name);
  if (kind == NameKind::Head) {
    const std::string* predicate = spelling_in(description.predicates, name);
    return predicate != nullptr ? predicate : spelling_in(description.functions, name);
  }
  const Achievement* achievement = find_achievement(rules, std::string(name));
  return achievement != nullptr ? &achievement->name : nullptr;
}

Renames::Renames(const pddl::Description& description, const Rules& rules, const json::Value& section) {
  const std::vector<json::Member> members = section.members();
  RenamedEntries entries;
  for (const auto& [key, value] : members) {
    const std::string old_name = pddl::lower_case(key.string().value_or(""));
    if (old_name.empty() || old_name.find_first_of("() ") != std::string::npos) {
      key.error("an old name must be one word, with no parentheses");
    } else if (!entries.emplace(old_name, value).second) {
      key.error("this name is renamed twice; letter case makes no difference");
    }
  }
  for (const auto& [key, value] : members) {
    const std::string old_name = pddl::lower_case(key.string().value_or(""));
    bool is_retired = retires(value);
    bool is_renamed = false;
    bool is_in_use = false;
    const std::optional<std::string_view> given = is_retired ? std::nullopt : value.string();
    if (given && pddl::lower_case(*given) == old_name) continue;  // saves take no notice of letter case
    for (const NameKind kind : kNameKinds) {
      const auto declared = [&](std::string_view name) { return find_declared(description, rules, kind, name); };
      const std::string* new_name = given ? last_name(entries, *given, declared, is_retired) : nullptr;
      if (new_name == nullptr) continue;
      if (declared(old_name) != nullptr) {
        is_in_use = true;
      } else {
        is_renamed = new_names_.emplace(std::pair(kind, old_name), *new_name).second;
      }
    }
    if (is_renamed) continue;
    if (is_in_use) {
      key.error("the world still has this name, so a save could not tell the two apart; an old name cannot be reused");
    } else if (is_retired) {
      retired_.insert(old_name);
    } else if (given) {
      value.error(fmt::format(R"(the world has no object, predicate, function, action, type, quest, plot point or )"
                              R"(achievement "{}"; "renamed" goes from the old name to the new)",
                              *given));
    }
  }
}

std::string Renames::operator()(NameKind kind, std::string_view name) const {
  const auto found = new_names_.find({kind, pddl::lower_case(name)});
  return found == new_names_.end() ? std::string(name) : found->second;
}

}  // namespace agley::play
