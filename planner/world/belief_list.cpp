#include "planner/world/belief_list.hpp"

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <iterator>

#include "planner/pddl/formula_builder.hpp"
#include "planner/world/belief_update.hpp"
#include "planner/world/derivation.hpp"

namespace agley::world {
namespace {

// The other values of an object fluent, for one of its facts. Nothing for any other atom.
std::vector<Atom> other_values(const Symbols& symbols, const State& state, const Atom& fact) {
  if (!symbols.is_functional(fact.head)) return {};
  std::vector<Atom> others = state.matching(fact.head, view(any_value(fact).arguments));
  std::erase(others, fact);
  return others;
}

// The believed value, if it is listed.
std::optional<Assignment> mistake_about(const Symbols& symbols, const Atom& atom, const State& believed,
                                        const State& actual) {
  const Content content = believed.get(atom);
  if (content == actual.get(atom) || symbols.is_derived(atom.head)) return std::nullopt;
  if (!is_function(atom.head)) {
    const bool is_implied = !content && !other_values(symbols, believed, atom).empty();
    return is_implied ? std::nullopt : std::optional(Assignment{atom, content});
  }
  const double unset = symbols.unset_value(index_of(atom.head));
  const double value = content.value_or(unset);
  const bool is_same = std::isnan(value) || value == actual.get(atom).value_or(unset);
  return is_same ? std::nullopt : std::optional(Assignment{atom, value});
}

void add_listed(const Symbols& symbols, const State& state, std::uint32_t depth, Believers& believers,
                std::vector<Belief>& beliefs) {
  if (believers.size() >= depth) return;
  const State* last = nullptr;
  std::vector<Assignment> mistakes;
  for (const auto& [character, believed] : state.minds()) {
    if (std::exchange(last, believed.get()) != believed.get()) mistakes = mistakes_in(symbols, *believed, state);
    believers.push_back(character);
    for (const Assignment& mistake : mistakes) beliefs.push_back({believers, mistake});
    add_listed(symbols, *believed, depth, believers, beliefs);
    believers.pop_back();
  }
}

// A listed belief can change only with the fact, or with the believer's mind. So this looks at nothing else.
class BeliefChangeFinder {
 public:
  BeliefChangeFinder(const Symbols& symbols, std::uint32_t depth) : symbols_(symbols), depth_(depth) {}

  void add(const State& before, const State& after, std::span<const Assignment> changed) {
    if (believers_.size() >= depth_) return;
    for (const auto& [character, old] : before.minds()) {
      const State* now = after.believed_by(character);
      believers_.push_back(character);
      now != nullptr ? add_mind(before, after, *old, *now, changed) : add_all(*old, before, found.removed);
      believers_.pop_back();
    }
    for (const auto& [character, now] : after.minds()) {
      if (before.believed_by(character) != nullptr) continue;
      believers_.push_back(character);
      add_all(*now, after, found.added);
      believers_.pop_back();
    }
  }

  BeliefChanges found;

 private:
  void add_all(const State& believed, const State& actual, std::vector<Belief>& beliefs) {
    for (Assignment& mistake : mistakes_in(symbols_, believed, actual))
      beliefs.push_back({believers_, std::move(mistake)});
    add_listed(symbols_, believed, depth_, believers_, beliefs);
  }

  void add_mind(const State& before, const State& after, const State& old, const State& now,
                std::span<const Assignment> changed) {
    const std::vector<Assignment> learnt = &old == &now ? std::vector<Assignment>() : old.changes_to(now);
    atoms_.clear();
    for (const Assignment& each : changed) atoms_.push_back(each.atom);
    for (const Assignment& each : learnt) {
      atoms_.push_back(each.atom);
      // Believing no value is listed as denying the true one.
      std::ranges::move(other_values(symbols_, after, each.atom), std::back_inserter(atoms_));
    }
    if (!learnt.empty()) {
      std::ranges::sort(atoms_, std::less<>());
      atoms_.erase(std::ranges::unique(atoms_).begin(), atoms_.end());
    }
    for (const Atom& atom : atoms_) {
      std::optional<Assignment> was = mistake_about(symbols_, atom, old, before);
      std::optional<Assignment> is = mistake_about(symbols_, atom, now, after);
      if (was == is) continue;
      if (was) found.removed.push_back({believers_, std::move(*was)});
      if (is) found.added.push_back({believers_, std::move(*is)});
    }
    if (&old != &now) add(old, now, learnt);
  }

