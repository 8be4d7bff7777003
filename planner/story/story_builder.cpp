#include "planner/story/story_builder.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/causality.hpp"
#include "planner/story/imagined_worlds.hpp"
#include "planner/story/mistakes.hpp"

namespace agley::story {
namespace {

using task::ActionId;

// The story, the explanations of its steps, and the explanations of theirs, as one tree.
class WorldTree {
 public:
  WorldTree(SearchContext& context, Explainer& explainer, const ExplainedPlan& explained_plan, Explainer* strict)
      : context_(context), explainer_(explainer), strict_(strict), story_length_(explained_plan.steps.size()) {
    moments_.push_back({.vertex = context.start()});
    for (std::uint32_t index = 0; index < story_length_; ++index) {
      moments_[index].children.push_back(index + 1);
      moments_.push_back({index, explained_plan.steps[index], explained_plan.vertices[index + 1]});
    }
    for (std::uint32_t index = 0; index < story_length_; ++index) {
      for (const Explanation& reason : explained_plan.reasons[index]) grow(index + 1, reason.steps);
    }
    for (auto index = static_cast<std::uint32_t>(story_length_ + 1); index < moments_.size(); ++index) {
      const ActionId action = moments_[index].action;
      if (!context.needs_reasons(action)) continue;
      for (const world::ObjectId agent : context.task().rules[action].agents) explain(index, agent);
    }
  }

  std::vector<IntendedWorld> intended() const {
    std::vector<IntendedWorld> worlds;
    for (auto leaf = static_cast<std::uint32_t>(story_length_ + 1); leaf < moments_.size(); ++leaf) {
      if (!moments_[leaf].children.empty()) continue;
      IntendedWorld& world = worlds.emplace_back(IntendedWorld{.after = leaf});
      for (; world.after > story_length_; world.after = moments_[world.after].parent) {
        world.steps.push_back(context_.lift(moments_[world.after].action));
      }
      std::ranges::reverse(world.steps);
    }
    std::ranges::stable_sort(worlds, {}, &IntendedWorld::after);
    return worlds;
  }

 private:
  struct Moment {
    std::uint32_t parent = 0;
    ActionId action = 0;
    VertexId vertex = 0;
    boost::container::small_vector<std::uint32_t, 2> children;
  };

  // This ends, since each explainer's answers rest on its earlier ones, and the strict one's only on its own.
  void explain(std::uint32_t moment, world::ObjectId agent) {
    const ActionId action = moments_[moment].action;
    const VertexId before = moments_[moments_[moment].parent].vertex;
    const auto is_in_tree = [&](Explainer& judge) {
      std::vector<ActionId> sequel;
      return any_line(moment, sequel, [&] { return judge.explanation_in(before, action, agent, sequel).has_value(); });
    };
    if (strict_ != nullptr && is_in_tree(*strict_)) return;
    if (strict_ != nullptr && strict_->explain_for(before, action, agent) == Verdict::Explained) {
      grow(moment, strict_->explanation(before, action, agent).steps);
    } else if (!is_in_tree(explainer_)) {
      grow(moment, explainer_.explanation(before, action, agent).steps);
    }
  }

  // Whether the test holds with `line` extended to some leaf below the moment.
  template <typename Test>
  bool any_line(std::uint32_t from, std::vector<ActionId>& line, const Test& test) const {
    if (moments_[from].children.empty()) return test();
    return std::ranges::any_of(moments_[from].children, [&](std::uint32_t child) {
      line.push_back(moments_[child].action);
      const bool found = any_line(child, line, test);
      line.pop_back();
      return found;
    });
  }

  void grow(std::uint32_t from, Steps steps) {
    for (const ActionId action : steps) {
      auto& children = moments_[from].children;
      const auto found =
          std::ranges::find_if(children, [&](std::uint32_t child) { return moments_[child].action == action; });
      if (found != children.end()) {
        from = *found;
        continue;
      }
      children.push_back(static_cast<std::uint32_t>(moments_.size()));
      moments_.push_back({from, action, context_.step(moments_[from].vertex, action)});
      from = static_cast<std::uint32_t>(moments_.size() - 1);
    }
  }

  SearchContext& context_;
  Explainer& explainer_;
  Explainer* strict_;
  std::size_t story_length_;
  std::vector<Moment> moments_;  // the story's come first
};

// The story's own steps may be free of detours for this agent although one of them is a detour for its own.
std::optional<Explanation> without_detour(Explainer& strict, VertexId vertex, ActionId action, world::ObjectId agent,
                                          Steps sequel) {
  if (strict.explain_for(vertex, action, agent, sequel) != Verdict::Explained) {
    return strict.explanation_in(vertex, action, agent, sequel);
  }
  return strict.best_explanation(vertex, action, agent, sequel);
}

}  // namespace

ExplainedPlan explain_plan(SearchContext& context, Explainer& explainer, std::vector<ActionId> steps,
                           Explainer* strict) {
  ExplainedPlan explained_plan{.vertices = context.walk(context.start(), steps)};
  explained_plan.reasons.resize(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (!context.needs_reasons(steps[index])) continue;
    for (const world::ObjectId agent : context.task().rules[steps[index]].agents) {
      const VertexId vertex = explained_plan.vertices[index];
      const Steps sequel = Steps(steps).subspan(index + 1);
      std::optional<Explanation> reason;
      if (strict != nullptr) reason = without_detour(*strict, vertex, steps[index], agent, sequel);
      if (!reason) reason = explainer.best_explanation(vertex, steps[index], agent, sequel);
      explained_plan.reasons[index].push_back(std::move(*reason));
    }
  }
  explained_plan.steps = std::move(steps);
  return explained_plan;
}

Story build_story(SearchContext& context, Explainer& explainer, const ExplainedPlan& explained_plan,
                  Explainer* strict) {
  const StoryProblem& problem = context.problem();
  Story story{.intended = context.task().beliefs ? imagined_worlds(explainer, explained_plan)
                                                 : WorldTree(context, explainer, explained_plan, strict).intended()};
  story.steps.resize(explained_plan.steps.size());
  for (std::size_t index = 0; index < explained_plan.steps.size(); ++index) {
    Step& step = story.steps[index];
    step.action = context.lift(explained_plan.steps[index]);
    step.by_player = context.is_players(explained_plan.steps[index]);
    for (const Explanation& reason : explained_plan.reasons[index]) {
      step.reasons.push_back(context.lift_intention(reason.intention));
      const task::Intention& intention = context.task().intentions[reason.intention];
      if (!context.task().beliefs) continue;
      step.mistaken.push_back(mistakes_in(context, explained_plan.vertices[index], explained_plan.steps[index],
                                          intention.character, reason.steps, intention.goal));
    }
  }
  complete_story(context.grounding(), problem.settings, problem.plan, problem.goal, story);
  return story;
}

}  // namespace agley::story
