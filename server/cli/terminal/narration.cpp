#include "server/cli/terminal/narration.hpp"

#include <fmt/format.h>

#include <ranges>

#include "planner/pddl/description.hpp"
#include "planner/text/language.hpp"
#include "planner/text/sentence.hpp"
#include "server/cli/intended_steps.hpp"
#include "server/cli/terminal/console.hpp"

namespace agley::cli::terminal {
namespace {

void tell_chapter(const Json& chapter) {
  const std::string title = string_at(chapter, "title");
  say(fmt::format("\nChapter {}: {}", integer_at(chapter, "number"), title), Ink::Strong);
  if (text_of(chapter) != title) say(text_of(chapter));
}

}  // namespace

std::string with_capital(std::string text) {
  text::capitalize(text);
  return text;
}

void tell_goal(const Json& event) {
  if (has(event, "chapter")) tell_chapter(event.at("chapter"));
  if (has(event, "goal")) say("Goal: " + text_of(event.at("goal")), Ink::Strong);
}

void tell_opening(const GameClient& client) {
  const std::string player = client.title_of(client.player());
  // Only in English can a name be told from a "you".
  const bool is_english = text::covers_tag("en", string_at(client.status(), "language"));
  if (is_english && pddl::lower_case(player) != "you") say(fmt::format("You are {}.", player), Ink::Strong);
  tell_goal(client.status());
  say(R"(Choose an action by its number or a few of its words. "help" lists the commands.)", Ink::Faint);
  if (!client.is_live())
    say(R"(You make a whole plan, and then set out. "live" plays turn by turn instead.)", Ink::Faint);
}

void tell_commands(const GameClient& client) {
  say(client.is_live() ? "  3, or words   take that action\n"
                         "  wait [N]      let a turn pass, or N turns\n"
                         "  undo          go back to before your last move\n"
                         "  plans         make whole plans instead"
                       : "  3, or words   add that action to your plan\n"
                         "  undo, clear   take back the plan's last step, or all of them\n"
                         "  again         add what was never played of your last plan\n"
                         "  plan          list the plan\n"
                         "  go            watch the story unfold\n"
                         "  step          watch it a step at a time, so that you can stop part-way\n"
                         "  live          play turn by turn instead");
  say("  quests [WHO]  ask for quests\n"
      "  log           list your quests and their steps\n"
      "  accept N      take quest N. Likewise decline N, abandon N, hand in N and aim N ENDING");
  if (client.answers("social")) {
    say("  moves [NAME]  list your best moves to someone, about something, or of one kind\n"
        "  why N         give the reasons for and against that move\n"
        "  people        say how everyone feels about you");
  }
  if (client.answers("plot")) {
    say("  journal       list what you have learnt, and where to look\n"
        "  find PLACE    take what lies there, when the menu offers it");
  }
  if (client.answers("guidance")) {
    say("  guide         repeat the game master's rules and advice\n"
        "  orders, hints be told plainly, or only given hints\n"
        "  give up       ask for another way\n"
        "  prefer ...    ask for another kind of game, by themes and weights from 0 to 10");
  }
  say("  look THING    look at it\n"
      "  talk WHO      talk to them\n"
      "  score         give the score and the achievements\n"
      "  quit          leave the game");
}

void tell_line(const GameClient& client, const std::string& speaker, std::string_view words) {
  say(speaker.empty() ? fmt::format("       {}", words)
                      : fmt::format("       {}: \"{}\"", with_capital(client.title_of(speaker)), words));
}

void tell_step(const Json& step, std::string_view label) {
  say(fmt::format("{:>4} {}{}{}", label, text_of(step), bool_at(step, "witnessed") ? "" : " [unseen]",
                  has(step, "foreshadowing") ? " [ominous]" : ""),
      !has(step, "player") || bool_at(step, "player") ? Ink::Plain : Ink::Strong);
  for (const Json& reason : list_at(step, "reasons")) say(fmt::format("       ({})", text_of(reason)), Ink::Faint);
}

void tell_amounts(const Json& event) {
  for (const Json& amount : list_at(event, "amounts")) say("       " + text_of(amount), Ink::Faint);
}

void tell_aftermath(const Json& committed, const Json& story) {
  std::string notes = prose_of_intentions(story);
  for (const Json& conflict : list_at(story, "conflicts")) {
    if (!has(conflict, "plan_index")) continue;
    notes += fmt::format("\nStep {} thwarts your plan at \"{}\".", integer_at(conflict, "step") + 1,
                         text_of(committed.at("plan").at(integer_at(conflict, "plan_index"))));
    break;
  }
  if (has(story, "spoiled")) notes += '\n' + text_of(story.at("spoiled"));
  if (bool_at(committed, "spared")) notes += "\nMercy left this plan alone.";
  const Json& search = story.at("search");
  if (const std::int64_t nodes = integer_at(search, "nodes"); nodes > 0) {
    const std::string stop = has(search, "stopped_by") ? ", and ran out of " + string_at(search, "stopped_by") : "";
    notes += fmt::format("\nThe search took {} nodes and {:.0f} ms{}.", nodes, number_at(search, "ms"), stop);
  }
  if (!notes.empty()) say(notes, Ink::Faint);
}

void tell_consequences(const Json& changed) {
  tell_goal(changed);
  if (has(changed, "outcome")) {
    const std::string status = string_at(changed, "status");
    say(fmt::format("\n{} {}", status == "setback" ? "A setback." : "You " + status + '.',
                    text_of(changed.at("outcome"))),
        status == "won" ? Ink::Good : Ink::Bad);
  }
  for (const Json& earned : list_at(changed, "earned")) {
    say(fmt::format("Achievement: {} ({:+}). {}", string_at(earned, "title"), -integer_at(earned, "points"),
                    text_of(earned)),
        Ink::Good);
  }
}

void tell_score(const GameClient& client) {
  const Scoreboard score = client.score();
  say(fmt::format("Score {}. Plans: {}. Thwarts: {}.", score.points, score.plans, score.thwarts), Ink::Strong);
  if (client.achievements().empty()) return;
  say(fmt::format("Achievements: {}", fmt::join(std::views::values(client.achievements()), ", ")));
}

}  // namespace agley::cli::terminal
