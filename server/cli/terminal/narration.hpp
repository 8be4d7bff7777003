// What `agley play` says of a game as it goes.
#pragma once

#include <string>
#include <string_view>

#include "server/cli/terminal/client.hpp"

namespace agley::cli::terminal {

std::string with_capital(std::string text);

// The chapter and the goal, if a `session` or `changed` event has them.
void tell_goal(const Json& event);

void tell_opening(const GameClient& client);
void tell_commands(const GameClient& client);

// Without a speaker, it is narration.
void tell_line(const GameClient& client, const std::string& speaker, std::string_view words);

// A `step`, or the `changed` of the player's own. `label` stands before it, as its number does.
void tell_step(const Json& step, std::string_view label);

// Those of a reward or a sanction.
void tell_amounts(const Json& event);

// For the designer, once a whole story is told: its conflicts, what was only intended, and the budget that it used.
void tell_aftermath(const Json& committed, const Json& story);

// The outcome and the achievements that a change has brought.
void tell_consequences(const Json& changed);

void tell_score(const GameClient& client);

}  // namespace agley::cli::terminal
