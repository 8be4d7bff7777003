#include "planner/social/patterns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "planner/social/formulas.hpp"
#include "planner/world/compiler.hpp"
#include "planner/world/limits.hpp"

namespace agley::social {

class PatternBuilder {
 public:
  PatternBuilder(const world::Grounding& grounding, const world::Deadline& deadline, Patterns& patterns)
      : symbols_(grounding.symbols()),
        effort_(grounding.description(), deadline, world::kMaxGroundingSteps),
        compiler_(symbols_, effort_),
        patterns_(patterns) {}

  std::uint32_t domain_of(pddl::TypeId type) {
    const auto [entry, added] = domains_.try_emplace(type, patterns_.domains_.size());
    if (!added) return entry->second;
    Patterns::Domain& domain = patterns_.domains_.emplace_back();
    domain.objects = symbols_.objects_of(type);
    domain.places.assign(symbols_.description().objects.size(), Patterns::kNoPlace);
    domain.all.resize((domain.objects.size() + world::kWordBits - 1) / world::kWordBits);
    for (std::uint32_t place = 0; place < domain.objects.size(); ++place) {
      domain.places[domain.objects[place]] = place;
      domain.all[place / world::kWordBits] |= world::Word{1} << (place % world::kWordBits);
    }
    return entry->second;
  }

  void add_rule(const Rule& rule) {
    join_steps_ += product(rule.variables) / world::kWordBits;
    limit(rule, join_steps_, kMostJoinSteps, "steps to sum the rules");
    std::vector<Patterns::Level> levels;
    levels.reserve(rule.variables.size());
    for (const pddl::Variable& each : rule.variables) levels.push_back({domain_of(each.type)});
    for (const pddl::Formula& conjunct : rule.when.parts) {
      std::vector<std::uint32_t> slots = slots_in(conjunct, rule.variables.size());
      if (slots.empty()) slots.push_back(kInitiator);
      Patterns::Lookup lookup{.first_row = table_for(rule, conjunct, slots)};
      std::uint32_t stride = 1;
      for (std::size_t axis = slots.size() - 1; axis-- > 0;) {
        lookup.axes.push_back({slots[axis], stride});
        stride *= static_cast<std::uint32_t>(symbols_.objects_of(rule.variables[slots[axis]].type).size());
      }
      levels[slots.back()].lookups.push_back(std::move(lookup));
    }
    patterns_.rules_.push_back(std::move(levels));
  }

  void begin_row() {
    patterns_.rows_.push_back(
        {static_cast<std::uint32_t>(patterns_.certain_.size()), static_cast<std::uint32_t>(patterns_.cells_.size())});
  }

 private:
  // An empty type counts as one object, since the variables before it are still gone through.
  std::int64_t product(std::span<const pddl::Variable> variables) const {
    constexpr std::int64_t kFarPastAnyLimit = std::int64_t{1} << 40;
    std::int64_t size = 1;
    for (const pddl::Variable& each : variables) {
      size = std::min(size * std::max<std::int64_t>(std::ssize(symbols_.objects_of(each.type)), 1), kFarPastAnyLimit);
    }
    return size;
  }

  static void limit(const Rule& rule, std::int64_t count, std::int64_t most, std::string_view things) {
    if (count <= most) return;
    throw pddl::InputError(rule.place, fmt::format(R"(the rule "{}" passes the limit of {} {}: give its variables )"
                                                   "narrower types, or fewer of them",
                                                   rule.name, most, things));
  }

  // The first row. Conjuncts that differ only in their variables' slots are one table.
  std::uint32_t table_for(const Rule& rule, const pddl::Formula& conjunct, std::span<const std::uint32_t> slots) {
    std::vector<std::uint32_t> packed(rule.variables.size());
    std::vector<pddl::Variable> variables;
    std::string key;
    for (const std::uint32_t slot : slots) {
      packed[slot] = static_cast<std::uint32_t>(variables.size());
      variables.push_back({.type = rule.variables[slot].type, .slot = packed[slot]});
      key += fmt::format("{} ", variables.back().type);
    }
    const pddl::Formula formula = rebind(conjunct, packed, static_cast<std::uint32_t>(variables.size()));
    const auto [entry, added] = tables_.try_emplace(key + symbols_.description().show(formula), patterns_.rows_.size());
    if (!added) return entry->second;

    cells_ += product(variables);
    limit(rule, cells_, kMostCells, "ground conditions of rules");
    const Patterns::Domain& last = patterns_.domains_[domain_of(variables.back().type)];
    world::Values values;
    for_each_binding(symbols_, std::span(variables).first(variables.size() - 1), values, [&] {
      add_row(formula, values, last);
      return true;
    });
    return entry->second;
  }

  void add_row(const pddl::Formula& formula, world::Values values, const Patterns::Domain& last) {
    begin_row();
    const std::size_t first = patterns_.certain_.size();
    patterns_.certain_.resize(first + last.all.size());
    values.push_back(0);
    for (std::uint32_t place = 0; place < last.objects.size(); ++place) {
      values.back() = last.objects[place];
      world::Condition condition = compiler_.condition(formula, world::view(values));
      if (condition.is_empty()) {
        patterns_.certain_[first + place / world::kWordBits] |= world::Word{1} << (place % world::kWordBits);
      } else if (!condition.is_never()) {
        patterns_.cells_.push_back({place, std::move(condition)});
      }
    }
  }

  const world::Symbols& symbols_;
  world::Effort effort_;
  world::Compiler compiler_;
  Patterns& patterns_;
  std::map<pddl::TypeId, std::uint32_t> domains_;
  std::map<std::string, std::uint32_t> tables_;
  std::int64_t cells_ = 0;
  std::int64_t join_steps_ = 0;
};

Patterns::Patterns(const Settings& settings, const world::Grounding& grounding, const world::Deadline& deadline) {
  PatternBuilder builder(grounding, deadline, *this);
  builder.domain_of(settings.characters);
  for (const Rule& rule : settings.rules) builder.add_rule(rule);
  builder.begin_row();  // which ends the last
}

}  // namespace agley::social
