#include "planner/text/locale/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "planner/pddl/description.hpp"
#include "planner/text/language.hpp"

namespace agley::text {
namespace {

// Godot skips a column whose heading starts with an underscore, and Unity any that it does not know.
constexpr std::string_view kGodotsNotes = "_context";
constexpr std::string_view kUnitysNotes = "Shared Comments";
constexpr std::string_view kReviewHeading = "_review ";  // and a language. A cell that is not empty marks it fuzzy
constexpr std::string_view kCommentsHeading = "_comments";
constexpr std::string_view kObsoleteNote = "No longer used.";

// A spreadsheet would compute such a cell, unless an apostrophe comes first. A text that has its own apostrophes there
// gets one more, so that reading can always take one off.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

struct CsvCell {
  std::string text;
  std::uint32_t offset = 0;
};
using CsvRow = std::vector<CsvCell>;

// RFC 4180, with any line ends.
class CsvParser {
 public:
  CsvParser(const std::shared_ptr<const pddl::Source>& file, char delimiter)
      : file_(file), text_(file->text), ends_{delimiter, '\r', '\n'} {}

  std::vector<CsvRow> rows() && {
    std::vector<CsvRow> all;
    while (at_ < text_.size()) {
      CsvRow row{cell()};
      while (text_.substr(at_).starts_with(ends_[0])) {
        ++at_;
        row.push_back(cell());
      }
      ++at_;
      if (std::ranges::any_of(row, [](const CsvCell& each) { return !each.text.empty(); }))
        all.push_back(std::move(row));
    }
    return all;
  }

 private:
  CsvCell cell() {
    CsvCell read{.offset = static_cast<std::uint32_t>(at_)};
    const bool is_quoted = text_.substr(at_).starts_with('"');
    if (is_quoted) read_quoted(read);
    const std::size_t end = std::min(text_.find_first_of(ends_, at_), text_.size());
    if (is_quoted && end > at_) {
      throw pddl::InputError({file_, static_cast<std::uint32_t>(at_ - 1)},
                             "inside a quoted cell, write a quotation mark twice");
    }
    read.text += text_.substr(at_, end - at_);
    at_ = end;
    if (read.text.starts_with('\'') && looks_like_formula(read.text)) read.text.erase(0, 1);
    return read;
  }

  void read_quoted(CsvCell& read) {
    for (++at_; at_ < text_.size(); ++at_) {
      if (text_[at_] == '"') {
        ++at_;
        if (!text_.substr(at_).starts_with('"')) return;
      }
      if (!text_.substr(at_).starts_with("\r\n")) read.text += text_[at_];
    }
    throw pddl::InputError({file_, read.offset}, "this quoted cell is never closed");
  }

  std::shared_ptr<const pddl::Source> file_;
  std::string_view text_;
  std::string ends_;
  std::size_t at_ = 0;
};

// "de", or Unity's "German(de)". Its "Id" is no language, though "id" is.
std::optional<std::string> language_in_heading(std::string_view heading) {
  const std::size_t opening = heading.rfind('(');
  if (heading == "Id") return std::nullopt;
  if (opening == std::string_view::npos || !heading.ends_with(')')) return canonical_tag(heading);
  return canonical_tag(heading.substr(opening + 1, heading.size() - opening - 2));
}

// Any other heading may be a language that is misnamed, whose translations an update would lose.
bool holds_comments(std::string_view heading) {
  const std::string words = pddl::lower_case(heading);
  const auto has = [&](std::string_view word) { return words.find(word) != std::string::npos; };
  return words.empty() || words.starts_with('_') || has("comment") || has("note") || has("context");
}

struct CsvColumns {
  std::optional<std::size_t> source;
  std::optional<std::size_t> notes;
  std::vector<std::size_t> languages;  // by catalog
  std::map<std::string, std::size_t> reviews;
  std::vector<std::size_t> comments;
};

CsvColumns read_headings(const std::shared_ptr<const pddl::Source>& file, const CsvRow& headings,
                         const std::string& own_language, CsvTable& table) {
  CsvColumns columns;
  for (std::size_t column = 1; column < headings.size(); ++column) {
    const std::string_view heading = trimmed(headings[column].text);
    const std::optional<std::string> language = language_in_heading(heading);
    if (language && heading.ends_with(')')) table.style.headings = CsvHeadings::Unity;
    if (language == own_language && !columns.source) {
      columns.source = column;
    } else if (language) {
      const pddl::Place place{file, headings[column].offset};
      if (std::ranges::count(table.catalogs, *language, &Catalog::language) > 0)
        throw pddl::InputError(place, "an earlier column has the same language");
      columns.languages.push_back(column);
      table.catalogs.push_back({*language, place});
    } else if (heading.starts_with(kReviewHeading)) {
      columns.reviews.emplace(canonical_tag(heading.substr(kReviewHeading.size())).value_or(""), column);
    } else if (heading == kGodotsNotes || heading == kUnitysNotes) {
      columns.notes = column;
    } else if (holds_comments(heading)) {
      columns.comments.push_back(column);
    } else if (heading != "Id") {
      throw pddl::InputError(
          {file, headings[column].offset},
          fmt::format(
              R"("{}" is no language tag, such as es or pt-BR. The keys go in the first column, and the heading of a column of remarks starts with "_")",
              heading));
    }
  }
  return columns;
}

void read_table_row(const std::shared_ptr<const pddl::Source>& file, const CsvRow& row, const CsvColumns& columns,
                    CsvTable& table) {
  CatalogEntry shared{.key = row[0].text, .is_obsolete = columns.notes && row[*columns.notes].text == kObsoleteNote};
  if (columns.source) shared.source = row[*columns.source].text;
  if (shared.key.empty() && !shared.source) return;
  for (const std::size_t column : columns.comments) {
    if (!row[column].text.empty()) shared.comments.push_back(row[column].text);
  }
  for (std::size_t index = 0; index < table.catalogs.size(); ++index) {
    Catalog& catalog = table.catalogs[index];
    CatalogEntry& entry = catalog.entries.emplace_back(shared);
    const CsvCell& cell = row[columns.languages[index]];
    entry.text = cell.text;
    entry.place = {file, cell.offset};
    const auto review = columns.reviews.find(catalog.language);
    if (review != columns.reviews.end()) entry.previous_source = row[review->second].text;
    entry.is_fuzzy = !entry.previous_source.empty();
  }
}

std::string csv_line(const std::vector<std::string>& cells, char delimiter) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += delimiter;
    const bool is_quoted = cell.find_first_of(",;\t\"\r\n") != std::string::npos;
    if (is_quoted) line += '"';
    if (looks_like_formula(cell)) line += '\'';
    for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
    if (is_quoted) line += '"';
  }
  return line + '\n';
}

