#include "planner/task/task.hpp"

namespace agley::task {

// An axiom at rest can start to fire when its condition becomes true, when one of its effects is undone, or when
// anything changes that decides what its effects are.
void add_wakers(const Task& task, const Rule& rule, std::vector<Literal>& wakers) {
  add_mentioned(rule.condition, wakers);
  for (const Effect& effect : rule.effects) {
    for (const Literal literal : effect.literals) wakers.push_back(!literal);
    const std::size_t first = wakers.size();
    add_mentioned(effect.when, wakers);
    for (const Update& update : effect.updates) {
      add_read(update.amount, wakers);
      wakers.emplace_back(task.fluents[update.fluent].movement, true);
    }
    for (std::size_t last = wakers.size(); last > first; --last) wakers.push_back(!wakers[last - 1]);
  }
}

void add_asserted(const Task& task, const Rule& rule, std::vector<Literal>& asserted) {
  for (const Effect& effect : rule.effects) {
    asserted.insert(asserted.end(), effect.literals.begin(), effect.literals.end());
    for (const Update& update : effect.updates) {
      for (const bool rises : {true, false}) asserted.emplace_back(task.fluents[update.fluent].movement, rises);
    }
  }
}

// A cost out of range is reported when its story is told.
double Rule::cost(StateView state) const {
  if (!varying_cost) return least_cost;
  return pddl::rounded(std::clamp<double>(evaluate(*varying_cost, state), 0, pddl::kLargestInteger));
}

void add_read(const Rule& rule, std::vector<Literal>& read) {
  add_mentioned(rule.condition, read);
  for (const Effect& effect : rule.effects) {
    add_mentioned(effect.when, read);
    for (const Update& update : effect.updates) add_read(update.amount, read);
  }
}

void Task::copy_beliefs_to_facts(State& state) const {
  for (const BeliefFact& belief : beliefs->facts)
    set_value(belief.fact, value(belief.subject, beliefs->believed(state, belief.believers)), state);
}

void Task::index_rules() {
  std::vector<Lists<Waking>::Entry> entries;
  entries.reserve(4 * (rules.size() - first_axiom));
  std::vector<Literal> wakers;
  for (RuleId rule = first_axiom; rule < rules.size(); ++rule) {
    wakers.clear();
    add_wakers(*this, rules[rule], wakers);
    std::ranges::sort(wakers);
    wakers.erase(std::ranges::unique(wakers).begin(), wakers.end());
    const Literals& needs = rules[rule].condition.literals;
    for (const Literal literal : wakers) {
      const auto* const other = std::ranges::find_if(needs, [&](Literal need) { return need != literal; });
      entries.push_back({literal.index(), {rule, other == needs.end() ? literal : *other}});
    }
  }
  woken = Lists<Waking>(literal_count(), entries);
}

}  // namespace agley::task
