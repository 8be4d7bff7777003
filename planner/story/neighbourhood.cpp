#include "planner/story/neighbourhood.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

using world::ObjectId;

void add_neighbours(const world::Situation& situation, ObjectId object, std::vector<ObjectId>& neighbours) {
  const pddl::Description& description = situation.description();
  const auto add_from = [&](world::Head head, const std::vector<pddl::Variable>& signature, std::size_t position) {
    if (signature.size() < 2 || !situation.symbols->is_of_type(object, signature[position].type)) return;
    world::Values pattern(signature.size(), world::kUnbound);
    pattern[position] = object;
    situation.state.for_each(situation.state.candidates(head, world::view(pattern)), [&](world::Arguments fact) {
      if (world::fits(world::view(pattern), fact))
        std::ranges::remove_copy_if(fact, std::back_inserter(neighbours), world::is_expression);
      return true;
    });
  };
  for (pddl::PredicateId predicate = pddl::kDelegated + 1; predicate < description.predicates.size(); ++predicate) {
    for (const std::vector<pddl::Variable>& signature : description.predicates[predicate].signatures) {
      for (std::size_t position = 0; position < signature.size(); ++position)
        add_from(world::predicate_head(predicate), signature, position);
    }
  }
}

}  // namespace

Neighbourhood::Neighbourhood(const world::Situation& situation, std::vector<ObjectId> centre, std::size_t size) {
  for (std::uint32_t distance = 0; !centre.empty(); ++distance) {
    std::erase_if(centre, [&](ObjectId object) { return !distances_.try_emplace(object, distance).second; });
    if (distances_.size() >= size) break;
    for (const ObjectId object : std::exchange(centre, {})) add_neighbours(situation, object, centre);
  }
}

std::vector<ObjectId> Neighbourhood::objects() const {
  std::vector<ObjectId> all;
  all.reserve(distances_.size());
  for (const auto& [object, distance] : distances_) all.push_back(object);
  return all;
}

std::uint32_t Neighbourhood::distance(const pddl::Formula& formula, ObjectId apart_from) const {
  std::set<ObjectId> objects;
  pddl::add_named_objects(formula, objects);
  objects.erase(apart_from);
  std::uint32_t least = objects.empty() ? 0 : kFar;
  for (const ObjectId object : objects) least = std::min(least, distance(object));
  return least;
}

}  // namespace agley::story
