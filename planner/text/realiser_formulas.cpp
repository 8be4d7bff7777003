// The half of Realiser that walks formulas. Negations are carried down to the facts, where they read best.
#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/text/plain.hpp"
#include "planner/text/realiser.hpp"
#include "planner/text/strings.hpp"

namespace agley::text {
namespace {

Arguments arguments_in(const pddl::Formula& formula) {
  Arguments arguments;
  for (const pddl::Formula& part : formula.parts) arguments.push_back(Argument::of(part));
  return arguments;
}

Frame operator_frame(pddl::Kind kind) {
  switch (kind) {
    case pddl::Kind::Add:
      return Frame::Plus;
    case pddl::Kind::Subtract:
      return Frame::Minus;
    case pddl::Kind::Multiply:
      return Frame::Times;
    default:
      return Frame::Divided;
  }
}

// Each but equality is denied by turning it round.
Frame relation_frame(pddl::Kind kind, bool truth) {
  switch (kind) {
    case pddl::Kind::Less:
      return truth ? Frame::Less : Frame::AtLeast;
    case pddl::Kind::LessOrEqual:
      return truth ? Frame::AtMost : Frame::More;
    case pddl::Kind::Greater:
      return truth ? Frame::More : Frame::AtMost;
    case pddl::Kind::GreaterOrEqual:
      return truth ? Frame::AtLeast : Frame::Less;
    default:
      return Frame::Equal;
  }
}

// A part of a frame is in the form that the frame asks for, or else in the one that the frame was asked for in.
std::string_view form_or(std::string_view asked, std::string_view inherited) {
  return asked.empty() ? inherited : asked;
}

bool is_amount(pddl::Kind kind) {
  return kind == pddl::Kind::Number || kind == pddl::Kind::Fluent || kind == pddl::Kind::Weighted ||
         kind == pddl::Kind::Sum || pddl::is_arithmetic(kind);
}

}  // namespace

void Realiser::condition(const pddl::Formula& formula, std::string_view form, bool truth) {
  switch (formula.kind) {
    case pddl::Kind::Atom:
      fact(formula, form, truth);
      break;
    case pddl::Kind::Not:
      condition(formula.parts[0], form, !truth);
      break;
    case pddl::Kind::And:
    case pddl::Kind::Or:
      junction(formula, form, truth);
      break;
    case pddl::Kind::Imply:
      implication(formula, form, truth);
      break;
    case pddl::Kind::Forall:
    case pddl::Kind::Exists:
      quantified(formula, form, truth);
      break;
    case pddl::Kind::Believes:
      frame(Frame::Believes, arguments_in(formula), form, truth);
      break;
    case pddl::Kind::Variable:
      frame(Frame::Holds, {Argument::of(formula)}, form, truth);
      break;
    case pddl::Kind::Defined:
      frame(Frame::Known, arguments_in(formula), form, truth);
      break;
    default:
      const Frame relation = relation_frame(formula.kind, truth);
      frame(relation, arguments_in(formula), form, truth || relation != Frame::Equal);
  }
}

void Realiser::term(const pddl::Formula& formula, std::string_view form) {
  switch (formula.kind) {
    case pddl::Kind::Number:
      out_ += language().number(formula.number);
      break;
    case pddl::Kind::Variable:
      variable(formula, form);
      break;
    case pddl::Kind::Fluent: {
      const auto& integers = phrasebook_.lexicon.integers;
      const bool is_written = formula.index < integers.size() && integers[formula.index];
      function_phrase(description_.functions[formula.index].name, is_written ? &*integers[formula.index] : nullptr,
                      formula, formula.parts.size(), form);
      break;
    }
    case pddl::Kind::Add:
    case pddl::Kind::Subtract:
    case pddl::Kind::Multiply:
    case pddl::Kind::Divide:
    case pddl::Kind::Quotient:
      arithmetic(formula);
      break;
    case pddl::Kind::Weighted: {
      const PartWriter when = [&](std::string_view asked) { condition(formula.parts[0], asked); };
      connective(Frame::Weighted, {Argument::of(formula.parts[1]), {.part = &when}}, form);
      break;
    }
    case pddl::Kind::Sum:
      quantified(formula, form, true);
      break;
    case pddl::Kind::Believes:
      is_amount(pddl::believed_in(formula).kind) ? believed_term(formula, form) : condition(formula, form);
      break;
    default:
      condition(formula, form);
  }
}

void Realiser::arithmetic(const pddl::Formula& formula) {
  const std::span<const pddl::Formula> operands = formula.parts;
  const auto operand = [&](std::size_t index, std::string_view form) {
    const pddl::Formula& part = operands[index];
    const bool nested = part.kind != pddl::Kind::Number && part.kind != pddl::Kind::Fluent;
    if (nested) out_ += '(';
    term(part, form);
    if (nested) out_ += ')';
  };
  if (formula.kind == pddl::Kind::Subtract && operands.size() == 1) {
    const PartWriter only = [&](std::string_view form) { operand(0, form); };
    connective(Frame::Negative, {{.part = &only}}, {});
  } else if (!operands.empty()) {
    const Frame joint = operator_frame(formula.kind);
    joined(0, operands.size(), {joint, joint}, {}, operand);
  }
}

void Realiser::function_phrase(std::string_view name, const Template* written, const pddl::Formula& call,
                               std::size_t arity, std::string_view form) {
  const Template plain = written == nullptr ? plain_fluent(name, arity) : Template();
  const Template& words =
      phrasebook_.find(written == nullptr ? plain : *written, [&] { return function_key_of(name); });
  const Template* own_form = words.in_form(form);
  phrase(own_form == nullptr ? words : *own_form, arguments_in(call));
}

void Realiser::quantified(const pddl::Formula& formula, std::string_view form, bool truth) {
  const bool is_lookup = formula.notation == pddl::Notation::Lookup;
  const pddl::Formula& body = is_lookup ? formula.parts[0].parts[1] : formula.parts[0];
  const bool is_sum = formula.kind == pddl::Kind::Sum;
  for (const pddl::Variable& bound : formula.variables) {
    quantified_.push_back({.variable = &bound,
                           .universal = !is_sum && !is_lookup && (formula.kind == pddl::Kind::Forall) == truth,
                           .lookup = is_lookup ? formula.parts[0].parts.data() : nullptr});
  }
  if (is_sum && !is_lookup) {
    connective(Frame::Sum, {Argument::of(body)}, form);
  } else {
    is_sum ? term(body, form) : condition(body, form, truth);
  }
  quantified_.resize(quantified_.size() - formula.variables.size());
}

// "the thief's gold as the guard sees it"
void Realiser::believed_term(const pddl::Formula& belief, std::string_view form) {
  const pddl::Formula& believed = belief.parts[1];
  const PartWriter amount = [&](std::string_view asked) {
    pddl::believed_in(believed).kind == pddl::Kind::Atom ? object_fluent(believed, form_or(asked, form))
                                                         : term(believed, form_or(asked, form));
  };
  connective(Frame::AsSeen, {{.part = &amount}, Argument::of(belief.parts[0])}, form);
}

// "Ada's location"
void Realiser::object_fluent(const pddl::Formula& lookup, std::string_view form) {
  if (lookup.kind == pddl::Kind::Believes) {
    believed_term(lookup, form);
    return;
  }
  const FactTemplate* written = phrasebook_.lexicon.find_fact(lookup);
  function_phrase(description_.predicates[lookup.index].name,
                  written != nullptr && written->fluent ? &*written->fluent : nullptr, lookup, lookup.parts.size() - 1,
                  form);
}

std::optional<std::size_t> Realiser::binding_of(const pddl::Formula& variable) const {
  const auto found = std::ranges::find_if(
      quantified_, [&](const Quantified& bound) { return bound.variable->slot == variable.index; });
  return found == quantified_.end() ? std::nullopt : std::optional<std::size_t>(found - quantified_.begin());
}

Name Realiser::noun_of(const Quantified& bound) const {
  const pddl::Type& type = description_.types[bound.variable->type];
  Name noun{.text = noun_for(type)};
  if (indefinite_article(noun.text) == "an") noun.tags.emplace_back("vowel");
  if (phrasebook_.translation != nullptr) phrasebook_.translation->translate(noun_key_of(type), noun);
  return noun;
}

// "a weapon" or "every guard", and from then on "that weapon".
void Realiser::variable(const pddl::Formula& formula, std::string_view form) {
  const std::optional<std::size_t> index = binding_of(formula);
  if (!index) {
    connective(Frame::Something, {}, form);
    return;
  }
  Quantified& bound = quantified_[*index];
  if (bound.lookup != nullptr) {
    object_fluent(*bound.lookup, form);
    return;
  }
  Frame determiner = bound.universal ? universal_ : Frame::Some;
  if (std::exchange(bound.mentioned, true)) determiner = Frame::That;
  if (determiner == Frame::No) universal_ = Frame::Any;
  Name noun = noun_of(bound);
  if (const std::string* inherited = noun.in_form(form)) noun.text = *inherited;
  connective(determiner, {{.noun = &noun}}, form);
}

bool Realiser::is_unmentioned_universal(const Argument& argument) const {
  if (argument.formula == nullptr || argument.formula->kind != pddl::Kind::Variable) return false;
  return std::ranges::any_of(quantified_, [&](const Quantified& bound) {
    return bound.variable->slot == argument.formula->index && bound.universal && !bound.mentioned;
  });
}

void Realiser::fact(const pddl::Formula& atom, std::string_view form, bool truth) {
  const FactTemplate* written = phrasebook_.lexicon.find_fact(atom);
  const Template plain = written == nullptr ? plain_fact(description_, atom.index, atom.parts.size()) : Template();
  const auto key = [&](bool is_true) {
    return fact_key_of(description_.predicates[atom.index], atom.parts.size(), is_true);
  };
  statement(written == nullptr ? plain : written->text,
            written != nullptr && written->denial ? &*written->denial : nullptr, key, arguments_in(atom), form, truth);
}

void Realiser::frame(Frame which, const Arguments& arguments, std::string_view form, bool truth) {
  const FrameText& text = frame_text(which);
  const auto key = [&](bool is_true) { return is_true ? text.key : text.denial_key; };
  statement(text.text, nullptr, key, arguments, form, truth);
}

// A denial has words of its own, in the translation or the world, or else English makes it from the statement.
void Realiser::statement(const Template& own, const Template* own_denial, const std::function<std::string(bool)>& key,
                         const Arguments& arguments, std::string_view form, bool truth) {
  const auto stating = [&] { return key(true); };
  const auto denying = [&] { return key(false); };
  const Template* translated = phrasebook_.translated(stating);
  if (truth) {
    clause(phrasebook_.worded(translated == nullptr ? own : *translated, stating), arguments, form);
    return;
  }
  const auto is_universal = [&](const Argument& argument) { return is_unmentioned_universal(argument); };
  const bool is_inflexible = translated != nullptr && !translated->verb;
  if (is_inflexible && own_denial == nullptr && std::ranges::any_of(arguments, is_universal)) {
    const Frame outer = std::exchange(universal_, Frame::No);  // "has no sword", not "does not have every sword"
    clause(phrasebook_.worded(*translated, stating), arguments, form);
    universal_ = outer;
    return;
  }
  const Template* denial = phrasebook_.translated(denying);
  if (denial != nullptr || own_denial != nullptr) {
    clause(phrasebook_.worded(denial == nullptr ? *own_denial : *denial, denying), arguments, form);
  } else {
    clause(phrasebook_.worded(translated == nullptr || is_inflexible ? own : *translated, stating), arguments, form,
           false);
  }
}

// A frame that leaves the mood to its parts.
void Realiser::connective(Frame which, const Arguments& arguments, std::string_view form) {
  const FrameText& text = frame_text(which);
  const Template& words = phrasebook_.find(text.text, [&]() -> const std::string& { return text.key; });
  const Template* own_form = words.in_form(form);
  phrase(own_form == nullptr ? words : *own_form, arguments);
}

void Realiser::list(std::size_t count, Frame last, std::string_view form, const ItemWriter& write) {
  joined(0, count, {Frame::Comma, last}, form, write);
}

// Equal joints are split in the middle, so that a long list does not need a deep stack.
void Realiser::joined(std::size_t first, std::size_t end, Joints joints, std::string_view form,
                      const ItemWriter& write) {
  if (end - first == 1) {
    write(first, form);
    return;
  }
  const std::size_t split = joints.inner == joints.last ? first + ((end - first + 1) / 2) : end - 1;
  const Joints rest{joints.inner, joints.inner};
  const PartWriter head = [&](std::string_view asked) { joined(first, split, rest, form_or(asked, form), write); };
  const PartWriter tail = [&](std::string_view asked) { joined(split, end, rest, form_or(asked, form), write); };
  connective(joints.last, {{.part = &head}, {.part = &tail}}, form);
}

void Realiser::junction(const pddl::Formula& formula, std::string_view form, bool truth) {
  const bool all = (formula.kind == pddl::Kind::And) == truth;
  const std::size_t count = formula.parts.size();
  if (count == 0) {
    frame(all ? Frame::Nothing : Frame::Impossible, {}, form);
    return;
  }
  const Frame outermost = all ? Frame::And : Frame::Or;
  const Frame nested = all ? Frame::Both : Frame::Either;
  const Frame last = open_lists_ > 0 ? nested : outermost;
  if (count > 1) ++open_lists_;
  list(count, last, form,
       [&](std::size_t index, std::string_view asked) { condition(formula.parts[index], asked, truth); });
  if (count > 1) --open_lists_;
}

void Realiser::implication(const pddl::Formula& formula, std::string_view form, bool truth) {
  const PartWriter then = [&](std::string_view asked) { condition(formula.parts[1], form_or(asked, form), truth); };
  const PartWriter when = [&](std::string_view asked) { condition(formula.parts[0], asked); };
  connective(truth ? Frame::If : Frame::While, {{.part = &then}, {.part = &when}}, form);
}

}  // namespace agley::text
