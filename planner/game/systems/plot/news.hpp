#pragma once

namespace agley::game {

struct PlotNews {};

}  // namespace agley::game
