#include "planner/world/canonical_text.hpp"

#include <algorithm>
#include <utility>

namespace agley::world {
namespace {

bool are_of_types(const Symbols& symbols, const Values& arguments, std::span<const pddl::Variable> parameters) {
  return std::ranges::equal(arguments, parameters, [&](Value argument, const pddl::Variable& parameter) {
    return symbols.is_of_type(argument, parameter.type);
  });
}

}  // namespace

CanonicalText::CanonicalText(const pddl::Description& description) {
  for (pddl::PredicateId id = pddl::kDelegated + 1; id < description.predicates.size(); ++id) {
    if (!description.predicates[id].is_functional) predicates_.emplace(description.predicates[id].name, id);
  }
  for (pddl::SchemaId id = 0; id < description.actions.size(); ++id) actions_.emplace(description.actions[id].name, id);
  for (ObjectId id = 0; id < description.objects.size(); ++id) objects_.emplace(description.objects[id].name, id);
}

std::optional<Atom> CanonicalText::call(std::string_view text, const Indices& names) const {
  if (text.size() < 2 || text.front() != '(' || text.back() != ')') return std::nullopt;
  Atom found;
  for (std::size_t start = 1; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size() - 1);
    const Indices& known = start == 1 ? names : objects_;
    const auto word = known.find(text.substr(start, end - start));
    if (word == known.end()) return std::nullopt;
    if (start == 1) {
      found.head = word->second;
    } else {
      found.arguments.push_back(word->second);
    }
    start = end + 1;
  }
  return found;
}

std::optional<Atom> CanonicalText::plain_fact(const Symbols& symbols, std::string_view text) const {
  std::optional<Atom> atom = call(text, predicates_);
  if (!atom) return std::nullopt;
  const auto takes_them = [&](const auto& signature) { return are_of_types(symbols, atom->arguments, signature); };
  if (std::ranges::none_of(symbols.description().predicates[atom->head].signatures, takes_them)) return std::nullopt;
  atom->head = predicate_head(atom->head);
  return atom;
}

std::optional<Atom> CanonicalText::fact(const Symbols& symbols, std::string_view text) const {
  constexpr std::string_view kIntention = "(intends ";
  if (!text.starts_with(kIntention)) return plain_fact(symbols, text);
  const std::size_t space = text.find(' ', kIntention.size());
  if (space == std::string_view::npos || !text.ends_with(')')) return std::nullopt;
  const auto character = objects_.find(text.substr(kIntention.size(), space - kIntention.size()));
  const std::optional<Atom> goal = plain_fact(symbols, text.substr(space + 1, text.size() - space - 2));
  if (character == objects_.end() || !symbols.exists(character->second) || !goal) return std::nullopt;
  return Intention{character->second, symbols.intern(symbols.formula(*goal))}.atom();
}

std::optional<Action> CanonicalText::step(const Symbols& symbols, std::string_view text) const {
  std::optional<Atom> found = call(text, actions_);
  if (!found || !are_of_types(symbols, found->arguments, symbols.description().actions[found->head].parameters))
    return std::nullopt;
  return Action{found->head, std::move(found->arguments)};
}

}  // namespace agley::world
