#include "planner/play/saves/beliefs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "planner/play/saves/names.hpp"
#include "planner/world/refusal.hpp"
#include "planner/world/shared_beliefs.hpp"

namespace agley::play {
namespace {

using world::SharedBelief;
using BelieverNames = std::vector<std::string_view>;

std::string key_without_believers(const SharedBelief& belief) { return belief.text_for(""); }

// Where the believers were, a key has two spaces.
std::string with_believers(const std::string& key, std::string_view believers) {
  return std::string(key).insert(key.find("  ") + 1, believers);
}

BelieverNames believers_in_order(std::string_view believers) {
  BelieverNames names = SharedBelief{.believers = believers}.names();
  std::erase(names, "");
  if (!std::ranges::is_sorted(names, IgnoringCase())) std::ranges::sort(names, IgnoringCase());
  const auto are_one = [](std::string_view a, std::string_view b) { return !IgnoringCase()(a, b); };
  names.erase(std::ranges::unique(names, are_one).begin(), names.end());
  return names;
}

std::string joined_believers(const BelieverNames& names) {
  std::string text;
  for (const std::string_view name : names) text.append(text.empty() ? 0 : 1, world::kBetweenBelievers).append(name);
  return text;
}

std::string believers_except(std::string_view believers, std::string_view others) {
  BelieverNames left;
  std::ranges::set_difference(believers_in_order(believers), believers_in_order(others), std::back_inserter(left),
                              IgnoringCase());
  return joined_believers(left);
}

}  // namespace

bool is_belief(std::string_view fact) { return SharedBelief::of(fact).has_value(); }

std::vector<std::string> one_by_one(std::vector<std::string> facts, std::uint32_t depth) {
  if (std::ranges::none_of(facts, is_belief)) return facts;
  std::vector<std::string> single;
  std::size_t bytes = 0;
  for (std::string& fact : facts) {
    const std::optional<SharedBelief> belief = SharedBelief::of(fact);
    if (!belief) single.push_back(std::move(fact));
    if (!belief || belief->depth > depth) continue;
    for (const std::string_view name : belief->names()) {
      bytes += single.emplace_back(belief->text_for(name)).size();
      if (bytes <= kMaxListedBeliefBytes) continue;
      throw world::Refusal(world::Refusal::Code::TooLarge, "",
                           fmt::format("a list of beliefs may have at most {} bytes", kMaxListedBeliefBytes));
    }
  }
  std::ranges::sort(single, IgnoringCase());
  return single;
}

bool Beliefs::KeyOrder::operator()(const std::string& left, const std::string& right) const {
  return IgnoringCase()(left, right);
}

std::shared_ptr<Beliefs::Believers> Beliefs::none() {
  static const auto shared = std::make_shared<Believers>();
  return shared;
}

Beliefs::Believers& Beliefs::own() {
  if (believers_.use_count() > 1) believers_ = std::make_shared<Believers>(*believers_);
  return *believers_;
}

bool Beliefs::contains(std::string_view text) const {
  const SharedBelief belief = SharedBelief::of(text).value();
  const auto found = believers_->find(key_without_believers(belief));
  return found != believers_->end() && believers_except(belief.believers, found->second).empty();
}

std::vector<std::string> Beliefs::texts() const {
  std::vector<std::string> all;
  all.reserve(believers_->size());
  for (const auto& [key, believers] : *believers_) all.push_back(with_believers(key, believers));
  return all;
}

void Beliefs::insert(std::string_view text) {
  const SharedBelief belief = SharedBelief::of(text).value();
  if (belief.believers.find_first_not_of(world::kBetweenBelievers) == std::string_view::npos) return;
  std::string& believers = own()[key_without_believers(belief)];
  if (!believers.empty()) believers += world::kBetweenBelievers;
  believers = joined_believers(believers_in_order(believers.append(belief.believers)));
}

void Beliefs::erase(std::string_view text) {
  const SharedBelief belief = SharedBelief::of(text).value();
  const auto found = own().find(key_without_believers(belief));
  if (found == believers_->end()) return;
  found->second = believers_except(found->second, belief.believers);
  if (found->second.empty()) believers_->erase(found);
}

void add_changes(const Beliefs& before, const Beliefs& after, Changes& changes) {
  if (before.believers_ == after.believers_) return;
  const auto add_surplus = [](const Beliefs::Believers& some, const Beliefs::Believers& others, auto& texts) {
    auto other = others.begin();
    for (const auto& [key, believers] : some) {
      while (other != others.end() && other->first != key && IgnoringCase()(other->first, key)) ++other;
      const bool has_key = other != others.end() && (other->first == key || !IgnoringCase()(key, other->first));
      if (has_key && other->second == believers) continue;
      const std::string surplus = has_key ? believers_except(believers, other->second) : believers;
      if (!surplus.empty()) texts.push_back(with_believers(key, surplus));
    }
  };
  add_surplus(*after.believers_, *before.believers_, changes.add);
  add_surplus(*before.believers_, *after.believers_, changes.remove);
}

}  // namespace agley::play
