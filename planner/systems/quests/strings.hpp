// The texts of quests.json, for a translator.
#pragma once

#include "planner/systems/quests/authored/book.hpp"
#include "planner/text/strings.hpp"

namespace agley::quests {

void list_quest_strings(const OfferConfig& config, const authored::Book& book, text::StringList& strings);

}  // namespace agley::quests
