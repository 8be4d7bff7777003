// Sentence frames: the words that agley itself puts around a world's texts. They are templates like any other, so a
// translation can replace them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "planner/text/template.hpp"

namespace agley::text {

enum class Frame : std::uint8_t {
  Reason,
  Request,
  Thinking,
  Thinks,
  Cannot,
  Blocked,
  Rises,
  Falls,
  Title,
  TitleKeep,
  MakeHappen,
  WishTrue,
  WishFalse,
  False,
  Comma,
  And,
  Or,
  Both,
  Either,
  If,
  While,
  Nothing,
  Impossible,
  Believes,
  Holds,
  Known,
  Equal,
  Less,
  AtMost,
  More,
  AtLeast,
  Plus,
  Minus,
  Times,
  Divided,
  Negative,
  Sum,
  Weighted,
  AsSeen,
  Some,
  Every,
  Any,
  No,
  That,
  Something,
};

inline constexpr std::size_t kFrameCount = static_cast<std::size_t>(Frame::Something) + 1;

struct FrameText {
  std::string key;
  std::string_view note;  // for the translator
  std::vector<pddl::Variable> parameters;
  Template text;
  std::string denial_key;  // empty unless it can be denied
};

const FrameText& frame_text(Frame frame);

}  // namespace agley::text
