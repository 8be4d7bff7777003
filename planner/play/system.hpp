// All that the core knows of a system. Each loaded world has one object of every system, which reads its file and never
// changes afterwards. What a system remembers of a game is in the facts and the notes of the transaction that it is
// given, so it is saved and rewound without the system's help.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <typeinfo>
#include <vector>

#include "planner/json/value.hpp"
#include "planner/play/saves/renames.hpp"
#include "planner/play/turn_event.hpp"
#include "planner/story/settings.hpp"
#include "planner/world/situation.hpp"

namespace agley::text {
class StringList;
}

namespace agley::play {

struct AppealModel;
struct ContentKind;
struct LoadedWorld;
struct PerformedStep;
class TurnTransaction;

// A world while its files are read.
struct LoadContext {
  const std::filesystem::path& folder;
  pddl::Description& description;  // an effect that a system will apply must join its `interventions`
  const story::StorySettings& story;
  pddl::Formula& living;  // that `?self` is alive. A system may replace it
  pddl::Diagnostics& diagnostics;
};

// Something that a simulated player can do now.
struct PlayerOption {
  std::string name;                            // as a transcript shows it
  double appeal = 1;                           // the player draws by these weights. 1 is an ordinary step
  std::function<void(TurnTransaction&)> take;  // on a transaction of the same playthrough
};

class System {
 public:
  virtual ~System() = default;

  // Its file is NAME.json, and the keys of its notes begin with "NAME.".
  virtual std::string name() const = 0;
  virtual std::vector<std::string> files() const { return {name() + ".json"}; }

  // Loading. Errors are reported through `file`, which is absent in a world without one. Call whatever may throw on
  // the author's text inside `json::Value::parse`. Every system declares its
  // types, objects and predicates before any reads, so that each file can mention the others' facts. Ids follow the
  // order of declaration, and replies list things by id.
  virtual int declaration_order() const { return 0; }
  virtual void declare(pddl::Description& /*description*/, const json::Value& /*file*/) {}
  // Returns whether this world uses the system. If not, it takes no part in any turn.
  virtual bool read(const LoadContext& context, const json::Value& file) = 0;
  virtual void warn(const LoadedWorld& /*loaded*/, const json::Value& /*file*/,
                    const json::Value& /*world_file*/) const {}

  // Every text of its own that a player can see, under the key that it is said with.
  virtual void list_strings(text::StringList& /*strings*/) const {}

  // A new game, before it first settles. One that was made from another has notes, which its client has not been told.
  virtual void open(TurnTransaction& /*turn*/) const {}
  // Once for each action of a turn, whoever takes it.
  virtual void step(TurnTransaction& /*turn*/, const PerformedStep& /*step*/) const {}
  // After any change, and again until no system has more to change or to emit.
  virtual void settle(TurnTransaction& /*turn*/) const {}
  // Once, when the report or the decision has settled. It may perform further actions.
  virtual void follow(TurnTransaction& /*turn*/) const {}
  // `undone` is the game before a rewind, whose symbols may differ. The transaction takes only events.
  virtual void rewound(TurnTransaction& /*turn*/, const TurnTransaction& /*undone*/) const {}
  // Before a turn's events go to a client: a chance to tell many small changes as one.
  virtual void condense(std::vector<TurnEvent>& /*events*/, const TurnTransaction& /*before*/,
                        const TurnTransaction& /*after*/) const {}

  virtual void add_appeal(const TurnTransaction& /*game*/, AppealModel& /*model*/) const {}
  // Whether a plan of so many steps, which leads to `end`, does what the system has asked of the player. It may then be
  // committed, though it does not reach the game's goal.
  virtual bool is_served_by(const TurnTransaction& /*game*/, const world::Situation& /*end*/,
                            std::size_t /*steps*/) const {
    return false;
  }
  // What it has asked of the player and they have taken on, as conditions without free variables.
  virtual void add_player_goals(const TurnTransaction& /*game*/, std::vector<pddl::Formula>& /*goals*/) const {}
  // Whether the system added this action, and itself decides who would take it.
  virtual bool owns_action(pddl::SchemaId /*action*/) const { return false; }
  // What a menu leaves out: actions that would only waste mana, and objects that exist only to be named in facts.
  virtual bool hides_action(pddl::SchemaId /*action*/) const { return false; }
  virtual std::vector<std::string_view> hidden_types() const { return {}; }

  // Where its notes hold the world's names, so that those can be renamed or missed. A note's fields have tabs between.
  virtual std::string map_note_key(const std::string& key, const NameMap& /*map*/) const { return key; }
  virtual std::string map_note_field(const std::string& /*key*/, const std::string& field,
                                     const NameMap& /*map*/) const {
    return field;
  }
  // Whether the player would lose something if a name in this field were gone.
  virtual bool is_vital_field(const std::string& /*key*/, const std::string& /*field*/) const { return false; }

  // For simulated players, who play a world turn by turn if any of its systems has options.
  virtual bool has_options() const { return false; }
  virtual void add_options(const TurnTransaction& /*game*/, std::vector<PlayerOption>& /*options*/) const {}
  virtual void add_content(const LoadedWorld& /*loaded*/, std::vector<ContentKind>& /*kinds*/) const {}
};

// planner/systems/list.cpp registers these, in the order that the systems are called.
using SystemFactory = std::unique_ptr<System> (*)();

// The systems of one world.
class Systems {
 public:
  Systems();  // one of each that is registered, with nothing read and none used

  const std::vector<std::shared_ptr<System>>& all() const { return all_; }
  const std::vector<const System*>& used() const { return used_; }
  void use(const System& system) { used_.push_back(&system); }

  // How a system's own code finds it, whether or not the world uses it.
  template <typename Own>
  Own& get() const {
    const auto is_own = [](const std::shared_ptr<System>& each) {
      const System& system = *each;
      return typeid(system) == typeid(Own);
    };
    return static_cast<Own&>(**std::ranges::find_if(all_, is_own));
  }

  // How systems find one another. Null unless the world uses one that implements the interface.
  template <typename Interface>
  const Interface* find() const {
    for (const System* system : used_) {
      if (const auto* found = dynamic_cast<const Interface*>(system)) return found;
    }
    return nullptr;
  }

  const System* owner_of_note(const std::string& key) const;  // or null
  bool owns_action(pddl::SchemaId action) const;
  // The names of all the files that a world's folder may have, the core's included.
  std::vector<std::string> world_files() const;

 private:
  std::vector<std::shared_ptr<System>> all_;
  std::vector<const System*> used_;
};

}  // namespace agley::play
