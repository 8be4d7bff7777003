#include "planner/text/locale/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "planner/pddl/suggest.hpp"

namespace agley::text {
namespace {

constexpr std::string_view kMissingCode = "translation_missing";
constexpr std::string_view kStaleCode = "translation_stale";
constexpr std::string_view kPlaceholderCode = "translation_placeholder";
constexpr std::string_view kFormSeparator = " | ";

// At each separator outside braces.
std::vector<std::string_view> split_forms(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{') ++depth;
    if (text[at] == '}') --depth;
    if (depth != 0 || at < start || !text.substr(at).starts_with(kFormSeparator)) continue;
    parts.push_back(text.substr(start, at - start));
    start = at + kFormSeparator.size();
  }
  parts.push_back(text.substr(start));
  return parts;
}

void for_each_piece(const Template& words, const auto& visit) {
  std::vector<const Template*> open{&words};
  while (!open.empty()) {
    const Template* next = open.back();
    open.pop_back();
    for (const Branch& form : next->forms) open.push_back(&form.text);
    for (const Piece& piece : next->pieces) {
      visit(piece);
      for (const Branch& branch : piece.branches) open.push_back(&branch.text);
    }
  }
}

bool takes_argument(const Piece& piece) {
  return piece.kind != Piece::Kind::Words && piece.kind != Piece::Kind::Markup && piece.kind != Piece::Kind::Verb;
}

class TranslationCompiler {
 public:
  TranslationCompiler(const pddl::Description& description, std::span<const SourceString> strings,
                      const std::string& language, std::vector<TranslationFinding>& findings)
      : description_(description),
        strings_(strings),
        language_(language),
        findings_(findings),
        compiled_(strings.size()),
        used_(strings.size()),
        is_reported_(strings.size()),
        places_(strings.size()) {}

  // The first catalog that has a string decides it. One of a wider language has had its own findings.
  void add(const Catalog& catalog) {
    is_own_ = catalog.language == language_.tag();
    const std::vector<const CatalogEntry*> matches = match_entries(strings_, catalog);
    for (std::size_t at = 0; at < strings_.size(); ++at) {
      const CatalogEntry* entry = matches[at];
      if (!places_[at].source) places_[at] = entry != nullptr ? entry->place : catalog.place;
      if (entry == nullptr || entry->text.empty() || entry->is_obsolete) continue;
      if (compiled_[at]) {
        if (used_[at]->text != entry->text) report_rival(*entry, at);
        continue;
      }
      is_reported_[at] = true;
      used_[at] = entry;
      compiled_[at] = compile(*entry, strings_[at]);
      if (compiled_[at] && is_own_) own_.push_back(at);
    }
    const std::set<const CatalogEntry*> taken(matches.begin(), matches.end());
    for (const CatalogEntry& entry : catalog.entries) {
      if (taken.contains(&entry) || entry.text.empty() || entry.is_obsolete) continue;
      report(
          kStaleCode, entry.place,
          fmt::format(R"(this translation of "{}" is stale: the world has no such string, or it is translated twice)",
                      entry.key.empty() ? *entry.source : entry.key));
    }
  }

  Translation finish(bool is_worlds_own) && {
    is_own_ = true;
    check_forms_and_tags();
    Translation translation{language_};
    const SourceString* first = nullptr;
    for (std::size_t at = 0; at < strings_.size(); ++at) {
      const SourceString& string = strings_[at];
      if (first == nullptr || text_key_of(string.key) != first->key) first = &string;
      if (!is_reported_[at] && !(is_worlds_own && (string.is_written || language_.is_english()))) {
        report(
            kMissingCode, places_[at],
            fmt::format(R"(the {} translation of "{}" is missing: "{}")", language_.tag(), string.key, string.source));
      }
      if (!compiled_[at]) continue;
      compiled_[at]->source = first->source;
      const auto [text, is_new] = translation.texts.try_emplace(first->key);
      (is_new ? text->second : text->second.other_wordings.emplace_back()) = std::move(*compiled_[at]);
    }
    return translation;
  }

 private:
  void report(std::string_view code, const pddl::Place& place, std::string message,
              pddl::Severity severity = pddl::Severity::Warning) {
    if (is_own_) findings_.push_back({code, {severity, place, std::move(message)}});
  }

