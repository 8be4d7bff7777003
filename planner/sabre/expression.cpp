#include "planner/sabre/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <ranges>
#include <utility>

#include "planner/pddl/limits.hpp"
#include "planner/pddl/number.hpp"

namespace agley::sabre {
namespace {

struct Sign {
  std::string_view text;
  Form form;
};

constexpr std::array<Sign, 2> kJunctions{{{"&", Form::And}, {"|", Form::Or}}};
constexpr std::array<Sign, 2> kQuantifiers{{{"forall", Form::Forall}, {"exists", Form::Exists}}};
constexpr std::array<Sign, 7> kRelations{{{"=", Form::Assign},
                                          {"==", Form::Equal},
                                          {"!=", Form::Unequal},
                                          {"<", Form::Less},
                                          {"<=", Form::LessOrEqual},
                                          {">", Form::Greater},
                                          {">=", Form::GreaterOrEqual}}};
constexpr std::array<Sign, 2> kTotals{{{"sum", Form::Sum}, {"product", Form::Product}}};
constexpr std::array<Sign, 4> kOperators{
    {{"*", Form::Multiply}, {"/", Form::Divide}, {"+", Form::Add}, {"-", Form::Subtract}}};

const Sign* find_sign(std::span<const Sign> signs, std::string_view text) {
  const auto found = std::ranges::find(signs, text, &Sign::text);
  return found == signs.end() ? nullptr : &*found;
}

bool starts_call(Tokens tokens) { return tokens.size() > 1 && tokens[0].is_name() && tokens[1].text == "("; }

// Whether ordinary precedence would have cut inside this operand first.
bool is_surprising(Form whole, const Expression& operand) {
  if (operand.is_bracketed) return false;
  const bool is_additive = operand.form == Form::Add || operand.form == Form::Subtract;
  if (whole == Form::And) return operand.form == Form::Or;
  if (whole == Form::Multiply) return is_additive;
  return (whole == Form::Divide && is_additive) ||
         (whole == operand.form && (whole == Form::Divide || whole == Form::Subtract));
}

// The places of the tokens that are in no bracket.
class Outline {
 public:
  struct Mark {
    std::size_t place = 0;
    bool may_cut = true;  // false if a cut here would part an `else` from its `if`
  };

  explicit Outline(Tokens tokens) : tokens_(tokens) {
    for (std::size_t place = 0; place < tokens.size(); place += tokens[place].extent) marks_.push_back({place});
    int missing = 0;
    for (Mark& mark : std::views::reverse(marks_)) {
      mark.may_cut = missing == 0;
      const std::string_view word = tokens[mark.place].text;
      if (word == "else") ++missing;
      if (word == "elseif") missing = std::max(missing, 1);
      if (word == "if") missing = std::max(missing - 1, 0);
    }
  }

  std::vector<Mark> of(std::span<const Sign> signs) const {
    std::vector<Mark> found;
    std::ranges::copy_if(marks_, std::back_inserter(found),
                         [&](Mark mark) { return find_sign(signs, tokens_[mark.place].text) != nullptr; });
    return found;
  }

 private:
  Tokens tokens_;
  std::vector<Mark> marks_;
};

class ExpressionParser {
 public:
  explicit ExpressionParser(pddl::DiagnosticSink& sink) : sink_(sink) {}

  Expression parse(Tokens tokens, std::string_view after) {
    if (tokens.empty()) throw Mistake{after, fmt::format(R"(expected an expression after "{}")", after)};
    if (++depth_ > pddl::kMaxNesting)
      throw Mistake{text_of(tokens), fmt::format("over the limit of {} nested expressions", pddl::kMaxNesting)};
    Expression expression = first_form(tokens);
    expression.text = text_of(tokens);
    --depth_;
    return expression;
  }

 private:
  using Attempt = std::optional<Expression>;
  static constexpr std::array<Sign, 2> kBranches{{{"elseif", Form::If}, {"else", Form::If}}};

  Expression first_form(Tokens tokens) {
    const Outline outline(tokens);
    Attempt found;
    for (const Sign& sign : kJunctions) {
      if (!found) found = infix(tokens, outline, {&sign, 1});
    }
    if (!found) found = conditional(tokens, outline);
    if (!found) found = quantified(tokens, kQuantifiers);
    if (!found && tokens[0].text == "!")
      found = {.form = Form::Not, .parts = {parse(tokens.subspan(1), tokens[0].text)}};
    if (!found) found = infix(tokens, outline, kRelations);
    if (!found) found = type_test(tokens);
    if (!found) found = quantified(tokens, kTotals);
    for (const Sign& sign : kOperators) {
      if (!found) found = infix(tokens, outline, {&sign, 1});
    }
    return found ? std::move(*found) : primary(tokens);
  }

  // Whether what follows a sign would be cut at that sign again, so that a long chain needs no deep tree.
  static bool chains(Form form, Tokens rest) {
    if (form == Form::And || form == Form::Or) return true;
    return (form == Form::Add || form == Form::Multiply) && rest[0].text != "if" &&
           find_sign(kTotals, rest[0].text) == nullptr;
  }

