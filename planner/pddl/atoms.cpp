#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/object_fluents.hpp"

namespace agley::pddl {
namespace {

struct Unsupported {
  std::string_view head;
  std::string_view feature;
};

constexpr auto kUnsupportedHeads = std::to_array<Unsupported>({
    {"always", "trajectory constraints"},
    {"always-within", "trajectory constraints"},
    {"at-most-once", "trajectory constraints"},
    {"hold-after", "trajectory constraints"},
    {"hold-during", "trajectory constraints"},
    {"oneof", "nondeterministic effects"},
    {"preference", "preferences"},
    {"probabilistic", "probabilistic effects"},
    {"scale-down", "scaling effects"},
    {"scale-up", "scaling effects"},
    {"sometime", "trajectory constraints"},
    {"sometime-after", "trajectory constraints"},
    {"sometime-before", "trajectory constraints"},
    {"within", "trajectory constraints"},
});

// `(at 10 (...))`, `(at start (...))` or `(over all (...))`
bool is_timed(const Node& list) {
  if (list.items.size() != 3 || !list.items[2].is_list()) return false;
  const Node& time = list.items[1];
  return list.starts("at") ? is_number(time) || time.is("start") || time.is("end")
                           : list.starts("over") && time.is("all");
}

}  // namespace

Formula FormulaReader::term(const Node& node) {
  if (const auto found = std::ranges::find(lookups_, &node, &Lookup::node); found != lookups_.end()) {
    return found->atom.kind == Kind::Atom ? found->atom.parts.back() : found->atom;
  }
  if (object_fluent(node)) return fail(node, "expected an object or a variable; a fluent cannot stand for one here");
  if (node.is_list()) return fail(node, "expected an object or a variable, not a list");
  if (const Variable* variable = find_variable(node)) {
    note_use(*variable, node.text);
    return make(Kind::Variable, node, static_cast<std::uint32_t>(variable - scope_.data()));
  }
  if (const auto object = description_.objects.find(node.text)) {
    note_use(SymbolKind::Object, node.text);
    return make(Kind::Object, node, *object);
  }

  std::vector<std::string> known = names_of(scope_);
  if (node.is_variable()) return fail(node, unknown("variable", node.text, known));
  if (description_.types.find(node.text) && did_you_mean(node.text, known).empty()) {
    return fail(node, fmt::format(R"("{}" is a type, not an object)", node.text));
  }
  if (const auto predicate = description_.predicates.find(node.text)) {
    const auto& signatures = description_.predicates[*predicate].signatures;
    const bool is_bare = std::ranges::any_of(signatures, [](const auto& signature) { return signature.empty(); });
    return fail(node,
                fmt::format(R"*("{0}" is a predicate, not an object; a fact needs parentheses, as in "({0}{1})")*",
                            node.text, is_bare ? "" : " ..."));
  }
  for (const ObjectId removed : description_.objects.hidden()) {
    if (name_key(description_.objects[removed].name) == name_key(node.text))
      return fail(node, fmt::format(R"(the object "{}" has been removed)", node.text));
  }
  std::ranges::move(names_of(description_.objects), std::back_inserter(known));
  return undeclared("object", node, known);
}

Formula FormulaReader::argument(const Node& node) {
  return node.is_list() && !object_fluent(node) ? condition(node) : term(node);
}

Formula FormulaReader::atom(const Node& list) {
  if (is_timed(list))
    return fail(list, fmt::format("timed facts ({} {}) are not supported", list.head(), list.items[1].text));
  const auto predicate = description_.predicates.find(list.head());
  if (!predicate) return unknown_predicate(list);
  note_use(SymbolKind::Predicate, list.head());
  if (description_.predicates[*predicate].is_functional) {
    return fail(list.items[0],
                fmt::format(R"*("{0}" is a function, not a fact; write "(= ({0} ...) VALUE)")*", list.head()));
  }

  const std::size_t errors_before = sink_.errors();
  Formula atom = make(Kind::Atom, list, *predicate);
  atom.parts.reserve(list.rest().size());
  for (const Node& item : list.rest()) atom.parts.push_back(argument(item));
  if (sink_.errors() > errors_before) return make(Kind::And, list);
  demote_if_no_goal(list, atom);
  check_arguments(list, atom);
  return atom;
}

Formula FormulaReader::unknown_predicate(const Node& list) {
  const Node& name = list.items[0];
  for (const auto& [head, feature] : kUnsupportedHeads) {
    if (name.is(head)) return fail(name, fmt::format("{} ({}) are not supported", feature, head));
  }
  if (description_.functions.find(name.text)) {
    return fail(name,
                fmt::format(R"*("{0}" is a function, not a fact; write, for example, "(= ({0} ...) 1)")*", name.text));
  }
  if (name.is_key())
    return fail(name, fmt::format(R"*("{}" cannot stand here; is a ")" missing before it?)*", name.text));
  if (find_variable(name) != nullptr) {
    return fail(name, fmt::format(R"(the variable "{}" cannot stand for a predicate)", name.text));
  }
  std::vector<std::string> known = names_of(description_.predicates);
  for (const Keyword& keyword : kKeywords) known.emplace_back(keyword.text);
  known.emplace_back(kBelieves);
  return undeclared("predicate", name, known);
}

