// The "authored" and "log" keys of quests.json: quests as Mismanor has them (Sullivan et al., 2012), and the terms on
// which any quest is kept in a session. Immutable, and valid for every situation of its world. In formulas and lines
// the giver, `?self`, is in slot 0, `?player` is in slot 1, and a quest's roles follow.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/json/names.hpp"
#include "planner/systems/quests/generation/config.hpp"
#include "planner/text/template.hpp"

namespace agley::quests::authored {

inline constexpr std::size_t kMostQuests = 1000;
inline constexpr std::size_t kMostBranches = 32;  // starts, or completions, of one quest
inline constexpr std::size_t kMostRoles = 3;
inline constexpr std::uint32_t kMostActive = 50;
inline constexpr std::size_t kFirstRole = 2;

struct Line {
  pddl::Formula speaker;  // a term
  text::Template text;
  std::string key;
};

struct Scene {
  std::vector<Line> lines;
  pddl::Formula effect;     // with what that moment does to the quest's own facts. It is that of an intervention
  bool has_effect = false;  // its author wrote one, if only `()`
};

// A start or a completion. Of those whose condition holds, the most specific is chosen.
struct Branch {
  std::string name;
  pddl::Formula when;
  pddl::Formula chosen;  // `when` holds, and that of no branch before it
  std::uint32_t conditions = 0;
  std::int32_t priority = 0;
  pddl::Place place;
};

struct Start : Branch {
  Scene scene;
  pddl::Formula begun;             // the quest is under way, and started so
  std::vector<std::size_t> wants;  // the completions that the giver asks for
};

struct Completion : Branch {
  std::optional<text::Template> title;
  std::vector<Scene> scenes;  // by start
  pddl::Formula reached;      // `(quest-outcome Q C)`
};

// When a quest whose goal holds is completed: at once, as soon as the giver is present, or when the player says so.
enum class Closing : std::uint8_t { Goal, Meeting, HandIn };

inline constexpr std::array<std::string_view, 3> kClosingNames = {"goal", "meeting", "hand_in"};

struct Terms {
  Closing closing = Closing::Goal;
  Scene declined;
  Scene abandoned;
  Scene failed;
};

struct Intent {
  std::string_view type;
  std::string of;  // the relationship, status or knowledge, in lower case; empty for any
};

// What a quest's weight gains while all of this is so.
struct Weight {
  std::int32_t add = 0;
  pddl::Formula when;
  std::string recent;  // a plot point or a tag, in lower case; empty for no such need
  std::int32_t from_turn = 0;
  std::int32_t until_turn = std::numeric_limits<std::int32_t>::max();
};

struct Quest {
  std::string name;
  pddl::Place place;
  json::Group giver;
  std::vector<pddl::Variable> scope;
  text::Template title;  // the words of its name, unless it was given one
  std::vector<Intent> intents;
  std::vector<std::string> tags;
  std::optional<std::string_view> motivation;
  std::int32_t weight = 1;
  std::vector<Weight> weights;

  pddl::Formula cast;       // `?self` is one of its givers, and `?player` is the player
  pddl::Formula active;     // `(quest-active Q)`
  pddl::Formula available;  // it can be given, by this giver with these roles
  pddl::Formula fails;
  pddl::Formula present;  // the player is with the giver

  std::vector<Start> starts;            // the most specific first. One has no condition
  std::vector<Completion> completions;  // likewise
  Terms terms;
};

// The terms for some of the generated quests.
struct Contract {
  json::Group giver;
  std::optional<std::string_view> motivation;
  std::string source;  // `wish.KEY` or `template.KEY`, in lower case; empty for any goal
  Terms terms;
  Scene accepted;
  Scene completed;
};

struct Book {
  pddl::Table<Quest> quests;
  std::vector<Contract> contracts = {Contract{}};  // the first that fits is taken, and the last fits all
  pddl::Formula present;
  std::uint32_t most_active = 10;
  std::uint32_t most_authored = 1;
  std::int32_t rest_turns = 10;  // before a quest that was declined, abandoned or failed is offered again
  bool is_written = false;       // the file has one of the two keys
  bool accept_at_once = false;   // what a social move offers
  std::int32_t nodes = 2000;     // for planning one quest again
};

// The two passes of loading. `file` is all of quests.json, and errors are reported through it.
void declare(pddl::Description& description, const json::Value& file);
Book read_book(pddl::Description& description, const json::Value& file, pddl::ObjectId player,
               const std::optional<pddl::Formula>& witness, const OfferConfig& generation);

}  // namespace agley::quests::authored
