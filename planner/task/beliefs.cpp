#include "planner/task/beliefs.hpp"

#include "planner/task/task.hpp"

namespace agley::task {
namespace {

// Finds which rules may change each belief that matters. Whatever comes true in a mind was asserted or relied on by a
// step, was ruled out by what it relied on, or follows from those by axioms. So this walks back from the belief's
// subject through the axioms, whoever's beliefs those mention, to every rule that touches a literal on the way.
class SideEffectFinder {
 public:
  SideEffectFinder(const Task& task, const Beliefs& beliefs)
      : task_(task), beliefs_(beliefs), literal_marks_(task.literal_count()), rule_marks_(task.rules.size()) {
    std::vector<Lists<RuleId>::Entry> touched;
    std::vector<Literal> literals;
    for (RuleId rule = 0; rule < task.rules.size(); ++rule) {
      literals.clear();
      add_asserted(task, task.rules[rule], literals);
      for (const Literal literal : literals) {
        if (may_be_owners(beliefs.find(literal.fact()))) found_.emplace_back(rule, beliefs.subject_of(literal));
      }
      if (task.is_action(rule)) add_taught(task.rules[rule], literals);
      for (const Literal literal : literals) touched.emplace_back(beliefs.subject_of(literal).index(), rule);
    }
    touching_ = {task.literal_count(), touched};
  }

  Lists<Literal> run() && {
    for (FactId subject = 0; subject < task_.fact_count; ++subject) {
      std::vector<FactId> wanted;
      for (const std::uint32_t place : beliefs_.by_subject[subject]) {
        if (beliefs_.facts[place].use != BeliefFact::Use::Perception) wanted.push_back(beliefs_.facts[place].fact);
      }
      if (wanted.empty()) continue;
      for (const bool truth : {true, false}) {
        for (const RuleId rule : causes_of({subject, truth})) {
          for (const FactId fact : wanted) found_.emplace_back(rule, Literal(fact, truth));
        }
      }
    }
    return {task_.rules.size(), found_};
  }

 private:
  bool may_be_owners(const BeliefFact* belief) const {
    return belief != nullptr && (!beliefs_.searched_mind || belief->believers[0] == beliefs_.searched_mind);
  }

  // What a surprised observer may come to believe.
  void add_taught(const Rule& action, std::vector<Literal>& literals) {
    std::vector<Literal> open;
    add_relied_on(action, open);
    ++walk_;
    while (!open.empty()) {
      const Literal literal = beliefs_.subject_of(open.back());
      open.pop_back();
      if (std::exchange(literal_marks_[literal.index()], walk_) == walk_) continue;
      literals.push_back(literal);
      if (const RuleId definition = beliefs_.definitions[literal.fact()]) add_relied_on(task_.rules[definition], open);
      if (!literal.positive()) continue;
      for (const FactId rival : beliefs_.exclusive[literal.fact()]) literals.emplace_back(rival, false);
    }
  }

  // A surprise may move a number either way.
  static void add_relied_on(const Condition& condition, std::vector<Literal>& literals) {
    literals.insert(literals.end(), condition.literals.begin(), condition.literals.end());
    for (const Choice& choice : condition.choices) {
      for (const Condition& option : choice.options) add_relied_on(option, literals);
    }
    for (const Comparison& comparison : condition.comparisons) {
      add_read(comparison.left, literals);
      add_read(comparison.right, literals);
    }
  }

  static void add_relied_on(const Rule& rule, std::vector<Literal>& literals) {
    add_relied_on(rule.condition, literals);
    for (const Effect& effect : rule.effects) add_relied_on(effect.when, literals);
  }

  std::vector<RuleId> causes_of(Literal subject) {
    ++walk_;
    std::vector<RuleId> causes;
    for (std::vector<Literal> open{subject}; !open.empty();) {
      const Literal literal = beliefs_.subject_of(open.back());
      open.pop_back();
      if (std::exchange(literal_marks_[literal.index()], walk_) == walk_) continue;
      for (const RuleId rule : touching_[literal.index()]) {
        if (std::exchange(rule_marks_[rule], walk_) == walk_) continue;
        causes.push_back(rule);
        if (!task_.is_action(rule)) add_wakers(task_, task_.rules[rule], open);
      }
    }
    return causes;
  }

  const Task& task_;
  const Beliefs& beliefs_;
  Lists<RuleId> touching_;  // by literal
  std::vector<Lists<Literal>::Entry> found_;
  std::uint32_t walk_ = 0;
  std::vector<std::uint32_t> literal_marks_;
  std::vector<std::uint32_t> rule_marks_;
};

}  // namespace

void Beliefs::index(const Task& task) {
  first_word = task.fact_words();
  places.assign(task.fact_count, ~0U);
  std::vector<Lists<std::uint32_t>::Entry> believers;
  std::vector<Lists<std::uint32_t>::Entry> subjects;
  for (std::uint32_t place = 0; place < facts.size(); ++place) {
    const BeliefFact& belief = facts[place];
    places[belief.fact] = place;
    subjects.emplace_back(belief.subject, place);
    believers.emplace_back(belief.believers[0], place);
    // In the first believer's own state, it is the second's belief.
    if (belief.believers.size() > 1) believers.emplace_back(belief.believers[1], place);
  }
  by_believer = {characters.size(), believers};
  by_subject = {task.fact_count, subjects};
  definitions.assign(task.fact_count, 0);
  for (RuleId rule = task.first_derived; rule < task.rules.size(); ++rule)
    definitions[task.rules[rule].effects[0].literals[0].fact()] = rule;
  side_effects = SideEffectFinder(task, *this).run();
}

}  // namespace agley::task
