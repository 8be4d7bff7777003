#include "planner/analysis/unreachability.hpp"

#include <algorithm>
#include <set>

#include "planner/analysis/achievers.hpp"
#include "planner/pddl/formula_builder.hpp"

namespace agley::analysis {
namespace {

using pddl::Formula;
using pddl::Kind;

constexpr std::size_t kLongestExplanation = 10;
constexpr std::size_t kMostInstancesTried = 100;

// Each function takes needs that cannot be met, says one thing about them, and returns those to go on with.
class UnreachabilityExplainer {
 public:
  explicit UnreachabilityExplainer(const ReachabilityAnalysis& reachability)
      : reachability_(reachability), symbols_(reachability.state().symbols()), description_(symbols_.description()) {}

  std::vector<Text> follow(const ConjunctiveQuery& needs) && {
    std::optional<ConjunctiveQuery> next = unmeetable_core(reachability_, needs);
    while (next && said_.size() < kLongestExplanation) next = next->parts.size() == 1 ? single(*next) : several(*next);
    return std::move(said_);
  }

 private:
  std::string text_of(const ConjunctiveQuery& needs) const { return listed(needs.texts(description_)); }

  // Lets the other parts choose the objects for one that could change.
  std::optional<ConjunctiveQuery> several(const ConjunctiveQuery& needs) {
    seen_.insert(text_of(needs));
    for (std::size_t index = 0; index < needs.parts.size(); ++index) {
      const Formula& atom = pddl::atom_in(needs.parts[index]);
      if (atom.kind != Kind::Atom || symbols_.is_static_predicate(atom.index)) continue;
      ConjunctiveQuery others = needs;
      others.parts.erase(others.parts.begin() + static_cast<std::ptrdiff_t>(index));
      const std::optional<world::Values> values = values_that_meet(reachability_, others);
      if (!values) continue;
      ConjunctiveQuery example{{symbols_.substitute(needs.parts[index], world::view(*values))}, needs.scope};
      if (seen_.contains(text_of(example))) continue;
      said_.push_back(say("trail.example", "{fact} would do, but is never true.", {{"fact", text_of(example)}}));
      return example;
    }
    return std::nullopt;
  }

  std::optional<ConjunctiveQuery> single(const ConjunctiveQuery& need) {
    const Formula& formula = need.parts[0];
    seen_.insert(text_of(need));
    if (pddl::atom_in(formula).kind == Kind::Atom) return literal(need);
    if (pddl::atom_in(formula).kind == Kind::Same) return std::nullopt;
    if (pddl::atom_in(formula).kind == Kind::Believes) {
      said_.push_back(say("trail.never_believed", "Nothing that anyone can see or be told makes {fact} true.",
                          {{"fact", text_of(need)}}));
      return std::nullopt;
    }

    ConjunctiveQuery inner{.scope = need.scope};
    if (formula.kind == Kind::Exists) inner.declare(formula.variables);
    if (formula.kind == Kind::Exists || formula.kind == Kind::Imply) inner.add(formula.parts.back());
    if (formula.kind == Kind::Or && !formula.parts.empty()) inner.add(formula.parts.front());
    if (formula.kind == Kind::Forall) inner = failing_instance(formula, need.scope);
    if (can_be_met(reachability_, inner)) return stuck(need);
    inner = unmeetable_core(reachability_, std::move(inner));
    said_.push_back(say(formula.kind == Kind::Or ? "trail.branch" : "trail.part",
                        formula.kind == Kind::Or ? "No branch of {fact} can be true. The first needs {needs}."
                                                 : "{fact} needs {needs}.",
                        {{"fact", text_of(need)}, {"needs", text_of(inner)}}));
    return inner;
  }

  // Empty if no one instance is to blame.
  ConjunctiveQuery failing_instance(const Formula& universal, const Scope& scope) const {
    ConjunctiveQuery instance{.scope = scope};
    world::Values values;
    std::size_t tried = 0;
    for_each_binding(symbols_, universal.variables, values, [&] {
      instance.add(symbols_.substitute(universal.parts[0], world::view(values)));
      if (can_be_met(reachability_, instance)) instance.parts.clear();
      return instance.parts.empty() && ++tried < kMostInstancesTried;
    });
    return instance;
  }

