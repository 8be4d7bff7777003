#include <fmt/format.h>

#include <algorithm>

#include "protocol/requests/turn_handler.hpp"
#include "server/sessions/stored_sessions.hpp"

namespace agley::sessions {
namespace {

class RewindHandler final : public protocol::TurnHandler {
 public:
  explicit RewindHandler(Fields& fields)
      : TurnHandler(fields), steps_(fields.required("steps").whole(1, protocol::kMaxRewind).value_or(1)) {}

 private:
  std::optional<protocol::TurnResult> play(const Context& context, const protocol::RequestScope& scope) const override {
    const std::string& id = context.request.session;
    const std::vector<play::Entry> standing = standing_entries(store_of(context), id, steps_);
    if (find_head(store_of(context), id).listing.seq != scope.session()->seq) return std::nullopt;
    if (std::ssize(standing) < std::min(steps_, scope.playthrough()->tally().reports)) {
      throw Error(
          ErrorCode::TooLarge, "/steps",
          fmt::format("one rewind can undo only {} of these reports: the others are too large, or too old to be kept",
                      standing.size()));
    }

    return protocol::TurnResult{scope.playthrough()->rewind(steps_, standing, scope.deadline()),
                                protocol::OthersMove::No};
  }

  std::int64_t steps_;
};

const Registration<RequestType> kRewindRequests{
    {"rewind", Subject::Session, make_handler<RewindHandler>, protocol::Budgeted::LiveSearch}};

}  // namespace
}  // namespace agley::sessions
