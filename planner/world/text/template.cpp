#include "planner/world/text/template.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "planner/pddl/reader.hpp"
#include "planner/pddl/suggest.hpp"
#include "planner/world/text/english.hpp"

namespace agley::world::text {
namespace {

class TemplateReader {
 public:
  TemplateReader(std::string_view text, std::span<const pddl::Variable> parameters,
                 const pddl::Description* description)
      : text_(text), parameters_(parameters), description_(description) {}

  Template read() {
    // A template may become part of a longer sentence, so the full stop is left to the writer.
    if (text_.ends_with('.') && !text_.ends_with("..")) text_.remove_suffix(1);
    if (text_.empty()) fail("this text is empty");
    while (at_ < text_.size()) read_piece();
    if (!errors_.empty()) throw pddl::InputError(std::move(errors_));
    return std::move(result_);
  }

 private:
  void read_piece() {
    const std::size_t mark = std::min(text_.find_first_of("{}[]", at_), text_.size());
    if (mark > at_) {
      result_.add_words(text_.substr(at_, mark - at_));
      at_ = mark;
      return;
    }
    const char bracket = text_[at_];
    if (at_ + 1 < text_.size() && text_[at_ + 1] == bracket) {
      result_.add_words(text_.substr(at_, 1));
      at_ += 2;
      return;
    }
    const std::size_t end = text_.find_first_of("{}[]", at_ + 1);
    const std::string pair = {bracket, end == std::string_view::npos ? ' ' : text_[end]};
    if (pair != "{}" && pair != "[]") {
      fail(fmt::format(R"(this "{0}" has no partner; write "{0}{0}" for the character itself)", bracket));
      ++at_;
      return;
    }
    const std::string inside(text_.substr(at_ + 1, end - at_ - 1));
    if (bracket == '[') {
      read_verb(inside);
    } else if (inside.find('(') != std::string::npos) {
      read_integer(inside);
    } else {
      read_slot(boost::algorithm::trim_copy(inside));
    }
    at_ = end + 1;
  }

  void read_slot(std::string_view slot) {
    auto kind = Piece::Kind::Name;
    for (const std::string_view ending : {"'s", "’s"}) {
      if (!slot.ends_with(ending)) continue;
      slot.remove_suffix(ending.size());
      kind = Piece::Kind::Possessive;
    }
    slot = bare_name(slot);
    std::vector<std::string> known;
    for (const pddl::Variable& parameter : parameters_) known.emplace_back(bare_name(parameter.name));
    const auto found = std::ranges::find(known, pddl::lower_case(slot), pddl::lower_case);
    if (found != known.end()) {
      result_.add_name(found - known.begin(), kind);
      return;
    }
    std::string hint = pddl::did_you_mean(slot, known);
    if (hint.empty() && !known.empty()) hint = fmt::format("; expected one of {{{}}}", fmt::join(known, "}, {"));
    fail(fmt::format("unknown parameter \"{}\"{}", slot, hint));
  }

  void read_verb(const std::string& forms) {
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
  }

  // The reader takes conditions, so the integer is read as one side of a comparison.
  void read_integer(const std::string& fluent) {
    constexpr std::string_view kOpening = "(>= ";
    if (description_ == nullptr) {
      fail("this text cannot show an integer, because it is about no particular state");
      return;
    }
    try {
      const std::string comparison = fmt::format("{}{} 0)", kOpening, fluent);
      pddl::Formula read = pddl::read_condition(*description_, comparison, parameters_);
      if (read.parts[0].kind != pddl::Kind::Fluent) fail("expected one integer, as in {(gold ?who)}");
      result_.add_name(parameters_.size() + result_.integers.size());
      result_.integers.push_back(std::move(read.parts[0]));
    } catch (const pddl::InputError& error) {
      const std::size_t offset = std::max<std::size_t>(error.diagnostics().front().place.offset, kOpening.size());
      fail(error.what(), 1 + std::min(offset - kOpening.size(), fluent.size()));
    }
  }

  void fail(std::string message, std::size_t ahead = 0) {
    errors_.push_back({.place = {.offset = static_cast<std::uint32_t>(at_ + ahead)}, .message = std::move(message)});
  }

  std::string_view text_;
  std::span<const pddl::Variable> parameters_;
  const pddl::Description* description_;
  std::size_t at_ = 0;
  Template result_;
  pddl::Diagnostics errors_;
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

std::string_view bare_name(std::string_view name) { return name.substr(name.starts_with('?') ? 1 : 0); }

Template read_template(std::string_view text, std::span<const pddl::Variable> parameters,
                       const pddl::Description* description) {
  return TemplateReader(text, parameters, description).read();
}

}  // namespace agley::world::text
