// Sets of names, which are all that a save is made of, and the changes to them.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "planner/play/saves/beliefs.hpp"

namespace agley::play {

// An author who changes a name's letter case has not changed the name.
struct IgnoringCase {
  bool operator()(std::string_view left, std::string_view right) const;
};

using Names = std::set<std::string, IgnoringCase>;

// `remove` comes first. An integer's old value is removed, if it was set, and its new one added. Among facts, one
// text may stand for the same belief of several characters, so a client gets them through `one_by_one`.
struct Changes {
  std::vector<std::string> add;
  std::vector<std::string> remove;

  bool empty() const { return add.empty() && remove.empty(); }
  bool operator==(const Changes&) const = default;
};

// For changes to different names.
void add_changes(Changes& changes, const Changes& more);

// A set of facts as a long list, which its copies share, and its own differences from that. Copying it, changing it and
// comparing it with another that shares the list cost what has changed, however large the world.
class Facts {
 public:
  Facts() : Facts(std::vector<std::string>()) {}
  explicit Facts(std::vector<std::string> facts);

  bool contains(const std::string& fact) const;
  bool has_value(const std::string& fluent) const;                                       // as `without_value` gives it
  std::size_t size() const { return shared_->size() + added_.size() - hidden_.size(); }  // without beliefs
  std::vector<std::string> all() const;  // in order, with beliefs one by one
  const Beliefs& beliefs() const { return beliefs_; }
  void set_beliefs(Beliefs beliefs) { beliefs_ = std::move(beliefs); }

  void insert(const std::string& fact);  // in place of any other value of the same integer
  void erase(const std::string& fact);

  // Keeps the same facts, as a difference from the other's list.
  void rebase(const Facts& other);

  friend Changes changes_between(const Facts& before, const Facts& after);
  bool operator==(const Facts& other) const { return changes_between(*this, other).empty(); }

 private:
  std::vector<std::string> without_beliefs() const;
  bool is_shared(const std::string& fact) const;
  void erase_values_of(const std::string& fluent);

  std::shared_ptr<const std::vector<std::string>> shared_;  // in order
  Names hidden_;                                            // those of the list that it lacks
  Names added_;
  Beliefs beliefs_;
};

// Or any other function's value.
inline bool is_integer(const std::string& fact) { return fact.starts_with("(= "); }

// An integer's fact up to its value, with the space before that.
inline std::string without_value(const std::string& integer) { return integer.substr(0, integer.rfind(' ') + 1); }

Changes changes_between(const Names& before, const Names& after);
Changes changes_between(const Facts& before, const Facts& after);

// The net change of the one and then the other.
Changes in_sequence(Changes first, Changes second);

// For Names or Facts.
template <typename Set>
void exchange(Set& names, const std::vector<std::string>& out, const std::vector<std::string>& in) {
  for (const std::string& name : out) names.erase(name);
  for (const std::string& name : in) names.insert(name);
}

template <typename Set>
void change(Set& names, const Changes& changes) {
  play::exchange(names, changes.remove, changes.add);
}

template <typename Set>
void change_back(Set& names, const Changes& changes) {
  play::exchange(names, changes.add, changes.remove);
}

}  // namespace agley::play
