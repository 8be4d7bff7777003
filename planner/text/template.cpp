#include "planner/text/template.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>
#include <set>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/pddl/suggest.hpp"
#include "planner/text/clauses.hpp"
#include "planner/text/english.hpp"
#include "planner/text/markup.hpp"

namespace agley::text {
namespace {

constexpr std::size_t kMaxTemplateBytes = 65'536;
constexpr int kMaxChoiceDepth = 8;
constexpr std::size_t kMostPluralForms = 6;

// The brace that closes the one at `opening`, if any.
std::size_t closing_brace(std::string_view text, std::size_t opening) {
  int depth = 0;
  for (std::size_t at = opening; at < text.size(); ++at) {
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

// What a text and all the branches of its choices share.
struct TemplateContext {
  std::string_view whole;
  std::span<const pddl::Variable> parameters;
  const pddl::Description* description = nullptr;
  bool is_translation = false;
  std::vector<pddl::Formula> integers;
  pddl::Diagnostics errors;
};

// Where the opening tags are that a later tag closes. In `[wave]{who} [wave] back[/wave]` that is the first, since the
// second stands apart as a word does.
std::set<std::size_t> paired_tags(std::string_view text) {
  std::map<std::string, std::vector<std::size_t>> open;
  std::set<std::size_t> paired;
  for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
    const std::optional<MarkupTag> tag = tag_at(text.substr(at));
    if (!tag) continue;
    std::vector<std::size_t>& candidates = open[tag->name];
    if (tag->form != MarkupTag::Form::Closing) candidates.push_back(at);
    if (tag->form != MarkupTag::Form::Closing || candidates.empty()) continue;
    const auto touches_its_text = [&](std::size_t start) {
      const std::string_view after = text.substr(start + tag->name.size() + 1);
      return !after.starts_with("] ") && !after.starts_with("],") && !after.starts_with("][/");
    };
    const auto found = std::ranges::find_if(candidates.rbegin(), candidates.rend(), touches_its_text);
    const auto opening = found == candidates.rend() ? candidates.end() - 1 : found.base() - 1;
    paired.insert(*opening);
    candidates.erase(opening, candidates.end());
  }
  return paired;
}

class TemplateReader {
 public:
  // `number` is the argument that `#` stands for, in a branch of a plural.
  TemplateReader(TemplateContext& context, std::string_view text, bool has_verbs, int depth = 0,
                 std::optional<std::uint32_t> number = std::nullopt)
      : context_(context), text_(text), has_verbs_(has_verbs), depth_(depth), number_(number) {}

  Template read() {
    if (text_.size() > kMaxTemplateBytes) {
      throw pddl::InputError({}, fmt::format("this text is over the limit of {} bytes", kMaxTemplateBytes));
    }
    result_.source = text_;
    result_.arity = static_cast<std::uint32_t>(context_.parameters.size());
    result_.had_full_stop = text_.ends_with('.') && !text_.ends_with("..");
    if (result_.had_full_stop) text_.remove_suffix(1);
    if (text_.empty()) fail("this text is empty");
    read_pieces();
    if (!context_.errors.empty()) throw pddl::InputError(std::move(context_.errors));
    result_.integers = std::move(context_.integers);
    find_clauses(result_);
    return std::move(result_);
  }

 private:
  void read_pieces() {
    result_.is_translation = context_.is_translation;
    paired_tags_ = paired_tags(text_);
    while (at_ < text_.size()) read_piece();
  }

  bool in_markup() const { return at_ < markup_end_; }

  // Whether markup starts here. `[wave]` is a verb, unless a `[/wave]` closes it or the next word touches it.
  bool starts_markup() const {
    const std::optional<MarkupTag> tag = tag_at(text_.substr(at_));
    if (!tag) return false;
    if (text_[at_] == '<' || tag->form != MarkupTag::Form::Bare || tag->stands_alone()) return true;
    const char next = at_ + tag->size < text_.size() ? pddl::lower_letter(text_[at_ + tag->size]) : ' ';
    const bool touches_text = next == '{' || (next >= 'a' && next <= 'z') || (next == '[' && at_ == 0);
    return touches_text || paired_tags_.contains(at_);
  }

  void add_text(std::size_t size, std::size_t skipped = 0) {
    if (in_markup()) {
      result_.pieces.back().words += text_.substr(at_, size);
    } else {
      result_.add_words(text_.substr(at_, size));
    }
    at_ += size + skipped;
  }

  void read_piece() {
    if (!in_markup() && starts_markup()) {
      markup_end_ = at_ + markup_size(text_.substr(at_));
      result_.pieces.push_back({.kind = Piece::Kind::Markup});
    }
    if (in_markup() && result_.pieces.back().kind != Piece::Kind::Markup) {
      result_.pieces.push_back({.kind = Piece::Kind::Markup});
    }
    if (number_ && text_[at_] == '#' && !in_markup()) {
      result_.add_name(*number_, Piece::Kind::Count);
      ++at_;
      return;
    }
    const char bracket = text_[at_];
    const bool is_mark = std::string_view(in_markup() ? "{}" : "{}[]").find(bracket) != std::string_view::npos;
    if (is_mark && at_ + 1 < text_.size() && text_[at_ + 1] == bracket) {
      add_text(1, 1);
    } else if (!is_mark || (!has_verbs_ && (bracket == '[' || bracket == ']'))) {
      add_text(1);
    } else if (bracket != '{' || in_markup() || !read_choice()) {
      read_bracketed(bracket);
    }
  }

  void read_bracketed(char bracket) {
    // The forms of what is counted may hold tags.
    const bool counts = text_.substr(at_).starts_with("{(");
    const std::size_t end = text_.find_first_of(counts ? "{}" : "{}[]", at_ + 1);
    const std::string pair = {bracket, end == std::string_view::npos ? ' ' : text_[end]};
    if (pair != "{}" && pair != "[]") {
      fail(fmt::format(R"(this "{0}" has no partner; write "{0}{0}" for the character itself)", bracket));
      ++at_;
      return;
    }
    const std::string_view inside = text_.substr(at_ + 1, end - at_ - 1);
    if (bracket == '[' && is_label(std::string(inside), end)) {
      result_.add_words(fmt::format("[{}]", inside));
    } else if (bracket == '[') {
      read_verb(std::string(inside));
    } else {
      inside.find('(') == std::string_view::npos ? read_slot(trimmed(inside)) : read_count(inside);
      result_.pieces.back().words = fmt::format("{{{}}}", inside);
    }
    at_ = end + 1;
  }

  // `who`, `who's` or `who:dative`
  void read_slot(std::string_view slot) {
    const std::size_t colon = std::min(slot.find(':'), slot.size());
    const std::string_view form = trimmed(slot.substr(std::min(colon + 1, slot.size())));
    if (colon < slot.size() && form.empty()) fail("expected a form after the colon, as in {who:dative}");
    slot = trimmed(slot.substr(0, colon));
    auto kind = Piece::Kind::Name;
    for (const std::string_view ending : {"'s", "’s"}) {
      if (!slot.ends_with(ending)) continue;
      slot.remove_suffix(ending.size());
      kind = Piece::Kind::Possessive;
    }
    result_.add_name(parameter(slot), in_markup() ? Piece::Kind::NameInMarkup : kind).pieces.back().form = form;
  }

  std::uint32_t parameter(std::string_view slot) {
    slot = bare_name(slot);
    std::vector<std::string> known;
    for (const pddl::Variable& each : context_.parameters) known.emplace_back(bare_name(each.name));
    const auto found = std::ranges::find(known, pddl::lower_case(slot), pddl::lower_case);
    if (found != known.end()) {
      pddl::note_use(context_.parameters[found - known.begin()], slot);
      return static_cast<std::uint32_t>(found - known.begin());
    }
    std::string hint = pddl::did_you_mean(slot, known);
    if (hint.empty() && !known.empty()) hint = fmt::format("; expected one of {{{}}}", fmt::join(known, "}, {"));
    fail(fmt::format("unknown parameter \"{}\"{}", slot, hint));
    return 0;
  }

  // `{who, select, feminine {...} other {...}}` or `{(gold ?who), plural, one {# coin} other {# coins}}`, if one starts
  // here.
  bool read_choice() {
    const std::string_view head = text_.substr(at_ + 1, text_.find_first_of("{}|", at_ + 1) - at_ - 1);
    const std::size_t first = head.find(',');
    const std::size_t second = first == std::string_view::npos ? first : head.find(',', first + 1);
    const std::size_t end = second == std::string_view::npos ? second : closing_brace(text_, at_);
    if (end == std::string_view::npos) return false;

    const std::string_view selector = trimmed(head.substr(0, first));
    const std::string_view kind = trimmed(head.substr(first + 1, second - first - 1));
    Piece choice{.kind = kind == "plural" ? Piece::Kind::Plural : Piece::Kind::Select,
                 .argument = selector.starts_with('(') ? integer(selector) : parameter(selector),
                 .words = std::string(text_.substr(at_, end + 1 - at_))};
    if (kind != "select" && kind != "plural") {
      fail(fmt::format(R"(expected "select" or "plural", not "{}")", kind));
    } else if (depth_ == kMaxChoiceDepth) {
      fail(fmt::format("choices may be nested at most {} deep", kMaxChoiceDepth));
    } else {
      read_branches(text_.substr(at_ + second + 2, end - at_ - second - 2), choice);
    }
    result_.pieces.push_back(std::move(choice));
    at_ = end + 1;
    return true;
  }

  void read_branches(std::string_view rest, Piece& choice) {
    const auto number = choice.kind == Piece::Kind::Plural ? std::optional(choice.argument) : number_;
    for (rest = trimmed(rest); !rest.empty();) {
      const std::size_t opening = rest.find('{');
      const std::string_view label = trimmed(rest.substr(0, opening));
      if (opening == std::string_view::npos || label.empty() || label.find(' ') != std::string_view::npos) {
        fail("expected a word and then its text in braces, as in other {...}", rest.data() - &text_[at_]);
        return;
      }
      const std::size_t closing = closing_brace(rest, opening);
      TemplateReader branch(context_, rest.substr(opening + 1, closing - opening - 1), false, depth_ + 1, number);
      branch.read_pieces();
      choice.branches.push_back({std::string(label), std::move(branch.result_)});
      rest = trimmed(rest.substr(closing + 1));
    }
    if (choice.branches.empty() || choice.branches.back().label != "other") fail("a choice must end with other {...}");
  }

  // Brackets that hold no verb, as in "Press [E]", "Boots [+2]" or "[sigh] You again?".
  bool is_label(const std::string& inside, std::size_t end) const {
    const std::string word = boost::algorithm::trim_copy(inside);
    if (word.empty() || word.find('|') != std::string::npos) return false;
    const auto is_in_word = [](char byte) {
      return static_cast<unsigned char>(byte) >= 'a' || byte == '-' || byte == ' ';
    };
    if (word.size() == 1 || !std::ranges::all_of(word, is_in_word) || is_proper(word)) return true;
    const std::string before = boost::algorithm::trim_copy(without_markup(text_.substr(0, at_)));
    const bool has_no_subject = before.empty() || std::string_view(".!?").find(before.back()) != std::string_view::npos;
    const std::string after = boost::algorithm::trim_copy(without_markup(text_.substr(end + 1)));
    return has_no_subject && (is_proper(after) || (after.empty() && !before.empty()));
  }

  void read_verb(std::string forms) {
    constexpr std::string_view kNot = "not ";
    const bool is_denied = !result_.verb && forms.starts_with(kNot);
    if (is_denied) forms.erase(0, kNot.size());
    const std::size_t bar = forms.find('|');
    const std::string base = boost::algorithm::trim_copy(forms.substr(0, bar));
    const std::string given = bar == std::string::npos ? base : boost::algorithm::trim_copy(forms.substr(bar + 1));
    if (base.empty() || given.empty()) {
      fail("a verb is missing here");
    } else if (bar != std::string::npos) {
      result_.add_verb(base).pieces.back().singular = given;
    } else if (base.find(' ') != std::string::npos) {
      fail("put only the verb between the brackets, as in \"[pick] up\"");
    } else if (base_form(base) != base || base == "are") {
      fail(fmt::format("write the verb as it is after \"to\": [{}]", base == "are" ? "be" : base_form(base)));
    } else {
      result_.add_verb(base);
    }
    if (is_denied && result_.verb) result_.pieces.back().is_denied = true;
  }

  // `(gold ?who)`, or `(gold ?who)|coin|coins`
  void read_count(std::string_view inside) {
    const auto kind = in_markup() ? Piece::Kind::NameInMarkup : Piece::Kind::Count;
    Piece& count = result_.add_name(integer(inside.substr(0, inside.find('|'))), kind).pieces.back();
    std::vector<std::string> parts;
    boost::algorithm::split(parts, inside, [](char letter) { return letter == '|'; });
    parts.erase(parts.begin());
    if (parts.empty()) return;
    for (std::string& part : parts) part = fmt::format(" {}", trimmed(part));
    if (parts.size() < 2 || parts.size() > (context_.is_translation ? kMostPluralForms : 2) ||
        std::ranges::count(parts, " ") > 0) {
      fail("expected a singular and a plural, as in {(gold ?who)|coin|coins}");
    }
    count.singular = parts.front();
    count.plural = parts.back();
    if (parts.size() == 2) return;
    for (const std::string& part : parts) count.branches.emplace_back().text.add_words(part);
  }

  // Its place among the arguments.
  std::uint32_t integer(std::string_view fluent) {
    if (context_.description == nullptr) {
      fail("this text cannot show an integer, because it is about no particular state");
      return 0;
    }
    try {
      pddl::Formula read = pddl::read_quantity(*context_.description, fluent, context_.parameters);
      if (read.kind != pddl::Kind::Fluent) fail("expected one integer, as in {(gold ?who)}");
      context_.integers.push_back(std::move(read));
      return static_cast<std::uint32_t>(context_.parameters.size() + context_.integers.size() - 1);
    } catch (const pddl::InputError& error) {
      const std::size_t offset = std::min<std::size_t>(error.diagnostics().front().place.offset, fluent.size());
      fail(error.what(), fluent.data() - &text_[at_] + offset);
      return 0;
    }
  }

  void fail(std::string message, std::size_t ahead = 0) {
    const auto offset = static_cast<std::uint32_t>(text_.data() - context_.whole.data() + at_ + ahead);
    context_.errors.push_back({.place = {.offset = offset}, .message = std::move(message)});
  }

  TemplateContext& context_;
  std::string_view text_;
  bool has_verbs_;
  int depth_;
  std::optional<std::uint32_t> number_;
  std::size_t at_ = 0;
  std::size_t markup_end_ = 0;
  std::set<std::size_t> paired_tags_;
  Template result_;
};

}  // namespace

Template& Template::add_words(std::string_view words) {
  if (pieces.empty() || pieces.back().kind != Piece::Kind::Words) pieces.emplace_back();
  pieces.back().words += words;
  return *this;
}

Template& Template::add_name(std::size_t argument, Piece::Kind kind) {
  pieces.push_back({.kind = kind, .argument = static_cast<std::uint32_t>(argument)});
  return *this;
}

Template& Template::add_verb(std::string_view base) {
  if (!verb) verb = pieces.size();
  pieces.push_back({.kind = Piece::Kind::Verb,
                    .words = std::string(base),
                    .singular = third_person(base),
                    .plural = std::string(base == "be" ? "are" : base)});
  return *this;
}

Template& Template::as_one_clause() {
  if (!verb) return *this;
  if (pieces[0].kind == Piece::Kind::Name) subject = 0;
  for (Piece& piece : pieces) piece.clause = {.subject = subject, .follows_mood = true};
  return *this;
}

const Template* Template::in_form(std::string_view form) const {
  const auto found = std::ranges::find(forms, form, &Branch::label);
  return found == forms.end() ? nullptr : &found->text;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view bare_name(std::string_view name) { return name.substr(name.starts_with('?') ? 1 : 0); }

Template read_template(std::string_view text, std::span<const pddl::Variable> parameters,
                       const pddl::Description* description) {
  pddl::note_text(pddl::TextRole::Template, text, parameters);
  TemplateContext context{text, parameters, description};
  return TemplateReader(context, text, true).read();
}

Template read_translated_template(std::string_view text, std::span<const pddl::Variable> parameters,
                                  const pddl::Description* description, bool has_verbs) {
  TemplateContext context{text, parameters, description, true};
  return TemplateReader(context, text, has_verbs).read();
}

}  // namespace agley::text
