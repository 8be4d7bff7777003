#include <fmt/core.h>

#include <charconv>

#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/object_fluents.hpp"

namespace agley::pddl {
namespace {

Formula written_out(Formula meaning, const Formula& shorthand) {
  if (meaning.kind == Kind::Variable) return shorthand.parts[meaning.index];
  meaning.offset = shorthand.offset;
  for (Formula& part : meaning.parts) part = written_out(std::move(part), shorthand);
  return meaning;
}

// A division rounds only where its author has asked for integers, so a whole constant takes the type of what it meets.
enum class NumericType : std::uint8_t { WholeConstant, Integer, Decimal };

NumericType numeric_type(const Description& description, const Formula& number) {
  if (number.kind == Kind::Number) return is_whole(number.number) ? NumericType::WholeConstant : NumericType::Decimal;
  if (number.kind == Kind::Fluent) {
    return description.functions[number.index].is_integer ? NumericType::Integer : NumericType::Decimal;
  }
  if (number.kind == Kind::Quotient) return NumericType::Integer;
  if (number.kind == Kind::Divide) return NumericType::Decimal;
  NumericType widest = NumericType::WholeConstant;
  for (const Formula& part : std::span(number.parts).subspan(number.kind == Kind::Weighted ? 1 : 0)) {
    widest = std::max(widest, numeric_type(description, part));
  }
  return widest;
}

std::string not_whole(const Function& function, double value) {
  return fmt::format(R"({} is not a whole number, but "{}" is an integer; declare it "- number" to give it decimals)",
                     number_text(value), function.name);
}

}  // namespace

bool is_number(const Node& node) {
  const std::size_t digit = node.text.find_first_not_of("+-.");
  return digit <= 2 && node.text[digit] >= '0' && node.text[digit] <= '9' &&
         node.text.find_first_not_of("+-.,0123456789eE") == std::string_view::npos;
}

std::optional<double> read_number(const Node& node, DiagnosticSink& sink) {
  if (!is_number(node)) {
    sink.error(node.text, "expected a number");
    return std::nullopt;
  }
  const std::string_view text = node.text.substr(node.text.starts_with('+') && node.text[1] != '-' ? 1 : 0);
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size()) {
    sink.error(node.text, fmt::format(R"("{}" is not a number: write digits, with a point before any decimals and )"
                                      "nothing between the thousands",
                                      node.text));
  } else if (failure != std::errc() || std::abs(value) > kLargestNumber) {
    sink.error(node.text,
               fmt::format("{0} is outside the range of numbers, -{1} to {1}", node.text, number_text(kLargestNumber)));
  } else {
    return value + 0.0;
  }
  return std::nullopt;
}

bool FormulaReader::is_numeric(const Node& node) const {
  if (node.is_list()) return true;
  return (is_number(node) || description_.functions.find(node.text)) && !description_.objects.find(node.text);
}

Formula FormulaReader::number_with_lookups(const Node& node) {
  return with_lookups(node, &FormulaReader::number, number_on_value);
}

Formula FormulaReader::number(const Node& node) {
  if (is_number(node)) {
    Formula constant = make(Kind::Number, node);
    constant.number = read_number(node, sink_).value_or(0);
    return constant;
  }
  if (const Variable* variable = find_variable(node)) {
    if (variable->type == kAnyType) return term(node);
    return fail(node, fmt::format(R"(expected a number, but the variable "{}" cannot hold one)", node.text));
  }
  const auto kind = node.has_head() ? keyword_kind(node.head()) : std::nullopt;
  if (kind == Kind::When) return conditional(Kind::Weighted, node, &FormulaReader::number_with_lookups);
  if (is_belief(node) && !description_.functions.find(kBelieves))
    return belief(node, &FormulaReader::number_with_lookups);
  if (node.starts(kSum) && !description_.functions.find(kSum))
    return quantified(Kind::Sum, node, &FormulaReader::number_with_lookups);
  if (!kind || !is_arithmetic(*kind)) {
    Formula read = fluent(node);
    if (read.kind != Kind::Fluent) return read;
    const std::optional<Formula>& meaning = description_.functions[read.index].meaning;
    return meaning ? written_out(*meaning, read) : read;
  }
  return arithmetic(*kind, node);
}

