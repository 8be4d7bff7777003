#include "planner/task/regression.hpp"

#include <algorithm>
#include <utility>

namespace agley::task {
namespace {

using pddl::Formula;
using pddl::Kind;
using world::kUnbound;
using world::LiftedRule;
using world::Occurrence;
using world::Polarity;
using world::Value;
using world::view;

Value wildcard(pddl::TypeId type) { return type == pddl::kExpressionType ? kUnbound : kWildcardBit | type; }
pddl::TypeId type_of(Value wild) { return wild & ~kWildcardBit; }

bool covers_one(const world::Symbols& symbols, Value wide, Value narrow) {
  if (wide == narrow || wide == kUnbound) return true;
  if (!is_wildcard(wide) || narrow == kUnbound) return false;
  return is_wildcard(narrow) ? symbols.description().is_a(type_of(narrow), type_of(wide))
                             : symbols.is_of_type(narrow, type_of(wide));
}

// Narrows `value` to no less than what fits both. Returns false if nothing does.
bool meet(const world::Symbols& symbols, Value& value, Value other) {
  if (covers_one(symbols, value, other)) value = other;
  if (covers_one(symbols, other, value)) return true;
  const auto& types = symbols.description().types;
  return is_wildcard(value) && is_wildcard(other) &&
         (types[type_of(value)].covers & types[type_of(other)].covers).any();
}

Pattern wildcards(const pddl::Schema& schema) {
  Pattern pattern;
  for (const pddl::Variable& parameter : schema.parameters) pattern.push_back(wildcard(parameter.type));
  return pattern;
}

world::Values without_wildcards(Pattern pattern) {
  std::ranges::replace_if(pattern, is_wildcard, kUnbound);
  return pattern;
}

// Returns whether any was a wildcard until now.
bool adopt(const world::Values& known, Pattern& pattern) {
  bool any = false;
  for (std::size_t slot = 0; slot < known.size(); ++slot) {
    if (known[slot] != kUnbound) any |= std::exchange(pattern[slot], known[slot]) != known[slot];
  }
  return any;
}

// Visits the pattern once for each of the schema's agents that could be this one.
template <typename Visit>
void with_agent(const world::Symbols& symbols, const pddl::Schema& schema, const Pattern& pattern,
                world::ObjectId agent, Visit visit) {
  for (const Formula& term : schema.agents) {
    Pattern own = pattern;
    if (term.kind == Kind::Object ? term.index == agent : meet(symbols, own[term.index], agent)) visit(own);
  }
}

}  // namespace

bool covers(const world::Symbols& symbols, world::Arguments wide, world::Arguments narrow) {
  return std::ranges::equal(wide, narrow, [&](Value one, Value other) { return covers_one(symbols, one, other); });
}

std::vector<Pattern> open_patterns(const world::Symbols& symbols, const pddl::Schema& schema,
                                   std::optional<world::ObjectId> agent) {
  if (!agent) return {wildcards(schema)};
  std::vector<Pattern> patterns;
  with_agent(symbols, schema, wildcards(schema), *agent, [&](const Pattern& own) { patterns.push_back(own); });
  return patterns;
}

Regression::Regression(const world::Situation& situation, std::optional<world::ObjectId> actor, Purpose purpose,
                       world::JoinBudget& effort)
    : situation_(situation),
      symbols_(*situation.symbols),
      actor_(actor),
      purpose_(purpose),
      effort_(effort),
      rules_(symbols_.rules().rules().size()) {}

std::vector<Regression::Demand> Regression::want(const Formula& goal) {
  for (const Occurrence& read : world::reads_of(goal)) want(read, {}, false);
  if (actor_ && purpose_ != Purpose::Plans) want_orders(goal);
  while (!open_.empty()) {
    // The widest first, since it may cover the others.
    const auto widest = std::ranges::max_element(open_, {}, &Wanted::wildcards);
    const Wanted literal = std::move(*widest);
    open_.erase(widest);
    if (is_known(known_like(literal), literal.pattern)) continue;
    literal.is_believed&& mistaken_ != nullptr ? regress_belief(literal) : regress(literal);
  }
  return std::exchange(found_, {});
}

bool Regression::serves(const world::Action& action) const {
  return std::ranges::any_of(rules_[action.schema], [&](const Pattern& pattern) {
    return covers(symbols_, view(pattern), view(action.arguments));
  });
}

// Relying on something is relying on an order for it. Rather than match orders to literals, all the actor's are wanted.
void Regression::want_orders(const Formula& goal) {
  const world::Head head = world::predicate_head(pddl::kDelegated);
  for (const Occurrence* write : symbols_.rules().writers(head)) {
    Pattern order(std::max<std::size_t>(write->types.size(), 2), kUnbound);
    order[0] = *actor_;
    if (purpose_ == Purpose::Candidates) order[1] = symbols_.intern(goal);
    want({head, true, std::move(order)});
  }
}

void Regression::want(const Occurrence& read, const Pattern& bindings, bool both_ways, bool in_a_mind) {
  in_a_mind |= read.is_believed && mistaken_ != nullptr;
  const Formula& atom = *read.formula;
  if (read.is_any_literal()) {
    if (atom.index < bindings.size() && !is_wildcard(bindings[atom.index])) {
      for (const Occurrence& inner : world::reads_of(symbols_.expression(bindings[atom.index])))
        want(inner, {}, true, in_a_mind);
      return;
    }
    for (const LiftedRule& rule : symbols_.rules().rules()) take(rule, wildcards(*rule.schema), true);
    return;
  }
  if (!in_a_mind && symbols_.rules().is_static(world::head_of(atom))) return;
  Pattern pattern;
  for (const Formula& term : atom.parts) {
    if (term.kind == Kind::Variable) {
      pattern.push_back(term.index < bindings.size() ? bindings[term.index] : wildcard(read.types[pattern.size()]));
    } else {
      pattern.push_back(world::pattern_of(symbols_, atom, view(without_wildcards(bindings)))[pattern.size()]);
    }
  }
  for (const bool truth : {true, false}) {
    if (both_ways || overlap(read.polarity, world::polarity_of(truth)))
      want({world::head_of(atom), truth, pattern, purpose_ == Purpose::Candidates && read.is_believed});
  }
  if (in_a_mind) want({world::head_of(atom), true, pattern, true});
}

std::vector<Pattern>& Regression::known_like(const Wanted& literal) {
  const std::size_t list = (4 * literal.head) + (literal.is_believed ? 2 : 0) + (literal.truth ? 0 : 1);
  if (list >= literals_.size()) literals_.resize(list + 1);
  return literals_[list];
}

void Regression::want(Wanted literal) {
  if (includes(known_like(literal), literal.pattern)) return;
  literal.wildcards = purpose_ == Purpose::Candidates ? 0 : std::ranges::count_if(literal.pattern, is_wildcard);
  open_.push_back(std::move(literal));
}

// A candidate is kept beside a wider one, since each gets its own share of the objects.
bool Regression::includes(const std::vector<Pattern>& known, const Pattern& pattern) const {
  effort_.step((std::ssize(known) + std::ssize(open_)) / 4 + 1);
  return std::ranges::any_of(known, [&](const Pattern& other) {
    return purpose_ == Purpose::Candidates ? other == pattern : covers(symbols_, view(other), view(pattern));
  });
}

// Notes the pattern if it is not.
bool Regression::is_known(std::vector<Pattern>& known, const Pattern& pattern) const {
  if (includes(known, pattern)) return true;
  known.push_back(pattern);
  return false;
}

void Regression::regress(const Wanted& literal) {
  const bool for_any = std::ranges::any_of(literal.pattern, is_wildcard);
  for (const Occurrence* write : symbols_.rules().writers(literal.head)) {
    const bool may_harm = purpose_ == Purpose::Plans && write->rule->kind == LiftedRule::Kind::Axiom;
    if (actor_ && !write->rule->schema->agents.empty() && !may_act(*write->rule->schema)) continue;
    // A lie about where someone is does not take them there.
    if (purpose_ == Purpose::Candidates && write->is_believed && !literal.is_believed) continue;
    if (!may_harm && !overlap(write->polarity, world::polarity_of(literal.truth))) continue;
    if (const std::optional<Pattern> bindings = bind(*write, literal.pattern)) take(*write->rule, *bindings, for_any);
  }
}

// Whatever may change a belief about the atom, either way.
void Regression::regress_belief(const Wanted& literal) {
  const world::RuleIndex& rules = symbols_.rules();
  if (purpose_ == Purpose::Plans) {
    // Any step may decide who observes another.
    for (const LiftedRule& rule : rules.rules()) take(rule, wildcards(*rule.schema), true);
    return;
  }
  const auto for_each_rule = [&](world::RuleIndex::Occurrences occurrences, const Pattern& pattern, auto visit) {
    for (const Occurrence* each : occurrences) {
      if (const std::optional<Pattern> bindings = bind(*each, pattern)) visit(*each->rule, *bindings);
    }
  };
  for_each_rule(rules.writers(literal.head), literal.pattern, [&](const LiftedRule& rule, const Pattern& bindings) {
    take(rule, bindings, true);
    if (rule.kind == LiftedRule::Kind::Action) return;
    for (const Occurrence& read : rule.reads) want(read, bindings, true, true);
    for (const Occurrence& write : rule.writes) want(write, bindings, true, true);
  });
  const auto take_reader = [&](const LiftedRule& rule, const Pattern& bindings) {
    if (rule.kind == LiftedRule::Kind::Action) take(rule, bindings, true);
    if (rule.kind == LiftedRule::Kind::Definition) want(rule.writes.front(), bindings, true, true);
  };
  for_each_rule(rules.readers(literal.head), literal.pattern, take_reader);
  if (world::is_function(literal.head)) return;
  for (const world::Atom& rival : symbols_.exclusive_with({literal.head, without_wildcards(literal.pattern)}))
    for_each_rule(rules.readers(rival.head), rival.arguments, take_reader);
}

bool Regression::may_act(const pddl::Schema& action) const {
  return std::ranges::any_of(action.agents, [&](const Formula& term) {
    return term.kind == Kind::Object ? term.index == actor_
                                     : symbols_.is_of_type(*actor_, action.parameters[term.index].type);
  });
}

std::optional<Pattern> Regression::bind(const Occurrence& write, const Pattern& literal) const {
  const pddl::Schema& schema = *write.rule->schema;
  if (write.is_any_literal()) return wildcards(schema);
  if (write.types.size() != literal.size()) return std::nullopt;
  std::optional<Pattern> bindings = wildcards(schema);
  for (std::size_t position = 0; position < literal.size(); ++position) {
    const Formula& term = write.formula->parts[position];
    Value other = term.kind == Kind::Object ? term.index : wildcard(write.types[position]);
    const bool is_parameter = term.kind == Kind::Variable && term.index < bindings->size();
    // A goal may be any condition, but a parameter takes only a literal.
    const bool takes_goal = is_parameter && world::is_expression(literal[position]);
    if (takes_goal && !symbols_.is_of_type(literal[position], pddl::kExpressionType)) return std::nullopt;
    if (!meet(symbols_, is_parameter ? (*bindings)[term.index] : other, literal[position])) return std::nullopt;
  }
  if (std::ranges::none_of(literal, world::is_expression)) return bindings;
  // A goal among the arguments may bind parameters too.
  world::Values known = without_wildcards(*bindings);
  if (!unify(symbols_, schema.parameters, *write.formula, view(without_wildcards(literal)), known)) return std::nullopt;
  adopt(known, *bindings);
  return bindings;
}

void Regression::take(const LiftedRule& rule, const Pattern& bindings, bool for_any) {
  const auto take_own = [&](const Pattern& pattern) {
    add(rule, pattern, for_any);
    if (purpose_ == Purpose::Candidates && !for_any) add(rule, sharpen(rule, pattern), for_any);
  };
  const bool is_candidate_happening = purpose_ == Purpose::Candidates && rule.schema->agents.empty();
  if (rule.kind == LiftedRule::Kind::Action && actor_ && !is_candidate_happening) {
    with_agent(symbols_, *rule.schema, bindings, *actor_, take_own);
  } else {
    take_own(bindings);
  }
}

// False if the condition requires outright a static literal that the pattern decides against.
bool Regression::passes_static_tests(const Formula& condition, const Pattern& pattern) const {
  if (condition.kind == Kind::And) {
    return std::ranges::all_of(condition.parts,
                               [&](const Formula& part) { return passes_static_tests(part, pattern); });
  }
  const bool denied = condition.kind == Kind::Not;
  const Formula& atom = denied ? condition.parts[0] : condition;
  if (atom.kind != Kind::Atom || !symbols_.is_static_predicate(atom.index)) return true;
  if (mistaken_ != nullptr && mistaken_->candidates(world::head_of(atom), {}).count > 0) return true;
  const world::Values arguments = world::pattern_of(symbols_, atom, view(without_wildcards(pattern)));
  if (std::ranges::count(arguments, kUnbound) == 0)
    return situation_.state.get(world::head_of(atom), view(arguments)).has_value() != denied;
  return denied || situation_.state.candidates(world::head_of(atom), view(arguments)).size() > 0;
}

void Regression::add(const LiftedRule& rule, const Pattern& pattern, bool for_any) {
  if (is_known(rules_[rule.number], pattern) || !passes_static_tests(rule.schema->condition, pattern)) return;
  const bool is_action = rule.kind == LiftedRule::Kind::Action;
  if (is_action) found_.push_back({rule.number, pattern, for_any});
  for (const Occurrence& read : rule.reads) {
    const bool may_harm = purpose_ == Purpose::Plans && (read.in_effect || !is_action);
    want(read, pattern, may_harm || rule.kind == LiftedRule::Kind::Definition);
  }
  if (static_matches_ > 0) want_static_matches(rule, pattern);
}

void Regression::want_static_matches(const LiftedRule& rule, const Pattern& pattern) {
  const auto is_needed = [](const Occurrence& read) {
    return read.polarity == Polarity::Positive && !read.is_any_literal() && !read.in_effect;
  };
  const auto is_bound = [&](const Occurrence& read, const world::Values& bindings) {
    return std::ranges::count(world::pattern_of(symbols_, *read.formula, view(bindings)), kUnbound) == 0;
  };
  const world::Values known = without_wildcards(pattern);
  for (const Occurrence& test : rule.reads) {
    if (!is_needed(test) || !symbols_.rules().is_static(world::head_of(*test.formula)) || is_bound(test, known))
      continue;
    const world::Head head = world::head_of(*test.formula);
    const world::Values wanted = world::pattern_of(symbols_, *test.formula, view(known));
    if (situation_.state.candidates(head, view(wanted)).size() > static_matches_) continue;
    for (const world::Atom& fact : situation_.state.matching(head, view(wanted))) {
      world::Values bindings = known;
      if (!unify(symbols_, rule.schema->parameters, *test.formula, view(fact.arguments), bindings)) continue;
      Pattern narrow = pattern;
      adopt(bindings, narrow);
      for (const Occurrence& read : rule.reads) {
        if (is_needed(read) && is_bound(read, bindings) && !is_bound(read, known)) want(read, narrow, false);
      }
    }
  }
}

// Binds what the state leaves no choice about: whoever has the ring, and then wherever they are. The actor's own facts
// say nothing, since those are what it will change.
Pattern Regression::sharpen(const LiftedRule& rule, Pattern bindings) const {
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Occurrence& read : rule.reads) {
      if (read.polarity != Polarity::Positive || read.is_any_literal() || read.in_effect) continue;
      world::Values known = without_wildcards(bindings);
      const world::Values pattern = world::pattern_of(symbols_, *read.formula, view(known));
      const auto open = std::ranges::count(pattern, kUnbound);
      if (open == 0 || std::cmp_equal(open, pattern.size()) || (actor_ && std::ranges::count(pattern, *actor_) > 0))
        continue;
      const std::vector<world::Atom> facts = situation_.state.matching(world::head_of(*read.formula), view(pattern));
      if (facts.size() != 1 ||
          !unify(symbols_, rule.schema->parameters, *read.formula, view(facts[0].arguments), known))
        continue;
      grew |= adopt(known, bindings);
    }
  }
  return bindings;
}

}  // namespace agley::task
