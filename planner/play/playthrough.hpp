// One game in progress: a snapshot, opened in a world. A request is first worked out as a Turn, which changes nothing,
// so that a store can make its entry durable; then the turn is applied. No cost here depends on the log's length.
//
//   Playthrough game(loaded, new_game(loaded, seed).snapshot);
//   Turn turn = game.report("(walk goblin tower crossroads)");
//   store.append(turn.entry);
//   game.apply(turn);
//
// Whatever works out a turn throws Refusal, with a pointer into the request.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/play/directors/director.hpp"
#include "planner/play/players.hpp"
#include "planner/play/saves/author_edit.hpp"
#include "planner/play/saves/missing.hpp"
#include "planner/play/turn_transaction.hpp"

namespace agley::play {

// The world's start, edited for one request. Throws Refusal, also if the edit removes the player.
world::Situation situate(const LoadedWorld& loaded, const world::StateEdit& edit, const world::Deadline& deadline = {});

// A change to a game's notes that comes with a request, such as a new goal.
using Amendment = std::function<void(TurnTransaction&)>;

struct NewGame {
  Snapshot snapshot;
  std::vector<TurnEvent> events;
};

NewGame new_game(const LoadedWorld& loaded, std::uint64_t seed, const world::StateEdit& state = {},
                 const world::Deadline& deadline = {}, const Amendment& amend = {},
                 const text::Narrator* narrator = nullptr);

class Playthrough;

// A game that starts in one of the source's situations, with all that its systems remember, and with no score.
NewGame new_game_from(const Playthrough& source, std::uint64_t seed, const world::Situation& situation,
                      const world::Deadline& deadline = {}, const Amendment& amend = {},
                      const text::Narrator* narrator = nullptr);

struct Turn {
  Entry entry;
  world::Situation after;
  std::vector<PerformedStep> performed;
  std::vector<TurnEvent> events;
};

// What a save holds that its world no longer has. Each comes back if it fits again.
struct Aside {
  std::vector<std::string> facts;
  std::vector<std::string> objects;
  std::vector<std::string> achievements;

  bool empty() const { return facts.empty() && objects.empty() && achievements.empty(); }
};

struct CommitOptions {
  Director director = Director::Planner;
  std::optional<story::Direction> direction;  // in place of the game's. What the player has seen is added to it
  std::optional<pddl::Formula> goal;          // in place of the stakes
  std::uint64_t seed = 0;                     // if not 0, in place of the game's
  std::optional<world::Situation> situation;  // from `situate`, in place of the playthrough's own
};

// What only the caller knows of a reported step.
struct ReportOptions {
  bool live = false;                 // no plan has paid for the player's step, so it is scored now
  std::vector<std::string> reasons;  // those that a director gave for it, written as in Snapshot::seen
  Amendment amend;                   // made after the step
};

std::vector<std::string> reasons_of(const world::Symbols& symbols, const story::Step& step);

struct CommitResult {
  Turn turn;
  pddl::Formula goal;  // what the director worked towards
  story::ThwartResult result;
  std::vector<world::Action> plan;
};

// A value: it may be copied, and its const members may run at once. The world must outlive it.
class Playthrough {
 public:
  // Without `reports`, an edit to the world takes a fact that play has changed back for one that it never changed.
  Playthrough(const LoadedWorld& loaded, Snapshot snapshot, const world::Deadline& deadline = {},
              const ReportLog& reports = {}, LastPlayed last_played = LastPlayed::InAnyWorld);

  const LoadedWorld& loaded() const { return *loaded_; }
  const Snapshot& snapshot() const { return snapshot_; }
  Snapshot take_snapshot() && { return std::move(snapshot_); }
  const Tally& tally() const { return snapshot_.tally; }
  const world::Situation& situation() const { return situation_; }
  world::Party party() const { return party_in(*loaded_, Notes(snapshot_.notes), *situation_.symbols); }

  // The world's own, until the game is given one. If that has a memory, the game and its copies are for one thread.
  const text::Narrator& narrator() const { return narrator_ ? *narrator_ : loaded_->narrator; }
  void narrate_with(text::Narrator narrator) { narrator_ = std::make_shared<text::Narrator>(std::move(narrator)); }

  // For the systems' questions. It is valid until the next turn is applied.
  TurnTransaction view(const world::Deadline& deadline = {}) const {
    return {*loaded_, snapshot_, situation_, deadline, narrator_.get()};
  }

