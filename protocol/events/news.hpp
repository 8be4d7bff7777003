// The events by which the systems tell what a turn did. Each kind of news has a file of its own.
#pragma once

#include <span>

#include "planner/game/systems/news.hpp"
#include "protocol/events/reply.hpp"

namespace agley::protocol {

void send_news(Reply& reply, const game::QuestNews& news);
void send_news(Reply& reply, const game::SocialNews& news);
void send_news(Reply& reply, const game::PlotNews& news);
void send_news(Reply& reply, const game::GuideNews& news);

inline void send_all_news(Reply& reply, std::span<const game::News> news) {
  for (const game::News& item : news) std::visit([&](const auto& each) { send_news(reply, each); }, item);
}

}  // namespace agley::protocol