  Attempt infix(Tokens tokens, const Outline& outline, std::span<const Sign> signs) {
    const std::vector<Outline::Mark> marks = outline.of(signs);
    if (marks.empty() || !marks[0].may_cut) return std::nullopt;
    const std::string_view sign = tokens[marks[0].place].text;
    Expression whole{.form = find_sign(signs, sign)->form};
    std::size_t start = 0;
    for (const Outline::Mark mark : marks) {
      if (!mark.may_cut || (start > 0 && !chains(whole.form, tokens.subspan(start)))) break;
      if (mark.place == start)
        throw Mistake{tokens[start].text, fmt::format(R"(expected an expression before "{}")", tokens[start].text)};
      whole.parts.push_back(parse(tokens.subspan(start, mark.place - start), {}));
      start = mark.place + 1;
    }
    whole.parts.push_back(parse(tokens.subspan(start), tokens[start - 1].text));
    for (const Expression& part : whole.parts) {
      if (is_surprising(whole.form, part))
        sink_.warn(part.text, fmt::format(R"(Sabre works this out before the "{}" beside it; add parentheses)", sign));
    }
    return whole;
  }

  Attempt conditional(Tokens tokens, const Outline& outline) {
    if (!starts_call(tokens) || tokens[0].text != "if") return std::nullopt;
    std::vector<Outline::Mark> ends = outline.of(kBranches);
    const auto is_else = [&](Outline::Mark mark) { return tokens[mark.place].text == "else"; };
    if (!ends.empty() && std::any_of(ends.begin(), ends.end() - 1, is_else)) return std::nullopt;
    ends.push_back({tokens.size()});
    Expression whole{.form = Form::If};
    std::size_t start = 0;
    for (const Outline::Mark end : ends) {
      const Tokens branch = tokens.subspan(start, end.place - start);
      std::size_t head = 1;
      if (branch[0].text != "else") {
        if (!starts_call(branch))
          throw Mistake{branch[0].text, R"(expected a condition in parentheses after "elseif")"};
        whole.parts.push_back(parse(inside(branch.subspan(1)), branch[1].text));
        head += branch[1].extent;
      }
      whole.parts.push_back(parse(branch.subspan(head), branch[head - 1].text));
      start = end.place;
    }
    return whole;
  }

  // With nothing after the bracket, it is a property of that name.
  Attempt quantified(Tokens tokens, std::span<const Sign> words) {
    const Sign* word = find_sign(words, tokens[0].text);
    if (word == nullptr || !starts_call(tokens)) return std::nullopt;
    const Tokens head = inside(tokens.subspan(1));
    if (head.size() < 2 || head[1].text != ":") return std::nullopt;
    if (head.size() != 3 || !head[0].is_name() || !head[2].is_name()) {
      throw Mistake{text_of(head), fmt::format(R"*(expected one variable, as in "{}(c : character)")*", word->text)};
    }
    return Expression{.form = word->form,
                      .name = head[0].text,
                      .type_name = head[2].text,
                      .parts = {parse(tokens.subspan(6), tokens[5].text)}};
  }

  Attempt type_test(Tokens tokens) {
    if (tokens.size() < 3 || tokens[tokens.size() - 2].text != ":" || !tokens.back().is_name()) return std::nullopt;
    return Expression{
        .form = Form::IsA, .type_name = tokens.back().text, .parts = {parse(tokens.first(tokens.size() - 2), {})}};
  }

  Expression primary(Tokens tokens) {
    const Token& first = tokens[0];
    if (first.text == "if" && tokens.size() > 1) {
      throw Mistake{first.text, starts_call(tokens)
                                    ? R"(a conditional has one "else"; write "elseif", or add parentheses)"
                                    : R"(expected a condition in parentheses after "if")"};
    }
    if (first.text == "else" || first.text == "elseif")
      throw Mistake{first.text, fmt::format(R"(this "{}" has no "if")", first.text)};
    if (first.kind == Token::Class::Symbol && first.text != "(" && first.text != "?")
      throw Mistake{first.text, fmt::format(R"(expected an expression, not "{}")", first.text)};
    if (const std::size_t length = starts_call(tokens) ? 1 + tokens[1].extent : first.extent; length < tokens.size())
      throw stray(tokens[length]);
    if (starts_call(tokens)) return call(tokens);
    if (first.is_name()) return {.form = Form::Name, .name = first.text};
    if (first.text == "?") return {.form = Form::Unknown};
    if (first.text != "(") return number(first.text);
    Expression inner = parse(inside(tokens), first.text);
    inner.is_bracketed = true;
    return inner;
  }

  static Mistake stray(const Token& token) {
    if (token.kind == Token::Class::Number && token.text.starts_with('-'))
      return {token.text, fmt::format(R"("{}" is a negative number; to subtract, put a space after "-")", token.text)};
    if (token.text == "else" || token.text == "elseif")
      return {token.text, fmt::format(R"(this "{}" has no "if")", token.text)};
    return {token.text, fmt::format(R"(expected an operator or ";" before "{}")", token.text)};
  }

  static Expression number(std::string_view text) {
    Expression result{.form = Form::Number};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result.number);
    if (error != std::errc() || std::abs(result.number) > pddl::kLargestNumber)
      throw Mistake{text, fmt::format("a number must be within {} of zero", pddl::number_text(pddl::kLargestNumber))};
    return result;
  }

  Expression call(Tokens tokens) {
    Expression whole{.form = tokens[0].text == "believes" ? Form::Believes : Form::Property, .name = tokens[0].text};
    for (const Tokens argument : split(inside(tokens.subspan(1)), ","))
      whole.parts.push_back(parse(argument, (argument.data() - 1)->text));
    if (whole.form == Form::Believes && whole.parts.size() != 2)
      throw Mistake{whole.name, R"("believes" takes a character and an expression)"};
    return whole;
  }

  pddl::DiagnosticSink& sink_;
  std::size_t depth_ = 0;
};

}  // namespace

Expression parse_expression(Tokens tokens, std::string_view after, pddl::DiagnosticSink& sink) {
  return ExpressionParser(sink).parse(tokens, after);
}

}  // namespace agley::sabre
