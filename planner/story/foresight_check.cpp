#include "planner/story/foresight_check.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "planner/story/search_context.hpp"

namespace agley::story {

// `facts` are those that `from` stands for, without anyone's beliefs.
world::State ForesightCheck::lift(world::State facts, task::StateView from, task::StateView to) const {
  const task::Task& task = context_.task();
  std::vector<world::Assignment> changes;
  for (task::FactId fact = 0; fact < task.fact_count; ++fact) {
    const double value = task.value(fact, to);
    if (value == task.value(fact, from) || !context_.grounding().believers_of(context_.lift_fact(fact)).empty())
      continue;
    const bool is_set = value != 0 || task.is_movement(fact);
    changes.push_back(
        {context_.grounding().atom(context_.lift_fact(fact)), is_set ? world::Content(value) : std::nullopt});
  }
  facts.assign(changes);
  if (!task.beliefs) return facts;

  std::vector<world::State::Mind> minds;
  for (task::MindId mind = 0; mind < task.beliefs->characters.size(); ++mind) {
    if (!task.beliefs->has_own_state(to, mind)) continue;
    world::State believed = lift(facts, to, task.beliefs->believed(to, mind));
    if (believed == facts) continue;
    minds.push_back({task.beliefs->characters[mind], std::make_shared<const world::State>(std::move(believed))});
  }
  facts.set_minds(std::move(minds));
  return facts;
}

// Whatever the task has no fact for stays as the character believed it at the start.
world::Situation ForesightCheck::lift(VertexId vertex, world::ObjectId character) const {
  world::Situation situation = context_.problem().situation.believed_by(character);
  const task::StateView state = context_.state(vertex);
  situation.state = lift(situation.state.without_minds(), context_.believed_state(context_.start(), character), state);
  if (const task::Beliefs* beliefs = context_.task().beliefs.get())
    situation.viewpoint.depth = situation.description().belief_depth - beliefs->depth_left(state);
  return situation;
}

bool ForesightCheck::deters(task::IntentionId intention, VertexId before, VertexId after) {
  const std::tuple question(intention, before, after);
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  const world::Intention reason = context_.lift_intention(intention);
  const world::Situation then = lift(after, reason.character);
  const bool is_deterred = foresight_.is_threatened(then, reason) &&
                           foresight_.deterrent(lift(before, reason.character), then, reason).has_value();
  answers_.emplace(question, is_deterred);
  return is_deterred;
}

}  // namespace agley::story
