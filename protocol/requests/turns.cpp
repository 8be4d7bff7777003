// The requests that begin and abandon a story: `commit` and `stop`.

#include "planner/play/obstacle.hpp"
#include "protocol/events/status.hpp"
#include "protocol/requests/turn_handler.hpp"

namespace agley::protocol {
namespace {

class CommitHandler final : public TurnHandler {
 public:
  explicit CommitHandler(Fields& fields) : TurnHandler(fields), fields_(fields, true) {}

 private:
  world::StateEdit state() const override { return fields_.state(); }

  std::optional<TurnResult> play(const Context& context, const RequestScope& scope) const override {
    if (scope.is_live()) {
      throw Error(ErrorCode::BadRequest, "/session", "a live session takes no plans: report the player's steps");
    }
    play::CommitOptions options{.director = fields_.director_in(scope),
                                .direction = fields_.direction_in(scope),
                                .seed = fields_.seed(),
                                .situation = scope.situation()};
    if (!fields_.goal().empty()) options.goal = scope.goal(fields_.goal());
    search::Budget budget = scope.budget();
    play::CommitResult committed =
        scope.pursue(fields_.goal(), [&] { return scope.playthrough()->commit(fields_.plan(), budget, options); });

    TurnResult result{std::move(committed.turn)};
    const bool spared = result.turn.entry.spared;
    result.write_changed = [&scope, spared, plan = std::move(committed.plan)](Writer& out) {
      out.field("spared", spared);
      write_plan(out, scope.loaded(), scope.narrator(), scope.situation(), plan);
    };
    result.story =
        fields_.answer(context, scope, std::move(committed.result), std::move(committed.goal), budget, spared);
    play::Notes notes(scope.playthrough()->snapshot().notes);
    result.write_done = fields_.plan_supplements(
        context, scope, &notes, [&](play::TurnEvent event) { result.supplements.push_back(std::move(event)); });
    play::add_changes(result.turn.entry.notes, notes.changes());
    return result;
  }

  StoryFields fields_;
};

class StopHandler final : public TurnHandler {
 public:
  explicit StopHandler(Fields& fields) : TurnHandler(fields, "stop"), blocked_(fields.optional("blocked").text()) {}

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    TurnResult result{scope.playthrough()->stop(), OthersMove::No};
    const auto obstacle =
        blocked_.empty() ? std::nullopt : play::obstacle_to(scope.narrator(), scope.situation(), blocked_);
    if (!obstacle) return result;
    result.write_changed = [obstacle](Writer& out) { out.object("blocked", [&] { write_obstacle(out, *obstacle); }); };
    return result;
  }

  std::string blocked_;
};

const Registration<RequestType> kTurnsRequests{
    {"commit", Subject::Session, make_handler<CommitHandler>, Budgeted::Whole},
    {"stop", Subject::Session, make_handler<StopHandler>, Budgeted::LiveSearch},
};

}  // namespace
}  // namespace agley::protocol
