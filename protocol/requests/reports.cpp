// The requests by which a game says what has happened: `report` and `tick`.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "planner/story/witness.hpp"
#include "protocol/requests/aim_fields.hpp"
#include "protocol/requests/turn_handler.hpp"

namespace agley::protocol {
namespace {

bool read_apply_unseen(Fields& fields) { return fields.optional("apply_unseen").boolean().value_or(false); }

struct ToldStep {
  std::string action;
  text::Text text;
  bool witnessed = false;
};

void write_told_step(Writer& out, const ToldStep& step) {
  out.field("action", step.action);
  write_text(out, step.text);
  out.field("witnessed", step.witnessed);
}

// Without `after`, the step was not taken.
ToldStep tell(const RequestScope& scope, const world::Action& action, const world::Situation& before,
              const world::Situation* after) {
  const world::Party party = scope.playthrough()->party();
  const bool may_be_told = scope.loaded().systems.owns_action(action.schema);  // by its own event
  return {scope.symbols().text(action),
          scope.narrator().step(before, action, may_be_told ? text::Wording::Once : text::Wording::Next),
          after != nullptr && (party.takes(scope.symbols(), action) ||
                               story::is_witnessed(scope.loaded().story.witness, party, action, before, *after))};
}

class ReportHandler final : public TurnHandler {
 public:
  explicit ReportHandler(Fields& fields)
      : TurnHandler(fields),
        action_(fields.optional("action").text()),
        batch_(fields.optional("actions").texts()),
        is_batch_(fields.optional("actions").is_present()),
        has_failed_(fields.optional("failed").boolean().value_or(false)),
        applies_unseen_(read_apply_unseen(fields)),
        state_(read_state(fields)),
        aim_(fields) {
    const bool needs_action = has_failed_ || (!fields.optional("state").is_present() && aim_.empty());
    if (needs_action && !is_batch_) fields.required("action");
    if (is_batch_ && !action_.empty()) fields.optional("actions").refuse(R"(cannot go with "action")");
    if (!state_.empty() && (is_batch_ || !action_.empty())) {
      fields.optional("state").refuse(
          fmt::format(R"(cannot go with "{}": send two reports)", is_batch_ ? "actions" : "action"));
    }
    if (batch_.size() > kMaxBatch) {
      fields.optional("actions").refuse(fmt::format("may have at most {} steps", kMaxBatch), ErrorCode::TooLarge);
    }
  }

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    const play::Playthrough& game = *scope.playthrough();
    const std::vector<world::Action> actions = read_actions(game);
    const play::ReportOptions options{scope.is_live(), reasons_offered_for(scope, actions), aim_.amendment()};
    TurnResult result{.others_move = OthersMove::Yes, .applies_unseen = applies_unseen_};
    if (has_failed_ || is_batch_) {
      result.turn = has_failed_ ? game.report_failure(actions, options, scope.deadline())
                                : game.report_batch(actions, options, scope.deadline());
      result.write_changed = [failed = has_failed_, steps = tell_all(scope, actions, result.turn)](Writer& out) {
        out.objects("actions", steps, [&](const ToldStep& step) { write_told_step(out, step); });
        out.field("failed", failed);
      };
    } else if (actions.empty()) {
      result.turn = game.overrule(state_, scope.deadline(), options);
    } else {
      result.turn = game.report(actions.front(), options, scope.deadline());
      result.write_changed = [step = tell(scope, actions.front(), scope.situation(), &result.turn.after)](Writer& out) {
        write_told_step(out, step);
      };
    }
    return result;
  }

  std::vector<world::Action> read_actions(const play::Playthrough& game) const {
    std::vector<world::Action> actions;
    if (!action_.empty()) actions.push_back(game.read_action(action_));
    for (const std::string& text : batch_) {
      actions.push_back(game.read_action(text, fmt::format("/actions/{}", actions.size())));
    }
    return actions;
  }

  static std::vector<std::string> reasons_offered_for(const RequestScope& scope,
                                                      std::span<const world::Action> actions) {
    std::set<std::string> texts;
    for (const world::Action& action : actions) texts.insert(scope.symbols().text(action));
    std::vector<std::string> reasons;
    for (const OfferedStep& step : scope.session()->offered) {
      if (texts.contains(step.action)) std::ranges::copy(step.reasons, std::back_inserter(reasons));
    }
    return reasons;
  }

  // A system may have performed steps of its own among them.
  std::vector<ToldStep> tell_all(const RequestScope& scope, std::span<const world::Action> actions,
                                 const play::Turn& turn) const {
    std::vector<ToldStep> steps;
    auto done = turn.performed.begin();
    for (const world::Action& action : actions) {
      if (has_failed_) {
        steps.push_back(tell(scope, action, scope.situation(), nullptr));
        continue;
      }
      done = std::ranges::find(done, turn.performed.end(), action, &play::PerformedStep::action);
      steps.push_back(tell(scope, action, done->before, &done->after));
      ++done;
    }
    return steps;
  }

  std::string action_;
  std::vector<std::string> batch_;
  bool is_batch_;
  bool has_failed_;
  bool applies_unseen_;
  world::StateEdit state_;
  AimFields aim_;
};

class TickHandler final : public TurnHandler {
 public:
  explicit TickHandler(Fields& fields) : TurnHandler(fields, "tick"), applies_unseen_(read_apply_unseen(fields)) {}

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    return TurnResult{.turn = scope.playthrough()->tick(scope.deadline()),
                      .others_move = OthersMove::Yes,
                      .applies_unseen = applies_unseen_};
  }

  bool applies_unseen_;
};

const Registration<RequestType> kReportsRequests{
    {"report", Subject::Session, make_handler<ReportHandler>, Budgeted::Whole},
    {"tick", Subject::Session, make_handler<TickHandler>, Budgeted::Whole},
};

}  // namespace
}  // namespace agley::protocol
