#include "planner/world/state.hpp"

#include <iterator>
#include <ranges>

namespace agley::world {
namespace {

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
  shared_ = nothing;
}

Content State::get_added(Head head, Arguments arguments) const {
  const std::span<const Assignment> added(added_);
  const auto found = first_from(added, head, arguments);
  const bool is_there =
      found != added.end() && found->atom.head == head && std::ranges::equal(view(found->atom.arguments), arguments);
  return is_there ? found->content : std::nullopt;
}

std::span<const Assignment> State::added_with(Head head, Arguments pattern) const {
  const std::span<const Assignment> added(added_);
  const Arguments prefix = pattern.first(!pattern.empty() && pattern[0] != kUnbound ? 1 : 0);
  const auto first = first_from(added, head, prefix);
  return {first, std::find_if(first, added.end(), [&](const Assignment& each) {
            return each.atom.head != head || (!prefix.empty() && each.atom.arguments[0] != prefix[0]);
          })};
}

void State::assign(std::span<const Assignment> assignments) {
  if (hidden_.size() + added_.size() + assignments.size() >
      std::max<std::size_t>(kMostDifferences, shared_->atoms.size() / 8)) {
    rebuild(assignments);
    return;
  }
  for (const Assignment& assignment : assignments) assign(assignment);
}

void State::assign(const Assignment& assignment) {
  const Atom& atom = assignment.atom;
  const TupleId shared = shared_->atoms.find(atom.head, view(atom.arguments));
  const bool is_shared = shared != kNoTuple && assignment.content == shared_->contents[shared];
  if (shared != kNoTuple && is_shared == is_hidden(shared)) {
    const auto place = std::ranges::lower_bound(hidden_, shared);
    is_shared ? hidden_.erase(place) : hidden_.insert(place, shared);
    may_be_hidden_.set(shared % kFilterBits);
  }
  auto place = std::ranges::lower_bound(added_, atom, std::less<>(), &Assignment::atom);
  if (place != added_.end() && place->atom == atom) place = added_.erase(place);
  if (is_shared || !assignment.content) return;
  added_.insert(place, assignment);
  may_be_added_.set(atom.head % kFilterBits);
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
  hidden_.clear();
  added_.clear();
  may_be_hidden_.reset();
  may_be_added_.reset();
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
  std::vector<Assignment> everything = added_;
  everything.reserve(added_.size() + shared_->atoms.size());
  for (TupleId atom = 0; atom < shared_->atoms.size(); ++atom) {
    if (!is_hidden(atom)) everything.push_back({shared_->atoms.atom(atom), shared_->contents[atom]});
  }
  return everything;
}

std::vector<Assignment> State::changes_to(const State& other) const {
  std::vector<Assignment> changes;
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
    std::ranges::set_symmetric_difference(hidden_, other.hidden_, std::back_inserter(hidden_in_one));
    for (const TupleId atom : hidden_in_one) compare_in(shared_->atoms, atom);
    std::vector<Assignment> added_in_one;
    std::ranges::set_symmetric_difference(added_, other.added_, std::back_inserter(added_in_one), by_content);
    std::ranges::for_each(added_in_one, compare_added);
  } else {
    for (const State* side : {this, &other}) {
      for (TupleId atom = 0; atom < side->shared_->atoms.size(); ++atom) compare_in(side->shared_->atoms, atom);
      std::ranges::for_each(side->added_, compare_added);
    }
  }
  std::ranges::sort(changes, std::less<>(), &Assignment::atom);
  changes.erase(std::ranges::unique(changes).begin(), changes.end());
  return changes;
}

bool State::has_facts_of(const State& other) const {
  return shared_ == other.shared_ ? hidden_ == other.hidden_ && added_ == other.added_ : changes_to(other).empty();
}

const State* State::believed_by(ObjectId character) const {
  const auto found = std::ranges::lower_bound(minds(), character, {}, &Mind::character);
  return found != minds().end() && found->character == character ? found->state.get() : nullptr;
}

void State::set_minds(std::vector<Mind> minds) {
  minds_ = minds.empty() ? nullptr : std::make_shared<const std::vector<Mind>>(std::move(minds));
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
  return has_facts_of(other) && std::ranges::equal(minds(), other.minds(), [](const Mind& one, const Mind& another) {
           return one.character == another.character && (one.state == another.state || *one.state == *another.state);
         });
}

}  // namespace agley::world
