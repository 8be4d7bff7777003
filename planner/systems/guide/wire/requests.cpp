// The game master's requests: `guide` and `guidance` ask, and `steer` and `give_up` change a session.
#include <fmt/core.h>

#include <map>
#include <set>

#include "planner/systems/guide/event_builder.hpp"
#include "planner/systems/guide/notes.hpp"
#include "planner/systems/guide/scorer.hpp"
#include "planner/systems/guide/system.hpp"
#include "planner/systems/guide/wire/policy_fields.hpp"
#include "protocol/events/turn_events.hpp"
#include "protocol/requests/turn_handler.hpp"

namespace agley::protocol {
namespace {

const guide::GuideConfig& game_master_of(const RequestScope& scope) {
  if (guide::config_of(scope.loaded()).present) return guide::config_of(scope.loaded());
  throw Error(ErrorCode::BadRequest, scope.session() ? "/session" : "/world",
              fmt::format(R"(the world "{}" has no game master, since it has no guide.json)", scope.loaded().name));
}

// A game to try things on: the session's, or else a new one.
struct TrialGame {
  explicit TrialGame(const RequestScope& scope, std::optional<std::int64_t> seed = {})
      : snapshot(scope.session() ? scope.playthrough()->snapshot() : play::Snapshot{}),
        transaction(scope.loaded(), snapshot, scope.situation(), scope.deadline(), &scope.narrator()) {
    if (seed) snapshot.seed = static_cast<std::uint64_t>(*seed);
  }

  play::Snapshot snapshot;
  play::TurnTransaction transaction;
};

// `guide_tree`: the whole tree with its chances and scores, and the words that preferences and norms may use.
class GuideTreeWriter {
 public:
  GuideTreeWriter(Writer& out, const play::TurnTransaction& game)
      : out_(out),
        config_(guide::config_of(game.loaded())),
        tree_(config_.tree),
        builder_(game),
        policy_(guide::policy_in_force(game)),
        state_(guide::recall_state(game)),
        committed_(state_.path.begin(), state_.path.end()),
        scorer_(config_, policy_) {
    for (const guide::Norm& norm : policy_.norms)
      normed_[norm.about.action] = guide::chances_of_action(tree_, norm.about.action);
  }

  void write() {
    out_.list("themes", config_.themes, [&](const guide::Theme& theme) { out_.value(theme.name); });
    out_.objects("actions", config_.actions, [&](const guide::ThemedAction& action) {
      out_.field("name", action.name);
      out_.field("player", action.is_players);
      write_names("themes", action.themes, config_.themes);
    });
    out_.objects("sanctions", config_.sanctions, [&](const guide::Sanction& sanction) {
      out_.field("name", sanction.name);
      out_.object("themes", [&] {
        for (const auto& [theme, value] : sanction.themes) out_.field(config_.themes[theme].name, value);
      });
    });
    guide::GoalId goal = 0;
    out_.objects("goals", tree_.goals, [&](const guide::Goal&) { write_goal(goal++); });
    guide::PlanId plan = 0;
    out_.objects("plans", tree_.plans, [&](const guide::Plan&) { write_plan(plan++); });
  }

 private:
  void write_names(std::string_view name, const auto& ids, const auto& table) {
    out_.list(name, ids, [&](std::uint32_t id) { out_.value(table[id].name); });
  }

  void write_chances(std::vector<double> guide::Chances::* kind, std::uint32_t id) {
    const auto write_chance = [&](const std::string& name, const guide::Chances& chances) {
      if (const double chance = (chances.*kind)[id]; chance > 0) out_.field(name, chance);
    };
    out_.object("theme_chances", [&] {
      for (const guide::Theme& theme : config_.themes) write_chance(theme.name, theme.chances);
    });
    out_.object("action_chances", [&] {
      for (const auto& [action, chances] : normed_) write_chance(config_.actions[action].name, chances);
    });
  }

