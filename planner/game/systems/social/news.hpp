#pragma once

namespace agley::game {

struct SocialNews {};

}  // namespace agley::game
