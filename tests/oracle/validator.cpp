#include "tests/oracle/validator.hpp"

#include <limits>
#include <set>

#include "tests/oracle/explanation.hpp"
#include "tests/oracle/telling.hpp"

namespace agley::oracle {
namespace {

class Validator {
 public:
  Validator(Scene& scene, const Tale& tale) : scene_(scene), tale_(tale), telling_(execute(scene, tale)) {}

  Verdict run() {
    check_turns();
    if (tale_.unopposed) {
      check_unopposed();
    } else {
      check_goal_holds_only_at(length());
    }
    check_all_explained();
    for (std::size_t index = 0; index < length(); ++index) check_flags(index);
    check_conflicts(scene_, tale_, telling_);
    return verdict();
  }

 private:
  std::size_t length() const { return telling_.story.size(); }
  const Edge& edge_at(std::size_t index) const { return telling_.tree.edges[telling_.story[index]]; }
  const Node& node_after(std::size_t steps) const { return telling_.tree.nodes[steps]; }

  void check_turns() const {
    if (!scene_.has_player()) return;
    if (length() == 0) throw Invalid("the story has no steps");
    Tally tally;
    for (std::size_t index = 0; index < length(); ++index) {
      if (node_after(index).played == scene_.plan.size())
        throw Invalid("the story goes on after the player's last step");
      if (const std::optional<std::string> fault = scene_.count(*edge_at(index).step->action, tally)) {
        throw Invalid(*fault);
      }
    }
  }

  void check_goal_holds_only_at(std::optional<std::size_t> end) const {
    for (std::size_t steps = 0; steps <= length(); ++steps) {
      const bool holds = scene_.is_over(node_after(steps).state, node_after(steps).played);
      if (holds && steps != end)
        throw Invalid("the author's goal holds after " + std::to_string(steps) + " steps already");
      if (!holds && steps == end) throw Invalid("the author's goal does not hold at the end");
    }
  }

  // The bare plan is the answer whenever no story was found, so nothing more is asked of it.
  void check_unopposed() const {
    if (!scene_.has_player()) throw Invalid("a story without a player cannot be unopposed");
    if (node_after(length()).played != scene_.plan.size()) throw Invalid("an unopposed story lacks part of the plan");
    if (length() == scene_.plan.size()) return;
    if (!scene_.settings.direction.ambient) throw Invalid("an unopposed story has steps that are not the player's");
    check_goal_holds_only_at(std::nullopt);
  }

  bool explains(Intention intention, EdgeId id, const std::function<bool(const Path&)>& suits = {}) {
    std::int64_t effort = std::numeric_limits<std::int64_t>::max();
    return shortest_explanation(scene_, telling_.tree, id, intention, effort, suits).has_value();
  }

  void check_explained(EdgeId id) {
    const Edge& edge = telling_.tree.edges[id];
    if (!edge.needs_reasons()) return;
    for (const pddl::ObjectId agent : edge.step->action->agents) {
      if (std::ranges::none_of(scene_.intentions(agent, edge.step->before),
                               [&](Intention intention) { return explains(intention, id); })) {
        throw Invalid(edge.step->action->text + (id < length() ? " in the story" : " in an intended world") +
                      " is not explained for " + scene_.world.terms[agent].text);
      }
    }
  }

  void check_all_explained() {
    // With beliefs the tree also has steps that are only there because another mind needs them.
    const EdgeId end = scene_.start->has_beliefs() ? length() : telling_.tree.edges.size();
    for (EdgeId id = 0; id < end; ++id) check_explained(id);
    for (std::size_t world = 0; world < telling_.intended.size(); ++world) {
      if (telling_.intended[world]) continue;
      throw Invalid("intended world " + std::to_string(world) + " cannot run, or is not explained, for its believers");
    }
  }