// Files use `intends` for facts that hold no goal, such as `(intends hero sword)`. Those go to an ordinary predicate
// with the same name, so that the planner can count on the shape of kIntends and kDelegated.
void FormulaReader::demote_if_no_goal(const Node& list, Formula& atom) {
  if (atom.index > kDelegated) return;
  const auto& signature = description_.predicates[atom.index].signatures[0];
  if (std::ranges::equal(atom.parts, signature,
                         [&](const Formula& part, const Variable& parameter) { return fits(part, parameter.type); })) {
    return;
  }
  const std::string_view form =
      atom.index == kIntends ? "(intends CHARACTER GOAL)" : "(delegated CHARACTER GOAL DELEGATE)";
  sink_.loss(list.text, fmt::format(R"(expected "{}", where the goal is a condition in parentheses{})", form,
                                    growing_ == nullptr ? "" : "; this fact gives nobody a motive"));
  if (growing_ == nullptr) return;
  const std::string name = description_.predicates[atom.index].name;
  const std::string key = name + " ";  // which no text can name
  const auto found = description_.predicates.find(key);
  atom.index = found ? *found : growing_->predicates.add({key});
  Predicate& plain = growing_->predicates[atom.index];
  plain.name = name;
  if (atom.parts.size() <= kMaxParameters &&
      std::ranges::none_of(plain.signatures, [&](const auto& known) { return known.size() == atom.parts.size(); })) {
    auto& added = plain.signatures.emplace_back();
    for (std::uint32_t slot = 0; slot < atom.parts.size(); ++slot) added.push_back({"?x", kObjectType, slot});
  }
}

void FormulaReader::check_arguments(const Node& list, const Formula& atom) {
  const Predicate& predicate = description_.predicates[atom.index];
  const std::vector<Variable>* nearest = nullptr;
  std::size_t most_fitting = 0;
  for (const auto& signature : predicate.signatures) {
    if (signature.size() != atom.parts.size()) continue;
    std::size_t fitting = 0;
    while (fitting < signature.size() && fits(atom.parts[fitting], signature[fitting].type)) ++fitting;
    if (fitting == signature.size()) return;
    if (nearest == nullptr || fitting > most_fitting) {
      nearest = &signature;
      most_fitting = fitting;
    }
  }
  if (nearest != nullptr) {
    sink_.loss(list.rest()[most_fitting].text,
               fmt::format(R"(argument {} of "{}" {})", most_fitting + 1, predicate.name,
                           *misfit(atom.parts[most_fitting], (*nearest)[most_fitting].type)));
  } else if (predicate.signatures.size() == 1) {
    sink_.error(list.text, fmt::format(R"("{}" takes {}, not {})", predicate.name,
                                       counted(predicate.signatures[0].size(), "argument"), atom.parts.size()));
  } else {
    sink_.error(list.text, fmt::format(R"(no declaration of "{}" takes {})", predicate.name,
                                       counted(atom.parts.size(), "argument")));
  }
}

TypeId FormulaReader::type_of(const Formula& argument) const {
  if (argument.kind == Kind::Object) return description_.objects[argument.index].type;
  return argument.kind == Kind::Variable ? scope_[argument.index].type : kExpressionType;
}

// A variable fits if some of its values do.
bool FormulaReader::fits(const Formula& argument, TypeId wanted) const {
  const TypeId type = type_of(argument);
  if (type == kAnyType || wanted == kAnyType || description_.is_a(type, wanted)) return true;
  return argument.kind == Kind::Variable && (description_.types[type].covers & description_.types[wanted].covers).any();
}

std::optional<std::string> FormulaReader::misfit(const Formula& argument, TypeId wanted) const {
  if (fits(argument, wanted)) return std::nullopt;
  const std::string& name = description_.types[wanted].name;
  if (!argument.is_term()) return fmt::format("must be of type {}, not a condition", name);
  const auto lookup = std::ranges::find_if(lookups_, [&](const Lookup& each) {
    return each.atom.kind == Kind::Atom && same_formula(each.atom.parts.back(), argument);
  });
  const std::string shown =
      lookup == lookups_.end() ? description_.show(argument, scope_) : fluent_text(description_, lookup->atom, scope_);
  return fmt::format(R"(must be of type {}, but "{}" is of type {})", name, shown,
                     description_.types[type_of(argument)].name);
}

}  // namespace agley::pddl
