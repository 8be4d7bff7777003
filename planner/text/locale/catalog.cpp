#include "planner/text/locale/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "planner/pddl/characters.hpp"

namespace agley::text {
namespace {

class EntryIndex {
 public:
  EntryIndex(std::span<const SourceString> strings, const Catalog& catalog) {
    std::set<std::string> known;
    for (const SourceString& string : strings) known.insert(pddl::name_key(text_key_of(string.key)));
    for (const CatalogEntry& entry : catalog.entries) {
      // A file for Godot has its keys in place of the source texts.
      const bool is_keyed_by_source = entry.key.empty() && known.contains(pddl::name_key(text_key_of(*entry.source)));
      keep_better(by_key_[pddl::name_key(is_keyed_by_source ? *entry.source : entry.key)], entry);
      if (!entry.source || entry.text.empty()) continue;
      const std::string text_key = pddl::name_key(text_key_of(entry.key));
      keep_better(
          known.contains(text_key) ? by_text_[{text_key, *entry.source}] : orphans_[{kind_of(text_key), *entry.source}],
          entry);
    }
  }

  const CatalogEntry* with_key(const SourceString& string) const {
    return find_in(by_key_, pddl::name_key(string.key));
  }

  const CatalogEntry* with_source(const SourceString& string) const {
    const std::string text_key = pddl::name_key(text_key_of(string.key));
    const CatalogEntry* found = find_in(by_text_, {text_key, string.source});
    if (found == nullptr) found = find_in(orphans_, {kind_of(text_key), string.source});
    return found == nullptr ? find_in(orphans_, {"", string.source}) : found;
  }

 private:
  using KeyAndSource = std::pair<std::string, std::string>;

  static std::string kind_of(const std::string& key) { return key.substr(0, key.find('.')); }

  static void keep_better(const CatalogEntry*& kept, const CatalogEntry& entry) {
    const auto worth = [](const CatalogEntry& each) { return std::pair(!each.is_obsolete, !each.text.empty()); };
    if (kept == nullptr || worth(entry) > worth(*kept)) kept = &entry;
  }

  template <typename Map>
  static const CatalogEntry* find_in(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
  }

  std::map<std::string, const CatalogEntry*> by_key_;
  std::map<KeyAndSource, const CatalogEntry*> by_text_;
  std::map<KeyAndSource, const CatalogEntry*> orphans_;  // by the first word of the key
};

std::string reference_to(const pddl::Place& place) {
  if (!place.source) return {};
  const std::string_view before = std::string_view(place.source->text).substr(0, place.offset);
  return fmt::format("{}:{}", std::filesystem::path(place.source->name).filename().string(),
                     std::ranges::count(before, '\n') + 1);
}

}  // namespace

bool is_stale(const CatalogEntry& entry, const SourceString& string) {
  return entry.source && *entry.source != string.source && !(entry.key.empty() && *entry.source == string.key);
}

std::vector<const CatalogEntry*> match_entries(std::span<const SourceString> strings, const Catalog& catalog) {
  const EntryIndex index(strings, catalog);
  std::vector<const CatalogEntry*> matches;
  std::set<const CatalogEntry*> taken;
  for (const SourceString& string : strings) {
    const CatalogEntry* own = index.with_key(string);
    const bool fits = own != nullptr && !own->text.empty() && !is_stale(*own, string);
    matches.push_back(fits ? own : index.with_source(string));
    taken.insert(matches.back());
  }
  for (std::size_t at = 0; at < strings.size(); ++at) {
    const CatalogEntry* own = matches[at] == nullptr ? index.with_key(strings[at]) : nullptr;
    if (!taken.contains(own) && own != nullptr) matches[at] = own;
  }
  return matches;
}

Catalog merged_catalog(std::span<const SourceString> strings, const Catalog& old) {
  const std::vector<const CatalogEntry*> matches = match_entries(strings, old);
  Catalog merged{old.language, old.place, old.header};
  for (std::size_t at = 0; at < strings.size(); ++at) {
    const SourceString& string = strings[at];
    CatalogEntry& entry = merged.entries.emplace_back(matches[at] == nullptr ? CatalogEntry() : *matches[at]);
    if (!entry.text.empty() && is_stale(entry, string)) {
      if (!entry.is_fuzzy || entry.previous_source.empty()) entry.previous_source = *entry.source;
      entry.is_fuzzy = true;
    }
    entry.key = string.key;
    entry.source = string.source;
    entry.is_obsolete = false;
    entry.note = string.note;
    entry.reference = reference_to(string.place);
  }
  std::set<std::pair<std::string, std::optional<std::string>>> written;
  for (const CatalogEntry& entry : merged.entries) written.emplace(entry.key, entry.source);
  const std::set<const CatalogEntry*> taken(matches.begin(), matches.end());
  for (const CatalogEntry& entry : old.entries) {
    if (taken.contains(&entry) || entry.text.empty()) continue;
    CatalogEntry& kept = merged.entries.emplace_back(entry);
    kept.is_obsolete = true;
    // gettext refuses a repeated entry, even an obsolete one.
    while (!written.emplace(kept.key, kept.source).second) kept.key += '~';
  }
  return merged;
}

void require_utf8(const std::shared_ptr<const pddl::Source>& file) {
  const std::string_view text = file->text;
  for (std::size_t at = 0; at < text.size();) {
    const pddl::Character next = pddl::first_character(text.substr(at));
    if (next.code == pddl::kNotUtf8 || next.code == 0) {
      throw pddl::InputError({file, static_cast<std::uint32_t>(at)},
                             "this is not UTF-8; save the file in that encoding");
    }
    at += next.bytes;
  }
}

}  // namespace agley::text
