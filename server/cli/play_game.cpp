#include "server/cli/play_game.hpp"

#include <fmt/format.h>

#include "planner/game/play/live_offer.hpp"
#include "server/cli/play_console.hpp"
#include "server/cli/play_menu.hpp"
#include "server/cli/play_telling.hpp"

namespace agley::cli {
namespace {

class TerminalGame {
 public:
  TerminalGame(const game::LoadedWorld& loaded, const PlayOptions& options)
      : loaded_(loaded), options_(options), game_(loaded, options.seed) {}

  void run() {
    tell_opening(loaded_);
    while (!left_ && game_->outcome().status == game::Status::Playing) {
      take_turn();
      if (const std::int64_t steps = game_->rewind_due(); steps > 0) rewind(steps);
    }
    say("");
    tell_score(*game_);
  }

 private:
  // Shows the menu, and follows commands until one of them changes it.
  void take_turn() {
    const game::Rehearsal rehearsal = game::rehearse(loaded_, game_->situation(), plan_);
    const PlayMenu menu(loaded_, rehearsal.end);
    say("");
    if (!options_.live) {
      const bool ready = rehearsal.reaches_goal && !plan_.empty();
      say(fmt::format("Plan {}, step {}. Mana {}. Score {}.{}", game_->tally().plans + 1, plan_.size() + 1,
                      rehearsal.mana, game_->tally().score, ready ? R"( The plan is ready: "go" sets out.)" : ""),
          ready ? Ink::Good : Ink::Strong);
    }
    menu.show();
    for (bool changed = false; !changed;) {
      const std::optional<Command> command = ask("> ");
      left_ = !command;
      try {
        changed = left_ || command->line.empty() || (!inform(*command, menu) && act(*command, menu));
      } catch (const world::Refusal& refusal) {
        say(fmt::format("Not so: {}.", refusal.what()), Ink::Bad);
      }
    }
  }

  // The commands that change nothing. False for any other.
  bool inform(const Command& command, const PlayMenu& menu) const {
    if (command.verb == "look") {
      menu.look(command.rest);
    } else if (command.verb == "talk") {
      menu.talk(command.rest);
    } else if (command.line == "help") {
      tell_commands(options_.live);
    } else if (command.line == "score") {
      tell_score(*game_);
    } else if (command.line == "plan" && !options_.live) {
      if (orders_.empty()) say("Your plan has no steps yet.");
      for (std::size_t step = 0; step < orders_.size(); ++step) say(fmt::format("{:3}. {}", step + 1, orders_[step]));
    } else {
      return false;
    }
    return true;
  }

  // False if nothing came of it.
  bool act(const Command& command, const PlayMenu& menu) {
    if (command.line == "undo") return undo();
    if (!options_.live && command.line == "clear") {
      shorten_plan(0);
    } else if (!options_.live && command.line == "again") {
      return reuse_plan();
    } else if (!options_.live && (command.line == "go" || command.line == "step")) {
      if (plan_.empty()) {
        say("You have no plan yet. Choose an action first.", Ink::Bad);
        return false;
      }
      set_out(command.line == "step");
    } else if (const auto item = menu.choose(command.line)) {
      options_.live ? move(item->action) : extend_plan(*item);
    } else {
      return false;
    }
    return true;
  }

  bool undo() {
    if (options_.live ? moves_.empty() : plan_.empty()) {
      say("There is nothing to undo.", Ink::Bad);
      return false;
    }
    options_.live ? rewind(game_->tally().reports - moves_.back()) : shorten_plan(plan_.size() - 1);
    return true;
  }

  void extend_plan(const game::MenuItem& item) {
    std::vector<std::string> longer = plan_;
    longer.push_back(game_->situation().grounding->action_text(item.action));
    game::rehearse(loaded_, game_->situation(), longer);  // throws if the mana is spent
    plan_ = std::move(longer);
    orders_.push_back(item.text.text);
  }

