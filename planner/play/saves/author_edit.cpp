#include "planner/play/saves/author_edit.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "planner/play/saves/fit.hpp"
#include "planner/play/saves/missing.hpp"
#include "planner/world/shared_beliefs.hpp"

namespace agley::play {
namespace {

// A predicate in lower case, and a position among the words of its facts.
using ArgumentSlot = std::pair<std::string, std::size_t>;

// A fact that may no longer parse, as its names in lower case: the predicate or function, and then the arguments.
struct SavedFact {
  explicit SavedFact(std::string whole) : text(std::move(whole)) {
    map_names(text,
              [&](NameKind /*kind*/, std::string_view word) { return words.emplace_back(pddl::lower_case(word)); });
    if (is_integer(text) && words.size() > 2) words = {words.begin() + 1, words.end() - 1};
    if (words.empty()) words.emplace_back();
  }

  bool has(const std::string& object, const std::set<ArgumentSlot>& slots) const {
    return std::ranges::any_of(slots, [&](const ArgumentSlot& slot) {
      return slot.first == words.front() && slot.second < words.size() && words[slot.second] == object;
    });
  }

  std::string text;
  std::vector<std::string> words;
};

// What play changes: a fact, or a function's value whatever that is.
std::string variable_of(const std::string& fact) {
  const std::optional<world::SharedBelief> belief = world::SharedBelief::of(fact);
  const bool has_value = belief ? belief->after.starts_with(" (= ") : is_integer(fact);
  return has_value ? without_value(fact) : fact;
}

// The slots that some effect moves an object between, by deleting one fact about it and adding another.
class Exchanges {
 public:
  explicit Exchanges(const pddl::Description& description) : description_(description) {
    for (const pddl::Schema& action : description.actions) link(action.effect);
    for (const pddl::Schema& axiom : description.axioms) link(axiom.effect);
    for (const pddl::Schema& intervention : description.interventions) link(intervention.effect);
  }

  // All that the slot leads to, and itself. If no effect exchanges a relation, the game may do so by reported states,
  // and its first argument is taken to be what moves.
  std::set<ArgumentSlot> alternatives(const SavedFact& fact, std::size_t position) const {
    const ArgumentSlot start{fact.words.front(), position};
    if (!links_.contains(start)) {
      const auto next = links_.lower_bound({start.first, 0});
      const bool is_exchanged = next != links_.end() && next->first.first == start.first;
      return !is_exchanged && position == 1 && fact.words.size() > 2 ? std::set{start} : std::set<ArgumentSlot>();
    }
    std::set<ArgumentSlot> reached{start};
    for (std::vector<ArgumentSlot> open{start}; !open.empty();) {
      const std::set<ArgumentSlot>& linked = links_.at(open.back());
      open.pop_back();
      std::ranges::copy_if(linked, std::back_inserter(open),
                           [&](const auto& slot) { return reached.insert(slot).second; });
    }
    return reached;
  }

 private:
  using Terms = std::multimap<std::pair<pddl::Kind, std::uint32_t>, ArgumentSlot>;

  void collect(const pddl::Formula& effect, Terms& added, Terms& deleted) const {
    using pddl::Kind;
    if (effect.kind == Kind::Atom) {
      const std::string predicate = pddl::lower_case(description_.predicates[effect.index].name);
      for (std::size_t index = 0; index < effect.parts.size(); ++index) {
        const pddl::Formula& term = effect.parts[index];
        if (term.parts.empty()) added.emplace(std::pair(term.kind, term.index), ArgumentSlot(predicate, index + 1));
      }
    } else if (effect.kind == Kind::Not) {
      collect(effect.parts.front(), deleted, deleted);
    } else if (effect.kind == Kind::When || effect.kind == Kind::Forall) {
      collect(effect.parts.back(), added, deleted);
    } else if (effect.kind == Kind::And) {
      for (const pddl::Formula& part : effect.parts) collect(part, added, deleted);
    }
  }

  void link(const pddl::Formula& effect) {
    Terms added;
    Terms deleted;
    collect(effect, added, deleted);
    for (const auto& [term, from] : deleted) {
      for (auto [to, end] = added.equal_range(term); to != end; ++to) {
        links_[from].insert(to->second);
        links_[to->second].insert(from);
      }
    }
  }

  const pddl::Description& description_;
  std::map<ArgumentSlot, std::set<ArgumentSlot>> links_;
};

class AuthorEdit {
 public:
  AuthorEdit(const LoadedWorld& loaded, Facts& origin, Facts& facts, Changes edit)
      : loaded_(loaded), origin_(origin), facts_(facts), old_origin_(origin), edit_(std::move(edit)) {}

  void find_untouched(const ReportLog& reports) {
    for (const auto* list : {&edit_.remove, &edit_.add}) {
      for (const std::string& fact : *list) untouched_.insert(variable_of(fact));
    }
    strike(changes_between(origin_, facts_), untouched_, nullptr);
    if (!reports) return;

    // The log is read only for what actions can change. A fact that no longer fits cannot be kept anyway.
    Names unsure;
    for (const auto* list : {&edit_.remove, &edit_.add}) {
      for (const std::string& fact : *list) {
        if (untouched_.contains(variable_of(fact)) && can_change(fact)) unsure.insert(variable_of(fact));
      }
    }
    if (unsure.empty()) return;
    Names never_changed = unsure;
    reports([&](const Entry& entry) { strike(entry.facts, never_changed, &loaded_.renames); });
    for (const std::string& changed_back : changes_between(never_changed, unsure).add) untouched_.erase(changed_back);
  }

