// A request that changes a session, in one pass. Its handler works out a typed result, the others' answer is planned if
// the session is live, and only then is anything written. Sessions makes the bytes durable before it sends them.
#pragma once

#include "protocol/requests/story_fields.hpp"

namespace agley::protocol {

// Whether the other characters take steps after a turn, in live mode.
enum class OthersMove : std::uint8_t {
  Yes,        // a step was taken, and they may answer it
  IfAboutTo,  // no time has passed, so only if they had steps on offer
  No,         // the player moves next
};

struct TurnResult {
  play::Turn turn;
  OthersMove others_move = OthersMove::IfAboutTo;
  FieldWriter write_changed;  // the fields of `changed` that only this type of request has
  bool applies_unseen = false;

  // Only a commit has these.
  std::optional<StoryAnswer> story;
  std::vector<play::TurnEvent> supplements;
  FieldWriter write_done;
};

class TurnHandler : public Handler {
 public:
  // `kind` tells apart types of request that have the same fields.
  explicit TurnHandler(Fields& fields, const std::string& kind = {});

  void answer(const Context& context) const final;

 private:
  virtual world::StateEdit state() const { return {}; }
  // Changes nothing and sends nothing. Nothing if it sees that another request has taken its seq.
  virtual std::optional<TurnResult> play(const Context& context, const RequestScope& scope) const = 0;

  std::int64_t seq_;
  std::string digest_;
};

}  // namespace agley::protocol