  const Symbols& symbols_;
  std::uint32_t depth_;
  Believers believers_;
  std::vector<Atom> atoms_;
};

void add_said(const Symbols& symbols, const pddl::Formula& fact, Believers believers, bool truth, Effects& stated) {
  if (fact.kind == pddl::Kind::Believes) {
    const ObjectId character = fact.parts[0].index;
    if (!symbols.is_character(character)) {
      throw pddl::InputError({}, symbols.text(character) + " cannot believe anything: no action or axiom has an " +
                                     "object of that type as an agent, an observer or a believer");
    }
    add_believer(believers, character, std::nullopt);
    add_said(symbols, fact.parts[1], std::move(believers), truth, stated);
  } else if (fact.kind == pddl::Kind::Atom) {
    stated.add({std::move(believers), {symbols.atom(fact), truth ? kTrue : std::nullopt}});
  } else if (fact.kind == pddl::Kind::Equal) {
    stated.add({std::move(believers), {symbols.atom(fact.parts[0]), fact.parts[1].number}});
  } else {
    for (const pddl::Formula& part : fact.parts)
      add_said(symbols, part, believers, truth != (fact.kind == pddl::Kind::Not), stated);
  }
}

// Returns what changed.
std::vector<Assignment> adopt_listed(Situation& believed, std::span<const Assignment> listed) {
  const Symbols& symbols = *believed.symbols;
  std::vector<Assignment> changes;
  for (const Assignment& each : listed) {
    if (symbols.is_derived(each.atom.head) || symbols.mentions_removed(view(each.atom.arguments)) ||
        believed.content_of(each.atom) == each.content)
      continue;
    const std::size_t first = changes.size();
    if (each.content) {
      for (Atom& other : other_values(symbols, believed.state, each.atom)) changes.push_back({std::move(other)});
    }
    changes.push_back(each);
    believed.state.assign(std::span(changes).subspan(first));
  }
  return changes;
}

}  // namespace

std::vector<Assignment> mistakes_in(const Symbols& symbols, const State& believed, const State& actual) {
  std::vector<Assignment> mistakes;
  for (const Assignment& change : actual.changes_to(believed)) {
    if (auto mistake = mistake_about(symbols, change.atom, believed, actual)) mistakes.push_back(std::move(*mistake));
  }
  return mistakes;
}

BeliefChanges belief_changes(const Symbols& symbols, const State& before, const State& after, std::uint32_t depth) {
  if (before.minds().empty() && after.minds().empty()) return {};
  BeliefChangeFinder finder(symbols, depth);
  finder.add(before, after, before.changes_to(after));
  return std::move(finder.found);
}

std::vector<Belief> list_beliefs(const Situation& situation, std::uint32_t depth) {
  std::vector<Belief> beliefs;
  Believers believers;
  add_listed(*situation.symbols, situation.state, depth, believers, beliefs);
  return beliefs;
}

std::string belief_text(const Symbols& symbols, const Belief& belief) {
  const auto& [atom, content] = belief.assignment;
  std::string text;
  for (const ObjectId believer : belief.believers) text.append("(believes ").append(symbols.text(believer)) += ' ';
  if (!content) text += "(not ";
  text += is_function(atom.head) && content ? symbols.text(atom, *content) : symbols.text(atom);
  return text.append(belief.believers.size() + (content ? 0 : 1), ')');
}

pddl::Formula belief_formula(const Symbols& symbols, const Belief& belief) {
  const auto& [atom, content] = belief.assignment;
  pddl::Formula fact = symbols.formula(atom);
  if (!content) {
    fact = pddl::negation(std::move(fact));
  } else if (is_function(atom.head)) {
    fact = pddl::compound(pddl::Kind::Equal, {std::move(fact), pddl::number_term(*content)});
  }
  for (std::size_t index = belief.believers.size(); index-- > 0;) {
    fact = pddl::belief(pddl::object_term(belief.believers[index]), std::move(fact));
  }
  return fact;
}

void add_stated(const Symbols& symbols, const pddl::Formula& fact, Effects& stated) {
  add_said(symbols, fact, {}, true, stated);
}

void build_minds(Situation& situation, std::span<const Belief> beliefs, std::span<const Progression::Instance> awake,
                 JoinBudget& budget) {
  if (!situation.keeps_beliefs()) return;
  // Unless settling can tell them apart, those of whom nothing is said will settle as the situation does.
  const bool all_may_differ = situation.symbols->rules().beliefs().settling_mentions_them;
  std::vector<State::Mind> minds;
  for (const ObjectId character : all_may_differ ? situation.symbols->characters() : holders_of(beliefs)) {
    if (character == situation.viewpoint.owner || !situation.symbols->is_character(character)) continue;
    const Effects listed = held_by(beliefs, character);
    Situation believed{situation.symbols, situation.state, {character, situation.viewpoint.depth + 1}};
    Progression progression(believed, budget);
    progression.wake(awake);
    progression.follow(adopt_listed(believed, listed.facts));
    progression.settle_with(listed.beliefs);
    minds.push_back({character, std::make_shared<const State>(std::move(believed.state))});
  }
  situation.state.set_minds(std::move(minds));
}

void restore_minds(Situation& situation, std::vector<Belief> beliefs, JoinBudget& budget) {
  if (beliefs.empty() || !situation.keeps_beliefs()) return;
  const Symbols& symbols = *situation.symbols;
  boost::container::flat_map<ObjectId, Effects> by_holder;
  for (auto& [believers, assignment] : beliefs) {
    Effects& held = by_holder[believers.front()];
    if (believers.size() == 1 && assignment.content) {
      for (Atom& other : other_values(symbols, situation.state, assignment.atom))
        held.facts.push_back({std::move(other)});
    }
    held.add({{believers.begin() + 1, believers.end()}, std::move(assignment)});
  }
  std::vector<State::Mind> minds;
  for (auto& [character, held] : by_holder) {
    Situation believed{situation.symbols, situation.state, {character, situation.viewpoint.depth + 1}};
    believed.state.assign(held.facts);
    derive(believed, held.facts, {}, budget);
    restore_minds(believed, std::move(held.beliefs), budget);
    minds.push_back({character, std::make_shared<const State>(std::move(believed.state))});
  }
  situation.state.set_minds(std::move(minds));
  merge_minds(situation);
}

}  // namespace agley::world
