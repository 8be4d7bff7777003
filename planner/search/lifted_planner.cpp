#include "planner/search/lifted_planner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/search/means_binder.hpp"
#include "planner/world/limits.hpp"

namespace agley::search {
namespace {

constexpr std::int64_t kWorkForOnePlan = 20'000;
constexpr std::int64_t kWorkForAStep = 8;
constexpr std::size_t kDeepestSubgoal = 12;
constexpr std::size_t kOptionsTried = 8;
constexpr std::size_t kOptionsTriedAgain = 2;  // once a subgoal has been met for them
constexpr std::size_t kObstaclesTried = 6;

void add_fluents_read(const pddl::Formula& formula, std::vector<const pddl::Formula*>& fluents) {
  if (formula.kind == pddl::Kind::Fluent) fluents.push_back(&formula);
  if (formula.kind == pddl::Kind::Believes || !formula.variables.empty()) return;
  for (const pddl::Formula& part : formula.parts) add_fluents_read(part, fluents);
}

}  // namespace

// Each function that takes a Path extends it and returns true, or returns false and leaves it of no use.
class LiftedPlanner::Attempt {
 public:
  Attempt(LiftedPlanner& planner, const Query& query)
      : planner_(planner),
        query_(query),
        symbols_(*query.start.symbols),
        effort_(query.start.description(), world::kMaxJoinSteps),
        setting_{planner.routes_,
                 query.actor,
                 query.allows,
                 [this](const Need& need, const world::Values& bindings) { return is_pursued(need, bindings); },
                 effort_,
                 work_left_} {}

  std::int64_t work() const { return kWorkForOnePlan - work_left_; }

  // `scope` has the types of any variables that are unbound, as they may be in a fact.
  bool achieve(const Need& need, world::Values bindings, Path& path, world::Variables scope = {}) {
    using pddl::Kind;
    const pddl::Formula& formula = *need.formula;
    if (formula.kind == Kind::Atom) return achieve_literal(need, bindings, scope, path);
    if (holds(need, bindings, path)) return true;
    switch (formula.kind) {
      case Kind::Variable:
        return achieve({&symbols_.expression(bindings[formula.index]), need.truth}, {}, path);
      case Kind::Not:
        return achieve({formula.parts.data(), !need.truth}, bindings, path);
      case Kind::And:
      case Kind::Or:
      case Kind::Imply:
        return (formula.kind == Kind::And) == need.truth ? achieve_for_some(need, formula, bindings, path)
                                                         : achieve_either(need, bindings, path);
      case Kind::Believes:
        return convince(need, bindings, path);
      case Kind::Exists:
      case Kind::Forall:
        return (formula.kind == Kind::Exists) == need.truth ? achieve_for_some(need, formula.parts[0], bindings, path)
                                                            : achieve_for_all(need, bindings, path);
      default:
        return pddl::is_comparison(formula.kind) && achieve_comparison(need, bindings, path);
    }
  }

 private:
  using Test = std::function<bool(const Path&)>;

  // A literal, of which the arguments that are kUnbound may be anything. For a number, that it should move.
  struct Subgoal {
    world::Atom atom;
    bool truth = true;
    world::Value believer = world::kUnbound;  // who is to believe it, if it need not be so

    bool operator==(const Subgoal&) const = default;
  };

  Subgoal subgoal_of(const pddl::Formula& atom, bool truth, const world::Values& bindings) const {
    return {{world::head_of(atom), world::pattern_of(symbols_, atom, world::view(bindings))}, truth};
  }

  // That someone should have a thing is no step towards the actor's having it.
  bool is_pursued(const Need& need, const world::Values& bindings) const {
    if (need.formula->kind != pddl::Kind::Atom) return false;
    const Subgoal wanted = subgoal_of(*need.formula, need.truth, bindings);
    const auto stands_for = [&](world::Value open, world::Value given) {
      return open == given || (open == world::kUnbound && given == query_.actor);
    };
    return std::ranges::any_of(pursued_, [&](const Subgoal& each) {
      return each.truth == wanted.truth && each.believer == world::kUnbound && each.atom.head == wanted.atom.head &&
             std::ranges::equal(wanted.atom.arguments, each.atom.arguments, stands_for);
    });
  }

