// Templates whose parameters have values: a step's statement and order, and the lines of a world's other files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "planner/text/narrator.hpp"
#include "planner/text/realiser.hpp"

namespace agley::text {

// A name that is taken gets a number, so that the arguments can be a JSON object.
void add_text_arg(Text& text, std::string_view name, std::string value);

// Those that the world's own template shows, so that the arguments are the same in every language.
void add_integer_args(Text& text, const Template& words, const world::Situation& situation,
                      std::span<const world::Value> values);

void write_bound(Realiser& realiser, const Template& words, std::string_view form, const world::Situation& situation,
                 std::span<const world::Value> values);

// One step, with the variant of its action's text that tells of it. The situation and the action must outlive it.
class ToldAction {
 public:
  // With `is_general`, that is the variant without a condition.
  ToldAction(const Phrasebook& phrasebook, const world::Situation& before, const world::Action& action,
             bool is_general = false);
  ToldAction(const ToldAction&) = delete;
  ToldAction& operator=(const ToldAction&) = delete;

  // Both leave the words in the realiser, and give the rest of the text.
  Text write_statement(Realiser& realiser) const;
  // `follows_words` if it does not start its sentence.
  Text write_order(Realiser& realiser, pddl::ObjectId doer, std::string_view form = {},
                   bool follows_words = false) const;

 private:
  std::string key(const char* kind) const { return kind + variant_->key; }
  std::optional<pddl::ObjectId> subject() const;
  Text described(const char* kind, const Template& words) const;

  Phrasebook phrasebook_;
  const world::Situation& before_;
  const pddl::Schema& schema_;
  std::span<const world::Value> values_;
  std::optional<ActionTemplate> plain_;
  const ActionTemplate* variant_ = nullptr;
};

}  // namespace agley::text
