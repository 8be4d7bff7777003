// The facts of a request, kept as a difference from the world's own grounding. Usually there is none that matters, and
// that grounding serves. Otherwise `key` and `seeds` describe one that does: a function of the request alone, so that
// no answer depends on what was asked before.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <string>
#include <vector>

#include "planner/world/grounding.hpp"

namespace agley::world {

// Finds the facts of a grounding by their exact text, as clients mostly send them, without parsing.
class FactIndex {
 public:
  struct Entry {
    bool is_static = false;
    std::uint32_t number = 0;  // in Symbols::facts or Symbols::static_facts
  };

  explicit FactIndex(const Grounding& grounding);

  const Entry* find(const std::string& text) const;

 private:
  boost::unordered_flat_map<std::string, Entry> entries_;
};

class FactSet {
 public:
  // Empty. `description` is the base's, or a copy with more objects.
  FactSet(const Grounding& base, const FactIndex& index, const pddl::Description& description);

  // The same facts, for a description with more objects.
  FactSet(const FactSet& other, const pddl::Description& description);

  // Throws InputError if the text is not a fact of this world.
  void set(const std::string& text, bool truth);
  void set(const pddl::Formula& fact, bool truth);

  // Within one list an integer may be given only one value. A later list overrules an earlier one.
  void start_list() { given_.clear(); }

  // Empty if the base grounding covers these facts.
  std::string key() const;

  // A grounding from these numbers the base's possible facts and its fluents as the base does.
  std::vector<pddl::Formula> seeds() const;

  // Not yet settled.
  State state(const Grounding& grounding) const;

 private:
  bool mentions_new_object(const pddl::Formula& formula) const;
  void set(const FactIndex::Entry& entry, bool truth);

  const Grounding& base_;
  const FactIndex& index_;
  const pddl::Description& description_;
  std::vector<bool> changing_;
  std::vector<bool> statics_;
  std::map<std::string, pddl::Formula> novel_;  // by text
  std::map<std::string, std::int32_t> given_;
  std::map<std::string, pddl::Formula> values_;  // by the fluent's text
};

}  // namespace agley::world
