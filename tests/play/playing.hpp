// A small world to play in and to edit, and short ways to play.
#pragma once

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "planner/play/playthrough.hpp"
#include "tests/play/scratch_folder.hpp"

namespace agley::play {

inline void PrintTo(const Outcome& outcome, std::ostream* out) {
  *out << kStatusNames.at(static_cast<std::size_t>(outcome.status)) << ' ' << outcome.name;
}

}  // namespace agley::play

namespace agley::play::playing {

using Steps = std::vector<std::string>;

// The hero carries a purse from home to the market. The thief on the road wants it.
class Road {
 public:
  Road() {
    files_["domain.pddl"] = R"((define (domain road) (:types person item place)
      (:predicates (alive ?who - person) (at ?who - person ?place - place) (path ?from ?to - place)
                   (lies ?item - item ?place - place) (has ?who - person ?item - item) (laden ?who - person))
      (:functions (miles ?who - person) - (integer 0 9))
      (:derived (laden ?who - person) (exists (?item - item) (has ?who ?item)))
      (:action walk :parameters (?who - person ?from ?to - place) :agents (?who)
        :precondition (and (alive ?who) (at ?who ?from) (or (path ?from ?to) (path ?to ?from)))
        :effect (and (not (at ?who ?from)) (at ?who ?to) (increase (miles ?who) 1)))
      (:action take :parameters (?who - person ?item - item ?here - place) :agents (?who)
        :precondition (and (alive ?who) (at ?who ?here) (lies ?item ?here))
        :effect (and (not (lies ?item ?here)) (has ?who ?item)))
      (:action rob :parameters (?who ?victim - person ?item - item ?here - place) :agents (?who)
        :precondition (and (alive ?who) (at ?who ?here) (at ?victim ?here) (has ?victim ?item) (not (= ?who ?victim)))
        :effect (and (not (has ?victim ?item)) (has ?who ?item)))
      (:action slay :parameters (?who ?victim - person ?here - place) :agents (?who)
        :precondition (and (alive ?who) (alive ?victim) (at ?who ?here) (at ?victim ?here) (not (= ?who ?victim)))
        :effect (not (alive ?victim)))))";
    files_["problem.pddl"] = R"((define (problem errand) (:domain road)
      (:objects hero thief - person purse lamp - item home road market - place)
      (:init (path home road) (path road market) (alive hero) (at hero home) (has hero purse) (lies lamp home)
             (alive thief) (at thief road) (intends thief (has thief purse)) (intends hero (at hero market)))
      (:goal (has thief purse))))";
    files_["world.json"] = R"json({"format": 1, "player": "hero",
      "witness": "(exists (?here - place) (and (at ?player ?here) (at ?actor ?here)))"})json";
  }

  Road& rules(std::string json) {
    files_["game.json"] = std::move(json);
    return *this;
  }

  // The members of world.json's `renamed`.
  Road& renamed(const std::string& members) {
    return replace(R"("format": 1)", R"("format": 1, "renamed": {)" + members + '}');
  }

  // In every file.
  Road& replace(const std::string& old_text, const std::string& new_text) {
    const auto before = files_;
    for (auto& file : files_) boost::algorithm::replace_all(file.second, old_text, new_text);
    EXPECT_NE(files_, before) << old_text;
    return *this;
  }

  LoadedWorld load() const { return written()->load(); }
  Steps complaints() const { return written()->complaints(); }

 private:
  std::unique_ptr<ScratchFolder> written() const {
    auto folder = std::make_unique<ScratchFolder>();
    for (const auto& [name, text] : files_) folder->write(name, text);
    return folder;
  }

  std::map<std::string, std::string> files_;
};

inline const Steps kToMarket = {"(walk hero home road)", "(walk hero road market)"};
inline const std::string kRobbery = "(rob thief hero purse road)";

inline const LoadedWorld& goblin_world() {
  static const LoadedWorld loaded = ScratchFolder(kDomains / "goblin").load();
  return loaded;
}

// With the rules of Ware and Young's game, in which the bandit has no foresight.
inline LoadedWorld papers_goblin() {
  const ScratchFolder folder(kDomains / "goblin");
  folder.write("world.json", pddl::read_source(AGLEY_SOURCE_DIR "/tests/play/papers_goblin.json")->text);
  return folder.load();
}

// The last step's entry.
inline Entry report_all(InMemoryGame& game, const Steps& steps) {
  Entry last;
  for (const std::string& step : steps) last = game.apply(game->report(step));
  return last;
}

inline Entry commit_plan(InMemoryGame& game, const Steps& plan, const CommitOptions& options = {}) {
  search::Budget budget;
  return game.apply(game->commit(plan, budget, options).turn);
}

template <typename Request>
world::Refusal refusal_of(Request request) {
  try {
    request();
  } catch (const world::Refusal& refusal) {
    return refusal;
  }
  ADD_FAILURE() << "nothing was refused";
  return {world::Refusal::Code::Cancelled, "", ""};
}

}  // namespace agley::play::playing
