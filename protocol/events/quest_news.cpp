#include "protocol/events/news.hpp"

namespace agley::protocol {

void send_news(Reply& /*reply*/, const game::QuestNews& /*news*/) {}

}  // namespace agley::protocol
