#include "server/cli/terminal/game.hpp"

#include <fmt/format.h>

#include <boost/lexical_cast/try_lexical_convert.hpp>

#include "server/cli/terminal/guide.hpp"
#include "server/cli/terminal/menu.hpp"
#include "server/cli/terminal/narration.hpp"

namespace agley::cli::terminal {
namespace {

JsonList of_type(const JsonList& events, std::string_view type) {
  JsonList found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [&](const Json& event) { return string_at(event, "type") == type; });
  return found;
}

int turns_in(const std::string& words) {
  constexpr int kMostTurns = 1000;
  int turns = 1;
  const bool is_number = words.empty() || boost::conversion::try_lexical_convert(words, turns);
  if (!is_number || turns < 1 || turns > kMostTurns) throw Refused(fmt::format("wait from 1 to {} turns", kMostTurns));
  return turns;
}

class TerminalGame {
 public:
  TerminalGame(const protocol::Service& service, const PlayOptions& options) : client_(service, options) {}

  void run() {
    tell_opening(client_);
    if (client_.answers("guidance")) tell_guidance(client_);
    while (!left_ && client_.is_playing()) {
      take_turn();
      if (client_.rewind_due() > 0) rewind(client_.rewind_due());
    }
    say("");
    tell_score(client_);
  }

 private:
  // Shows the menu, and follows commands until one of them changes it.
  void take_turn() {
    const PlayMenu menu = next_menu();
    const Placements placements(client_);
    say("");
    if (society_.may_choose_traits()) society_.offer_traits();
    if (!client_.is_live()) {
      const bool ready = bool_at(menu.actions(), "reaches_goal") && !plan_.empty();
      say(fmt::format("Plan {}, step {}. Mana {}. Score {}.{}", client_.score().plans + 1, plan_.size() + 1,
                      integer_at(menu.actions(), "mana"), client_.score().points,
                      ready ? R"( The plan is ready: "go" sets out.)" : ""),
          ready ? Ink::Good : Ink::Strong);
    }
    menu.show(placements);
    if (const auto spaces = placements.spaces_to_find(); plan_.empty() && !spaces.empty()) {
      say(fmt::format("     find: {}", fmt::join(menu.titles(spaces), ", ")), Ink::Good);
    }
    for (bool changed = false; !changed;) {
      const std::optional<Command> command = ask("> ");
      left_ = !command;
      try {
        changed = left_ || command->line.empty() || (!inform(*command, menu) && act(*command, menu, placements));
      } catch (const Refused& refusal) {
        say(fmt::format("Not so: {}.", refusal.what()), Ink::Bad);
      }
    }
  }

  // Once none of the moves that were asked for is left, the menu goes back to the strongest.
  PlayMenu next_menu() {
    PlayMenu menu(client_, plan_, query_, plan_.empty() ? quests_.hints() : Hints{});
    if (menu.lists_moves() || query_.empty()) return menu;
    query_.clear();
    return next_menu();
  }

  // The commands that change nothing. False for any other.
  bool inform(const Command& command, const PlayMenu& menu) {
    if (command.verb == "look") {
      menu.look(command.rest);
    } else if (command.verb == "why" && client_.answers("social")) {
      menu.why(command.rest);
    } else if (command.verb == "quests") {
      const auto giver = command.rest.empty()
                             ? std::string()
                             : menu.find(object_names(client_), command.rest, "There is nobody by that name.");
      if (giver) quests_.tell_offers(*giver);
    } else if (command.line == "log") {
      quests_.tell_log();
    } else if (command.line == "people" && client_.answers("social")) {
      society_.tell_people();
    } else if (command.line == "journal") {
      tell_journal(client_);
    } else if (command.line == "guide") {
      tell_guidance(client_);
    } else if (command.line == "help") {
      tell_commands(client_);
    } else if (command.line == "score") {
      tell_score(client_);
    } else if (command.line == "plan" && !client_.is_live()) {
      if (plan_.empty()) say("Your plan has no steps yet.");
      list_plan(menu.actions(), 0);
    } else {
      return false;
    }
    return true;
  }