  bool pursue(const Subgoal& subgoal, const std::function<bool()>& way) {
    if (work_left_ <= 0 || pursued_.size() == kDeepestSubgoal || std::ranges::count(pursued_, subgoal) > 0)
      return false;
    pursued_.push_back(subgoal);
    const bool is_met = way();
    pursued_.pop_back();
    return is_met;
  }

  bool holds(const Need& need, world::Values bindings, const Path& path, world::Variables scope = {}) {
    world::Join join(path.end, effort_);
    std::vector<pddl::Variable> open;
    for (const pddl::Variable& variable : scope) {
      if (((need.slots >> variable.slot) & 1U) != 0 && bindings[variable.slot] == world::kUnbound)
        open.push_back(variable);
    }
    if (open.empty()) return join.holds(*need.formula, bindings, need.truth);
    return !join.for_each(open, *need.formula, need.truth, bindings, [] { return false; });
  }

  // A conjunction, perhaps under the need's quantifier.
  bool achieve_for_some(const Need& need, const pddl::Formula& body, const world::Values& bindings, Path& path) {
    Means means{.variables = need.formula->variables};
    add_needs(symbols_, body, need.truth, slots_of(means.variables), means.needs);
    Approach approach{&means, bindings};
    for (const pddl::Variable& variable : means.variables) {
      if (variable.slot >= approach.bindings.size()) approach.bindings.resize(variable.slot + 1, world::kUnbound);
      approach.bindings[variable.slot] = world::kUnbound;
    }
    return try_approaches({&approach, 1}, [&](const Path& now) { return holds(need, bindings, now); }, path);
  }

  bool achieve_either(const Need& need, const world::Values& bindings, Path& path) {
    std::optional<Path> shortest;
    const std::size_t longest = longest_;
    for (const pddl::Formula& part : need.formula->parts) {
      Path trial = path;
      if (!achieve({&part, need.truth != need.formula->has_premise(part)}, bindings, trial)) continue;
      shortest = std::move(trial);
      if (shortest->steps.size() <= path.steps.size() + 1) break;
      longest_ = shortest->steps.size() - 1;
    }
    longest_ = longest;
    if (shortest) path = std::move(*shortest);
    return shortest.has_value();
  }

  bool achieve_for_all(const Need& need, const world::Values& bindings, Path& path) {
    const pddl::Formula& body = need.formula->parts[0];
    const std::vector<world::Values> exceptions =
        world::Join(path.end, effort_).instances(*need.formula, body, !need.truth, world::view(bindings));
    const auto mend = [&](const world::Values& each) { return achieve({&body, need.truth}, each, path); };
    return std::ranges::all_of(exceptions, mend) && holds(need, bindings, path);
  }

  // Again and again, by whatever brings the two sides nearer or makes it true.
  bool achieve_comparison(const Need& need, const world::Values& bindings, Path& path) {
    const auto gap = [&](const Path& now) {
      const std::vector<pddl::Formula>& sides = need.formula->parts;
      return std::abs(now.end.value(sides[0], world::view(bindings)) - now.end.value(sides[1], world::view(bindings)));
    };
    std::vector<const pddl::Formula*> fluents;
    add_fluents_read(*need.formula, fluents);
    while (!holds(need, bindings, path)) {
      const Test is_nearer = [&, before = gap(path)](const Path& now) {
        return gap(now) < before || holds(need, bindings, now);
      };
      const auto moves = [&](const pddl::Formula* fluent) {
        const Subgoal subgoal = subgoal_of(*fluent, true, bindings);
        return pursue(subgoal, [&] { return try_approaches(approaches_to(subgoal, *fluent, {}), is_nearer, path); });
      };
      if (std::ranges::none_of(fluents, moves)) return false;
    }
    return true;
  }

