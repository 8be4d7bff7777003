// `(believes CHARACTER X)`, where X is whatever may stand in the place of the whole.
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"

namespace agley::pddl {

bool FormulaReader::is_belief(const Node& node) const {
  if (!node.starts(kBelieves)) return false;
  if (!description_.predicates.find(kBelieves)) return true;
  // The domain's own takes objects, so what is believed tells the two apart.
  if (node.items.size() != 3) return false;
  const Node& believed = node.items[2];
  const Variable* variable = find_variable(believed);
  return variable != nullptr ? variable->type == kExpressionType : believed.is_list() && !object_fluent(believed);
}

Formula FormulaReader::belief(const Node& list, Read read) {
  if (list.items.size() != 3) {
    return fail(list, R"*(expected "(believes CHARACTER FORMULA)", with one formula; join several with "(and ...)")*");
  }
  const std::size_t errors_before = sink_.errors();
  Formula result = make(Kind::Believes, list);
  const Formula& believer = result.parts.emplace_back(term(list.items[1]));
  if (believer.kind == Kind::Variable && !fits(believer, kObjectType)) {
    sink_.error(list.items[1].text, "a believer is a character, not an expression");
  }
  result.parts.push_back((this->*read)(list.items[2]));
  return sink_.errors() > errors_before ? make(Kind::And, list) : result;
}

// Unlike the true state, a believed one starts with facts in it, so it can be told that one is false.
Formula FormulaReader::believed_fact(const Node& node) {
  if (node.starts("and")) return compound(Kind::And, node, &FormulaReader::believed_fact);
  if (!node.starts("not") || (node.items.size() == 2 && is_belief(node.items[1]))) return fact(node);
  if (!has_operands(node, 1)) return make(Kind::And, node);
  const std::size_t errors_before = sink_.errors();
  Formula denial = compound(Kind::Not, node, &FormulaReader::fact);
  if (denial.parts[0].kind == Kind::Atom || sink_.errors() > errors_before) return denial;
  return fail(node, R"(a character is certain, so say what the value is, and not what it is not)");
}

// `(not (believes C X))` as a fact or an effect. A character is certain, so it is to believe the opposite.
Formula FormulaReader::disbelief(const Node& list, Read read) {
  Formula result = belief(list.items[1], read);
  if (result.kind != Kind::Believes) return result;
  Formula* believed = &result;
  while (believed->kind == Kind::Believes) believed = &believed->parts[1];
  const Kind kind = atom_in(*believed).kind;
  if (kind != Kind::Atom && kind != Kind::Variable) {
    return fail(list, R"*(here "(not (believes ...))" takes one fact; say instead what is believed)*");
  }
  const std::uint32_t offset = believed->offset;
  *believed = believed->kind == Kind::Not ? Formula(believed->parts[0]) : negation(*believed);
  believed->offset = offset;
  return result;
}

}  // namespace agley::pddl
