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

constexpr std::uint32_t kBitsOfAValue = 32;

std::uint64_t key_of_atom(Head head, Arguments arguments) {
  return (std::uint64_t{head} << kBitsOfAValue) | (arguments.empty() ? 0 : arguments[0]);
}

Head head_in(std::uint64_t key) { return static_cast<Head>(key >> kBitsOfAValue); }

}  // namespace

State::State() {
  static const auto nothing = std::make_shared<const Shared>();
  static const auto no_differences = std::make_shared<const Differences>();
  shared_ = nothing;
  own_ = no_differences;
}

std::pair<std::size_t, bool> State::Differences::place_of(Head head, Arguments arguments) const {
  const std::uint64_t key = key_of_atom(head, arguments);
  const auto place = std::ranges::partition_point(added, [&](const Added& each) {
    return each.key != key ? each.key < key : std::ranges::lexicographical_compare(this->arguments(each), arguments);
  });
  return {place - added.begin(),
          place != added.end() && place->key == key && std::ranges::equal(this->arguments(*place), arguments)};
}

void State::Differences::drop_unused_values() {
  std::vector<Value> used;
  for (Added& atom : added) {
    const auto first = static_cast<std::uint32_t>(used.size());
    std::ranges::copy(arguments(atom), std::back_inserter(used));
    atom.first = first;
  }
  values = std::move(used);
}

Content State::get_added(Head head, Arguments arguments) const {
  const auto [place, is_there] = own_->place_of(head, arguments);
  return is_there ? Content(own_->added[place].content) : std::nullopt;
}

std::span<const State::Added> State::added_with(Head head, Arguments pattern) const {
  const bool is_first_known = !pattern.empty() && pattern[0] != kUnbound;
  const std::uint64_t least = key_of_atom(head, is_first_known ? pattern : Arguments());
  const std::uint64_t end = is_first_known ? least + 1 : key_of_atom(head + 1, {});
  const auto first = std::ranges::lower_bound(own_->added, least, {}, &Added::key);
  return {first, std::find_if(first, own_->added.end(), [&](const Added& each) { return each.key >= end; })};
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
  constexpr std::size_t kValuesForAnAtom = 4;  // seldom more
  auto merged = std::make_shared<Differences>(Differences{{}, {}, {}, own_->may_be_hidden, own_->may_be_added});
  const auto copy_with_room = [](const auto& old, std::size_t room, auto& copy) {
    copy.reserve(old.size() + room);
    copy = old;
  };
  copy_with_room(own_->hidden, assignments.size(), merged->hidden);
  copy_with_room(own_->added, assignments.size(), merged->added);
  copy_with_room(own_->values, kValuesForAnAtom * assignments.size(), merged->values);
  for (const Assignment& assignment : assignments) {
    const Head head = assignment.atom.head;
    const Arguments arguments = view(assignment.atom.arguments);
    const auto [index, is_there] = merged->place_of(head, arguments);
    const auto place = merged->added.begin() + static_cast<std::ptrdiff_t>(index);
    if (!set_hidden(assignment, *merged)) {
      if (is_there) merged->added.erase(place);
    } else if (is_there) {
      place->content = *assignment.content;
    } else {
      merged->added.insert(place, {key_of_atom(head, arguments), static_cast<std::uint32_t>(merged->values.size()),
                                   static_cast<std::uint32_t>(arguments.size()), *assignment.content});
      merged->values.insert(merged->values.end(), arguments.begin(), arguments.end());
      merged->may_be_added.set(head % kFilterBits);
    }
  }
  if (merged->values.size() > (pddl::kMaxVariablesInScope + merged->added.size()) * kValuesForAnAtom)
    merged->drop_unused_values();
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
  std::vector<Assignment> everything;
  everything.reserve(own_->added.size() + shared_->atoms.size());
  for (const Added& each : own_->added) {
    const Arguments arguments = own_->arguments(each);
    everything.push_back({{head_in(each.key), {arguments.begin(), arguments.end()}}, each.content});
  }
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
  for (const auto& [side, opposite] : {std::pair(this, &other), std::pair(&other, this)}) {
    const Differences& own = *side->own_;
    auto twin = opposite->own_->added.begin();
    const auto end = shared_ == other.shared_ ? opposite->own_->added.end() : twin;
    for (const Added& each : own.added) {
      while (twin != end && twin->key < each.key) ++twin;
      const bool is_in_both = twin != end && twin->key == each.key && twin->content == each.content &&
                              std::ranges::equal(opposite->own_->arguments(*twin), own.arguments(each));
      is_in_both ? static_cast<void>(++twin) : compare(head_in(each.key), own.arguments(each));
    }
    for (TupleId atom = 0; shared_ != other.shared_ && atom < side->shared_->atoms.size(); ++atom)
      compare_in(side->shared_->atoms, atom);
  }
  if (shared_ == other.shared_) {
    std::vector<TupleId> hidden_in_one;
    std::ranges::set_symmetric_difference(own_->hidden, other.own_->hidden, std::back_inserter(hidden_in_one));
    for (const TupleId atom : hidden_in_one) compare_in(shared_->atoms, atom);
  }
  std::ranges::sort(changes, std::less<>(), &Assignment::atom);
  changes.erase(std::ranges::unique(changes).begin(), changes.end());
  return changes;
}

bool State::has_facts_of(const State& other) const {
  if (shared_ != other.shared_) return changes_to(other).empty();
  const auto are_equal = [&](const Added& one, const Added& another) {
    return one.key == another.key && one.content == another.content &&
           std::ranges::equal(own_->arguments(one), other.own_->arguments(another));
  };
  return own_ == other.own_ ||
         (own_->hidden == other.own_->hidden && std::ranges::equal(own_->added, other.own_->added, are_equal));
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
