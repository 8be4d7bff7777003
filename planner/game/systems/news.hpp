// What the systems tell the client of a turn. News has names and texts, and no ids.
#pragma once

#include <variant>

#include "planner/game/systems/guide/news.hpp"
#include "planner/game/systems/plot/news.hpp"
#include "planner/game/systems/quests/news.hpp"
#include "planner/game/systems/social/news.hpp"

namespace agley::game {

using News = std::variant<QuestNews, SocialNews, PlotNews, GuideNews>;

}  // namespace agley::game
