#include "server/lsp/expectation.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/keywords.hpp"
#include "planner/pddl/recovery.hpp"
#include "planner/pddl/types.hpp"

namespace agley::lsp {
namespace {

using pddl::Node;

// Outermost first, each with the items that it has so far.
std::vector<Node> open_lists(std::string_view text) {
  std::vector<Node> open;
  for (std::string_view token = pddl::take_token(text); !token.empty(); token = pddl::take_token(text)) {
    if (token == "(") {
      if (open.size() == pddl::kMaxNesting) open.clear();
      open.push_back({token});
    } else if (token == ")" && !open.empty()) {
      Node closed = std::move(open.back());
      open.pop_back();
      if (!open.empty()) open.back().items.push_back(std::move(closed));
    } else if (!open.empty()) {
      if (pddl::is_rule_key(token)) {
        open.resize(1);
      } else if (token.starts_with(':') && open.back().items.empty()) {
        open.erase(open.begin(), open.end() - 1);
      }
      pddl::split_names(token, open.back().items);
    }
  }
  return open;
}

bool starts_any(const Node& list, std::initializer_list<std::string_view> heads) {
  return std::ranges::any_of(heads, [&](std::string_view head) { return list.starts(head); });
}

// Goes down the open lists, from what each one is to what its next item is.
class Descent {
 public:
  Descent(const pddl::Description& description, Part whole, std::span<const pddl::Variable> scope)
      : description_(description), next_{whole} {
    add_variables(scope);
  }

  Expectation through(const std::vector<Node>& lists) && {
    for (const Node& list : lists) {
      next_.is_head = list.items.empty();
      if (next_.is_head && &list == &lists.back()) break;
      next_.part = next_.is_head ? Part::Nothing : part_after(list);
    }
    return std::move(next_);
  }

 private:
  TypeSet covered_by(pddl::TypeId type) const {
    return type < description_.types.size() ? description_.types[type].covers : TypeSet().set();
  }

  TypeSet covered_by(const Node& type) const {
    if (!type.is_list()) return covered_by(pddl::find_type(description_, type.text).value_or(pddl::kMaxTypes));
    TypeSet options;
    for (std::size_t index = 1; index < type.items.size(); ++index) options |= covered_by(type.items[index]);
    return options;
  }

  void add_variables(std::span<const pddl::Variable> variables) {
    for (const pddl::Variable& each : variables) {
      const bool is_known = each.type < description_.types.size();
      next_.scope.push_back({each.name, is_known ? description_.types[each.type].name : "", covered_by(each.type)});
    }
  }

  void bind(const Node& list) {
    std::vector<ScopedVariable>& scope = next_.scope;
    std::size_t untyped = scope.size();
    const Node* previous = nullptr;
    for (const Node& item : list.items) {
      if (previous != nullptr && previous->is("-")) {
        for (; untyped < scope.size(); ++untyped) {
          scope[untyped].type_name = item.is_list() ? "(either ...)" : item.text;
          scope[untyped].types = covered_by(item);
        }
      } else if (item.is_variable()) {
        scope.push_back({std::string(item.text), "object", covered_by(pddl::kObjectType)});
      }
      previous = &item;
    }
  }

  Part term_of(pddl::TypeId type, Part part = Part::Term) {
    next_.types = covered_by(type);
    return part;
  }

  Part part_after(const Node& list) {
    switch (next_.part) {
      case Part::Section:
        return part_in_section(list);
      case Part::Variables:
        return list.items.back().is("-") ? Part::Type : Part::Nothing;
      case Part::Type:
        return list.starts("either") ? Part::Type : Part::Nothing;
      case Part::Agents:
        return term_of(pddl::kObjectType);
      case Part::Call: {
        const auto action = description_.actions.find(list.head());
        return action ? argument(list, std::span(&description_.actions[*action].parameters, 1)) : Part::Nothing;
      }
      case Part::Nothing:
      case Part::RuleKey:
      case Part::Include:
      case Part::ActionName:
        return Part::Nothing;
      default:
        return part_in_formula(list);
    }
  }

