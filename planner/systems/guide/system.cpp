#include "planner/systems/guide/system.hpp"

#include <algorithm>
#include <map>

#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/play/content.hpp"
#include "planner/systems/guide/event_builder.hpp"
#include "planner/systems/guide/follower.hpp"
#include "planner/systems/guide/lines.hpp"
#include "planner/systems/guide/notes.hpp"
#include "planner/world/refusal.hpp"

namespace agley::guide {
namespace {

constexpr const char* kOverNote = "guide.over";

// The game master, called up from a transaction's notes for one piece of work.
class MasterRun final : public WorldAccess {
 public:
  explicit MasterRun(TurnTransaction& turn, const PolicyEdit& edit = {})
      : policy(edit.applied_to(policy_in_force(turn))),
        state(recall_state(turn)),
        master(config_of(turn.loaded()), policy, turn.snapshot().seed, state, *this),
        turn_(turn),
        phase_before_(state.phase) {}

  bool holds(const pddl::Formula& condition) const override { return turn_.holds(condition); }

  bool matches(const StepPattern& pattern, const world::Action& step) const override {
    return pattern.action == step.schema && pattern.matches(turn_.symbols(), turn_.party(), step);
  }

  void apply(InterventionId effect) override {
    const world::Situation before = turn_.now();
    turn_.apply(turn_.description().interventions[effect].effect);
    amounts_[master.events().size()] = play::amounts_between(turn_.narrator(), before, turn_.now());
  }

  // Notes the state, and emits what happened. Guidance follows if the commitment moved.
  void close(bool repeat_guidance = false) {
    note_state(turn_, state);
    const EventBuilder builder(turn_);
    bool moved = state.phase != phase_before_;
    for (std::size_t index = 0; index < master.events().size(); ++index) {
      const MasterEvent& event = master.events()[index];
      play::TurnEvent told =
          std::visit([&](const auto& each) { return play::TurnEvent(builder.event_of(each)); }, event);
      const auto* violation = std::get_if<Violation>(&event);
      if (violation != nullptr && had_effect(*violation)) std::any_cast<NormViolated&>(told).amounts = amounts_[index];
      turn_.emit(std::move(told));
      moved = moved || violation == nullptr;
    }
    if (moved || repeat_guidance) turn_.emit(builder.event_of(state, policy.voice));
  }

  Policy policy;
  GuideState state;
  GameMaster master;

 private:
  bool had_effect(const Violation& violation) const {
    return violation.punished && config_of(turn_.loaded()).sanctions[violation.norm.sanction].effect;
  }

  TurnTransaction& turn_;
  Phase phase_before_;
  std::map<std::size_t, std::vector<play::Amount>> amounts_;  // of the last effect before each of the master's events
};

// By their ends as well, since the plans that a game opens with are chosen in no turn.
std::vector<std::string> plans_followed(const play::Turn& turn) {
  std::vector<std::string> plans;
  for (const PlanEnded* ended : play::events_of<PlanEnded>(turn.events)) plans.push_back(ended->plan);
  for (const Guidance* guidance : play::events_of<Guidance>(turn.events)) {
    plans.insert(plans.end(), guidance->path.begin(), guidance->path.end());
  }
  return plans;
}

std::vector<std::string> sanctions_applied(const play::Turn& turn) {
  std::vector<std::string> sanctions;
  for (const NormViolated* violation : play::events_of<NormViolated>(turn.events)) {
    if (violation->punishment) sanctions.push_back(violation->norm.sanction);
  }
  return sanctions;
}

class GuideSystem final : public play::System {
 public:
  GuideConfig config;

  std::string name() const override { return "guide"; }
  std::vector<std::string> files() const override { return {"guide.json", "guide.txt"}; }

  bool read(const play::LoadContext& context, const json::Value& file) override {
    config = read_config(context.description, context.story.player, file);
    read_policy_file(context.folder / "guide.txt", config, context.diagnostics);
    return config.present;
  }

  void warn(const LoadedWorld& loaded, const json::Value& /*file*/, const json::Value& world_file) const override {
    const auto has_themes = [](const ThemedAction& action) { return !action.themes.empty(); };
    if (loaded.appeal.themes > 0 && std::ranges::none_of(config.actions, has_themes)) {
      world_file["appeal"]["themes"].warn(
          R"(this has no effect until the "actions" of a guide.json give some action a theme)");
    }
  }

  void list_strings(text::StringList& strings) const override { list_guide_strings(config, strings); }

  void open(TurnTransaction& turn) const override {
    const play::Snapshot no_notes;
    rewound(turn, TurnTransaction(turn.loaded(), no_notes, turn.now(), turn.deadline()));
  }

  void step(TurnTransaction& turn, const play::PerformedStep& step) const override {
    if (!turn.party().takes(turn.symbols(), step.action)) return;
    MasterRun run(turn);
    run.master.watch(step.action);
    run.close();
  }

  void settle(TurnTransaction& turn) const override { advance(turn); }

