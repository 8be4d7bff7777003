#include "planner/world/state.hpp"

#include <iterator>
#include <ranges>

namespace agley::world {
namespace {

constexpr std::size_t kMostDifferences = 384;

class ListedMinds final : public State::Minds {
 public:
  explicit ListedMinds(std::vector<State::Mind> minds) : minds_(std::move(minds)) {}

  std::shared_ptr<const State> of(ObjectId character) const override { return find_mind(minds_, character); }
  std::span<const State::Mind> all() const override { return minds_; }

 private:
  std::vector<State::Mind> minds_;
};

// Where the atoms that begin with this head and these arguments start.
std::span<const Assignment>::iterator first_from(std::span<const Assignment> sorted, Head head, Arguments arguments) {
  return std::ranges::partition_point(sorted, [&](const Assignment& each) {
    return each.atom.head != head ? each.atom.head < head
                                  : std::ranges::lexicographical_compare(view(each.atom.arguments), arguments);
  });
}

}  // namespace

State::State() {
  static const auto nothing = std::make_shared<const Shared>();
  static const auto no_differences = std::make_shared<const Differences>();
  shared_ = nothing;
  own_ = no_differences;
}

Content State::get_added(Head head, Arguments arguments) const {
  const std::span<const Assignment> added(own_->added);
  const auto found = first_from(added, head, arguments);
  const bool is_there =
      found != added.end() && found->atom.head == head && std::ranges::equal(view(found->atom.arguments), arguments);
  return is_there ? found->content : std::nullopt;
}

std::span<const Assignment> State::added_with(Head head, Arguments pattern) const {
  const std::span<const Assignment> added(own_->added);
  const Arguments prefix = pattern.first(!pattern.empty() && pattern[0] != kUnbound ? 1 : 0);
  const auto first = first_from(added, head, prefix);
  return {first, std::find_if(first, added.end(), [&](const Assignment& each) {
            return each.atom.head != head || (!prefix.empty() && each.atom.arguments[0] != prefix[0]);
          })};
}

void State::assign(std::span<const Assignment> assignments) {
  if (assignments.empty()) return;
  const std::size_t differences = own_->hidden.size() + own_->added.size() + assignments.size();
  differences > std::max<std::size_t>(kMostDifferences, shared_->atoms.size() / 8) ? rebuild(assignments)
                                                                                   : merge(assignments);
}

// Returns whether the assignment must be listed as added.
bool State::set_hidden(const Assignment& assignment, Differences& differences) const {
  const TupleId shared = shared_->atoms.find(assignment.atom.head, view(assignment.atom.arguments));
  if (shared == kNoTuple) return assignment.content.has_value();
  const bool is_shared = assignment.content == shared_->contents[shared];
  std::vector<TupleId>& hidden = differences.hidden;
  const auto place = std::ranges::lower_bound(hidden, shared);
  if (is_shared == (place != hidden.end() && *place == shared)) {
    is_shared ? hidden.erase(place) : hidden.insert(place, shared);
    differences.may_be_hidden.set(shared % kFilterBits);
  }
  return !is_shared && assignment.content;
}

void State::merge(std::span<const Assignment> assignments) {
  InlineVector<const Assignment*, 16> in_order;
  for (const Assignment& assignment : assignments) in_order.push_back(&assignment);
  std::ranges::sort(in_order, [](const Assignment* a, const Assignment* b) {
    return a->atom == b->atom ? a > b : a->atom < b->atom;
  });
  auto merged = std::make_shared<Differences>(Differences{{}, {}, own_->may_be_hidden, own_->may_be_added});
  merged->hidden.reserve(own_->hidden.size() + assignments.size());
  merged->hidden = own_->hidden;
  merged->added.reserve(own_->added.size() + assignments.size());
  auto old = own_->added.begin();
  const Atom* last = nullptr;
  for (const Assignment* assignment : in_order) {
    const Atom& atom = assignment->atom;
    if (last != nullptr && *last == atom) continue;
    last = &atom;
    const auto place = std::ranges::lower_bound(old, own_->added.end(), atom, std::less<>(), &Assignment::atom);
    merged->added.insert(merged->added.end(), old, place);
    old = place != own_->added.end() && place->atom == atom ? place + 1 : place;
    if (!set_hidden(*assignment, *merged)) continue;
    merged->added.push_back(*assignment);
    merged->may_be_added.set(atom.head % kFilterBits);
  }
  merged->added.insert(merged->added.end(), old, own_->added.end());
  own_ = std::move(merged);
}

void State::rebuild(std::span<const Assignment> assignments) {
  auto shared = std::make_shared<Shared>();
  TupleTable assigned;
  const auto keep = [&](Head head, Arguments arguments, Content content) {
    if (content && shared->atoms.insert(head, arguments).second) shared->contents.push_back(*content);
  };
  for (const auto& [atom, content] : std::views::reverse(assignments)) {
    if (assigned.insert(atom.head, view(atom.arguments)).second) keep(atom.head, view(atom.arguments), content);
  }
  for (const auto& [atom, content] : all()) {
    if (!assigned.contains(atom.head, view(atom.arguments))) keep(atom.head, view(atom.arguments), content);
  }
  shared_ = std::move(shared);
  own_ = State().own_;
}

std::vector<Atom> State::matching(Head head, Arguments pattern) const {
  std::vector<Atom> atoms;
  for_each(candidates(head, pattern), [&](Arguments arguments) {
    if (fits(pattern, arguments)) atoms.push_back({head, {arguments.begin(), arguments.end()}});
    return true;
  });
  std::ranges::sort(atoms, std::less<>());
  return atoms;
}

std::vector<Assignment> State::all() const {
  std::vector<Assignment> everything = own_->added;
  everything.reserve(own_->added.size() + shared_->atoms.size());
  for (TupleId atom = 0; atom < shared_->atoms.size(); ++atom) {
    if (!is_hidden(atom)) everything.push_back({shared_->atoms.atom(atom), shared_->contents[atom]});
  }
  return everything;
}

std::vector<Assignment> State::changes_to(const State& other) const {
  std::vector<Assignment> changes;
  if (shared_ == other.shared_ && own_ == other.own_) return changes;
  const auto compare = [&](Head head, Arguments arguments) {
    const Content content = other.get(head, arguments);
    if (content != get(head, arguments)) changes.push_back({{head, {arguments.begin(), arguments.end()}}, content});
  };
  const auto compare_in = [&](const TupleIndex& atoms, TupleId atom) {
    compare(atoms.head(atom), atoms.arguments(atom));
  };
  const auto compare_added = [&](const Assignment& each) { compare(each.atom.head, view(each.atom.arguments)); };
  if (shared_ == other.shared_) {
    const auto by_content = [](const Assignment& a, const Assignment& b) {
      return a.atom == b.atom ? a.content < b.content : a.atom < b.atom;
    };
    std::vector<TupleId> hidden_in_one;
    std::ranges::set_symmetric_difference(own_->hidden, other.own_->hidden, std::back_inserter(hidden_in_one));
    for (const TupleId atom : hidden_in_one) compare_in(shared_->atoms, atom);
    std::vector<Assignment> added_in_one;
    std::ranges::set_symmetric_difference(own_->added, other.own_->added, std::back_inserter(added_in_one), by_content);
    std::ranges::for_each(added_in_one, compare_added);
  } else {
    for (const State* side : {this, &other}) {
      for (TupleId atom = 0; atom < side->shared_->atoms.size(); ++atom) compare_in(side->shared_->atoms, atom);
      std::ranges::for_each(side->own_->added, compare_added);
    }
  }
  std::ranges::sort(changes, std::less<>(), &Assignment::atom);
  changes.erase(std::ranges::unique(changes).begin(), changes.end());
  return changes;
}

bool State::has_facts_of(const State& other) const {
  if (shared_ != other.shared_) return changes_to(other).empty();
  return own_ == other.own_ || (own_->hidden == other.own_->hidden && own_->added == other.own_->added);
}

void State::set_minds(std::vector<Mind> minds) {
  minds_ = minds.empty() ? nullptr : std::make_shared<const ListedMinds>(std::move(minds));
}

void State::set_mind(ObjectId character, std::shared_ptr<const State> believed) {
  std::vector<Mind> changed(minds().begin(), minds().end());
  auto place = std::ranges::lower_bound(changed, character, {}, &Mind::character);
  if (place == changed.end() || place->character != character) place = changed.insert(place, {character});
  place->state = std::move(believed);
  set_minds(std::move(changed));
}

State State::without_minds() const {
  State facts = *this;
  facts.minds_ = nullptr;
  return facts;
}

// A mind that is right about everything is never kept, so equal beliefs make equal lists.
bool State::operator==(const State& other) const {
  const auto are_equal = [](const Mind& one, const Mind& another) {
    return one.character == another.character && (one.state == another.state || *one.state == *another.state);
  };
  return has_facts_of(other) && (minds_ == other.minds_ || std::ranges::equal(minds(), other.minds(), are_equal));
}

std::shared_ptr<const State> find_mind(std::span<const State::Mind> minds, ObjectId character) {
  const auto found = std::ranges::lower_bound(minds, character, {}, &State::Mind::character);
  return found != minds.end() && found->character == character ? found->state : nullptr;
}

}  // namespace agley::world
