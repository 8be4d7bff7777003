#include "planner/play/saves/names.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>

namespace agley::play {
namespace {

template <typename Sorted>
Changes sorted_difference(const Sorted& before, const Sorted& after) {
  Changes changes;
  std::ranges::set_difference(after, before, std::back_inserter(changes.add), IgnoringCase());
  std::ranges::set_difference(before, after, std::back_inserter(changes.remove), IgnoringCase());
  return changes;
}

std::vector<std::string> merged_names(const std::vector<std::string>& some, const std::vector<std::string>& others) {
  std::vector<std::string> all;
  std::ranges::merge(some, others, std::back_inserter(all), IgnoringCase());
  return all;
}

}  // namespace

bool IgnoringCase::operator()(std::string_view left, std::string_view right) const {
  const auto lower = [](unsigned char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  // Neighbouring facts share most of their text, and opening a save is mostly this comparison.
  const char* a = left.data();
  const char* b = right.data();
  const char* const end = a + std::min(left.size(), right.size());
  constexpr std::ptrdiff_t kWord = 8;
  for (; end - a >= kWord && std::memcmp(a, b, kWord) == 0; a += kWord) b += kWord;
  for (; a != end; ++a, ++b) {
    if (*a != *b && lower(*a) != lower(*b)) return lower(*a) < lower(*b);
  }
  return left.size() < right.size();
}

void add_changes(Changes& changes, const Changes& more) {
  changes.add.insert(changes.add.end(), more.add.begin(), more.add.end());
  changes.remove.insert(changes.remove.end(), more.remove.begin(), more.remove.end());
}

Facts::Facts(std::vector<std::string> facts) {
  std::erase_if(facts, [&](const std::string& fact) {
    if (is_belief(fact)) beliefs_.insert(fact);
    return is_belief(fact);
  });
  const auto out_of_order = [](const std::string& a, const std::string& b) { return !IgnoringCase()(a, b); };
  if (std::ranges::adjacent_find(facts, out_of_order) != facts.end()) {
    std::ranges::stable_sort(facts, IgnoringCase());
    facts.erase(std::ranges::unique(facts, out_of_order).begin(), facts.end());
  }
  shared_ = std::make_shared<const std::vector<std::string>>(std::move(facts));
}

bool Facts::is_shared(const std::string& fact) const {
  return std::ranges::binary_search(*shared_, fact, IgnoringCase());
}

bool Facts::contains(const std::string& fact) const {
  if (is_belief(fact)) return beliefs_.contains(fact);
  return is_shared(fact) ? !hidden_.contains(fact) : added_.contains(fact);
}

bool Facts::has_value(const std::string& fluent) const {
  Facts without = *this;
  without.erase_values_of(fluent);
  return without.size() < size();
}

std::vector<std::string> Facts::all() const {
  if (beliefs_.empty()) return without_beliefs();
  return merged_names(without_beliefs(), one_by_one(beliefs_.texts()));
}

std::vector<std::string> Facts::without_beliefs() const {
  std::vector<std::string> facts;
  facts.reserve(size());
  std::ranges::set_difference(*shared_, hidden_, std::back_inserter(facts), IgnoringCase());
  const auto added = facts.insert(facts.end(), added_.begin(), added_.end());
  std::ranges::inplace_merge(facts, added, IgnoringCase());
  return facts;
}

// An integer has one value, even if a rewind reaches back past an edit to its bounds.
void Facts::erase_values_of(const std::string& fluent) {
  std::string end = fluent;
  ++end.back();
  added_.erase(added_.lower_bound(fluent), added_.lower_bound(end));
  hidden_.insert(std::ranges::lower_bound(*shared_, fluent, IgnoringCase()),
                 std::ranges::lower_bound(*shared_, end, IgnoringCase()));
}

void Facts::insert(const std::string& fact) {
  if (is_belief(fact)) {
    beliefs_.insert(fact);
    return;
  }
  if (is_integer(fact)) erase_values_of(without_value(fact));
  // A save lists its facts in order, so the end is the likely place.
  if (is_shared(fact)) {
    hidden_.erase(fact);
  } else {
    added_.insert(added_.end(), fact);
  }
}

void Facts::erase(const std::string& fact) {
  if (is_belief(fact)) {
    beliefs_.erase(fact);
  } else if (added_.erase(fact) == 0 && is_shared(fact)) {
    hidden_.insert(hidden_.end(), fact);
  }
}

void Facts::rebase(const Facts& other) {
  if (shared_ == other.shared_) return;
  const Changes changes = sorted_difference(*other.shared_, without_beliefs());
  shared_ = other.shared_;
  hidden_ = {changes.remove.begin(), changes.remove.end()};
  added_ = {changes.add.begin(), changes.add.end()};
}

Changes changes_between(const Names& before, const Names& after) { return sorted_difference(before, after); }

Changes in_sequence(Changes first, Changes second) {
  if (second.empty()) return first;
  for (auto* names : {&first.add, &first.remove, &second.add, &second.remove}) {
    if (!std::ranges::is_sorted(*names, IgnoringCase())) std::ranges::sort(*names, IgnoringCase());
  }
  const Changes gained = sorted_difference(second.remove, first.add);
  const Changes lost = sorted_difference(second.add, first.remove);
  return {merged_names(gained.add, lost.remove), merged_names(lost.add, gained.remove)};
}

Changes changes_between(const Facts& before, const Facts& after) {
  Changes changes;
  if (before.shared_ == after.shared_) {
    const Changes added = sorted_difference(before.added_, after.added_);
    const Changes hidden = sorted_difference(before.hidden_, after.hidden_);
    changes = {merged_names(added.add, hidden.remove), merged_names(added.remove, hidden.add)};
  } else {
    changes = sorted_difference(before.without_beliefs(), after.without_beliefs());
  }
  add_changes(before.beliefs_, after.beliefs_, changes);
  return changes;
}

}  // namespace agley::play