  // False if nothing came of it.
  bool act(const Command& command, const PlayMenu& menu, const Placements& placements) {
    const bool live = client_.is_live();
    if (command.line == "undo") return undo();
    if (command.verb == "talk") return talk(command.rest, menu);
    if (command.verb == "moves" && client_.answers("social")) return narrow_moves(command.rest, menu);
    if (command.verb == "find" && plan_.empty() && !placements.spaces_to_find().empty()) {
      const auto space = menu.find(placements.spaces_to_find(), command.rest, "There is nothing to find there.");
      if (space) decide(placements.finding_at(*space));
      return space.has_value();
    }
    if (command.line == "live" || command.line == "plans") {
      change_mode(command.line);
    } else if (command.verb == "be" && society_.may_choose_traits()) {
      decide(society_.choose_traits(command.rest));
    } else if (const auto about_quest = quests_.request(command)) {
      decide(*about_quest);
    } else if (const auto for_guide = guide_request(client_, command)) {
      decide(*for_guide);
    } else if (live && command.verb == "wait" && !menu.has_action_named(command.line)) {
      wait(turns_in(command.rest));
    } else if (!live && command.line == "clear") {
      plan_.clear();
    } else if (!live && command.line == "again") {
      return reuse_plan();
    } else if (!live && (command.line == "go" || command.line == "step")) {
      return set_out(command.line == "step");
    } else if (const Json* const item = menu.choose(command.line)) {
      take(*item);
    } else {
      return false;
    }
    return true;
  }

  bool talk(const std::string& words, const PlayMenu& menu) {
    const std::optional<std::string> partner = menu.talk(words);
    if (!partner || !client_.answers("social") || menu.moves({{"responder", *partner}}).empty()) return false;
    query_ = {{"responder", *partner}};
    return true;
  }

  bool narrow_moves(const std::string& words, const PlayMenu& menu) {
    const std::optional<JsonObject> query = menu.query_for(words, society_);
    if (!query) return false;
    if (menu.moves(*query).empty()) throw Refused("you have no such move now");
    query_ = *query;
    return true;
  }

  void change_mode(const std::string& mode) {
    if (mode == client_.options().mode) return;
    client_.change_mode(mode);
    plan_.clear();
    last_plan_.clear();
    moves_.clear();
  }

  // A decision is taken at once, even while a plan is being made. That plan may then no longer run.
  void decide(const RequestBody& request) {
    const std::int64_t before = client_.score().reports;
    const JsonList reply = client_.change(request);
    if (client_.is_live()) moves_.push_back(before);
    tell_news(reply, "");
    try {
      if (!plan_.empty()) extend_plan({});
    } catch (const Refused& refusal) {
      say(fmt::format("Your plan is dropped: {}.", refusal.what()), Ink::Bad);
      plan_.clear();
    }
  }

  // `told` is the action that the change began with, which has been narrated already.
  void tell_news(const JsonList& reply, const std::string& told) {
    for (const Json& happening : list_at(reply.front(), "happened")) say("     " + text_of(happening), Ink::Strong);
    bool has_moves = false;
    for (const Json& event : reply) {
      if (event.at("type") == "move") {
        tell_move(client_, event, string_at(event, "action") == told);
        has_moves = true;
      }
      quests_.tell_event(event);
    }
    society_.tell_changes();
    for (const Json& event : reply) {
      tell_guide_event(event);
      if (event.at("type") == "plot_revealed") tell_revelation(client_, event, has_moves);
    }
    tell_consequences(reply.front());
  }

  bool undo() {
    if (client_.is_live() ? moves_.empty() : plan_.empty()) {
      say("There is nothing to undo.", Ink::Bad);
      return false;
    }
    client_.is_live() ? rewind(client_.score().reports - moves_.back()) : plan_.pop_back();
    return true;
  }

  void take(const Json& item) {
    if (client_.is_live()) {
      move(item);
    } else {
      extend_plan({string_at(item, "action")});
    }
    if (!query_.contains("responder")) query_.clear();  // a conversation goes on
  }

  // Gives the `actions` event at the new end. Throws Refused if the plan cannot run, or the mana is spent.
  Json extend_plan(const std::vector<std::string>& steps) {
    std::vector<std::string> longer = plan_;
    longer.insert(longer.end(), steps.begin(), steps.end());
    Json actions = client_.ask({"actions", {{"plan", list_of(longer)}}});
    plan_ = std::move(longer);
    return actions;
  }

  static void list_plan(const Json& actions, std::size_t from) {
    const JsonList& plan = list_at(actions, "plan");
    for (std::size_t step = from; step < plan.size(); ++step)
      say(fmt::format("{:3}. {}", step + 1, text_of(plan[step])));
  }