  bool achieve_literal(const Need& need, const world::Values& bindings, world::Variables scope, Path& path) {
    const Test is_met = [&](const Path& now) { return holds(need, bindings, now, scope); };
    if (is_met(path)) return true;
    const Subgoal subgoal = subgoal_of(*need.formula, need.truth, bindings);
    return pursue(subgoal, [&] {
      if (!need.truth && symbols_.is_derived(subgoal.atom.head)) return refute(subgoal.atom, path) && is_met(path);
      const std::optional<world::Value> place = destination_of(subgoal);
      return (place && travel(need.formula->index, *place, path)) ||
             try_approaches(approaches_to(subgoal, *need.formula, scope, place.has_value()), is_met, path);
    });
  }

  // By an effect on that very belief, such as telling them.
  bool convince(const Need& need, const world::Values& bindings, Path& path) {
    const pddl::Formula& claim = need.formula->parts[1];
    const pddl::Formula& fact = pddl::atom_in(claim);
    if (fact.kind != pddl::Kind::Atom) return false;
    Subgoal subgoal = subgoal_of(fact, need.truth == (&fact == &claim), bindings);
    subgoal.believer = symbols_.find(need.formula->parts[0], world::view(bindings));
    const Test is_met = [&](const Path& now) { return holds(need, bindings, now); };
    return pursue(subgoal, [&] { return try_approaches(approaches_to(subgoal, fact, {}), is_met, path); });
  }

  bool binds_believer(Approach& approach, world::Value believer) const {
    const pddl::Formula* term = approach.means->believer;
    if (term == nullptr || believer == world::kUnbound) return term == nullptr && believer == world::kUnbound;
    if (term->kind == pddl::Kind::Variable && approach.bindings[term->index] == world::kUnbound &&
        symbols_.is_of_type(believer, approach.variables()[term->index].type)) {
      approach.bindings[term->index] = believer;
    }
    return symbols_.find(*term, world::view(approach.bindings)) == believer;
  }

  // Every definition of a derived fact must fail.
  bool refute(const world::Atom& fact, Path& path) {
    return std::ranges::all_of(means_of(fact.head), [&](const Means& means) {
      world::Values bindings(means.variables.size(), world::kUnbound);
      return means.believer != nullptr ||
             !world::unify(symbols_, means.variables, *means.effect, world::view(fact.arguments), bindings) ||
             (std::ranges::count(bindings, world::kUnbound) == 0 &&
              achieve({&means.rule->schema->condition, false}, bindings, path));
    });
  }

  std::optional<world::Value> destination_of(const Subgoal& subgoal) const {
    const world::Values& arguments = subgoal.atom.arguments;
    const auto traveller = planner_.routes_.traveller_in(world::index_of(subgoal.atom.head));
    if (!subgoal.truth || !traveller || arguments.size() != 2 || arguments[*traveller] != query_.actor)
      return std::nullopt;
    const world::Value place = arguments[1 - *traveller];
    return place == world::kUnbound || world::is_expression(place) ? std::nullopt : std::optional(place);
  }

  RouteFinder::Route route(pddl::PredicateId predicate, std::span<const world::Value> places, const Path& path) {
    RouteFinder::Route found = planner_.routes_.find(
        {path.end, query_.actor, predicate, places, longest_ - path.steps.size(), query_.allows}, effort_);
    work_left_ -= found.moves_tried;
    return found;
  }

  // This leaves the path as it was if it fails.
  bool travel(pddl::PredicateId predicate, world::Value place, Path& path) {
    const RouteFinder::Route way = route(predicate, {&place, 1}, path);
    if (way.destination) {
      Path trial = path;
      if (!take_all(way.steps, trial)) return false;
      path = std::move(trial);
      return true;
    }
    std::size_t tried = 0;
    for (const RouteFinder::Obstacle& obstacle : way.obstacles) {
      const Approach approach{obstacle.means, obstacle.bindings};
      const Test is_past = [&](const Path& now) { return holds({obstacle.means->effect}, obstacle.bindings, now); };
      std::vector<Option> options = options_for({&approach, 1}, path);
      if (options.empty()) continue;
      Path trial = path;
      if (try_options(std::move(options), is_past, 0, trial) &&
          take_all(route(predicate, {&place, 1}, trial).steps, trial) && holds_position(predicate, place, trial)) {
        path = std::move(trial);
        return true;
      }
      if (++tried == kObstaclesTried) break;
    }
    return false;
  }

