#include "protocol/events/news.hpp"

namespace agley::protocol {

void send_news(Reply& /*reply*/, const game::GuideNews& /*news*/) {}

}  // namespace agley::protocol
