// A state of a lifted world: its true facts and the values that were set, static ones too. It is a large table that
// many states share and a short list of differences from that, which copies share until one changes. So a step costs
// what has changed. A character who is mistaken has a state of their own inside it, which shares the same table.
#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "planner/world/tuple_table.hpp"

namespace agley::world {

// A function's value, or kTrue for a fact. Nothing if the fact is false, or the value is not set.
using Content = std::optional<double>;
inline constexpr Content kTrue = 1;

struct Assignment {
  Atom atom;
  Content content;

  bool operator==(const Assignment&) const = default;
};

class State {
  // An atom that the shared table lacks, or has with another value. It is plain, so that a list of them copies quickly.
  struct Added {
    std::uint64_t key = 0;    // the head, and then the first argument
    std::uint32_t first = 0;  // of its arguments, among the values
    std::uint32_t arity = 0;
    double content = 0;
  };

 public:
  State();  // empty

  Content get(Head head, Arguments arguments) const {
    const TupleId shared = shared_->atoms.find(head, arguments);
    if (shared != kNoTuple && !is_hidden(shared)) return shared_->contents[shared];
    return own_->may_be_added[head % kFilterBits] ? get_added(head, arguments) : std::nullopt;
  }
  Content get(const Atom& atom) const { return get(atom.head, view(atom.arguments)); }

  // A later assignment overrules an earlier one.
  void assign(std::span<const Assignment> assignments);

  // Makes later copies and look-ups cheap, at the price of one pass over everything.
  void compact() { rebuild({}); }

  // A list that has every atom which fits a pattern, and may have others of the same head. It lasts until a change.
  struct Candidates {
    TupleIndex::Candidates shared;
    std::span<const Added> added;

    std::size_t size() const { return shared.count + added.size(); }
  };

  Candidates candidates(Head head, Arguments pattern) const {
    return {shared_->atoms.candidates(head, pattern),
            own_->may_be_added[head % kFilterBits] ? added_with(head, pattern) : std::span<const Added>()};
  }

  // Calls `visit` with each candidate's arguments, until it returns false. Returns whether it never did.
  template <typename Visit>
  bool for_each(const Candidates& among, Visit visit) const {
    const TupleIndex& atoms = shared_->atoms;
    for (TupleId atom = among.shared.first; atom != kNoTuple; atom = atoms.next(atom, among.shared)) {
      if (!is_hidden(atom) && !visit(atoms.arguments(atom))) return false;
    }
    return std::ranges::all_of(among.added, [&](const Added& each) { return visit(own_->arguments(each)); });
  }

  // Calls `visit` with every candidate's arguments and content.
  template <typename Visit>
  void for_each_content(const Candidates& among, Visit visit) const {
    const TupleIndex& atoms = shared_->atoms;
    for (TupleId atom = among.shared.first; atom != kNoTuple; atom = atoms.next(atom, among.shared)) {
      if (!is_hidden(atom)) visit(atoms.arguments(atom), shared_->contents[atom]);
    }
    for (const Added& each : among.added) visit(own_->arguments(each), each.content);
  }

  // The atoms that fit, in rising order.
  std::vector<Atom> matching(Head head, Arguments pattern) const;

  // Everything that is true or set, in no order.
  std::vector<Assignment> all() const;

  // What makes this state's facts those of that one, in the order of the atoms.
  std::vector<Assignment> changes_to(const State& other) const;
  bool has_facts_of(const State& other) const;

  // The state that a character believes in. Whoever has none believes these facts, and that everyone else does.
  struct Mind {
    ObjectId character = 0;
    std::shared_ptr<const State> state;
  };

  // All of those. Each may be worked out only when it is first asked for, and then throw as a step would.
  class Minds {
   public:
    virtual ~Minds() = default;
    virtual std::shared_ptr<const State> of(ObjectId character) const = 0;
    virtual std::span<const Mind> all() const = 0;
    virtual std::size_t steps_behind() const { return 0; }  // the most that may have to be worked out for one
  };

  // In the order of the characters. To ask for one mind may cost far less.
  std::span<const Mind> minds() const { return minds_ ? minds_->all() : std::span<const Mind>(); }
  std::shared_ptr<const State> mind_of(ObjectId character) const { return minds_ ? minds_->of(character) : nullptr; }
  const State* believed_by(ObjectId character) const { return mind_of(character).get(); }  // null if they have none
  bool may_have_minds() const { return minds_ != nullptr; }
  std::size_t steps_behind() const { return minds_ ? minds_->steps_behind() : 0; }

  void set_minds(std::vector<Mind> minds);
  void defer_minds(std::shared_ptr<const Minds> minds) { minds_ = std::move(minds); }
  void set_mind(ObjectId character, std::shared_ptr<const State> believed);
  State without_minds() const;

  // In what everyone believes, too.
  bool operator==(const State& other) const;

 private:
  struct Shared {
    TupleIndex atoms;
    std::vector<double> contents;
  };

  static constexpr std::size_t kFilterBits = 256;

  struct Differences {
    std::vector<TupleId> hidden;  // the shared atoms that are now false or have another value, in rising order
    std::vector<Added> added;     // in the order of the atoms
    std::vector<Value> values;
    std::bitset<kFilterBits> may_be_hidden;  // by TupleId and by Head, to spare most searches of those lists
    std::bitset<kFilterBits> may_be_added;

    Arguments arguments(const Added& atom) const { return {values.data() + atom.first, atom.arity}; }
    // Where the atom is in the list, or would be, and whether it is.
    std::pair<std::size_t, bool> place_of(Head head, Arguments arguments) const;
    void drop_unused_values();
  };

  bool is_hidden(TupleId atom) const {
    return own_->may_be_hidden[atom % kFilterBits] && std::ranges::binary_search(own_->hidden, atom);
  }
  Content get_added(Head head, Arguments arguments) const;
  std::span<const Added> added_with(Head head, Arguments pattern) const;
  bool set_hidden(const Assignment& assignment, Differences& differences) const;
  void merge(std::span<const Assignment> assignments);
  void rebuild(std::span<const Assignment> assignments);

  std::shared_ptr<const Shared> shared_;
  std::shared_ptr<const Differences> own_;
  std::shared_ptr<const Minds> minds_;
};

// Of a list that is in the order of the characters. Null if they have none.
std::shared_ptr<const State> find_mind(std::span<const State::Mind> minds, ObjectId character);

}  // namespace agley::world