  std::vector<std::string> follow() && {
    for (const std::string& fact : edit_.remove) remove(fact);
    if (!edit_.add.empty() && !played_.empty()) study_start();
    for (const std::string& fact : edit_.add) add(fact);
    return std::move(renamed_silently_);
  }

 private:
  // Where an object started, which the edit has taken away and play has changed.
  struct Position {
    std::string fact;
    std::string object;
    std::set<ArgumentSlot> slots;
  };

  static void strike(const Changes& changes, Names& variables, const Renames* renames) {
    const bool as_they_are = renames == nullptr || renames->renames_nothing();
    for (const auto* list : {&changes.remove, &changes.add}) {
      for (const std::string& fact : one_by_one(*list))
        variables.erase(variable_of(as_they_are ? fact : renames->formula(fact)));
    }
  }

  const pddl::Description& description() const { return loaded_.world.description(); }

  bool can_change(const std::string& text) const {
    const auto fact = read_saved_fact(description(), text);
    if (!fact || is_listed_default(text)) return false;
    if (fact->kind == pddl::Kind::Believes) return true;
    const world::Symbols& symbols = loaded_.world.symbols();
    if (fact->kind == pddl::Kind::Equal) return !symbols.is_static_function(fact->parts[0].index);
    return !symbols.is_static_predicate(fact->index);
  }

  // Saves of format 1 list every value that can change, set or not. That the world does not is no edit.
  bool is_listed_default(const std::string& text) const {
    return is_integer(text) && !loaded_.baseline.origin.contains(text) &&
           default_of(loaded_.world.symbols(), text) == text;
  }

  void remove(const std::string& text) {
    if (untouched_.contains(variable_of(text))) {
      origin_.erase(text);
      if (!is_listed_default(text)) facts_.erase(text);
      return;
    }
    // A misfit stays in the origin, so that it does not lie at its start again if the author puts it back.
    if (is_integer(text) || read_saved_fact(description(), text)) origin_.erase(text);
    if (!is_integer(text)) played_.emplace_back(text);
  }

  void study_start() {
    std::vector<SavedFact> start;
    for (std::string& text : old_origin_.all()) {
      const SavedFact& fact = start.emplace_back(std::move(text));
      known_.insert(fact.words.begin(), fact.words.end());
    }
    const Exchanges exchanges(description());
    for (const SavedFact& old : played_) {
      if (is_belief(old.text)) continue;
      for (std::size_t position = 1; position < old.words.size(); ++position) {
        Position place{old.text, old.words[position], exchanges.alternatives(old, position)};
        const auto places_it = [&](const SavedFact& fact) { return fact.has(place.object, place.slots); };
        if (std::ranges::count_if(start, places_it) == 1) positions_.push_back(std::move(place));
      }
    }
  }

  void add(const std::string& text) {
    origin_.insert(text);
    const SavedFact fact(text);
    const auto moved =
        std::ranges::find_if(positions_, [&](const Position& old) { return fact.has(old.object, old.slots); });
    if (moved != positions_.end()) {
      origin_.erase(moved->fact);
    } else if (untouched_.contains(variable_of(text))) {
      facts_.insert(text);
      for (const SavedFact& old : played_) {
        if (is_renaming(old, fact)) renamed_silently_.push_back(old.text);
      }
    }
  }

  // Whether `fact` has a name that is new to the save wherever `old` has one that is gone.
  bool is_renaming(const SavedFact& old, const SavedFact& fact) const {
    if (old.words.size() != fact.words.size()) return false;
    const bool lacks_head = is_missing(loaded_, description(), NameKind::Head, old.words.front());
    bool lacks_any = false;
    for (std::size_t index = 0; index < old.words.size(); ++index) {
      const bool is_gone = index == 0 ? lacks_head : lacks_everywhere(old.words[index]);
      lacks_any = lacks_any || is_gone;
      if (is_gone && known_.contains(fact.words[index])) return false;
      if (!is_gone && (index == 0 || lacks_head) && old.words[index] != fact.words[index]) return false;
    }
    return lacks_any;
  }

  // An argument may be a word of a goal.
  bool lacks_everywhere(const std::string& word) const {
    return is_missing(loaded_, description(), NameKind::Object, word) &&
           is_missing(loaded_, description(), NameKind::Head, word);
  }

  const LoadedWorld& loaded_;
  Facts& origin_;
  Facts& facts_;
  Facts old_origin_;
  Changes edit_;
  Names untouched_;                // the edit's variables that play has never changed
  std::vector<SavedFact> played_;  // the other facts that the edit has taken away
  std::vector<Position> positions_;
  std::set<std::string> known_;  // the words of the old start
  std::vector<std::string> renamed_silently_;
};

}  // namespace

std::vector<std::string> follow_author(const LoadedWorld& loaded, Facts& origin, Facts& facts,
                                       const ReportLog& reports) {
  Changes changes = changes_between(origin, loaded.baseline.origin);
  if (changes.empty()) return {};
  AuthorEdit edit(loaded, origin, facts, {one_by_one(std::move(changes.add)), one_by_one(std::move(changes.remove))});
  edit.find_untouched(reports);
  return std::move(edit).follow();
}

}  // namespace agley::play
