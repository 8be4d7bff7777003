#include "planner/story/utility/utility_space.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

using pddl::Formula;
using pddl::Kind;
using task::Quantity;

// The grounding would merge the cases of different conditionals into one sum, and a heuristic needs to know which
// exclude each other.
class UtilityCompiler {
 public:
  explicit UtilityCompiler(const task::Grounding& grounding) : grounding_(grounding) {}

  Quantity compile(const Formula& number) {
    if (number.parts.empty() || number.kind == Kind::Fluent)
      return grounding_.compile_number(as_believed(number), world::view(bindings_));
    if (number.parts[0].kind == Kind::Weighted) return cases(number);
    std::vector<Quantity> parts;
    if (number.kind == Kind::Believes) {
      believers_.push_back(number.parts[0]);
      parts.push_back(compile(number.parts[1]));
      believers_.pop_back();
    } else {
      world::for_each_binding(grounding_.symbols(), number.variables, bindings_, [&] {
        for (const Formula& part : number.parts) parts.push_back(compile(part));
        return true;
      });
    }
    return joined(operator_of(number.kind), parts);
  }

 private:
  static Quantity::Kind operator_of(Kind kind) {
    if (kind == Kind::Subtract) return Quantity::Kind::Subtract;
    if (kind == Kind::Multiply) return Quantity::Kind::Multiply;
    return kind == Kind::Divide ? Quantity::Kind::Divide : Quantity::Kind::Add;
  }

  // By halves, so that a long sum is a shallow tree.
  static Quantity joined(Quantity::Kind kind, std::span<Quantity> parts) {
    if (parts.size() < 2) return parts.empty() ? Quantity() : std::move(parts[0]);
    Quantity whole{.kind = kind};
    whole.parts.push_back(joined(kind, parts.first(parts.size() / 2)));
    whole.parts.push_back(joined(kind, parts.subspan(parts.size() / 2)));
    return whole;
  }

  Formula as_believed(Formula formula) const {
    for (const Formula& believer : std::views::reverse(believers_))
      formula = pddl::belief(believer, std::move(formula));
    return formula;
  }

  Quantity cases(const Formula& conditional) {
    std::vector<task::Weight> weights;
    for (const Formula& branch : conditional.parts) {
      task::Condition when = grounding_.compile(as_believed(branch.parts[0]), world::view(bindings_));
      if (when.is_empty()) return compile(branch.parts[1]);
      if (!when.is_never()) weights.push_back({std::move(when), compile(branch.parts[1])});
    }
    return {.kind = Quantity::Kind::Weighted,
            .weights = std::make_shared<const std::vector<task::Weight>>(std::move(weights))};
  }

  const task::Grounding& grounding_;
  world::Values bindings_;
  pddl::Formulas believers_;
};

}  // namespace

UtilitySpace::UtilitySpace(const task::Grounding& grounding, std::uint32_t planning_depth)
    : grounding_(grounding),
      beliefs_(*grounding.task().beliefs),
      stepper_(grounding.task()),
      index_(grounding.task()),
      start_(std::uint32_t{beliefs_.states.intern(grounding.start())}),
      unplanned_levels_(static_cast<int>(beliefs_.depth_left(grounding.start()) - planning_depth)),
      utilities_(beliefs_.characters.size() + 1) {
  std::vector<task::ActionId> actions(task().first_axiom);
  std::iota(actions.begin(), actions.end(), 0U);
  index_.offer(actions);
  const pddl::Utilities& written = *grounding.situation().description().utilities;
  UtilityCompiler compiler(grounding);
  utilities_.back() = compiler.compile(written.of_author);
  for (const auto& [character, utility] : written.of_characters) {
    if (beliefs_.mind_of(character) != task::kNoMind) utilities_[number_of(character)] = compiler.compile(utility);
  }
}

VertexId UtilitySpace::step(VertexId from, task::ActionId action, task::Trace* trace) {
  if (trace != nullptr) {
    task::State traced(state(from));
    stepper_.apply(action, traced, trace);
  }
  return std::uint32_t{stepper_.successor(std::uint32_t{from}, action)};
}

VertexId UtilitySpace::without_beliefs(VertexId vertex) {
  task::State plain(state(vertex));
  for (task::MindId mind = 0; mind < beliefs_.characters.size(); ++mind) beliefs_.set_id(plain, mind, 0);
  beliefs_.set_viewpoint(plain, task::kNoMind, 0);
  task().copy_beliefs_to_facts(plain);
  return std::uint32_t{beliefs_.states.intern(plain)};
}

}  // namespace agley::story
