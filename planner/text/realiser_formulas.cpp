// The half of Realiser that walks formulas. Negations are carried down to the facts, where they read best.
#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/text/plain.hpp"
#include "planner/text/realiser.hpp"

namespace agley::text {
namespace {

Arguments arguments_in(const pddl::Formula& formula) {
  Arguments arguments;
  for (const pddl::Formula& part : formula.parts) arguments.push_back(Argument::of(part));
  return arguments;
}

std::string_view operator_words(pddl::Kind kind) {
  switch (kind) {
    case pddl::Kind::Add:
      return " plus ";
    case pddl::Kind::Subtract:
      return " minus ";
    case pddl::Kind::Multiply:
      return " times ";
    default:
      return " divided by ";
  }
}

// Nothing for equality.
std::string_view relation_words(pddl::Kind kind, bool truth) {
  switch (kind) {
    case pddl::Kind::Less:
      return truth ? " less than" : " at least";
    case pddl::Kind::LessOrEqual:
      return truth ? " at most" : " more than";
    case pddl::Kind::Greater:
      return truth ? " more than" : " at most";
    case pddl::Kind::GreaterOrEqual:
      return truth ? " at least" : " less than";
    default:
      return "";
  }
}

bool is_amount(pddl::Kind kind) {
  return kind == pddl::Kind::Number || kind == pddl::Kind::Fluent || kind == pddl::Kind::Weighted ||
         kind == pddl::Kind::Sum || pddl::is_arithmetic(kind);
}

}  // namespace

void Realiser::condition(const pddl::Formula& formula, Mood mood, bool truth) {
  switch (formula.kind) {
    case pddl::Kind::Atom:
      fact(formula, mood, truth);
      break;
    case pddl::Kind::Not:
      condition(formula.parts[0], mood, !truth);
      break;
    case pddl::Kind::And:
    case pddl::Kind::Or:
      list(formula, mood, truth);
      break;
    case pddl::Kind::Imply:
      implication(formula, mood, truth);
      break;
    case pddl::Kind::Forall:
    case pddl::Kind::Exists:
      quantified(formula, mood, truth);
      break;
    case pddl::Kind::Believes:
      clause(Template().add_name(0).add_words(" ").add_verb("believe").add_words(" that ").add_name(1).as_one_clause(),
             arguments_in(formula), mood, truth);
      break;
    case pddl::Kind::Variable:
      clause(Template().add_name(0).add_words(" ").add_verb("hold").as_one_clause(), {Argument::of(formula)}, mood,
             truth);
      break;
    case pddl::Kind::Defined:
      clause(Template().add_name(0).add_words(" ").add_verb("be").add_words(" known"), arguments_in(formula), mood,
             truth);
      break;
    default:
      comparison(formula, mood, truth);
  }
}

void Realiser::term(const pddl::Formula& formula) {
  switch (formula.kind) {
    case pddl::Kind::Number:
      out_ += pddl::number_text(formula.number);
      break;
    case pddl::Kind::Variable:
      variable(formula);
      break;
    case pddl::Kind::Fluent: {
      Template plain;
      const bool written = formula.index < lexicon_.integers.size() && lexicon_.integers[formula.index];
      if (!written) plain = plain_fluent(description_.functions[formula.index].name, formula.parts.size());
      const Template& words = written ? *lexicon_.integers[formula.index] : plain;
      phrase(words, arguments_in(formula));
      break;
    }
    case pddl::Kind::Add:
    case pddl::Kind::Subtract:
    case pddl::Kind::Multiply:
    case pddl::Kind::Divide:
    case pddl::Kind::Quotient:
      if (formula.kind == pddl::Kind::Subtract && formula.parts.size() == 1) out_ += "minus ";
      for (const pddl::Formula& part : formula.parts) {
        const bool nested = part.kind != pddl::Kind::Number && part.kind != pddl::Kind::Fluent;
        if (&part != formula.parts.data()) out_ += operator_words(formula.kind);
        if (nested) out_ += '(';
        term(part);
        if (nested) out_ += ')';
      }
      break;
    case pddl::Kind::Weighted:
      term(formula.parts[1]);
      out_ += " if ";
      condition(formula.parts[0]);
      break;
    case pddl::Kind::Sum:
      quantified(formula, Mood::Statement, true);
      break;
    case pddl::Kind::Believes:
      is_amount(pddl::believed_in(formula).kind) ? believed_term(formula) : condition(formula);
      break;
    default:
      condition(formula);
  }
}

void Realiser::quantified(const pddl::Formula& formula, Mood mood, bool truth) {
  const bool is_lookup = formula.notation == pddl::Notation::Lookup;
  const pddl::Formula& body = is_lookup ? formula.parts[0].parts[1] : formula.parts[0];
  const bool is_sum = formula.kind == pddl::Kind::Sum;
  for (const pddl::Variable& bound : formula.variables) {
    quantified_.push_back({.variable = &bound,
                           .universal = !is_sum && !is_lookup && (formula.kind == pddl::Kind::Forall) == truth,
                           .lookup = is_lookup ? formula.parts[0].parts.data() : nullptr});
  }
  if (is_sum && !is_lookup) out_ += "the sum of ";
  is_sum ? term(body) : condition(body, mood, truth);
  quantified_.resize(quantified_.size() - formula.variables.size());
}

// "the thief's gold as the guard sees it"
void Realiser::believed_term(const pddl::Formula& belief) {
  const pddl::Formula& believed = belief.parts[1];
  pddl::believed_in(believed).kind == pddl::Kind::Atom ? object_fluent(believed) : term(believed);
  out_ += " as ";
  clause(Template().add_name(0).add_words(" ").add_verb("see").add_words(" it").as_one_clause(),
         {Argument::of(belief.parts[0])});
}

// "Ada's location"
void Realiser::object_fluent(const pddl::Formula& lookup) {
  if (lookup.kind == pddl::Kind::Believes) {
    believed_term(lookup);
    return;
  }
  const FactTemplate* written = lexicon_.find_fact(lookup);
  const std::string& name = description_.predicates[lookup.index].name;
  phrase(written != nullptr && written->fluent ? *written->fluent : plain_fluent(name, lookup.parts.size() - 1),
         arguments_in(lookup));
}

// "a weapon" or "every guard", and from then on "that weapon".
void Realiser::variable(const pddl::Formula& formula) {
  const auto found =
      std::ranges::find_if(quantified_, [&](const Quantified& bound) { return bound.variable->slot == formula.index; });
  if (found == quantified_.end()) {
    out_ += "something";
    return;
  }
  if (found->lookup != nullptr) {
    object_fluent(*found->lookup);
    return;
  }
  const pddl::Type& type = description_.types[found->variable->type];
  const std::string kind = type.options.empty() ? pddl::lower_case(spaced(type.name)) : "thing";
  if (std::exchange(found->mentioned, true)) {
    out_ += "that ";
  } else if (found->universal) {
    out_ += universal_;
  } else {
    out_.append(indefinite_article(kind)).append(" ");
  }
  out_ += kind;
}

bool Realiser::is_unmentioned_universal(const Argument& argument) const {
  if (argument.formula == nullptr || argument.formula->kind != pddl::Kind::Variable) return false;
  return std::ranges::any_of(quantified_, [&](const Quantified& bound) {
    return bound.variable->slot == argument.formula->index && bound.universal && !bound.mentioned;
  });
}

void Realiser::fact(const pddl::Formula& atom, Mood mood, bool truth) {
  const FactTemplate* written = lexicon_.find_fact(atom);
  if (written == nullptr) {
    clause(plain_fact(description_, atom.index, atom.parts.size()), arguments_in(atom), mood, truth);
  } else if (!truth && written->denial) {
    clause(*written->denial, arguments_in(atom), mood);
  } else {
    clause(written->text, arguments_in(atom), mood, truth);
  }
}

void Realiser::list(const pddl::Formula& formula, Mood mood, bool truth) {
  const bool all = (formula.kind == pddl::Kind::And) == truth;
  const std::size_t count = formula.parts.size();
  if (count == 0) {
    clause(
        Template().add_words(all ? "nothing " : "the impossible ").add_verb("be").add_words(" needed").as_one_clause(),
        {}, mood);
    return;
  }
  if (count > 1 && open_lists_ > 0) out_ += all ? "both " : "either ";
  if (count > 1) ++open_lists_;
  for (std::size_t index = 0; index < count; ++index) {
    if (index > 0 && index + 1 < count) out_ += ", ";
    if (index > 0 && index + 1 == count) out_ += all ? " and " : " or ";
    condition(formula.parts[index], mood, truth);
  }
  if (count > 1) --open_lists_;
}

void Realiser::implication(const pddl::Formula& formula, Mood mood, bool truth) {
  condition(formula.parts[1], mood, truth);
  out_ += truth ? " if " : " while ";
  condition(formula.parts[0]);
}

void Realiser::comparison(const pddl::Formula& formula, Mood mood, bool truth) {
  const std::string_view relation = relation_words(formula.kind, truth);
  Template words;
  words.add_name(0).add_words(" ").add_verb("be").add_words(relation).add_words(" ").add_name(1).as_one_clause();
  clause(words, arguments_in(formula), mood, truth || !relation.empty());
}

}  // namespace agley::text