  // The note tells how the game stood, which a turn that overrules the facts cannot see.
  void follow(TurnTransaction& turn) const override {
    const GuideState state = recall_state(turn);
    const bool is_over = !state.path.empty() && has_ended(turn);
    const std::vector<const Guidance*> told = play::events_of<Guidance>(turn.events());
    const bool told_over = told.empty() ? turn.notes().find(kOverNote).has_value() : told.back()->status == kGameOver;
    is_over ? turn.notes().set(kOverNote, "true") : turn.notes().erase(kOverNote);
    if (is_over != told_over) turn.emit(EventBuilder(turn).event_of(state, policy_in_force(turn).voice));
  }

  void rewound(TurnTransaction& turn, const TurnTransaction& undone) const override {
    const Policy policy = policy_in_force(turn);
    const GuideState state = recall_state(turn);
    const GuideState was = recall_state(undone);
    const bool same_policy =
        policy == policy_in_force(undone) && recall_typed_lines(turn) == recall_typed_lines(undone);
    if (!same_policy) turn.emit(EventBuilder(turn).event_of(policy));
    const bool same_standing = state.path.empty() || has_ended(turn) == has_ended(undone);
    if (same_policy && same_standing && state.phase == was.phase && state.path == was.path) return;
    turn.emit(EventBuilder(turn).event_of(state, policy.voice));
  }

  void add_appeal(const TurnTransaction& game, play::AppealModel& model) const override {
    const Policy policy = policy_in_force(game);
    for (pddl::SchemaId action = 0; action < model.themes.by_action.size(); ++action) {
      const double appeal = game.loaded().appeal.themes * preference_for(game.loaded(), policy, action) / kMostWeight;
      model.themes.by_action[action] = appeal;
      if (appeal != 0) model.themes.is_neutral = false;
    }
  }

  std::string map_note_field(const std::string& key, const std::string& field,
                             const play::NameMap& map) const override {
    return map_noted_actions(key, field, map);
  }
  bool is_vital_field(const std::string& key, const std::string& /*field*/) const override {
    return names_actions(key);
  }

  bool has_options() const override { return true; }
  void add_options(const TurnTransaction& game, std::vector<play::PlayerOption>& options) const override {
    add_followers_options(game, options);
  }

  // The other sanctions are on offer to designers, and no simulated game could come to them.
  void add_content(const LoadedWorld& /*loaded*/, std::vector<play::ContentKind>& kinds) const override {
    kinds.push_back({.name = "plan", .items = pddl::names_of(config.tree.plans), .reached_in_turn = plans_followed});
    play::ContentKind sanctions{.name = "sanction", .reached_in_turn = sanctions_applied};
    for (SanctionId id = 0; id < config.sanctions.size(); ++id) {
      if (std::ranges::count(config.policy.norms, id, &Norm::sanction) == 0) continue;
      sanctions.items.push_back(config.sanctions[id].name);
    }
    kinds.push_back(std::move(sanctions));
  }
};

}  // namespace

std::unique_ptr<play::System> make_system() { return std::make_unique<GuideSystem>(); }

const GuideConfig& config_of(const LoadedWorld& loaded) { return loaded.systems.get<GuideSystem>().config; }

void advance(TurnTransaction& turn) {
  MasterRun run(turn);
  run.master.advance();
  run.close();
}

Policy policy_in_force(const TurnTransaction& game) {
  return recall_policy_edit(game).applied_to(config_of(game.loaded()).policy);
}

double preference_for(const LoadedWorld& loaded, const Policy& policy, pddl::SchemaId action) {
  double sum = 0;
  for (const auto& [theme, weight] : policy.preferences) {
    if (std::ranges::count(config_of(loaded).themes_of(action), theme) > 0) sum += weight;
  }
  return sum;
}

void steer(TurnTransaction& turn, const PolicyEdit& edit) {
  note_policy_edit(turn, edit);
  MasterRun run(turn);
  turn.emit(EventBuilder(turn).event_of(run.policy));
  if (edit.norms) {
    run.state.steps = 0;
    run.state.met.clear();
  }
  if (edit.changes_choices()) run.master.reconsider();
  run.close(true);
}

void give_up_plan(TurnTransaction& turn) {
  MasterRun run(turn);
  if (run.state.path.empty()) {
    throw world::Refusal(world::Refusal::Code::ActionInvalid, "",
                         "the game master has no plan for the player to give up");
  }
  run.master.give_up();
  run.close();
}

std::vector<PlanChosen> forecast_choices(TurnTransaction& scratch, const PolicyEdit& edit) {
  // A commitment is first brought up to date with the request's state and policy.
  if (MasterRun update(scratch, edit); !update.state.path.empty()) {
    if (edit.changes_choices()) update.master.reconsider();
    update.master.advance();
    note_state(scratch, update.state);
  }
  std::vector<PlanChosen> choices;
  MasterRun run(scratch, edit);
  for (const Choice& choice : run.master.forecast()) choices.push_back(EventBuilder(scratch).event_of(choice));
  return choices;
}

}  // namespace agley::guide