  bool reuse_plan() {
    if (moves_.size() >= last_plan_.size()) {
      say("There is nothing left of an earlier plan.", Ink::Bad);
      return false;
    }
    const std::size_t length = plan_.size();
    list_plan(extend_plan({last_plan_.begin() + std::ssize(moves_), last_plan_.end()}), length);
    return true;
  }

  bool set_out(bool pausing) {
    if (plan_.empty()) {
      say("You have no plan yet. Choose an action first.", Ink::Bad);
      return false;
    }
    const JsonList told =
        client_.change({"commit", {{"plan", list_of(plan_)}, {"quests", 0}, {"budget", client_.budget()}}});
    last_plan_ = std::exchange(plan_, {});
    moves_.clear();

    say("");
    std::size_t number = 0;
    for (const Json& step : of_type(told, "step")) {
      if (!client_.is_playing()) break;
      if (number > 0 && pausing && !goes_on(pausing)) return true;
      if (!try_step(step, ++number)) return true;
    }
    tell_aftermath(told.front(), of_type(told, "story").at(0));
    return true;
  }

  // A story does not foresee sanctions, rewards or plot points, and one of them may have ruled its next step out.
  bool try_step(const Json& step, std::size_t number) {
    const std::string action = string_at(step, "action");
    const std::int64_t before = client_.score().reports;
    JsonList reply;
    try {
      reply = client_.change({"report", {{"action", action}}});
    } catch (const Refused& refusal) {
      const Json stopped = client_.change({"stop", {{"blocked", action}}}).front();
      say(has(stopped, "blocked") ? "The story stops here. " + text_of(stopped.at("blocked"))
                                  : fmt::format("The story stops here: {}.", refusal.what()),
          Ink::Bad);
      return false;
    }
    tell_step(step, fmt::format("{}.", number));
    if (bool_at(step, "player")) moves_.push_back(before);
    tell_news(reply, action);
    return true;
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
  void move(const Json& item) {
    const std::string action = string_at(item, "action");
    const std::int64_t before = client_.score().reports;
    const bool social = is_social(client_, item);
    const Json narrated = social ? narrate(action) : Json();
    JsonList reply = client_.change({social ? "move" : "report", {{"action", action}, {"budget", client_.budget()}}});
    moves_.push_back(before);
    tell_step(social ? narrated : reply.front(), "");
    tell_news(reply, action);
    follow_offer(std::move(reply));
  }

  // `undo` takes the whole wait back.
  void wait(int turns) {
    moves_.push_back(client_.score().reports);
    for (int turn = 0; turn < turns && client_.is_playing(); ++turn) {
      JsonList reply = client_.change({"tick", {{"budget", client_.budget()}}});
      say(fmt::format("     Turn {}.", integer_at(reply.front(), "clock")), Ink::Faint);
      tell_news(reply, "");
      follow_offer(std::move(reply));
    }
  }

  void follow_offer(JsonList reply) {
    for (JsonList offer = of_type(reply, "step"); !offer.empty(); offer = of_type(reply, "step")) {
      const std::string action = string_at(offer.front(), "action");
      reply = client_.change({"report", {{"action", action}, {"budget", client_.budget()}}});
      tell_step(offer.front(), "");
      tell_news(reply, action);
    }
  }

  // The reply to `move` has no words for a pass, but a story of that one step has.
  Json narrate(const std::string& action) const {
    return client_.ask({"story", {{"plan", list_of({action})}, {"goal", "(or)"}, {"director", "none"}, {"quests", 0}}});
  }

  void rewind(std::int64_t steps) {
    const JsonList reply = client_.change({"rewind", {{"steps", steps}}});
    society_.refresh();
    std::erase_if(moves_, [&](std::int64_t before) { return before >= client_.score().reports; });
    say(steps == 1 ? "\nTime runs back one step." : fmt::format("\nTime runs back {} steps.", steps), Ink::Strong);
    tell_goal(reply.front());
    tell_next_guidance(client_);
  }

  GameClient client_;
  QuestView quests_{client_};
  SocialView society_{client_};
  std::vector<std::string> plan_;
  std::vector<std::string> last_plan_;
  // How many reports stood before each of the player's steps: those of the last plan or, in live mode, all.
  std::vector<std::int64_t> moves_;
  JsonObject query_;  // which social moves the menu lists
  bool left_ = false;
};

}  // namespace

void play(const protocol::Service& service, const PlayOptions& options) { TerminalGame(service, options).run(); }

}  // namespace agley::cli::terminal