Formula FormulaReader::arithmetic(Kind kind, const Node& list) {
  const std::size_t operands = list.rest().size();
  if (kind == Kind::Add || kind == Kind::Multiply) {
    if (operands < 2) return fail(list, fmt::format(R"("{}" takes at least 2 arguments)", list.head()));
  } else if ((kind == Kind::Divide || operands != 1) && !has_operands(list, 2)) {
    return make(Kind::And, list);
  }
  Formula result = compound(kind, list, &FormulaReader::number);
  if (kind == Kind::Divide && std::max(numeric_type(description_, result.parts[0]),
                                       numeric_type(description_, result.parts[1])) == NumericType::Integer) {
    result.kind = Kind::Quotient;
  }
  return result;
}

Formula FormulaReader::settable(const Node& node) {
  Formula read = fluent(node);
  if (read.kind != Kind::Fluent || !description_.functions[read.index].meaning) return read;
  return fail(node, fmt::format(R"("{}" is computed from other values, so it cannot be set)",
                                description_.functions[read.index].name));
}

// A function without parameters may go without parentheses.
Formula FormulaReader::fluent(const Node& node) {
  if (node.is_list() ? !node.has_head() : is_number(node))
    return fail(node, R"*(expected a function, such as "(gold hero)")*");
  const Node& name = node.is_list() ? node.items[0] : node;
  if (name.is(kTotalCost)) {
    return fail(name, R"("total-cost" can only be increased, by an action, outside any "when" or "forall")");
  }
  const auto found = description_.functions.find(name.text);
  if (object_fluent(node)) return fail(name, fmt::format(R"(the value of "{}" is an object, not a number)", name.text));
  if (!found && is_belief(node)) {
    return fail(name,
                R"*("believes" goes round the whole change or fact, as in "(believes ada (assign (gold bob) 3))")*");
  }
  if (!found && description_.predicates.find(name.text)) {
    return fail(name, fmt::format(R"("{}" is a predicate, not a function from :functions)", name.text));
  }
  if (!found) return undeclared("function", name, names_of(description_.functions));
  note_use(SymbolKind::Function, name.text);

  const Function& function = description_.functions[*found];
  const auto items = node.is_list() ? node.rest() : std::span<const Node>();
  if (items.size() != function.parameters.size()) {
    return fail(node, fmt::format(R"("{}" takes {}, not {})", function.name,
                                  counted(function.parameters.size(), "argument"), items.size()));
  }
  Formula fluent = make(Kind::Fluent, node, *found);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Formula& part = fluent.parts.emplace_back(term(items[i]));
    if (part.kind == Kind::And) continue;
    if (const auto why = misfit(part, function.parameters[i].type)) {
      sink_.error(items[i].text, fmt::format(R"(argument {} of "{}" {})", i + 1, function.name, *why));
    }
  }
  return fluent;
}

Formula FormulaReader::change(Kind kind, const Node& list) {
  if (!has_operands(list, 2)) return make(Kind::And, list);
  if (kind == Kind::Assign && object_fluent(list.items[1])) return value_change(list);
  Formula change = make(kind, list);
  change.parts.push_back(settable(list.items[1]));
  const Formula& amount = change.parts.emplace_back(number(list.items[2]));
  if (change.parts[0].kind == Kind::Fluent && amount.kind == Kind::Number && !is_whole(amount.number)) {
    const Function& function = description_.functions[change.parts[0].index];
    if (function.is_integer) return fail(list.items[2], not_whole(function, amount.number));
  }
  return change;
}

Formula FormulaReader::initial_value(const Node& list) {
  if (!has_operands(list, 2)) return make(Kind::And, list);
  Formula equal = make(Kind::Equal, list);
  equal.parts.push_back(settable(list.items[1]));
  const std::optional<double> written = read_number(list.items[2], sink_);
  if (equal.parts[0].kind != Kind::Fluent || !written) return make(Kind::And, list);

  const Function& function = description_.functions[equal.parts[0].index];
  const double value = rounded(*written);
  if (function.is_integer && !is_whole(value)) return fail(list.items[2], not_whole(function, value));
  if (value < function.minimum || value > function.maximum) {
    return fail(list.items[2],
                fmt::format(R"({} is outside the bounds of "{}", {} to {})", number_text(value), function.name,
                            number_text(function.minimum), number_text(function.maximum)));
  }
  equal.parts.emplace_back(make(Kind::Number, list.items[2])).number = value;
  return equal;
}

}  // namespace agley::pddl
