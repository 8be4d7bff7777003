#include "planner/text/locale/po.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <utility>

namespace agley::text {
namespace {

constexpr std::string_view kEscapeLetters = R"(ntrabfv"\)";
constexpr std::string_view kEscapedCharacters = "\n\t\r\a\b\f\v\"\\";

class PoReader {
 public:
  explicit PoReader(std::shared_ptr<const pddl::Source> file) : file_(std::move(file)) {}

  Catalog read() && {
    catalog_.place = {file_};
    for (std::string_view rest = file_->text; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      read_line(trimmed(line));
    }
    if (has_text_) finish_entry();
    if (entry_.source || !entry_.key.empty()) fail(last_keyword_, R"(this entry has no "msgstr")");
    return std::move(catalog_);
  }

 private:
  pddl::Place place_of(std::string_view at) const {
    return {file_, static_cast<std::uint32_t>(at.data() - file_->text.data())};
  }
  [[noreturn]] void fail(std::string_view at, std::string message) const {
    throw pddl::InputError(place_of(at), std::move(message));
  }

  void finish_entry() {
    if (entry_.key.empty() && entry_.source->empty()) {
      catalog_.header = std::move(entry_);
    } else {
      catalog_.entries.push_back(std::move(entry_));
    }
    entry_ = {};
    has_text_ = false;
    open_string_ = nullptr;
  }

  void read_line(std::string_view line) {
    const bool is_obsolete = line.starts_with("#~");
    if (is_obsolete) line = trimmed(line.substr(2));
    if (line.empty()) return;
    if (has_text_ && !line.starts_with('"') && !line.starts_with("msgstr[")) finish_entry();
    if (is_obsolete && line.starts_with('|')) {
      read_previous(trimmed(line.substr(1)));
    } else if (line.starts_with('#')) {
      read_comment(line.substr(1));
    } else {
      entry_.is_obsolete = is_obsolete;
      if (!line.starts_with('"')) line = read_keyword(line);
      if (open_string_ == nullptr) fail(line, R"(expected "msgid" before this string)");
      *open_string_ += unquoted(line);
    }
  }

  // Notes and references are left out, since they are written afresh.
  void read_comment(std::string_view comment) {
    if (comment.starts_with('|')) {
      read_previous(trimmed(comment.substr(1)));
    } else if (comment.starts_with(',')) {
      std::vector<std::string> flags;
      boost::algorithm::split(flags, comment, [](char letter) { return letter == ',' || letter == ' '; });
      std::erase(flags, "");
      entry_.is_fuzzy |= std::erase(flags, "fuzzy") > 0;
      entry_.flags.insert(entry_.flags.end(), flags.begin(), flags.end());
    } else if (!comment.starts_with('.') && !comment.starts_with(':')) {
      entry_.comments.emplace_back(trimmed(comment));
    }
  }

  void read_previous(std::string_view line) {
    const std::size_t quote = line.find('"');
    if (quote == std::string_view::npos) return;
    if (quote > 0) is_previous_source_ = trimmed(line.substr(0, quote)) == "msgid";
    if (is_previous_source_) entry_.previous_source += unquoted(line.substr(quote));
  }

  // Gives the rest of the line. Of gettext's own plurals, which agley never writes, only the first form is read.
  std::string_view read_keyword(std::string_view line) {
    const std::string_view keyword = last_keyword_ = line.substr(0, line.find_first_of(" \t\""));
    const bool starts_entry = keyword == "msgctxt" || keyword == "msgid";
    if (!starts_entry && keyword != "msgid_plural" && keyword != "msgstr" && !keyword.starts_with("msgstr["))
      fail(line, R"(expected "msgctxt", "msgid", "msgstr" or a comment)");
    if (starts_entry == entry_.source.has_value())
      fail(line, starts_entry ? R"(expected "msgstr" before this)" : R"(expected "msgid" before this)");
    open_string_ = &ignored_;
    if (keyword == "msgctxt") open_string_ = &entry_.key;
    if (keyword == "msgid") open_string_ = &entry_.source.emplace();
    if (keyword == "msgstr" || keyword == "msgstr[0]") {
      open_string_ = &entry_.text;
      entry_.place = place_of(line);
      has_text_ = true;
    }
    return trimmed(line.substr(keyword.size()));
  }