  void report_rival(const CatalogEntry& entry, std::size_t at) {
    report(kStaleCode, entry.place,
           fmt::format(R"(this translation of "{}" is not used, since {} has another; keep one file for a language)",
                       strings_[at].key, used_[at]->place.source->name));
  }

  std::optional<Template> compile(const CatalogEntry& entry, const SourceString& string) {
    if (entry.is_fuzzy || is_stale(entry, string)) {
      report(kStaleCode, entry.place,
             fmt::format(R"(the translation of "{}" is stale, and is not used: {} "{}")", string.key,
                         entry.is_fuzzy ? "it is marked fuzzy, for review against" : "its source text is now",
                         string.source));
      return std::nullopt;
    }
    if (string.kind == StringKind::Plain) return literal_template(entry.text);
    try {
      const Template source = read(string.source, string, string.kind != StringKind::Name);
      Template translated = read_with_forms(entry.text, string, source.verb.has_value());
      translated.place = entry.place;
      check_placeholders(translated, source, string);
      check_verbs(translated, source);
      return translated;
    } catch (const pddl::InputError& error) {
      report(kPlaceholderCode, entry.place,
             fmt::format(R"(the translation of "{}" has a wrong placeholder, and is not used: {})", string.key,
                         error.what()),
             pddl::Severity::Error);
      return std::nullopt;
    }
  }

  Template read(std::string_view text, const SourceString& string, bool has_verbs) const {
    const pddl::Description* numbers = string.kind == StringKind::Sentence ? &description_ : nullptr;
    Template words = read_translated_template(text, string.parameters, numbers, has_verbs);
    const auto is_choice = [](const Piece& piece) { return !piece.branches.empty(); };
    if (string.kind == StringKind::Name && std::ranges::any_of(words.pieces, is_choice))
      throw pddl::InputError({}, "a name has no choices");
    return words;
  }

  // `der Hund | masculine | dative: dem Hund`
  Template read_with_forms(std::string_view text, const SourceString& string, bool has_verbs) const {
    if (string.source.find(kFormSeparator) != std::string::npos) return read(text, string, has_verbs);
    const std::vector<std::string_view> parts = split_forms(text);
    Template words = read(parts[0], string, has_verbs);
    for (const std::string_view part : std::span(parts).subspan(1)) {
      const std::size_t colon = part.find(':');
      const std::string label(trimmed(part.substr(0, colon)));
      if (label.empty() || label.find(' ') != std::string::npos)
        throw pddl::InputError({}, R"(after " | ", expected a tag such as "feminine" or a form such as "dative: ...")");
      if (colon == std::string_view::npos) {
        words.tags.push_back(label);
      } else {
        words.forms.push_back({label, read(trimmed(part.substr(colon + 1)), string, false)});
      }
    }
    return words;
  }

  // A possessive may go, since many languages leave it to the article.
  void check_placeholders(const Template& translated, const Template& source, const SourceString& string) {
    std::set<std::uint32_t> lost;
    for_each_piece(source, [&](const Piece& piece) {
      if (piece.kind == Piece::Kind::Name) lost.insert(piece.argument);
    });
    for_each_piece(translated, [&](const Piece& piece) {
      if (takes_argument(piece)) lost.erase(piece.argument);
      if (piece.kind == Piece::Kind::Plural) check_categories(piece, translated.place);
    });
    for (const std::uint32_t argument : lost) {
      report(kPlaceholderCode, translated.place,
             fmt::format(R"(the translation of "{}" leaves out the placeholder {{{}}})", string.key,
                         bare_name(string.parameters[argument].name)));
    }
    if (!source.integers.empty() && translated.integers.empty()) {
      report(kPlaceholderCode, translated.place,
             fmt::format(R"(the translation of "{}" leaves out the placeholder {{{}}})", string.key,
                         description_.show(source.integers[0], string.parameters)));
    }
  }

