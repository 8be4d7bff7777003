// A generated quest's request and title. Its record keeps what they were made from, so that they can be told again in
// another language.
#pragma once

#include "planner/systems/quests/log/instance.hpp"

namespace agley::quests {

// Words a new offer for this game, in its record and its parts.
void word_offer(const TurnTransaction& game, const Offer& offer, QuestInstance& quest);

text::Text errand_request(const TurnTransaction& game, const QuestInstance& quest);
text::Text errand_title(const TurnTransaction& game, const QuestInstance& quest);

}  // namespace agley::quests
