// The goals that one character might ask for, before any planning. Its wishes and intentions are listed, while those
// from templates are too many for that, and are drawn.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "planner/systems/quests/generation/config.hpp"
#include "planner/world/random.hpp"
#include "planner/world/world.hpp"

namespace agley::quests {

struct Goal {
  struct Part {
    pddl::Formula formula;       // without free variables
    const Wish* wish = nullptr;  // none for an intention
    world::Values bindings;      // of the wish's variables, from `?self` on
  };

  std::vector<Part> parts;
  pddl::Formula formula;  // all of them
  std::string text;
};

class Goals {
 public:
  Goals(const world::Situation& truth, const OfferConfig& config, world::ObjectId giver, world::ObjectId player,
        std::uint64_t seed);

  world::ObjectId giver() const { return roles_[0]; }

  // In the seed's order.
  const std::vector<Goal>& listed() const { return listed_; }

  bool has_templates() const { return !templates_.empty(); }

  // A goal's place in the seed's order, and the giver's own before it has drawn.
  std::uint64_t lot(const Goal& goal) const {
    return world::SplitMix64(seed_, symbols().text(giver()), goal.text).state();
  }
  std::uint64_t lot() const { return random_.state(); }

  // A giver without templates takes the place of one of its goals, and so none before this.
  std::uint64_t least_lot() const { return has_templates() || listed_.empty() ? lot() : lot(listed_.front()); }

  // Whether the next goal should be a listed one, of which so many are left. Each is as likely as a template.
  bool favours_listed(std::size_t left) { return left > 0 && random_.below(left + templates_.size()) < left; }

  // From one to `most_facts` templates, filled with legal objects. Facts that hold already are left out, unless all
  // do: then the goal is the first alone. Nothing if no legal objects were found.
  std::optional<Goal> draw(std::size_t most_facts);

 private:
  const world::Situation& situation() const { return believed_ ? *believed_ : *truth_; }
  const world::Symbols& symbols() const { return *truth_->symbols; }
  bool is_legal(const Wish& wish, const world::Values& bindings) const;
  Goal::Part bind(const Wish& wish, world::Values bindings) const;
  std::optional<Goal::Part> fill(const Wish& wish, std::span<const Goal::Part> others);
  bool fill_at_random(const Wish& wish, std::span<const Goal::Part> others, world::Values& bindings);
  const std::vector<world::Values>& fillings(const Wish& wish);
  Goal join(std::vector<Goal::Part> parts) const;
  void list(Goal::Part part);

  const world::Situation* truth_;
  std::optional<world::Situation> believed_;  // by the giver, if it may be mistaken
  world::Values roles_;                       // `?self` and `?player`
  std::uint64_t seed_;
  world::SplitMix64 random_;
  std::vector<Goal> listed_;
  std::vector<const Wish*> templates_;
  std::map<const Wish*, std::vector<world::Values>> fillings_;
};

}  // namespace agley::quests