  std::optional<ConjunctiveQuery> literal(const ConjunctiveQuery& need) {
    Achievers achievers = find_achievers(symbols_, need);
    if (achievers.rules.empty()) return achievers.complete ? without_achiever(need, achievers.mismatch) : stuck(need);
    std::erase_if(achievers.rules, [&](const Achiever& achiever) {
      return reachability_.is_unplanned(*achiever.rule, achiever.values);
    });
    if (achievers.rules.empty()) return achievers.complete ? unplanned(need) : stuck(need);

    std::optional<Text> dead_end;
    for (const Achiever& achiever : achievers.rules) {
      if (const pddl::Variable* empty = parameter_without_objects(symbols_, *achiever.rule)) {
        dead_end =
            say("trail.no_objects", "{rule} would make {fact} true, but no object is of type {type}.",
                {{"rule", name_of(achiever)}, {"fact", text_of(need)}, {"type", description_.types[empty->type].name}});
      } else if (!can_be_met(reachability_, achiever.needs)) {
        ConjunctiveQuery lacking = unmeetable_core(reachability_, achiever.needs);
        const bool is_circle = seen_.contains(text_of(lacking));
        Text text = blocked(need, achiever, lacking, is_circle);
        if (!is_circle) {
          said_.push_back(std::move(text));
          return lacking;
        }
        if (!dead_end) dead_end = std::move(text);
      }
    }
    if (!dead_end) return stuck(need);
    said_.push_back(std::move(*dead_end));
    return std::nullopt;
  }

  std::string name_of(const Achiever& achiever) const {
    if (!achiever.call.empty()) return achiever.call;
    const bool is_axiom =
        std::ranges::any_of(description_.axioms, [&](auto& axiom) { return &axiom == achiever.rule; });
    return is_axiom ? "An :axiom" : "A :derived rule";
  }

  Text blocked(const ConjunctiveQuery& need, const Achiever& achiever, const ConjunctiveQuery& lacking,
               bool is_circle) const {
    if (!is_circle) return say_blocked(name_of(achiever), text_of(need), lacking.texts(description_));
    return say("trail.circle",
               "{rule} would make {fact} true, but needs {needs} first, and nothing at the start breaks that circle.",
               {{"rule", name_of(achiever)}, {"fact", text_of(need)}, {"needs", text_of(lacking)}});
  }

  std::nullopt_t without_achiever(const ConjunctiveQuery& need, const std::optional<TypeMismatch>& mismatch) {
    const Formula& formula = need.parts[0];
    const std::string fact = description_.show(pddl::atom_in(formula), need.scope);
    if (formula.kind == Kind::Not) {
      said_.push_back(say("trail.never_removed", "{fact} is true at the start, and no action or axiom makes it false.",
                          {{"fact", fact}}));
    } else {
      said_.push_back(say("trail.never_added", "{fact} is false at the start, and no action or axiom makes it true.",
                          {{"fact", fact}}));
    }
    if (mismatch) {
      const pddl::Object& object = description_.objects[mismatch->object];
      said_.push_back(say("trail.wrong_type",
                          R"("{action}" would, but only for type {wanted}, and {object} is of type {type}.)",
                          {{"action", mismatch->action},
                           {"wanted", description_.types[mismatch->wanted].name},
                           {"object", object.name},
                           {"type", description_.types[object.type].name}}));
    }
    return std::nullopt;
  }

  std::nullopt_t unplanned(const ConjunctiveQuery& need) {
    said_.push_back(say("trail.unplanned",
                        "Only a step of the player's could make {fact} true, and the plan has none that does.",
                        {{"fact", text_of(need)}}));
    return std::nullopt;
  }

  std::nullopt_t stuck(const ConjunctiveQuery& need) {
    said_.push_back(say("trail.stuck", "Nothing that can happen makes {fact} true.", {{"fact", text_of(need)}}));
    return std::nullopt;
  }

  const ReachabilityAnalysis& reachability_;
  const world::Symbols& symbols_;
  const pddl::Description& description_;
  std::set<std::string> seen_;
  std::vector<Text> said_;
};

}  // namespace

std::vector<Text> explain_unreachable(const ReachabilityAnalysis& reachability, const ConjunctiveQuery& needs) {
  return UnreachabilityExplainer(reachability).follow(needs);
}

Text say_blocked(const std::string& rule, const std::string& fact, std::span<const std::string> needs) {
  return say(needs.size() == 1 ? "trail.needs" : "trail.needs_together",
             needs.size() == 1 ? "{rule} would make {fact} true, but needs {needs}, which is never true."
                               : "{rule} would make {fact} true, but needs {needs}, which are never true together.",
             {{"rule", rule}, {"fact", fact}, {"needs", listed(needs)}});
}

const pddl::Variable* parameter_without_objects(const world::Symbols& symbols, const pddl::Schema& rule) {
  const auto found = std::ranges::find_if(rule.parameters, [&](const pddl::Variable& parameter) {
    return parameter.type != pddl::kExpressionType && symbols.objects_of(parameter.type).empty();
  });
  return found == rule.parameters.end() ? nullptr : &*found;
}

}  // namespace agley::analysis
