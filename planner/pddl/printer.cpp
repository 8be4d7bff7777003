// Formulas as canonical text.
#include <algorithm>
#include <utility>

#include "planner/pddl/description.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/object_fluents.hpp"

namespace agley::pddl {
namespace {

class Printer {
 public:
  Printer(const Description& description, std::span<const Variable> scope) : description_(description), scope_(scope) {}

  std::string text_of(const Formula& formula) && {
    print(formula);
    return std::move(text_);
  }

  std::string fluent_of(const Formula& atom) && {
    print_fluent(atom);
    return std::move(text_);
  }

 private:
  struct Bound {
    const Variable* variable = nullptr;
    std::string text;
  };

  void print(const Formula& formula) {
    if (formula.notation != Notation::Plain && print_as_written(formula)) return;
    switch (formula.kind) {
      case Kind::Object:
        text_ += description_.objects[formula.index].name;
        break;
      case Kind::Variable:
        text_ += variable_name(formula.index);
        break;
      case Kind::Number:
        text_ += number_text(formula.number);
        break;
      case Kind::Atom:
        if (description_.predicates[formula.index].is_functional) {
          print_value(formula.notation == Notation::Assignment ? "assign" : "=", formula, true);
        } else {
          print_list(description_.predicates[formula.index].name, formula);
        }
        break;
      case Kind::Fluent:
        print_list(description_.functions[formula.index].name, formula);
        break;
      case Kind::And:
        print_list(formula.number == 1 && formula.parts.empty() ? "" : "and", formula);
        break;
      default:
        print_list(keyword_text(formula.kind), formula);
    }
  }

  // Returns false, and prints nothing, if the formula no longer has the shape that its notation was given for.
  bool print_as_written(const Formula& formula) {
    if (formula.parts.empty() || formula.kind == Kind::Atom) return false;
    if (formula.notation == Notation::Lookup) return print_lookup(formula);
    if (formula.notation == Notation::Assignment && formula.kind == Kind::And) {
      print(formula.parts.back());
      return true;
    }
    const Formula* atom = &formula;
    while (atom->kind != Kind::Atom && !atom->parts.empty()) atom = atom->parts.data();
    if (!is_value(*atom)) return false;
    print_value(formula.notation == Notation::Assignment ? "assign" : "=", *atom, false);
    return true;
  }

  bool print_lookup(const Formula& quantifier) {
    const std::vector<Formula>& parts = quantifier.parts[0].parts;
    if (quantifier.variables.size() != 1 || parts.size() != 2 || !is_value(believed_in(parts[0]))) return false;
    const std::size_t start = text_.size();
    print_fluent(parts[0]);
    bound_.push_back({quantifier.variables.data(), text_.substr(start)});
    text_.resize(start);
    print(parts[1]);
    bound_.pop_back();
    return true;
  }

  bool is_value(const Formula& atom) const {
    return atom.kind == Kind::Atom && description_.predicates[atom.index].is_functional;
  }

  void print_value(std::string_view head, const Formula& atom, bool is_defined) {
    text_.append("(").append(head).append(" ");
    print_fluent(atom);
    text_ += ' ';
    if (is_defined) {
      print(atom.parts.back());
    } else {
      text_ += kNoValue;
    }
    text_ += ')';
  }

  void print_fluent(const Formula& atom) {
    const bool is_believed = atom.kind == Kind::Believes;
    text_.append("(").append(is_believed ? kBelieves : description_.predicates[atom.index].name);
    for (const Formula& part : std::span(atom.parts).first(atom.parts.size() - 1)) {
      text_ += ' ';
      print(part);
    }
    if (is_believed) {
      text_ += ' ';
      print_fluent(atom.parts[1]);
    }
    text_ += ')';
  }

  void print_list(std::string_view head, const Formula& formula) {
    text_.append("(").append(head);
    if (formula.kind == Kind::Forall || formula.kind == Kind::Exists || formula.kind == Kind::Sum)
      bind(formula.variables);
    for (const Formula& part : formula.parts) {
      text_ += ' ';
      print(part);
    }
    text_ += ')';
    bound_.resize(bound_.size() - formula.variables.size());
  }

  void bind(const std::vector<Variable>& variables) {
    text_ += " (";
    for (const Variable& variable : variables) {
      if (&variable != variables.data()) text_ += ' ';
      text_ += variable.name;
      if (variable.type_follows) text_.append(" - ").append(description_.types[variable.type].name);
      bound_.push_back({&variable, variable.name});
    }
    text_ += ')';
  }

  std::string variable_name(std::uint32_t slot) const {
    const auto found = std::ranges::find(bound_.rbegin(), bound_.rend(), slot,
                                         [](const Bound& bound) { return bound.variable->slot; });
    if (found != bound_.rend()) return found->text;
    return slot < scope_.size() ? scope_[slot].name : "?" + std::to_string(slot);
  }

  const Description& description_;
  std::span<const Variable> scope_;
  std::vector<Bound> bound_;
  std::string text_;
};

}  // namespace

std::string Description::show(const Formula& formula, std::span<const Variable> scope) const {
  return Printer(*this, scope).text_of(formula);
}

std::string fluent_text(const Description& description, const Formula& atom, std::span<const Variable> scope) {
  return Printer(description, scope).fluent_of(atom);
}

}  // namespace agley::pddl
