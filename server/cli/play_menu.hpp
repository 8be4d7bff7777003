// The numbered menu of `agley play`, with Look At and Talk To. Each function says why if it cannot follow a command.
#pragma once

#include <optional>
#include <string_view>

#include "planner/game/play/menu.hpp"

namespace agley::cli {

// It refers to the world and the situation, which must outlive it.
class PlayMenu {
 public:
  PlayMenu(const game::LoadedWorld& loaded, const world::Situation& situation)
      : loaded_(loaded), situation_(situation), menu_(game::menu(loaded, situation)) {}

  void show() const;

  // By its number, its PDDL, or words of its text.
  std::optional<game::MenuItem> choose(std::string_view words) const;

  void look(std::string_view words) const;
  void talk(std::string_view words) const;

 private:
  std::vector<std::string> titles(const std::vector<world::ObjectId>& objects) const;
  std::optional<std::string> find(const std::vector<world::ObjectId>& objects, std::string_view words,
                                  std::string_view none) const;

  const game::LoadedWorld& loaded_;
  const world::Situation& situation_;
  game::Menu menu_;
};

}  // namespace agley::cli