  bool holds_position(pddl::PredicateId predicate, world::Value place, const Path& path) const {
    std::array arguments{place, place};
    arguments.at(planner_.routes_.traveller_in(predicate).value()) = query_.actor;
    return path.end.state.get(world::predicate_head(predicate), arguments).has_value();
  }

  const std::vector<Means>& means_of(world::Head head) {
    const auto [entry, is_new] = planner_.means_.try_emplace(head);
    if (is_new) entry->second = means_for(symbols_, head);
    return entry->second;
  }

  // `wanted` is the subgoal as it was written, with its variables in `scope`.
  std::vector<Approach> approaches_to(const Subgoal& subgoal, const pddl::Formula& wanted, world::Variables scope,
                                      bool without_moves = false) {
    std::vector<Approach> approaches;
    const bool is_vague = std::ranges::count(subgoal.atom.arguments, world::kUnbound) > 0;
    for (const Means& means : means_of(subgoal.atom.head)) {
      if (is_vague && means.is_joint()) continue;
      if (means.truth != subgoal.truth || (without_moves && planner_.routes_.is_move(means))) continue;
      Approach approach{&means, world::Values(means.variables.size(), world::kUnbound)};
      if (!world::unify(symbols_, means.variables, *means.effect, world::view(subgoal.atom.arguments),
                        approach.bindings)) {
        continue;
      }
      if (!binds_believer(approach, subgoal.believer)) continue;
      narrow(approach, wanted, scope);
      if (means.is_action()) {
        add_for_each_role(approach, approaches);
      } else {
        approaches.push_back(std::move(approach));
      }
    }
    return approaches;
  }

  // Where any weapon is wanted, a rule for any item serves only with weapons.
  void narrow(Approach& approach, const pddl::Formula& wanted, world::Variables scope) const {
    for (std::size_t index = 0; index < wanted.parts.size(); ++index) {
      const pddl::Formula& given = approach.means->effect->parts[index];
      if (given.kind != pddl::Kind::Variable || approach.bindings[given.index] != world::kUnbound) continue;
      const auto variable = std::ranges::find(scope, wanted.parts[index].index, &pddl::Variable::slot);
      if (wanted.parts[index].kind != pddl::Kind::Variable || variable == scope.end()) continue;
      const pddl::TypeId own = approach.means->variables[given.index].type;
      if (variable->type == own || !symbols_.description().is_a(variable->type, own)) continue;
      if (approach.narrowed.empty()) approach.narrowed = approach.means->variables;
      approach.narrowed[given.index].type = variable->type;
    }
  }

  void add_for_each_role(const Approach& approach, std::vector<Approach>& approaches) const {
    const std::vector<pddl::Formula>& agents = approach.means->rule->schema->agents;
    const auto value_of = [&](const pddl::Formula& agent) {
      return symbols_.find(agent, world::view(approach.bindings));
    };
    if (std::ranges::count(agents, world::Value{query_.actor}, value_of) > 0) {
      approaches.push_back(approach);
      return;
    }
    for (const pddl::Formula& agent : agents) {
      if (value_of(agent) == world::kUnbound &&
          symbols_.is_of_type(query_.actor, approach.variables()[agent.index].type))
        approaches.emplace_back(approach).bindings[agent.index] = query_.actor;
    }
  }

  std::vector<Option> options_for(std::span<const Approach> approaches, const Path& path) {
    std::vector<Option> options;
    MeansBinder binder(setting_, path.end, path.steps.size() + 1 >= longest_, options);
    for (const Approach& approach : approaches) binder.add_options(approach);
    std::ranges::stable_sort(options, {},
                             [](const Option& each) { return std::pair(each.subgoals, each.position != nullptr); });
    return options;
  }

  // These two leave the path as it was if they fail.
  bool try_approaches(std::span<const Approach> approaches, const Test& is_met, Path& path) {
    return try_options(options_for(approaches, path), is_met, 0, path);
  }

