#include "protocol/events/news.hpp"

namespace agley::protocol {

void send_news(Reply& /*reply*/, const game::PlotNews& /*news*/) {}

}  // namespace agley::protocol