  std::string unquoted(std::string_view string) const {
    if (!string.starts_with('"')) fail(string, "expected a string in double quotation marks");
    std::string text;
    for (std::size_t at = 1; at < string.size(); ++at) {
      if (string[at] == '"') {
        if (at + 1 < string.size()) fail(string.substr(at), R"(write \" for a quotation mark inside a string)");
        return text;
      }
      if (string[at] != '\\') {
        text += string[at];
        continue;
      }
      const std::size_t escape = ++at < string.size() ? kEscapeLetters.find(string[at]) : std::string_view::npos;
      if (escape == std::string_view::npos) fail(string.substr(at - 1), R"(unknown escape; write \\ for a backslash)");
      text += kEscapedCharacters[escape];
    }
    fail(string, "this string is not closed on its line");
  }

  std::shared_ptr<const pddl::Source> file_;
  Catalog catalog_;
  CatalogEntry entry_;
  std::string* open_string_ = nullptr;  // which a line that is only a string goes on with
  std::string ignored_;
  std::string_view last_keyword_;
  bool has_text_ = false;
  bool is_previous_source_ = false;
};

std::string po_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const std::size_t escape = kEscapedCharacters.find(letter);
    quoted += escape == std::string_view::npos ? std::string{letter} : std::string{'\\', kEscapeLetters[escape]};
  }
  return quoted + '"';
}

std::string po_comment(std::string_view mark, std::string comment) {
  std::ranges::replace(comment, '\n', ' ');
  return fmt::format("{}{}{}\n", mark, comment.empty() ? "" : " ", comment);
}

std::string po_comments(const CatalogEntry& entry) {
  std::string lines;
  for (const std::string& comment : entry.comments) lines += po_comment("#", comment);
  if (!entry.note.empty()) lines += po_comment("#.", entry.note);
  if (!entry.reference.empty()) lines += po_comment("#:", entry.reference);
  std::vector<std::string> flags = entry.flags;
  if (entry.is_fuzzy) flags.insert(flags.begin(), "fuzzy");
  if (!flags.empty()) lines += fmt::format("#, {}\n", fmt::join(flags, ", "));
  return lines;
}

std::string po_entry(const CatalogEntry& entry) {
  const std::string_view start = entry.is_obsolete ? "#~ " : "";
  std::string lines = po_comments(entry);
  if (entry.is_fuzzy && !entry.previous_source.empty())
    lines += fmt::format("{} msgid {}\n", entry.is_obsolete ? "#~|" : "#|", po_string(entry.previous_source));
  if (!entry.key.empty()) lines += fmt::format("{}msgctxt {}\n", start, po_string(entry.key));
  return lines + fmt::format("{0}msgid {1}\n{0}msgstr {2}\n", start, po_string(entry.source.value_or("")),
                             po_string(entry.text));
}

// With each field that `msgfmt --check` asks for.
CatalogEntry new_po_header(std::string_view project, std::string language) {
  std::ranges::replace(language, '-', '_');
  return {.text = fmt::format("Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n"
                              "Language: {}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                              "Content-Transfer-Encoding: 8bit\n",
                              project, language),
          .comments = {"Keep each {placeholder}. A word in [brackets] is an English verb: write your own without them.",
                       "docs/translating.md, in agley's manual, explains cases, genders and plurals."}};
}

}  // namespace

Catalog read_po(const std::shared_ptr<const pddl::Source>& file) {
  require_utf8(file);
  return PoReader(file).read();
}

std::string write_po(const Catalog& catalog, std::string_view project) {
  const CatalogEntry header = catalog.header ? *catalog.header : new_po_header(project, catalog.language);
  std::string file = po_comments(header) + "msgid \"\"\nmsgstr \"\"\n";
  for (std::string_view rest = header.text; !rest.empty();) {
    const std::string_view field = rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
    file += po_string(field) + '\n';
    rest.remove_prefix(field.size());
  }
  for (const CatalogEntry& entry : catalog.entries) file += '\n' + po_entry(entry);
  return file;
}

}  // namespace agley::text