  // Those that only millions have, as "many" in French, may be left out.
  void check_categories(const Piece& plural, const pddl::Place& place) {
    constexpr int kLargestTried = 200;
    const std::span<const std::string> categories = language_.plural_categories();
    std::set<std::string> lacking;
    for (int number = 0; number <= kLargestTried; ++number)
      lacking.insert(categories[language_.plural_category(number)]);
    for (const Branch& branch : plural.branches) {
      lacking.erase(branch.label);
      if (branch.label.starts_with('=') || std::ranges::count(categories, branch.label) > 0) continue;
      report(kPlaceholderCode, place,
             fmt::format(R"("{}" is no plural category of {}, which has {})", branch.label, language_.tag(),
                         fmt::join(categories, ", ")));
    }
    if (lacking.empty()) return;
    report(kPlaceholderCode, place,
           fmt::format("this plural lacks {}, which {} needs", fmt::join(lacking, " and "), language_.tag()));
  }

  // A translator who keeps the brackets around a verb would have English endings put on it.
  void check_verbs(Template& translated, const Template& source) {
    for (Piece& piece : translated.pieces) {
      if (language_.is_english() || piece.kind != Piece::Kind::Verb || piece.singular != third_person(piece.words))
        continue;
      const auto is_same = [&](const Piece& other) { return other.kind == piece.kind && other.words == piece.words; };
      if (std::ranges::any_of(source.pieces, is_same)) continue;
      piece.singular = piece.words;
      report(kPlaceholderCode, translated.place,
             fmt::format("brackets mark only English verbs, so write [{}] without them", piece.words));
    }
  }

  // What is asked for and that nothing has is a slip, since it would only ever give the plain form.
  void check_forms_and_tags() {
    std::set<std::string> forms{"", "wish", "possessive"};
    std::set<std::string> tags{"other", "I", "you", "plural", "masculine", "feminine", "neuter", "vowel", "no"};
    for (const std::optional<Template>& words : compiled_) {
      if (!words) continue;
      tags.insert(words->tags.begin(), words->tags.end());
      for (const Branch& form : words->forms) forms.insert(form.label);
    }
    for (const std::size_t at : own_) {
      const auto require = [&](const std::set<std::string>& known, std::string_view what, const std::string& word) {
        if (known.contains(word)) return;
        report(kPlaceholderCode, compiled_[at]->place,
               fmt::format(R"(no string of this language has the {} "{}"{})", what, word,
                           pddl::did_you_mean(word, std::vector(known.begin(), known.end()))));
      };
      for_each_piece(*compiled_[at], [&](const Piece& piece) {
        require(forms, "form", piece.form);
        if (piece.kind != Piece::Kind::Select) return;
        for (const Branch& branch : piece.branches) require(tags, "tag", branch.label);
      });
    }
  }

  const pddl::Description& description_;
  std::span<const SourceString> strings_;
  Language language_;
  std::vector<TranslationFinding>& findings_;
  bool is_own_ = true;

  // By string.
  std::vector<std::optional<Template>> compiled_;
  std::vector<const CatalogEntry*> used_;
  std::vector<bool> is_reported_;  // it is translated, or there is a finding that says why not
  std::vector<pddl::Place> places_;
  std::vector<std::size_t> own_;  // those that came from this language's own files
};

}  // namespace

Languages compile_languages(const pddl::Description& description, const Lexicon& lexicon,
                            std::span<const SourceString> strings, const std::string& own_language,
                            std::span<const LocaleFile> files) {
  std::map<std::string, std::vector<const Catalog*>> by_language;
  for (const LocaleFile& file : files) {
    for (const Catalog& catalog : file.catalogs) by_language[catalog.language].push_back(&catalog);
  }
  Languages languages{.own = Language(own_language), .tags = {own_language}};
  for (const auto& [tag, own_catalogs] : by_language) {
    TranslationCompiler compiler(description, strings, tag, languages.findings);
    for (const auto& [wider, catalogs] : std::views::reverse(by_language)) {
      if (!covers_tag(wider, tag)) continue;
      for (const Catalog* catalog : catalogs) compiler.add(*catalog);
    }
    Translation& translation =
        languages.translations.emplace_back(std::move(compiler).finish(covers_tag(own_language, tag)));
    for (pddl::ObjectId object = 0; object < lexicon.names.size(); ++object) {
      translation.names.push_back(translation.make_name(description, lexicon, object));
    }
    if (tag != own_language) languages.tags.push_back(tag);
  }
  return languages;
}

}  // namespace agley::text
