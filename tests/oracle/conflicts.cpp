#include "tests/oracle/telling.hpp"

namespace agley::oracle {
namespace {

bool undoes(const Transition& step, Literal literal) {
  return std::ranges::any_of(step.events, [&](const Event& event) { return event.gives.contains(!literal); });
}

class ConflictChecker {
 public:
  ConflictChecker(Scene& scene, const Tale& tale, const Telling& telling)
      : scene_(scene), tale_(tale), telling_(telling), end_(telling.tree.nodes[telling.story.size()]) {}

  void check(const Tale::Conflict& conflict) {
    const auto require = [&](bool met, const std::string& otherwise) {
      if (!met)
        throw Invalid("the conflict of step " + std::to_string(conflict.step) + " with " + conflict.blocked +
                      otherwise);
    };
    require(conflict.step < telling_.story.size(), " is past the story's end");
    const Transition& step = *telling_.tree.edges[telling_.story[conflict.step]].step;
    const Literal fact = read_fact(conflict.fact, step);
    const Action* blocked = scene_.world.read_action(conflict.blocked);
    require(conflict.by ? step.action->involves(object(*conflict.by)) : step.action->agents.empty(),
            " is not by an agent of that step");
    require(undoes(step, fact), " is over " + conflict.fact + ", which that step leaves alone");

    if (const auto index = conflict.plan_index) {
      require(*index < scene_.plan.size() && scene_.plan[*index] == blocked, " has the wrong place in the plan");
      require(*index >= end_.played, " blocks a step that was executed");
      require(scene_.settings.party().has(object(conflict.thwarted)) && blocked->involves(object(conflict.thwarted)),
              " blocks a player, not " + conflict.thwarted);
      require(plan_step_relies_on(*index, fact), " is over " + conflict.fact + ", which the player does not rely on");
      return;
    }
    bool found = false;
    for (std::uint32_t world = 0; world < telling_.intended.size(); ++world) {
      found = found || (conflict.intended.value_or(world) == world && blocks(conflict, world, blocked, fact));
    }
    require(found, " fits no intended world");
  }

  // The plainest conflict of all must be reported: someone else took away what the player's next step relies on.
  void check_none_missing() {
    if (end_.played >= scene_.plan.size() || scene_.world.step(scene_.plan[end_.played], end_.state) != nullptr) return;
    if (std::ranges::any_of(*tale_.conflicts, [](const auto& conflict) { return conflict.plan_index.has_value(); })) {
      return;
    }
    const Transition& next = as_planned(end_.played);
    for (const Literal need : next.events[0].needs) {
      const Terms& terms = scene_.world.terms;
      const bool lost = terms[terms.subject_of(need.fact)].kind == pddl::Kind::Atom &&
                        scene_.world.holds(need.fact, end_.state) != need.truth;
      const Edge* culprit = lost ? last_to_undo(need) : nullptr;
      if (culprit != nullptr && !culprit->by_player) {
        throw Invalid("no conflict says that " + culprit->step->action->text + " blocks " + next.action->text);
      }
    }
  }

 private:
  // An integer is named without a direction. The one at stake is the opposite of the way that the step moves it.
  Literal read_fact(const std::string& text, const Transition& step) {
    Terms& terms = scene_.world.terms;
    if (const auto fluent = terms.find_fluent(text)) return {*fluent, undoes(step, {*fluent, true})};
    const std::optional<Literal> literal = terms.as_literal(terms.read(text));
    if (!literal) throw Invalid("a conflict is over " + text + ", which is no literal");
    return *literal;
  }

  pddl::ObjectId object(const std::string& name) const {
    const auto found = scene_.world.terms.description().objects.find(name);
    if (!found) throw Invalid("a conflict names " + name + ", who does not exist");
    return *found;
  }

  const Edge* last_to_undo(Literal literal) const {
    const Edge* last = nullptr;
    for (const EdgeId id : telling_.story) {
      if (undoes(*telling_.tree.edges[id].step, literal)) last = &telling_.tree.edges[id];
    }
    return last;
  }

  // A step of the plan as it goes when nobody else acts.
  const Transition& as_planned(std::uint32_t index) {
    const Transition* step =
        scene_.world.step(scene_.plan[index], index == 0 ? scene_.start : as_planned(index - 1).after);
    if (step == nullptr) throw Invalid("the player's plan cannot run");
    return *step;
  }

  bool plan_step_relies_on(std::uint32_t index, Literal fact) {
    return as_planned(index).events[0].needs.contains(fact) ||
           std::ranges::any_of(telling_.tree.edges, [&](const Edge& edge) {
             return edge.by_player && telling_.tree.nodes[edge.from].played == index &&
                    edge.step->events[0].needs.contains(fact);
           });
  }

  // The plan is that of someone who acts in the intended world, or in the part of the story that leads to it.
  bool blocks(const Tale::Conflict& conflict, std::uint32_t world, const Action* blocked, Literal fact) const {
    const std::uint32_t after = tale_.intended[world].after;
    if (conflict.step < after) return false;
    Path whole(telling_.story.begin(), telling_.story.begin() + after);
    whole.insert(whole.end(), telling_.intended[world]->begin(), telling_.intended[world]->end());
    const auto is_theirs = [&](EdgeId id) {
      return telling_.tree.edges[id].step->action->involves(object(conflict.thwarted));
    };
    const auto is_blocked = [&](EdgeId id) {
      const Transition& step = *telling_.tree.edges[id].step;
      return id >= telling_.story.size() && step.action == blocked && step.events[0].needs.contains(fact);
    };
    return std::ranges::any_of(whole, is_theirs) && std::ranges::any_of(whole, is_blocked);
  }

  Scene& scene_;
  const Tale& tale_;
  const Telling& telling_;
  const Node& end_;
};

}  // namespace

void check_conflicts(Scene& scene, const Tale& tale, const Telling& telling) {
  if (!tale.conflicts) return;
  ConflictChecker checker(scene, tale, telling);
  for (const Tale::Conflict& conflict : *tale.conflicts) checker.check(conflict);
  checker.check_none_missing();
}

}  // namespace agley::oracle
