// Novelty of width 1, as in Lipovetzky and Geffner's best-first width search. Few states show a literal or a value for
// the first time, however many bystanders there are, so a search that tries those first soon leaves a plateau.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <utility>
#include <vector>

#include "planner/task/task.hpp"

namespace agley::search {

// What the states at one distance from the goal have shown so far.
class NoveltyTable {
 public:
  bool would_add(task::StateView state, const task::Task& task) const {
    for (std::size_t word = 0; word < task.fact_words(); ++word) {
      if (word >= literals_.size() || (state.words()[word] & ~literals_[word]) != 0) return true;
    }
    for (task::FluentId fluent = 0; fluent < task.fluents.size(); ++fluent) {
      if (!values_.contains({fluent, state.bits(fluent)})) return true;
    }
    return false;
  }

  // Whether the state adds anything.
  bool add(task::StateView state, const task::Task& task) {
    literals_.resize(task.fact_words());
    bool novel = false;
    for (std::size_t word = 0; word < literals_.size(); ++word) {
      novel |= (state.words()[word] & ~literals_[word]) != 0;
      literals_[word] |= state.words()[word];
    }
    for (task::FluentId fluent = 0; fluent < task.fluents.size(); ++fluent) {
      novel |= values_.emplace(fluent, state.bits(fluent)).second;
    }
    return novel;
  }

 private:
  std::vector<task::Word> literals_;
  boost::unordered_flat_set<std::pair<task::FluentId, task::Word>> values_;
};

}  // namespace agley::search
