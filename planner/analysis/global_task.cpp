#include "planner/analysis/global_task.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "planner/analysis/object_partition.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/search/relaxed_reachability.hpp"
#include "planner/story/goal_pattern.hpp"
#include "planner/task/chain_walk.hpp"
#include "planner/world/world.hpp"

namespace agley::analysis {
namespace {

struct Granularity {
  Equivalence equivalence = Equivalence::Type;
  bool keeps_named = false;
  std::int64_t most_rules = 0;
};

// The finest first.
constexpr std::array kGranularities{
    Granularity{Equivalence::Traits, true, 50'000},
    Granularity{Equivalence::Traits, false, 50'000},
    Granularity{Equivalence::Component, false, 50'000},
    Granularity{Equivalence::Type, false, task::kMaxGroundRules},
};

world::Action image_of(const world::Action& action, const world::Symbols& real, const Abstraction& abstraction,
                       const world::Symbols& small) {
  world::Action image = action;
  for (world::Value& value : image.arguments) value = small.intern(abstraction.term(real.formula(value)));
  return image;
}

std::set<world::ObjectId> objects_apart(const GlobalTaskRequest& request, const Granularity& granularity) {
  std::set<world::ObjectId> apart;
  if (granularity.keeps_named) {
    apart = request.named;
    for (const world::LiftedRule& rule : request.start.symbols->rules().rules()) {
      pddl::add_named_objects({.parts = rule.schema->agents}, apart);
      pddl::add_named_objects(rule.schema->condition, apart);
      pddl::add_named_objects(rule.schema->effect, apart);
    }
  }
  apart.insert(request.party.members.begin(), request.party.members.end());
  return apart;
}

bool is_plain_literal(const pddl::Formula& goal) {
  const pddl::Formula& atom = pddl::atom_in(goal);
  return atom.kind == pddl::Kind::Atom && std::ranges::all_of(atom.parts, &pddl::Formula::is_term);
}

}  // namespace

std::unique_ptr<const GlobalTask> GlobalTask::of(const GlobalTaskRequest& request, const world::Deadline& deadline) {
  const bool has_beliefs = request.start.may_be_mistaken();
  if (request.try_exact && !has_beliefs) {
    const task::GroundingScope all{.given = request.given, .others = task::GroundingScope::Others::All};
    if (std::optional<task::Grounding> grounding = task::Grounding::of(request.start, all, deadline)) {
      return std::make_unique<GlobalTask>(request.start, std::nullopt, std::move(*grounding));
    }
  }
  try {
    if (request.try_exact && has_beliefs) {
      std::vector<world::ObjectId> themselves(request.start.description().objects.size());
      std::iota(themselves.begin(), themselves.end(), 0);
      if (auto global_task = merging(request, std::move(themselves), task::kMaxGroundRules, deadline))
        return global_task;
    }
    for (const Granularity& granularity : kGranularities) {
      if (deadline.passed()) break;
      auto representatives =
          representatives_by(granularity.equivalence, request.start, objects_apart(request, granularity));
      if (auto global_task = merging(request, std::move(representatives), granularity.most_rules, deadline))
        return global_task;
    }
    return nullptr;
  } catch (const NotAbstractable&) {
    return nullptr;
  }
}

std::unique_ptr<const GlobalTask> GlobalTask::merging(const GlobalTaskRequest& request,
                                                      std::vector<world::ObjectId> representatives,
                                                      std::int64_t most_rules, const world::Deadline& deadline) {
  Abstraction abstraction(request.start, std::move(representatives));
  const world::Situation small = world::World(abstraction.description()).start();
  task::GroundingScope all{.others = task::GroundingScope::Others::All, .most_rules = most_rules};
  all.given.reserve(request.given.size());
  for (const world::Action& step : request.given) {
    all.given.push_back(image_of(step, *request.start.symbols, abstraction, *small.symbols));
  }
  std::optional<task::Grounding> grounding = task::Grounding::of(small, all, deadline);
  return grounding ? std::make_unique<GlobalTask>(request.start, std::move(abstraction), std::move(*grounding))
                   : nullptr;
}

GlobalTask::GlobalTask(const world::Situation& real, std::optional<Abstraction> abstraction, task::Grounding grounding)
    : real_(real.symbols), abstraction_(std::move(abstraction)), grounding_(std::move(grounding)) {
  if (!abstraction_) {
    find_motives(grounding_.task());
    return;
  }
  // Chains pass through the happenings that stand for axioms, so for the walk those are axioms again.
  task::Task task = grounding_.task();
  while (task.first_axiom > 0 && grounding_.action(task.first_axiom - 1).schema >= real.description().actions.size()) {
    --task.first_axiom;
  }
  find_motives(task);
}

void GlobalTask::find_motives(const task::Task& task) {
  search::RelaxedReachability reach(grounding_, grounding_.start());
  for (task::ActionId action = 0; action < grounding_.task().first_axiom; ++action) reach.allow(action);
  const auto firing = [&](task::OperatorId op) {
    return reach.fired(op) ? std::optional(task::Firing{}) : std::nullopt;
  };
  task::ChainWalk walk(task, grounding_.relaxed());
  for (task::IntentionId id = 0; id < task.intentions.size(); ++id)
    motives_.push_back(walk.actions_serving(id, firing));
}

std::optional<task::ActionId> GlobalTask::find(const world::Action& action) const {
  return grounding_.find(abstraction_ ? image_of(action, *real_, *abstraction_, grounding_.symbols()) : action);
}

std::optional<task::IntentionId> GlobalTask::find(world::Intention intention) const {
  if (!abstraction_) return grounding_.find(intention);
  const world::Value goal = grounding_.symbols().intern(abstraction_->term(real_->expression(intention.goal)));
  return grounding_.find(world::Intention{representative(intention.character), goal});
}

task::Condition GlobalTask::compile(const pddl::Formula& condition, world::Arguments bindings) const {
  if (!abstraction_) return grounding_.compile(condition, bindings);
  try {
    return grounding_.compile(abstraction_->condition(condition), bindings);
  } catch (const NotAbstractable&) {
    return {};
  }
}

bool GlobalTask::may_match(const story::GoalPattern& pattern, task::IntentionId intention) const {
  story::GoalPattern image = pattern;
  if (abstraction_) {
    if (pattern.character) image.character = representative(*pattern.character);
    // Other goals change their shape, so for those only the character is compared.
    image.goal = is_plain_literal(pattern.goal) ? abstraction_->term(pattern.goal) : pddl::variable_term(1);
  }
  return story::first_match(std::span(&image, 1), grounding_.symbols(), grounding_.intention(intention)) == 0;
}

task::State GlobalTask::state_of(const world::Situation& later) const {
  task::State state = grounding_.start();
  if (abstraction_) return state;
  const task::Task& task = grounding_.task();
  for (task::FactId fact = 0; fact < task.fact_count; ++fact) {
    const world::Content content = later.state.get(grounding_.atom(fact));
    if (!task.is_movement(fact)) {
      state.set(task::Literal(fact, content.has_value()));
    } else if (content) {
      state.set(task.fluent_of(fact), *content);
    }
  }
  return state;
}

}  // namespace agley::analysis