  Part part_in_section(const Node& section) {
    const bool takes_type = section.items.back().is("-");
    if (section.starts("define")) return section.items.size() > 1 ? Part::Section : Part::Nothing;
    if (starts_any(section, {":action", ":axiom", ":extend"})) return part_in_rule(section);
    if (starts_any(section, {":types", ":objects", ":constants", ":predicates", ":functions"})) {
      return takes_type ? Part::Type : Part::Variables;
    }
    if (section.starts(":derived")) {
      if (section.items.size() == 1) return Part::Variables;
      bind(section.items[1]);
      return Part::Condition;
    }
    if (section.starts(":init")) return Part::Fact;
    if (section.starts(":goal")) return Part::Condition;
    if (section.starts(":without")) return Part::ActionName;
    return section.starts(":include") ? Part::Include : Part::Nothing;
  }

  Part part_in_rule(const Node& rule) {
    const std::vector<Node>& items = rule.items;
    if (items.size() == 1 && !rule.starts(":axiom")) return rule.starts(":extend") ? Part::ActionName : Part::Nothing;
    if (rule.starts(":extend")) {
      if (const auto action = description_.actions.find(items[1].text))
        add_variables(description_.actions[*action].parameters);
    }
    for (std::size_t index = 2; index < items.size(); ++index) {
      if (items[index - 1].is(":parameters") || items[index - 1].is(":vars")) bind(items[index]);
    }
    const Node& key = items.back();
    if (key.is(":parameters") || key.is(":vars") || key.is(":observers")) return Part::Variables;
    if (key.is(":precondition") || key.is(":context")) return Part::Condition;
    if (key.is(":effect") || key.is(":implies")) return Part::Effect;
    if (key.is(":agents")) return term_of(pddl::kObjectType, Part::Agents);
    if (items.size() < 2 || !items.end()[-2].is(":observers")) return Part::RuleKey;
    bind(key);
    return Part::Condition;
  }

  Part part_in_formula(const Node& list) {
    const bool is_first = list.items.size() == 1;
    const Part own = next_.part == Part::Operand ? Part::Quantity : next_.part;
    if (const auto id = description_.functions.find(list.head())) {
      return argument(list, std::span(&description_.functions[*id].parameters, 1));
    }
    const auto predicate = description_.predicates.find(list.head());
    if (predicate)
      return argument(list, description_.predicates[*predicate].signatures,
                      description_.predicates[*predicate].is_functional);
    if (starts_any(list, {"and", "or", "not", "imply"})) return own;
    if (starts_any(list, {"forall", "exists", pddl::kSum})) {
      if (!is_first) bind(list.items[1]);
      return is_first ? Part::Variables : own;
    }
    if (list.starts("when")) return is_first ? Part::Condition : own;
    if (list.starts(pddl::kBelieves)) return is_first ? term_of(pddl::kObjectType) : own;
    if (starts_any(list, {"=", "assign"}))
      return is_first ? term_of(pddl::kObjectType, Part::Operand) : like(list.items[1]);
    return pddl::keyword_kind(list.head()) || list.starts(pddl::kDefined) ? Part::Quantity : Part::Nothing;
  }

  // The second operand, after this first.
  Part like(const Node& operand) {
    const std::string_view name = operand.has_head() ? operand.head() : operand.text;
    const auto fluent = description_.predicates.find(name);
    if (fluent && description_.predicates[*fluent].is_functional) {
      return term_of(description_.predicates[*fluent].signatures[0].back().type);
    }
    return operand.is_list() ? Part::Quantity : term_of(pddl::kObjectType, Part::Operand);
  }

  Part argument(const Node& list, std::span<const std::vector<pddl::Variable>> signatures, bool ends_in_value = false) {
    const std::size_t index = list.rest().size();
    next_.types.reset();
    for (const std::vector<pddl::Variable>& parameters : signatures) {
      if (index + (ends_in_value ? 1 : 0) >= parameters.size()) continue;
      if (parameters[index].type == pddl::kExpressionType) return Part::Condition;
      next_.types |= covered_by(parameters[index].type);
    }
    return next_.types.any() ? Part::Term : Part::Nothing;
  }

  const pddl::Description& description_;
  Expectation next_;
};

}  // namespace

Expectation expectation_after(std::string_view text, const pddl::Description& description, Part whole,
                              std::span<const pddl::Variable> scope) {
  return Descent(description, whole, scope).through(open_lists(text));
}

}  // namespace agley::lsp