  // These say what an edit to the world has done to the save. `snapshot` has had the revision, which lasts until the
  // next entry carries it. A game with missing names should not be played on.
  Aside aside() const;
  MissingNames missing_names() const;
  const Revision& revision() const { return revision_; }

  std::optional<pddl::Formula> goal() const;     // the player's. Without one, nobody wins
  std::optional<pddl::Formula> heading() const;  // what the game says that the player is making for meanwhile
  Outcome outcome() const;
  std::int64_t mana() const;
  std::int64_t rewind_due() const;          // the `steps` that the client should rewind now; 0 for none
  std::vector<std::string> recent() const;  // for live mode: the last actions that stand, oldest first
  bool shows_mercy() const;                 // whether the others leave the player alone now

  // The world's settings, with this game's players, direction, appeal and seed, and what the player has seen added to
  // `avoid` if the rules say so.
  story::StorySettings settings(const std::optional<story::Direction>& direction = {}) const;

  // The playthrough's facts, edited for one request.
  world::Situation situate(const world::StateEdit& edit, const world::Deadline& deadline = {}) const;

  world::Action read_action(const std::string& text, const std::string& where = "/action") const;
  // Anyone's action, or a happening. The game is the authority, so it need not be a step of the last story.
  Turn report(const std::string& action, const world::Deadline& deadline = {}, const ReportOptions& options = {}) const;
  Turn report(const world::Action& action, const ReportOptions& options = {},
              const world::Deadline& deadline = {}) const;
  // Several actions as one report. Either each can run in its turn, or none is taken.
  Turn report_batch(std::span<const world::Action> actions, const ReportOptions& options = {},
                    const world::Deadline& deadline = {}) const;
  // That the game could not carry these out. No fact changes.
  Turn report_failure(std::span<const world::Action> actions, const ReportOptions& options = {},
                      const world::Deadline& deadline = {}) const;
  // That a turn went by in which the player did nothing.
  Turn tick(const world::Deadline& deadline = {}) const;
  Turn overrule(const world::StateEdit& edit, const world::Deadline& deadline = {},
                const ReportOptions& options = {}) const;

  // A choice of the player's that is no action of the world, or more than one: "accept find-the-ring". The rules judge
  // it as they would the first action that it performs.
  Turn decide(std::string name, const std::function<void(TurnTransaction&)>& take, const world::Deadline& deadline = {},
              const ReportOptions& options = {}) const;

  // At any time while the game goes on, which is how a player stops part-way.
  CommitResult commit(std::span<const std::string> plan, search::Budget& budget,
                      const CommitOptions& options = {}) const;

  // Abandons the story that is being told. Like a commit, it is no report.
  Turn stop() const;

  // `standing` ends with the last `steps` reports that stand, oldest first. It may be short if `steps` is too many.
  // Throws IncompatibleSave if those depend on names that the world has lost.
  Turn rewind(std::int64_t steps, std::span<const Entry> standing, const world::Deadline& deadline = {}) const;

  // The turn must have been worked out from this playthrough as it is now.
  void apply(const Turn& turn);
  // Applies what was done in a view since then, and makes it a part of that turn, which must be a report.
  void extend(Turn& turn, TurnTransaction sequel);
  // Likewise, for changes that no rewind takes back. They must be to notes that nothing else changes.
  void extend_for_good(Turn& turn, const Changes& notes);

 private:
  Entry begin(EntryKind kind) const;
  Turn conclude(Entry entry, TurnTransaction& transaction, const ReportOptions& options) const;

  const LoadedWorld* loaded_;
  Snapshot snapshot_;
  Revision revision_;
  std::vector<std::string> renamed_silently_;  // see follow_author
  world::Situation situation_;
  std::shared_ptr<const text::Narrator> narrator_;
};

// A playthrough that keeps its own reports, for games that are never stored.
class InMemoryGame {
 public:
  InMemoryGame(const LoadedWorld& loaded, std::uint64_t seed) : game_(loaded, new_game(loaded, seed).snapshot) {}

  const Playthrough& operator*() const { return game_; }
  const Playthrough* operator->() const { return &game_; }

  // Both return the entry that they applied.
  Entry apply(const Turn& turn);
  // `go_on` gets the playthrough once the turn has been applied, and may extend both.
  void apply(Turn& turn, const std::function<void(Playthrough&)>& go_on);
  Entry rewind(std::int64_t steps) { return apply(game_.rewind(steps, standing_)); }

 private:
  Playthrough game_;
  std::vector<Entry> standing_;
};

}  // namespace agley::play
