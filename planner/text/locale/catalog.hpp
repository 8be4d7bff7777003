// A translator's file for one language, whatever its format, and how its entries meet a world's strings.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/text/strings.hpp"

namespace agley::text {

struct CatalogEntry {
  std::string key;                    // empty in a file that has none
  std::optional<std::string> source;  // none in a table without a column for it
  std::string text;
  bool is_fuzzy = false;              // it awaits review, and is not used
  bool is_obsolete = false;           // it is kept only for the translator's sake
  std::string previous_source;        // what a fuzzy one translates
  std::vector<std::string> comments;  // the translator's own
  std::vector<std::string> flags;     // any of a PO file's but "fuzzy"
  pddl::Place place;                  // of the translation

  // Only for writing.
  std::string note;
  std::string reference;  // "text.json:12"
};

struct Catalog {
  std::string language;  // a canonical tag; empty in a template for any language
  pddl::Place place;
  std::optional<CatalogEntry> header;  // a PO file's
  std::vector<CatalogEntry> entries;
};

// For each string, its entry or null. An entry is found by its key and its source text. Failing that, its source text
// is enough if its wordings were reordered or its key is gone, so that renaming an action loses no translation. Last,
// its key is enough, and then it is stale.
std::vector<const CatalogEntry*> match_entries(std::span<const SourceString> strings, const Catalog& catalog);

bool is_stale(const CatalogEntry& entry, const SourceString& string);

// An entry for each string, with whatever the old catalog had for it, and then all its other translations as obsolete.
Catalog merged_catalog(std::span<const SourceString> strings, const Catalog& old);

// Throws InputError at the first byte that is not UTF-8.
void require_utf8(const std::shared_ptr<const pddl::Source>& file);

}  // namespace agley::text
