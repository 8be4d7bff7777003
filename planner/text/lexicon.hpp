// A world's text.json, compiled: the words for its objects, actions, facts and numbers. The default one is empty, and
// suits any world.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "planner/json/names.hpp"
#include "planner/text/english.hpp"
#include "planner/text/template.hpp"

namespace agley::text {

struct Name {
  std::string text;
  Pronoun pronoun = Pronoun::Unknown;
  bool plural = false;
  bool plain = true;
  bool is_translation = false;
  std::vector<std::pair<std::string, std::string>> forms;  // such as its cases
  std::vector<std::string> tags;                           // such as its gender

  const std::string* in_form(std::string_view form) const;  // or null
  bool has_tag(std::string_view tag) const;
};

// One entry of "names". What it leaves out comes from the entries for wider groups.
struct NameRule {
  json::Group group;
  std::optional<Template> text;  // its one argument is the words of the object's PDDL name
  std::optional<Pronoun> pronoun;
  std::optional<bool> plural;
};

// One way to tell of an action.
struct ActionTemplate {
  std::optional<pddl::Formula> when;
  std::string key;  // "take", or "take.steal"
  Template text;
  std::optional<Template> order;
  bool plain = false;
};

struct FactTemplate {
  std::size_t arity = 0;  // which of an overloaded predicate's forms this is for
  Template text;
  std::optional<Template> denial;
  std::optional<Template> fluent;  // for an object fluent, as a noun phrase
};

struct Lexicon {
  std::vector<NameRule> type_rules;  // the widest types first
  std::map<pddl::ObjectId, NameRule> object_rules;
  std::vector<Name> names;                           // by object, but for those that a request adds
  std::vector<std::vector<ActionTemplate>> actions;  // by schema. The last of each has no condition
  std::vector<std::optional<FactTemplate>> facts;    // by predicate
  std::vector<std::optional<Template>> integers;     // by function

  Name make_name(const pddl::Description& description, pddl::ObjectId object) const;
  const FactTemplate* find_fact(const pddl::Formula& atom) const;
};

// A name's template, with the words of an object's PDDL name in its slot.
std::string filled_name(const Template& name, std::string_view words);

ActionTemplate plain_action_template(const pddl::Description& description, const pddl::Schema& action);

Lexicon read_lexicon(const pddl::Description& description, std::span<const json::Value> files);

}  // namespace agley::text