std::string heading_for(std::string tag, CsvHeadings headings) {
  if (headings == CsvHeadings::Unity) return fmt::format("{}({})", english_name(tag), tag);
  std::ranges::replace(tag, '-', '_');
  return tag;
}

// Key, source, each language, the note, each language's review, and the comments.
class CsvLayout {
 public:
  CsvLayout(std::span<const SourceString> strings, const CsvTable& table, const std::string& own_language)
      : languages_(table.catalogs.size()) {
    const CsvHeadings style = table.style.headings;
    add_row("Key", heading_for(own_language, style), style == CsvHeadings::Unity ? kUnitysNotes : kGodotsNotes);
    rows_[0].back() = kCommentsHeading;
    for (const SourceString& string : strings) add_row(string.key, string.source, string.note);
    for (std::size_t index = 0; index < languages_; ++index) {
      const Catalog& catalog = table.catalogs[index];
      rows_[0][2 + index] = heading_for(catalog.language, style);
      rows_[0][3 + languages_ + index] = fmt::format("{}{}", kReviewHeading, catalog.language);
      for (const CatalogEntry& entry : catalog.entries) fill(entry, index);
    }
  }

  // Without the last columns that no row needs.
  std::string text(char delimiter) && {
    for (std::size_t column = rows_[0].size() - 1; column > 2 + languages_; --column) {
      if (std::any_of(rows_.begin() + 1, rows_.end(), [&](const auto& row) { return !row[column].empty(); })) continue;
      for (std::vector<std::string>& row : rows_) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
    std::string all;
    for (const std::vector<std::string>& row : rows_) all += csv_line(row, delimiter);
    return all;
  }

 private:
  // An engine would take an obsolete row for a later one of the same key, so it gets a key of its own.
  std::size_t add_row(std::string key, const std::string& source, std::string_view note) {
    const auto [place, is_new] = row_of_.try_emplace({key, source}, rows_.size());
    if (!is_new) return place->second;
    while (!keys_.insert(key).second) key += '~';
    std::vector<std::string>& row = rows_.emplace_back(4 + (2 * languages_));
    row[0] = std::move(key);
    row[1] = source;
    row[2 + languages_] = note;
    return place->second;
  }

  void fill(const CatalogEntry& entry, std::size_t language) {
    std::vector<std::string>& row = rows_[add_row(entry.key, entry.source.value_or(""), kObsoleteNote)];
    row[2 + language] = entry.text;
    if (entry.is_fuzzy)
      row[3 + languages_ + language] = entry.previous_source.empty() ? "fuzzy" : entry.previous_source;
    for (const std::string& comment : entry.comments) {
      if (row.back().find(comment) == std::string::npos)
        row.back().append(row.back().empty() ? "" : "\n").append(comment);
    }
  }

  std::size_t languages_;
  std::vector<std::vector<std::string>> rows_;
  std::map<std::pair<std::string, std::string>, std::size_t> row_of_;
  std::set<std::string> keys_;
};

}  // namespace

CsvTable read_csv(const std::shared_ptr<const pddl::Source>& file, const std::string& own_language) {
  require_utf8(file);
  CsvTable table;
  const std::size_t first = file->text.find_first_of(",;\t");
  if (first != std::string::npos) table.style.delimiter = file->text[first];
  std::vector<CsvRow> rows = CsvParser(file, table.style.delimiter).rows();
  if (rows.empty()) return table;
  const CsvColumns columns = read_headings(file, rows[0], own_language, table);
  if (!columns.source && table.catalogs.empty())
    throw pddl::InputError({file}, "the first row must name the languages, as in Key,en,de");
  for (CsvRow& row : std::span(rows).subspan(1)) {
    if (row.size() > rows[0].size() && !row[rows[0].size()].text.empty()) {
      throw pddl::InputError({file, row[rows[0].size()].offset},
                             "this row has more cells than the first; put a cell that holds the delimiter in quotes");
    }
    row.resize(rows[0].size(), {.offset = row[0].offset});
    read_table_row(file, row, columns, table);
  }
  return table;
}

std::string write_csv(std::span<const SourceString> strings, const CsvTable& table, const std::string& own_language) {
  return CsvLayout(strings, table, own_language).text(table.style.delimiter);
}

}  // namespace agley::text
