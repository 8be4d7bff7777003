#include "planner/task/action_filter.hpp"

#include <algorithm>
#include <limits>

namespace agley::task {
namespace {

using Others = GroundingScope::Others;

constexpr std::int64_t kStepsToJudge = 40;  // so that a crowd whose offers nobody takes up counts as large
constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kSharesForOneLiteral = 4;  // of the width, where the pattern serves just one

// Whether the action's one agent, who must be known, exchanges one fact about itself for another of the same predicate,
// as in walking. Each such step leads on to the next, so taking only the nearest few would go nowhere.
bool is_move(const world::LiftedRule& rule, const Pattern& pattern) {
  const std::vector<pddl::Formula>& agents = rule.schema->agents;
  if (agents.size() != 1 || (agents[0].kind == pddl::Kind::Variable && is_wildcard(pattern[agents[0].index])))
    return false;
  const auto is_about_agent = [&](const world::Occurrence& write) {
    return std::ranges::any_of(write.formula->parts, [&](const pddl::Formula& term) {
      return term.kind == agents[0].kind && term.index == agents[0].index;
    });
  };
  const auto replaces = [&](const world::Occurrence& added, const world::Occurrence& deleted) {
    return added.polarity == world::Polarity::Positive && deleted.polarity == world::Polarity::Negative &&
           added.formula->index == deleted.formula->index && is_about_agent(added) && is_about_agent(deleted);
  };
  return std::ranges::any_of(rule.writes, [&](const world::Occurrence& added) {
    return std::ranges::any_of(rule.writes, [&](const world::Occurrence& deleted) { return replaces(added, deleted); });
  });
}

// Whether the action may assert a literal that the goal mentions.
bool furthers(const world::Symbols& symbols, const world::Action& action, const pddl::Formula& goal) {
  const world::LiftedRule& rule = symbols.rules().rules()[action.schema];
  return std::ranges::any_of(world::reads_of(goal), [&](const world::Occurrence& read) {
    return std::ranges::any_of(rule.writes, [&](const world::Occurrence& write) {
      if (write.is_any_literal() || read.is_any_literal()) return true;
      if (world::head_of(*write.formula) != world::head_of(*read.formula) || !overlap(write.polarity, read.polarity))
        return false;
      world::Values bindings = action.arguments;
      return unify(symbols, {}, *write.formula, world::view(pattern_of(symbols, *read.formula, {})), bindings);
    });
  });
}

}  // namespace

ActionFilter::ActionFilter(const world::Situation& situation, const GroundingScope& scope,
                           const world::TupleIndex* mistaken, world::JoinBudget& effort)
    : situation_(situation),
      symbols_(*situation.symbols),
      scope_(scope),
      mistaken_(mistaken),
      effort_(effort),
      entries_(situation.description().actions.size()) {
  if (scope.others == Others::All || scope.others == Others::Motivated) add_open_patterns();
  if (scope.others == Others::Nearest) add_candidates();
  if (scope.others != Others::Relevant) return;
  Regression regression(situation, scope.character, Regression::Purpose::Plans, effort);
  regression.cover_minds(mistaken);
  for (auto& demand : regression.want(*scope.goal)) add(demand.schema, std::move(demand.pattern), kUnlimited);
}

void ActionFilter::add(pddl::SchemaId schema, Pattern pattern, std::int64_t share) {
  const bool is_for_a_story = scope_.others == Others::Motivated || scope_.horizon.needs_consent;
  if (is_for_a_story && situation_.description().actions[schema].is_withheld) return;
  world::Values& bindings = openings_.emplace_back(Opening{schema, pattern}).bindings;
  std::ranges::replace_if(bindings, is_wildcard, world::kUnbound);
  entries_[schema].push_back({std::move(pattern), share});
}

void ActionFilter::add_open_patterns() {
  const bool takes_all = scope_.others == Others::All;
  for (pddl::SchemaId id = 0; id < entries_.size(); ++id) {
    const pddl::Schema& schema = situation_.description().actions[id];
    if (!takes_all && !schema.agents.empty()) continue;
    for (Pattern& pattern : open_patterns(symbols_, schema, takes_all ? scope_.character : std::nullopt)) {
      add(id, std::move(pattern), kUnlimited);
    }
  }
}

void ActionFilter::add_candidates() {
  const Horizon& horizon = scope_.horizon;
  Regression regression(situation_, scope_.character, Regression::Purpose::Candidates, effort_);
  regression.bind_static_conditions(horizon.static_matches);
  for (const pddl::Formula* target : horizon.targets) {
    for (Regression::Demand& demand : regression.want(*target)) {
      const world::LiftedRule& rule = symbols_.rules().rules()[demand.schema];
      if (rule.schema->agents.empty() && scope_.character && !horizon.needs_consent) continue;
      const std::int64_t share = demand.for_any ? horizon.width : kSharesForOneLiteral * std::max(horizon.width, 1U);
      const bool moves = is_move(rule, demand.pattern);
      if (moves || share > 0) add(demand.schema, std::move(demand.pattern), moves ? kUnlimited : share);
    }
  }
}

void ActionFilter::add_motive(world::Intention intention) {
  Regression& regression =
      motives_.try_emplace(intention.character, situation_, intention.character, Regression::Purpose::Reasons, effort_)
          .first->second;
  regression.cover_minds(mistaken_);
  for (Regression::Demand& demand : regression.want(symbols_.expression(intention.goal))) {
    add(demand.schema, std::move(demand.pattern), kUnlimited);
  }
}

bool ActionFilter::narrow(pddl::SchemaId schema, world::Values& bindings) const {
  std::optional<world::Values> agreed;
  for (const Entry& entry : entries_[schema]) {
    bool fits = true;
    for (std::size_t slot = 0; fits && slot < bindings.size(); ++slot) {
      const world::Value wanted = entry.pattern[slot];
      fits = bindings[slot] == world::kUnbound || wanted == bindings[slot] ||
             (is_wildcard(wanted) && covers(symbols_, {&wanted, 1}, {&bindings[slot], 1}));
    }
    if (!fits) continue;
    if (!agreed) agreed = entry.pattern;
    for (std::size_t slot = 0; slot < bindings.size(); ++slot) {
      if ((*agreed)[slot] != entry.pattern[slot]) (*agreed)[slot] = world::kUnbound;
    }
  }
  for (std::size_t slot = 0; agreed && slot < bindings.size(); ++slot) {
    if (!is_wildcard((*agreed)[slot])) bindings[slot] = (*agreed)[slot];
  }
  return agreed.has_value();
}

bool ActionFilter::admits(const world::Action& action) {
  if (scope_.others == Others::Motivated) {
    effort_.step(kStepsToJudge);
    return std::ranges::all_of(symbols_.schema(action).agents, [&](const pddl::Formula& term) {
      const auto motives = motives_.find(symbols_.find(term, world::view(action.arguments)));
      return motives != motives_.end() && motives->second.serves(action);
    });
  }
  std::vector<Entry>& entries = entries_[action.schema];
  const auto fits = [&](const Entry& entry) {
    return covers(symbols_, world::view(entry.pattern), world::view(action.arguments));
  };
  if (std::ranges::none_of(entries, fits) || !has_consent(action)) return false;
  if (scope_.allows && !scope_.allows(action)) return false;
  for (Entry& entry : entries) {
    if (entry.share != kUnlimited && fits(entry)) --entry.share;
  }
  std::erase_if(entries, [](const Entry& entry) { return entry.share == 0; });
  return true;
}

bool ActionFilter::has_consent(const world::Action& action) const {
  const Horizon& horizon = scope_.horizon;
  if (scope_.party.takes(symbols_, action)) return false;
  if (!horizon.needs_consent) return true;
  return std::ranges::all_of(symbols_.agents(action), [&](world::ObjectId agent) {
    return agent == scope_.character || std::ranges::any_of(situation_.intentions(agent), [&](world::Intention each) {
             return furthers(symbols_, action, symbols_.expression(each.goal));
           });
  });
}

}  // namespace agley::task