  bool try_options(std::vector<Option> options, const Test& is_met, std::size_t round, Path& path) {
    for (std::size_t left = round == 0 ? kOptionsTried : kOptionsTriedAgain; left > 0 && !options.empty(); --left) {
      const auto chosen = nearest(options, path);
      Path trial = path;
      if (work_left_ > 0 && carry_out(*chosen, is_met, round, trial)) {
        path = std::move(trial);
        return true;
      }
      drop_with_its_like(options, Option(*chosen));
    }
    return false;
  }

  // Those that lack the very same thing would fail for the same reason.
  void drop_with_its_like(std::vector<Option>& options, const Option& failed) const {
    const bool lacks_a_fact = failed.lacking != nullptr && failed.lacking->formula->kind == pddl::Kind::Atom;
    const auto lack_of = [&](const Option& each) { return subgoal_of(*each.lacking->formula, true, each.bindings); };
    std::erase_if(options, [&](const Option& each) {
      return each.approach == failed.approach && each.lacking == failed.lacking &&
             (lacks_a_fact ? lack_of(each) == lack_of(failed) : each.bindings == failed.bindings);
    });
  }

  // Of those that lack least.
  std::vector<Option>::const_iterator nearest(const std::vector<Option>& options, const Path& path) {
    const Option& first = options.front();
    if (first.position == nullptr) return options.begin();
    const pddl::PredicateId predicate = first.position->formula->index;
    std::vector<world::Value> places;
    for (const Option& each : options) {
      if (each.subgoals != first.subgoals || each.position->formula->index != predicate) break;
      const auto place = destination_of(subgoal_of(*each.position->formula, true, each.bindings));
      if (!place) break;
      places.push_back(*place);
    }
    if (places.size() < 2) return options.begin();
    const world::Value place = route(predicate, places, path).destination.value_or(places.front());
    return options.begin() + (std::ranges::find(places, place) - places.begin());
  }

  // Meeting a subgoal changes which instance is best, so the approach is then bound afresh.
  bool carry_out(const Option& option, const Test& is_met, std::size_t round, Path& path) {
    const Approach& approach = *option.approach;
    if (const Need* need = option.lacking != nullptr ? option.lacking : option.position) {
      if (round > 2 * approach.means->needs.size() || !achieve(*need, option.bindings, path, approach.variables()))
        return false;
      return is_met(path) || try_options(options_for({&approach, 1}, path), is_met, round + 1, path);
    }
    return (!approach.means->is_action() || take(action_of(option), path)) && is_met(path);
  }

  bool take(const world::Action& step, Path& path) {
    work_left_ -= kWorkForAStep;
    if (path.steps.size() == longest_ || !path.end.can_run(step)) return false;
    path.end.apply(step);
    path.steps.push_back(step);
    return !query_.tolerates || query_.tolerates(path.end);
  }

  bool take_all(std::span<const world::Action> steps, Path& path) {
    return std::ranges::all_of(steps, [&](const world::Action& step) { return take(step, path); });
  }

  LiftedPlanner& planner_;
  const Query& query_;
  const world::Symbols& symbols_;
  world::JoinBudget effort_;
  std::int64_t work_left_ = kWorkForOnePlan;
  std::size_t longest_ = query_.longest;  // less while it looks for a shorter way than one that it has
  MeansBinder::Setting setting_;
  std::vector<Subgoal> pursued_;  // the outermost first
};

std::optional<LiftedPlanner::Path> LiftedPlanner::plan(const Query& query) {
  Attempt attempt(*this, query);
  std::optional<Path> path = Path{{}, query.start};
  try {
    if (!attempt.achieve({&query.goal}, {}, *path) || !path->end.holds(query.goal)) path.reset();
  } catch (const world::UnsettledAxioms&) {
    path.reset();  // it is reported if anyone takes that step
  } catch (const world::LimitExceeded&) {
    path.reset();
  }
  work_ += attempt.work();
  return path;
}

}  // namespace agley::search