  void write_goal(guide::GoalId id) {
    const guide::Goal& goal = tree_.goals[id];
    out_.field("name", goal.name);
    write_names("plans", goal.plans, tree_.plans);
    write_chances(&guide::Chances::of_goal, id);
    write_text(out_, builder_.text_of(goal));
  }

  void write_plan(guide::PlanId id) {
    const guide::Plan& plan = tree_.plans[id];
    out_.field("name", plan.name);
    out_.field("goal", tree_.goals[plan.goal].name);
    write_names("goals", plan.subgoals, tree_.goals);
    write_names("actions", plan.actions, config_.actions);
    write_chances(&guide::Chances::of_plan, id);
    out_.field("score", scorer_.score(id));
    out_.field("committed", committed_.contains(id));
    out_.field("failed", state_.failed.contains(id));
  }

  Writer& out_;
  const guide::GuideConfig& config_;
  const guide::Tree& tree_;
  guide::EventBuilder builder_;
  guide::Policy policy_;
  guide::GuideState state_;
  std::set<guide::PlanId> committed_;
  guide::Scorer scorer_;
  std::map<pddl::SchemaId, guide::Chances> normed_;
};

class GuideHandler final : public Handler {
 public:
  explicit GuideHandler(Fields& fields)
      : state_(read_state(fields)), policy_(fields), seed_(fields.optional("seed").whole()) {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_);
    const guide::PolicyEdit edit = policy_.edit_for(game_master_of(scope));
    TrialGame trial(scope, seed_);
    for (guide::PlanChosen& choice : guide::forecast_choices(trial.transaction, edit)) {
      send_event(context.reply, std::move(choice));
    }
    context.reply.done();
  }

 private:
  world::StateEdit state_;
  PolicyFields policy_;
  std::optional<std::int64_t> seed_;
};

class GuidanceHandler final : public Handler {
 public:
  explicit GuidanceHandler(Fields& fields)
      : state_(read_state(fields)), tree_(fields.optional("tree").boolean().value_or(false)) {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_);
    game_master_of(scope);
    TrialGame trial(scope);
    guide::advance(trial.transaction);
    const guide::EventBuilder builder(trial.transaction);
    const guide::Policy policy = guide::policy_in_force(trial.transaction);
    send_event(context.reply, builder.event_of(policy));
    send_event(context.reply, builder.event_of(guide::recall_state(trial.transaction), policy.voice));
    if (tree_) {
      context.reply.send("guide_tree", Next::AtOnce,
                         [&](Writer& out) { GuideTreeWriter(out, trial.transaction).write(); });
    }
    context.reply.done();
  }

 private:
  world::StateEdit state_;
  bool tree_;
};

class SteerHandler final : public TurnHandler {
 public:
  explicit SteerHandler(Fields& fields)
      : TurnHandler(fields),
        policy_(fields),
        voice_(read_enum<guide::Voice>(fields.optional("voice"), guide::kVoiceNames)) {}

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    guide::PolicyEdit edit = policy_.edit_for(game_master_of(scope));
    edit.voice = voice_;
    edit.typed = policy_.typed();
    const auto steer = [&](play::TurnTransaction& turn) { guide::steer(turn, edit); };
    return TurnResult{scope.playthrough()->decide("steer", steer, scope.deadline())};
  }

  PolicyFields policy_;
  std::optional<guide::Voice> voice_;
};

class GiveUpHandler final : public TurnHandler {
 public:
  using TurnHandler::TurnHandler;

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    game_master_of(scope);
    return TurnResult{scope.playthrough()->decide("give_up", guide::give_up_plan, scope.deadline())};
  }
};

const Registration<RequestType> kGuideRequests{
    {"guide", Subject::World, make_handler<GuideHandler>},
    {"guidance", Subject::World, make_handler<GuidanceHandler>},
    {"steer", Subject::Session, make_handler<SteerHandler>, Budgeted::LiveSearch},
    {"give_up", Subject::Session, make_handler<GiveUpHandler>, Budgeted::LiveSearch},
};

}  // namespace
}  // namespace agley::protocol