  // Some explanation must take exactly these for granted.
  void check_mistaken(const std::vector<std::string>& mistaken, Intention intention, std::size_t index) {
    Terms& terms = scene_.world.terms;
    std::set<std::string> told;
    for (const std::string& text : mistaken) {
      const std::optional<Literal> literal = terms.as_literal(terms.read(text));
      told.insert(literal ? terms.text(*literal) : terms[terms.read(text)].text);
    }
    std::string others;
    const bool fits = explains(intention, telling_.story[index], [&](const Path& path) {
      const auto mistakes = mistakes_of(scene_, telling_.tree, path, intention, node_after(index).state);
      others += " {";
      for (const std::string& mistake : mistakes) others += mistake;
      others += '}';
      return mistakes == told;
    });
    if (!fits) throw Invalid("the mistakes behind " + tale_.steps[index].action + " are one of" + others);
  }

  void check_flags(std::size_t index) const {
    const Edge& edge = edge_at(index);
    const Tale::Step& told = tale_.steps[index];
    if (told.by_player && *told.by_player != edge.by_player) {
      throw Invalid(told.action + " is wrong about whether it is the player's");
    }
    if (told.witnessed && *told.witnessed != scene_.is_witnessed(*edge.step)) {
      throw Invalid(told.action + " is wrong about whether it is witnessed");
    }
  }

  // Throws unless they are all true, and every agent has one.
  std::vector<Intention> stated_reasons(std::size_t index) {
    const Edge& edge = edge_at(index);
    const Tale::Step& told = tale_.steps[index];
    std::vector<Intention> reasons;
    if (edge.by_player) return reasons;
    std::set<pddl::ObjectId> speakers;
    for (const Tale::Reason& reason : told.reasons) {
      const Intention intention = scene_.world.terms.read("(intends " + reason.character + " " + reason.goal + ")");
      if (!edge.step->action->involves(scene_.character_of(intention)) || !explains(intention, telling_.story[index])) {
        throw Invalid(reason.goal + " is not a reason for " + reason.character + " to take " + told.action);
      }
      if (reason.mistaken) check_mistaken(*reason.mistaken, intention, index);
      reasons.push_back(intention);
      speakers.insert(scene_.character_of(intention));
    }
    if (speakers.size() != edge.step->action->agents.size()) throw Invalid(told.action + " lacks an agent's reason");
    return reasons;
  }

  std::optional<std::uint32_t> ending() const {
    const Term& goal = scene_.world.terms[scene_.goal];
    for (std::uint32_t branch = 0; goal.kind == pddl::Kind::Or && branch < goal.parts.size(); ++branch) {
      if (!tale_.unopposed && scene_.world.holds(goal.parts[branch], node_after(length()).state)) return branch;
    }
    return std::nullopt;
  }

  Verdict verdict() {
    Verdict result{.ending = ending()};
    std::set<Intention> achieved;
    std::set<Intention> attempted;
    for (std::size_t index = 0; index < length(); ++index) {
      const Transition& step = *edge_at(index).step;
      result.steps.push_back(&step);
      result.cost += scene_.world.cost(step);
      for (const Intention intention : scene_.achievements(step)) achieved.insert(intention);
      for (const Intention reason : stated_reasons(index)) {
        if (scene_.is_witnessed(step) && !scene_.is_avoided(reason)) attempted.insert(reason);
      }
    }
    for (const Transition* step : result.steps) {
      std::erase_if(attempted, [&](Intention reason) { return scene_.makes_true(*step, scene_.goal_of(reason)); });
    }
    result.rank = {static_cast<std::uint32_t>(achieved.size()), node_after(length()).played,
                   static_cast<std::uint32_t>(length()), static_cast<std::uint32_t>(attempted.size())};
    return result;
  }

  Scene& scene_;
  const Tale& tale_;
  Telling telling_;
};

}  // namespace

Verdict validate(Scene& scene, const Tale& tale) { return Validator(scene, tale).run(); }

}  // namespace agley::oracle
