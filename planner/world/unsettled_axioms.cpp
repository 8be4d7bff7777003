#include "planner/world/unsettled_axioms.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

namespace agley::world {
namespace {

std::string axioms_in_words(const std::set<const pddl::Schema*>& axioms) {
  constexpr std::size_t kMostNamed = 20;
  std::vector<std::string> names;
  for (const pddl::Schema* axiom : axioms) {
    if (names.size() == kMostNamed) {
      names.push_back(fmt::format("{} more", axioms.size() - kMostNamed));
      break;
    }
    const std::string name = axiom->name.empty() ? "the axiom" : fmt::format(R"("{}")", axiom->name);
    names.push_back(fmt::format("{} at {}", name, pddl::brief(axiom->place)));
  }
  const std::string last = std::move(names.back());
  names.pop_back();
  return names.empty() ? last + " still fires" : fmt::format("{} and {} still fire", fmt::join(names, ", "), last);
}

}  // namespace

UnsettledAxioms::UnsettledAxioms(const std::set<const pddl::Schema*>& axioms, std::string_view fact)
    : UnsettledAxioms((*axioms.begin())->place, fmt::format("the axioms never settle: after {} rounds, {}, changing {}",
                                                            kMaxAxiomRounds, axioms_in_words(axioms), fact)) {}

UnsettledAxioms::UnsettledAxioms(pddl::Place first, const std::string& message)
    : std::runtime_error(message), place(std::move(first)) {}

UnsettledAxioms UnsettledAxioms::after(std::string_view step) const {
  constexpr std::string_view kOpening = "after the step ";
  if (std::string_view(what()).starts_with(kOpening)) return *this;
  return {place, fmt::format("{}{}, {}", kOpening, step, what())};
}

Refusal UnsettledAxioms::refusal(Refusal::Code code, std::string where) const {
  Refusal refused(code, std::move(where), what());
  refused.place = place;
  return refused;
}

}  // namespace agley::world
