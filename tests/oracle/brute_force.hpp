// The exact answer for a small scene. It lays out every reachable state, finds the least fixed point of explained
// steps among them, and then tries every story. Everything here may throw GaveUp.
//
// With beliefs there are too many states for that. So it lays out only those that explained steps lead to, and for each
// step the states that its agents believe it would lead to. No story and no explanation passes through any other.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tests/oracle/reachable.hpp"
#include "tests/oracle/tale.hpp"

namespace agley::oracle {

class BruteForce {
 public:
  explicit BruteForce(Scene& scene, std::size_t most_nodes = kMostNodes, Steps steps = Steps::All);
  BruteForce(Scene& scene, Explorer explorer, std::int64_t effort);

  // Its usable edges are the player's steps, happenings, and the steps that are explained for all their agents.
  const Graph& graph() const { return explorer_.graph; }

  // For each agent of a usable step, the reasons that tie for the shortest explanation.
  const std::vector<std::vector<Intention>>& plainest_reasons(EdgeId id);

  // For scenes without a player.
  std::optional<Route> shortest_story(std::span<const Action* const> required = {}) const;
  std::optional<Route> cheapest_story(std::span<const Action* const> required = {}) const;

  // A path of usable edges from the start, with reasons and all the intended worlds that make it valid.
  Tale tell(const Path& story) const;

 private:
  struct Proof {
    Intention intention = 0;
    Path path;  // after its first edge, only of edges that were usable before that one
  };

  using Believers = std::vector<pddl::ObjectId>;
  using Motive = std::pair<EdgeId, pddl::ObjectId>;  // a step as an agent imagines it

  bool sweep();
  const Proof* prove(pddl::ObjectId agent, EdgeId id);
  bool try_to_explain(EdgeId id);
  void add_worlds(const Path& line, const Believers& believers, std::map<Path, Believers>& worlds) const;

  Scene& scene_;
  Explorer explorer_;
  std::int64_t effort_;
  std::map<EdgeId, std::vector<Proof>> proofs_;  // one for each agent
  std::map<Motive, Proof> proven_;
  std::set<Motive> tried_;  // in this sweep
  std::map<EdgeId, std::vector<std::vector<Intention>>> plainest_;
};

struct BestStory {
  // Its `goals_attempted` is the most that any best story can have, if every tie between reasons falls well.
  Rank rank;
  std::uint32_t surely_attempted = 0;  // and this, if every tie falls badly
  Path path;                           // one story that is best on the first three criteria
};

// Whether a story may take the edge after that path. The answer must depend on the edge alone.
using StepFilter = std::function<bool(const Path&, EdgeId)>;

// For scenes with a player. Nothing if no valid story exists.
std::optional<BestStory> best_story(const Scene& scene, BruteForce& search, const StepFilter& allows = {});

}  // namespace agley::oracle
