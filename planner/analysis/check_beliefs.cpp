// Beliefs that the world is too shallow to keep, and those that leave a character thinking that one thing is in two
// places. A surprise drops what it contradicts, but `:init` and effects change just the facts that they name.
#include <fmt/core.h>

#include <algorithm>

#include "planner/analysis/check_context.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/world/belief_list.hpp"

namespace agley::analysis {
namespace {

void warn_of_believed_rival(CheckContext& context, const world::Belief& belief, const pddl::Place& place) {
  world::Situation believed = context.start();
  const world::Symbols& symbols = *believed.symbols;
  for (const world::ObjectId believer : belief.believers) believed = believed.believed_by(believer);
  const world::Atom& fact = belief.assignment.atom;
  for (const world::Atom& pattern : symbols.exclusive_with(fact)) {
    for (const world::Atom& rival : believed.state.matching(pattern.head, world::view(pattern.arguments))) {
      if (rival == fact || !believed.state.get(fact)) continue;
      context.warn(place, fmt::format("{} and {} are never true together, but both are believed; add {}",
                                      symbols.text(fact), symbols.text(rival),
                                      world::belief_text(symbols, {belief.believers, {rival, std::nullopt}})));
      return;
    }
  }
}

// Any instance will do to learn which predicates exclude it.
std::optional<world::Atom> instance_of(const world::Symbols& symbols, const world::Occurrence& write) {
  world::Atom instance{world::head_of(*write.formula), {}};
  for (const pddl::Formula& term : write.formula->parts) {
    if (!term.is_term()) return std::nullopt;
    const std::vector<world::ObjectId>& objects = symbols.objects_of(write.types[instance.arguments.size()]);
    if (term.kind == pddl::Kind::Variable && objects.empty()) return std::nullopt;
    instance.arguments.push_back(term.kind == pddl::Kind::Object ? world::Value{term.index}
                                                                 : world::Value{objects.back()});
  }
  return instance;
}

void warn_of_kept_rivals(CheckContext& context, const world::LiftedRule& rule, const world::Occurrence& write) {
  const world::Symbols& symbols = *context.start().symbols;
  const std::optional<world::Atom> fact = instance_of(symbols, write);
  const std::vector<world::Atom> rivals = fact ? symbols.exclusive_with(*fact) : std::vector<world::Atom>();
  const auto drops_a_rival = [&](const world::Occurrence& other) {
    return other.is_believed && other.polarity != world::Polarity::Positive &&
           (other.is_any_literal() ||
            std::ranges::count(rivals, world::head_of(*other.formula), &world::Atom::head) > 0);
  };
  if (rivals.empty() || std::ranges::any_of(rule.writes, drops_a_rival)) return;
  context.warn(
      rule.schema->place_at(write.formula->offset),
      fmt::format(
          R"(whoever comes to believe this "{}" fact also keeps the one that it replaces: the rules never make it )"
          R"(true together with another "{}" fact. Delete that inside the "believes", or use an object fluent)",
          context.description().predicates[write.formula->index].name,
          context.description().predicates[world::index_of(rivals.back().head)].name));
}

// How many minds deep it goes. A goal is judged in its holder's.
std::uint32_t depth_of(const pddl::Formula& formula, const pddl::Formula* owner) {
  const bool is_goal = formula.kind == pddl::Kind::Atom && formula.index == pddl::kIntends;
  const bool enters = (is_goal || formula.kind == pddl::Kind::Believes) && !formula.parts.empty();
  std::uint32_t deepest = 0;
  for (const pddl::Formula& part : formula.parts)
    deepest = std::max(deepest, depth_of(part, enters ? formula.parts.data() : owner));
  const bool is_deeper = enters && (owner == nullptr || !pddl::same_formula(*owner, formula.parts[0]));
  return deepest + (is_deeper && (!is_goal || deepest > 0) ? 1 : 0);
}

void warn_if_too_deep(CheckContext& context, const pddl::Formula& formula, const pddl::Place& place) {
  const std::uint32_t depth = depth_of(formula, nullptr);
  if (depth <= context.description().belief_depth || !place.source) return;
  context.warn(place,
               fmt::format("this needs a belief_depth of {}, but the world's is {}; at that depth a character takes "
                           "everyone to believe the same",
                           depth, context.description().belief_depth));
}

}  // namespace

void check_beliefs_are_kept(CheckContext& context) {
  const pddl::Description& description = context.description();
  for (const world::LiftedRule& rule : context.start().symbols->rules().rules())
    warn_if_too_deep(context, pddl::conjunction({rule.schema->condition, rule.schema->effect}), rule.schema->place);
  for (const pddl::Formula& fact : description.initial)
    warn_if_too_deep(context, fact, description.place_of_initial(fact));
}

void check_beliefs_are_consistent(CheckContext& context) {
  const world::Symbols& symbols = *context.start().symbols;
  for (const world::LiftedRule& rule : symbols.rules().rules()) {
    for (const world::Occurrence& write : rule.writes) {
      const bool adds_belief = write.is_believed && write.polarity == world::Polarity::Positive;
      if (adds_belief && write.formula->kind == pddl::Kind::Atom && rule.schema->place.source) {
        warn_of_kept_rivals(context, rule, write);
      }
    }
  }
  for (const pddl::Formula& fact : context.description().initial) {
    if (fact.kind != pddl::Kind::Believes) continue;
    world::Effects stated;
    world::add_stated(symbols, fact, stated);
    for (const world::Belief& belief : stated.beliefs) {
      if (!belief.assignment.content || world::is_function(belief.assignment.atom.head)) continue;
      warn_of_believed_rival(context, belief, context.description().place_of_initial(fact));
    }
  }
}

}  // namespace agley::analysis
