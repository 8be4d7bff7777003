#pragma once

namespace agley::game {

struct GuideNews {};

}  // namespace agley::game
