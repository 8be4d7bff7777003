#include "planner/systems/quests/strings.hpp"

#include <fmt/core.h>

#include "planner/play/rules/rules.hpp"
#include "planner/systems/quests/log/wording.hpp"

namespace agley::quests {
namespace {

void list_wish(const Wish& wish, text::StringList& strings) {
  strings.add(wish.key, wish.text, wish.scope, "What {self} asks of {player}, to start a quest.");
  strings.add(wish.key + ".title", wish.title, wish.scope, "The title of that quest.");
  if (wish.keep) strings.add(wish.key + ".keep", wish.keep->text, wish.scope, "{self} asks {player} to keep it so.");
}

// A line that agley supplies is shared by all quests, so it cannot name their roles.
void list_scene(const authored::Scene& scene, std::span<const pddl::Variable> scope, std::string_view moment,
                text::StringList& strings) {
  for (const authored::Line& line : scene.lines) {
    strings.add(line.key, line.text, line.text.place.source ? scope : scope.first(authored::kFirstRole),
                fmt::format("Said when {{self}}'s quest is {}.", moment));
  }
}

void list_terms(const authored::Terms& terms, std::span<const pddl::Variable> scope, text::StringList& strings) {
  list_scene(terms.declined, scope, "declined", strings);
  list_scene(terms.abandoned, scope, "abandoned", strings);
  list_scene(terms.failed, scope, "failed", strings);
}

void list_authored(const authored::Quest& quest, text::StringList& strings) {
  strings.add(title_key_of(quest), quest.title, quest.scope, "The title of a quest that {self} gives.");
  for (const authored::Start& start : quest.starts) list_scene(start.scene, quest.scope, "offered", strings);
  for (const authored::Completion& completion : quest.completions) {
    strings.add(title_key_of(quest, completion), completion.title, quest.scope, "The title of one way to complete it.");
    for (const authored::Scene& scene : completion.scenes) list_scene(scene, quest.scope, "completed", strings);
  }
  list_terms(quest.terms, quest.scope, strings);
}

}  // namespace

void list_quest_strings(const OfferConfig& config, const authored::Book& book, text::StringList& strings) {
  for (const Wish& wish : config.wishes) list_wish(wish, strings);
  for (const Wish& wish : config.templates) list_wish(wish, strings);
  for (const authored::Quest& quest : book.quests) list_authored(quest, strings);
  for (const authored::Contract& contract : book.contracts) {
    list_scene(contract.accepted, play::self_and_player(), "accepted", strings);
    list_scene(contract.completed, play::self_and_player(), "completed", strings);
    list_terms(contract.terms, play::self_and_player(), strings);
  }
  list_reason_strings(strings);
}

}  // namespace agley::quests
