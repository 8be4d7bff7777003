#include "server/lsp/candidates.hpp"

#include <ranges>
#include <utility>

#include "planner/pddl/library.hpp"

namespace agley::lsp {
namespace {

using pddl::SymbolKind;

class CandidateList {
 public:
  explicit CandidateList(const pddl::Description& description) : description_(description) {}

  void add_head(const Expectation& wanted) {
    const auto is_settable = [](const pddl::Predicate& each) { return !each.is_functional && !each.derived; };
    switch (wanted.part) {
      case Part::Section:
        add_keywords({":action", ":axiom", ":constants", ":derived", ":domain", ":extend", ":functions", ":goal",
                      ":include", ":init", ":metric", ":objects", ":predicates", ":requirements", ":types",
                      ":without"});
        break;
      case Part::Condition:
        add(description_.predicates, SymbolKind::Predicate, [](const auto& each) { return !each.is_functional; });
        add_keywords(
            {"and", "or", "not", "imply", "exists", "forall", "believes", "defined", "=", "<", "<=", ">", ">="});
        break;
      case Part::Effect:
        add(description_.predicates, SymbolKind::Predicate, is_settable);
        add_keywords({"and", "not", "when", "forall", "believes", "assign", "increase", "decrease"});
        break;
      case Part::Fact:
        add(description_.predicates, SymbolKind::Predicate, is_settable);
        add_keywords({"=", "believes", "not"});
        break;
      case Part::Call:
        add_all(SymbolKind::Action);
        break;
      case Part::Type:
        add_keywords({"either", "integer", "number"});
        break;
      case Part::Agents:
        add_terms(wanted);
        break;
      default:
        add_value_head(wanted);
    }
  }

  void add_item(const Expectation& wanted) {
    if (wanted.part == Part::Term || wanted.part == Part::Operand) add_terms(wanted);
    if (wanted.part == Part::Type) add_all(SymbolKind::Type);
    if (wanted.part == Part::ActionName) add_all(SymbolKind::Action);
    if (wanted.part == Part::Condition || wanted.part == Part::Effect) {
      add_variables(wanted, TypeSet().set(pddl::kExpressionType));
    }
    if (wanted.part == Part::RuleKey) {
      add_keywords(
          {":parameters", ":precondition", ":effect", ":agents", ":observers", ":vars", ":context", ":implies"});
    }
    if (wanted.part != Part::Include) return;
    for (std::string& name : pddl::library_names()) found.push_back({std::move(name), SymbolKind::File});
  }

  void add_all(SymbolKind kind) {
    const auto any = [](const auto& /*entry*/) { return true; };
    if (kind == SymbolKind::Type) add(description_.types, kind, [](const auto& type) { return type.options.empty(); });
    if (kind == SymbolKind::Object) add(description_.objects, kind, any);
    if (kind == SymbolKind::Predicate) add(description_.predicates, kind, any);
    if (kind == SymbolKind::Function) add(description_.functions, kind, any);
    if (kind == SymbolKind::Action) add(description_.actions, kind, any);
  }

  Candidates found;

 private:
  void add(const auto& table, SymbolKind kind, const auto& fits) {
    for (const auto& entry : table) {
      if (fits(entry)) found.push_back({entry.name, kind});
    }
  }

  void add_keywords(std::initializer_list<const char*> words) {
    for (const char* word : words) found.push_back({word});
  }

  void add_value_head(const Expectation& wanted) {
    if (wanted.part == Part::Term || wanted.part == Part::Operand) {
      add(description_.predicates, SymbolKind::Predicate, [&](const pddl::Predicate& each) {
        return each.is_functional && (description_.types[each.signatures[0].back().type].covers & wanted.types).any();
      });
    }
    if (wanted.part == Part::Quantity || wanted.part == Part::Operand) {
      add_all(SymbolKind::Function);
      add_keywords({"+", "-", "*", "/", "sum", "when", "believes"});
    }
  }

  // A variable fits if some of its values do, as in the reader. The innermost comes first.
  void add_variables(const Expectation& wanted, const TypeSet& types) {
    for (const ScopedVariable& each : std::views::reverse(wanted.scope)) {
      if ((each.types & types).any()) found.push_back({each.name, SymbolKind::Variable, each.type_name});
    }
  }

  void add_terms(const Expectation& wanted) {
    add_variables(wanted, wanted.types);
    add(description_.objects, SymbolKind::Object, [&](const pddl::Object& each) { return wanted.types[each.type]; });
  }

  const pddl::Description& description_;
};

}  // namespace

Candidates candidates_for(const Expectation& expectation, const pddl::Description& description) {
  CandidateList list(description);
  expectation.is_head ? list.add_head(expectation) : list.add_item(expectation);
  return std::move(list.found);
}

Candidates candidates_of(std::span<const SymbolKind> kinds, const pddl::Description& description) {
  CandidateList list(description);
  for (const SymbolKind kind : kinds) list.add_all(kind);
  return std::move(list.found);
}

}  // namespace agley::lsp