  bool reuse_plan() {
    if (moves_.size() >= last_plan_.size()) {
      say("There is nothing left of an earlier plan.", Ink::Bad);
      return false;
    }
    std::vector<std::string> longer = plan_;
    longer.insert(longer.end(), last_plan_.begin() + std::ssize(moves_), last_plan_.end());
    const game::Rehearsal whole = game::rehearse(loaded_, game_->situation(), longer);  // throws if it cannot run
    for (const world::ActionId action : std::span(whole.plan).subspan(plan_.size())) {
      const world::Situation before = game::rehearse(loaded_, game_->situation(), plan_).end;
      extend_plan({action, loaded_.narrator.order(*before.grounding, action, before.state, loaded_.story.player)});
      say(fmt::format("{:3}. {}", orders_.size(), orders_.back()));
    }
    return true;
  }

  void shorten_plan(std::size_t length) {
    plan_.resize(length);
    orders_.resize(length);
  }

  void set_out(bool pausing) {
    const world::Clock::time_point start = world::Clock::now();
    search::Budget budget = new_budget();
    const game::Commitment made = game_->commit(plan_, budget, {.director = options_.director});
    const protocol::Effort effort(budget, start);
    game_.apply(made.turn);
    last_plan_ = plan_;
    moves_.clear();
    shorten_plan(0);

    const std::vector<story::Step>& steps = made.result.story.steps;
    const world::Grounding& grounding = *made.situation.grounding;
    say("");
    for (std::size_t index = 0; index < steps.size() && game_->outcome().status == game::Status::Playing; ++index) {
      if (index > 0 && pausing && !goes_on(pausing)) return;
      tell_step(loaded_, grounding, steps[index], fmt::format("{}.", index + 1));
      if (steps[index].by_player) moves_.push_back(game_->tally().reports);
      const game::ReportOptions told{.reasons = game::reasons_of(grounding, steps[index])};
      tell_consequences(*game_, game_.apply(game_->report(grounding.action_text(steps[index].action), {}, told)));
    }
    tell_aftermath(loaded_, made, effort);
  }

  // Waits between two steps of a story. False if the player stops it there.
  bool goes_on(bool& pausing) {
    while (const std::optional<Command> command = ask("(Enter, go or stop) > ")) {
      if (command->line == "stop") return false;
      pausing = command->line != "go";
      if (!pausing || command->line.empty() || command->line == "step") return true;
    }
    left_ = true;
    return false;
  }

  // In live mode: the player's step, and then the others' for as long as any are offered.
  void move(world::ActionId action) {
    const game::Turn turn = game_->report(action, {.live = true});
    moves_.push_back(game_->tally().reports);
    show_live({.action = action, .before = game_->situation().state, .by_player = true}, turn);
    while (true) {
      search::Budget budget = new_budget();
      const game::LiveOffer offer = game::offer_after(*game_, options_.director, budget);
      if (offer.story.steps.empty()) return;
      const story::Step& step = offer.story.steps.front();
      show_live(step, game_->report(step.action,
                                    {.live = true, .reasons = game::reasons_of(*game_->situation().grounding, step)}));
    }
  }

  void show_live(const story::Step& step, const game::Turn& turn) {
    tell_step(loaded_, *game_->situation().grounding, step, "");
    tell_consequences(*game_, game_.apply(turn));
  }

  void rewind(std::int64_t steps) {
    game_.rewind(steps);
    std::erase_if(moves_, [&](std::int64_t before) { return before >= game_->tally().reports; });
    say(steps == 1 ? "\nTime runs back one step." : fmt::format("\nTime runs back {} steps.", steps), Ink::Strong);
  }

  search::Budget new_budget() const {
    return search::Budget(options_.max_nodes, {world::Clock::now() + std::chrono::milliseconds(options_.max_ms)});
  }

  const game::LoadedWorld& loaded_;
  PlayOptions options_;
  game::MemoryGame game_;
  std::vector<std::string> plan_;
  std::vector<std::string> orders_;  // the plan in words
  std::vector<std::string> last_plan_;
  // How many reports stood before each of the player's steps: those of the last plan or, in live mode, all.
  std::vector<std::int64_t> moves_;
  bool left_ = false;
};

}  // namespace

void play(const game::LoadedWorld& loaded, const PlayOptions& options) { TerminalGame(loaded, options).run(); }

}  // namespace agley::cli
