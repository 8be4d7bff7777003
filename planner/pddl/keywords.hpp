// The words that open a formula, for reading them and for showing them.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/formula.hpp"
#include "planner/pddl/number.hpp"

namespace agley::pddl {

inline constexpr std::string_view kTotalCost = "total-cost";
inline constexpr std::string_view kSum = "sum";            // not reserved: a predicate or a function may have this name
inline constexpr std::string_view kDefined = "defined";    // nor is this
inline constexpr std::string_view kBelieves = "believes";  // nor this
inline constexpr std::string_view kNoValue = "undefined";  // and an object may have this name

struct Keyword {
  std::string_view text;
  Kind kind;
};

inline constexpr auto kKeywords = std::to_array<Keyword>({
    {"and", Kind::And},
    {"not", Kind::Not},
    {"or", Kind::Or},
    {"imply", Kind::Imply},
    {"forall", Kind::Forall},
    {"exists", Kind::Exists},
    {"=", Kind::Equal},
    {"=", Kind::Same},
    {"<", Kind::Less},
    {"<=", Kind::LessOrEqual},
    {">", Kind::Greater},
    {">=", Kind::GreaterOrEqual},
    {"+", Kind::Add},
    {"-", Kind::Subtract},
    {"*", Kind::Multiply},
    {"/", Kind::Divide},
    {"/", Kind::Quotient},
    {"when", Kind::When},
    {"when", Kind::Weighted},
    {"increase", Kind::Increase},
    {"decrease", Kind::Decrease},
    {"assign", Kind::Assign},
});

inline std::optional<Kind> keyword_kind(std::string_view text) {
  for (const Keyword& keyword : kKeywords) {
    if (same_name(keyword.text, text)) return keyword.kind;
  }
  return std::nullopt;
}

inline std::string_view keyword_text(Kind kind) {
  if (kind == Kind::Defined) return kDefined;
  if (kind == Kind::Believes) return kBelieves;
  return kind == Kind::Sum ? kSum : std::ranges::find(kKeywords, kind, &Keyword::kind)->text;
}

constexpr bool changes_number(Kind kind) {
  return kind == Kind::Increase || kind == Kind::Decrease || kind == Kind::Assign;
}

constexpr bool may_name_predicate(Kind kind) {
  return changes_number(kind) || kind == Kind::Exists || kind == Kind::Forall || kind == Kind::When;
}

constexpr bool is_comparison(Kind kind) { return kind >= Kind::Equal && kind <= Kind::GreaterOrEqual; }
constexpr bool is_numeric_test(Kind kind) { return is_comparison(kind) || kind == Kind::Defined; }
constexpr bool is_division(Kind kind) { return kind == Kind::Divide || kind == Kind::Quotient; }

// Whether a comparison holds between two numbers that are defined.
inline bool compares(Kind kind, double left, double right) {
  const int order = compare_numbers(left, right);
  if (order == 0) return kind == Kind::Equal || kind == Kind::LessOrEqual || kind == Kind::GreaterOrEqual;
  return order < 0 ? kind == Kind::Less || kind == Kind::LessOrEqual
                   : kind == Kind::Greater || kind == Kind::GreaterOrEqual;
}

constexpr bool is_arithmetic(Kind kind) {
  return kind == Kind::Add || kind == Kind::Subtract || kind == Kind::Multiply || is_division(kind);
}

}  // namespace agley::pddl
