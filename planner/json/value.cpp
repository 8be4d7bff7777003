#include "planner/json/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "planner/json/document.hpp"
#include "planner/pddl/description.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/suggest.hpp"

namespace agley::json {
namespace {

Kind kind_of(const boost::json::value& node) {
  if (node.is_object()) return Kind::Object;
  if (node.is_array()) return Kind::List;
  if (node.is_string()) return Kind::String;
  if (node.is_number()) return Kind::Number;
  return node.is_bool() ? Kind::Boolean : Kind::Null;
}

std::string_view kind_name(Kind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"null",     "true or false", "a number",
                                                      "a string", "a list",        "an object"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string nearest_or_all(std::string_view word, std::span<const std::string_view> known) {
  const std::string nearest = pddl::did_you_mean(word, std::vector<std::string>(known.begin(), known.end()));
  return nearest.empty() ? fmt::format("; expected one of \"{}\"", fmt::join(known, "\", \"")) : nearest;
}

void add_all(const pddl::InputError& failure, pddl::Diagnostics& diagnostics) {
  diagnostics.insert(diagnostics.end(), failure.diagnostics().begin(), failure.diagnostics().end());
}

}  // namespace

Value::Value(const File* file, const boost::json::value* node)
    : file_(file), node_(node == nullptr || node->is_null() ? nullptr : node) {}

bool Value::is(Kind kind) const { return node_ != nullptr && kind_of(*node_) == kind; }

Value Value::with_keys(std::initializer_list<std::string_view> known) const {
  if (!expect(Kind::Object)) return {};
  for (const auto& member : node_->get_object()) {
    const std::string_view key = member.key();
    if (std::ranges::find(known, key) != known.end()) continue;
    if (file_->is_hopeless() || (key == "$schema" && node_ == &file_->document_->root())) continue;
    Value(file_, &file_->document_->key_of(member.value()))
        .error(fmt::format("unknown key \"{}\"{}", key, nearest_or_all(key, known)));
  }
  return *this;
}

Value Value::operator[](std::string_view key) const {
  return {file_, is(Kind::Object) ? node_->get_object().if_contains(key) : nullptr};
}

Value Value::required(std::string_view key) const {
  const Value value = (*this)[key];
  if (!value && is(Kind::Object)) error(fmt::format("\"{}\" is missing", key));
  return value;
}

std::vector<Member> Value::members() const {
  std::vector<Member> members;
  if (!expect(Kind::Object)) return members;
  for (const auto& member : node_->get_object()) {
    const Value value(file_, &member.value());
    if (value) members.push_back({{file_, &file_->document_->key_of(member.value())}, value});
  }
  return members;
}

std::vector<Value> Value::items() const {
  std::vector<Value> items;
  if (!expect(Kind::List)) return items;
  for (const boost::json::value& part : node_->get_array()) {
    if (const Value item(file_, &part); item) items.push_back(item);
  }
  return items;
}

std::optional<bool> Value::boolean() const {
  return expect(Kind::Boolean) ? std::optional(node_->get_bool()) : std::nullopt;
}

std::optional<std::string_view> Value::string() const {
  if (!expect(Kind::String)) return std::nullopt;
  const std::string_view text = node_->get_string();
  if (pddl::NameIndex* index = pddl::NameIndex::recording()) {
    index->add_text(text, [document = file_->document_, node = node_](std::size_t offset, std::size_t length) {
      return document->place_inside(*node, offset, length);
    });
  }
  return text;
}

std::optional<double> Value::number(double least, double most) const {
  if (!expect(Kind::Number)) return std::nullopt;
  const auto given = node_->to_number<double>();
  if (given >= least && given <= most) return given;
  error(fmt::format("expected a number from {} to {}, not {}", least, most, given));
  return std::nullopt;
}

std::optional<double> Value::whole_number(double least, double most) const {
  const auto value = number(least, most);
  if (!value || *value == std::floor(*value)) return value;
  error(fmt::format("expected a whole number, not {}", *value));
  return std::nullopt;
}

std::optional<std::size_t> Value::one_of(std::span<const std::string_view> words) const {
  const auto word = string();
  if (!word) return std::nullopt;
  const auto found = std::ranges::find(words, pddl::lower_case(*word));
  if (found != words.end()) return found - words.begin();
  error(fmt::format("unknown value \"{}\"{}", *word, nearest_or_all(*word, words)));
  return std::nullopt;
}

bool Value::expect(Kind kind) const {
  if (node_ == nullptr || file_->is_hopeless()) return false;
  if (!is(kind)) error(fmt::format("expected {}, not {}", kind_name(kind), kind_name(kind_of(*node_))));
  return is(kind);
}

pddl::Place Value::place() const { return node_ == nullptr ? pddl::Place{} : file_->document_->place_of(*node_); }

void Value::report(pddl::Severity severity, std::string message) const {
  if (node_ != nullptr) file_->add({severity, place(), std::move(message)});
}

void Value::report_inside(const pddl::InputError& failure) const {
  for (pddl::Diagnostic diagnostic : failure.diagnostics()) {
    diagnostic.place = file_->document_->place_inside(*node_, diagnostic.place.offset, diagnostic.place.length);
    file_->add(std::move(diagnostic));
  }
}

File::File(const std::filesystem::path& path, Presence presence, pddl::Diagnostics& diagnostics)
    : diagnostics_(&diagnostics) {
  if (presence == Presence::Optional && !pddl::source_exists(path)) return;
  try {
    parse(pddl::read_source(path));
  } catch (const pddl::InputError& failure) {
    add_all(failure, diagnostics);
  }
}

File::File(std::shared_ptr<const pddl::Source> source, pddl::Diagnostics& diagnostics) : diagnostics_(&diagnostics) {
  parse(std::move(source));
}

Value File::root() const { return {this, document_ ? &document_->root() : nullptr}; }

void File::add(pddl::Diagnostic diagnostic) const {
  if (is_hopeless()) return;
  if (diagnostic.severity == pddl::Severity::Error) ++errors_;
  diagnostics_->push_back(std::move(diagnostic));
}

void File::parse(std::shared_ptr<const pddl::Source> source) {
  try {
    auto document = std::make_shared<const Document>(std::move(source), *diagnostics_);
    if (const Kind kind = kind_of(document->root()); kind != Kind::Object) {
      throw pddl::InputError(document->place_of(document->root()),
                             fmt::format("expected an object, not {}", kind_name(kind)));
    }
    document_ = std::move(document);
  } catch (const pddl::InputError& failure) {
    add_all(failure, *diagnostics_);
  }
}

}  // namespace agley::json
