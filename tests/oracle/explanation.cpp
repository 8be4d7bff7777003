#include "tests/oracle/explanation.hpp"

#include <deque>
#include <map>
#include <tuple>

#include "tests/oracle/chain.hpp"

namespace agley::oracle {
namespace {

// For `no_detours`: how the same steps go without the one that is being explained.
struct Replay {
  const State* state = nullptr;  // null if detours are allowed
  bool player_stuck = false;
};

struct Trail {
  const Trail* parent = nullptr;
  EdgeId edge = 0;
  Chain chain;
  Replay replay;
};

Literals conjunct_literals(const Terms& terms, TermId goal) {
  Literals literals;
  for (const TermId part : terms[goal].kind == pddl::Kind::And ? terms[goal].parts : std::vector{goal}) {
    if (const auto literal = terms.as_literal(part)) literals.insert(*literal);
  }
  return literals;
}

bool are_opposed(const Terms& terms, TermId one, TermId other) {
  const Literals others = conjunct_literals(terms, other);
  return std::ranges::any_of(conjunct_literals(terms, one), [&](Literal literal) { return others.contains(!literal); });
}

class ExplanationSearch {
 public:
  ExplanationSearch(Scene& scene, const Graph& graph, Intention intention)
      : scene_(scene),
        graph_(graph),
        intention_(intention),
        character_(scene.character_of(intention)),
        goal_(scene.goal_of(intention)),
        follower_(scene.world.terms, character_) {}

  std::optional<Path> run(EdgeId first, std::int64_t& effort, const std::function<bool(const Path&)>& suits) {
    const Transition& step = *graph_.edges[first].step;
    if (!step.before->facts.contains(intention_) || scene_.world.holds(goal_, step.before)) return std::nullopt;
    for (const Intention other : scene_.intentions(character_, step.before)) {
      if (scene_.priority(other) < scene_.priority(intention_)) dearer_goals_.push_back(scene_.goal_of(other));
    }
    const Replay without{scene_.settings.believability.no_detours ? step.before : nullptr};
    if (arrives(nullptr, first, follower_.start(step), without) && (!suits || suits({first}))) return Path{first};

    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows while it is read
    for (std::size_t next = 0; next < trails_.size(); ++next) {
      const Trail& trail = trails_[next];
      for (const EdgeId id : graph_.nodes[graph_.edges[trail.edge].to].edges) {
        const Edge& edge = graph_.edges[id];
        if (!edge.usable) continue;
        if (--effort < 0) throw GaveUp();
        if (arrives(&trail, id, follower_.follow(trail.chain, *edge.step), replayed(trail.replay, edge)) &&
            (!suits || suits(path_to(&trail, id)))) {
          return path_to(&trail, id);
        }
      }
    }
    return std::nullopt;
  }

 private:
  static Path path_to(const Trail* trail, EdgeId last) {
    Path path{last};
    for (; trail != nullptr; trail = trail->parent) path.insert(path.begin(), trail->edge);
    return path;
  }

  // Says whether this step completes an explanation. If it does not but one could still follow, queues its chains.
  bool arrives(const Trail* parent, EdgeId id, const Chains& chains, Replay replay) {
    const Edge& edge = graph_.edges[id];
    const State* after = edge.step->after;
    if (costs_too_much(*edge.step) || (replay.state != nullptr && scene_.world.holds(goal_, replay.state)))
      return false;
    if (scene_.world.holds(goal_, after)) {
      return std::ranges::any_of(chains, [&](const Chain& chain) { return follower_.reaches(chain, goal_, *after); });
    }
    if (!after->facts.contains(intention_)) return false;
    Chains& seen = seen_[{edge.to, replay.state, replay.player_stuck}];
    for (const Chain& chain : chains) {
      if (add_if_new(seen, chain)) trails_.push_back({parent, id, chain, replay});
    }
    return false;
  }

  bool costs_too_much(const Transition& step) const {
    for (const TermId dearer : dearer_goals_) {
      if (scene_.world.holds(dearer, step.before) && !scene_.world.holds(dearer, step.after)) return true;
      for (const Intention held : scene_.intentions(character_, step.after)) {
        const bool is_new = !step.before->facts.contains(held);
        if (is_new && are_opposed(scene_.world.terms, scene_.goal_of(held), dearer)) return true;
      }
    }
    return false;
  }

  bool another_lost_a_motive(const Transition& step, const State* replayed_state) const {
    return std::ranges::any_of(step.action->agents, [&](pddl::ObjectId agent) {
      return agent != character_ &&
             !std::ranges::includes(scene_.intentions(agent, replayed_state), scene_.intentions(agent, step.before));
    });
  }

  Replay replayed(Replay replay, const Edge& edge) {
    if (replay.state == nullptr) return replay;
    const bool skipped = edge.by_player ? replay.player_stuck : another_lost_a_motive(*edge.step, replay.state);
    const Transition* step = skipped ? nullptr : scene_.world.step(edge.step->action, replay.state);
    if (step == nullptr) return {replay.state, replay.player_stuck || edge.by_player};
    return {step->after, replay.player_stuck};
  }

  Scene& scene_;
  const Graph& graph_;
  Intention intention_;
  pddl::ObjectId character_;
  TermId goal_;
  ChainFollower follower_;
  std::vector<TermId> dearer_goals_;
  std::deque<Trail> trails_;
  std::map<std::tuple<NodeId, const State*, bool>, Chains> seen_;
};

}  // namespace

std::optional<Path> shortest_explanation(Scene& scene, const Graph& graph, EdgeId first, Intention intention,
                                         std::int64_t& effort, const std::function<bool(const Path&)>& suits) {
  const std::optional<EdgeId> imagined = graph.as_imagined_by(scene.character_of(intention), first);
  return imagined ? ExplanationSearch(scene, graph, intention).run(*imagined, effort, suits) : std::nullopt;
}

std::set<std::string> mistakes_of(const Scene& scene, const Graph& graph, const Path& explanation, Intention intention,
                                  const State* truth) {
  const Terms& terms = scene.world.terms;
  const Evaluator believed(terms, *graph.edges[explanation.front()].step->before);
  // Backwards from the goal. An axiom counts only if something later relies on it.
  Literals granted;
  Evaluator(terms, *graph.edges[explanation.back()].step->after).add_support(scene.goal_of(intention), granted);
  for (const EdgeId id : Path(explanation.rbegin(), explanation.rend())) {
    const std::vector<Event>& events = graph.edges[id].step->events;
    for (std::size_t index = events.size(); index-- > 0;) {
      const Event& event = events[index];
      Literals earlier;
      bool counts = index == 0;
      for (const Literal written : granted) {
        const Literal need = *believed.resolved({written}).begin();
        counts = counts || event.gives.contains(need);
        if (!event.cuts.contains(!need)) earlier.insert(written);
      }
      if (counts) earlier.insert(event.written.begin(), event.written.end());
      granted = std::move(earlier);
    }
  }

  std::set<std::string> mistakes;
  for (Literal literal : granted) {
    // To rely on one's own belief is to take it for true.
    const Term& term = terms[literal.fact];
    if (term.kind == pddl::Kind::Believes && term.parts[0] == scene.character_of(intention))
      literal.fact = term.parts[1];
    const double content = believed.content_of(literal.fact);
    if (content == Evaluator(terms, *truth).content_of(literal.fact)) continue;
    const bool is_number = terms[terms.subject_of(literal.fact)].kind == pddl::Kind::Fluent;
    mistakes.insert(is_number ? terms.text(literal.fact, content) : terms.text(literal));
  }
  return mistakes;
}

}  // namespace agley::oracle
