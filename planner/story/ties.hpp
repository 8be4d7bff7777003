// The fourth criterion. It depends on the whole path and on the reasons told, so it is settled last, among the stories
// that tie on the other three.
#pragma once

#include "planner/story/telling.hpp"
#include "planner/story/thwart_search.hpp"

namespace agley::story {

Rank rank_of(const Stage& stage, const Outlook& outlook, const Account& account);

// Replaces `best` with a tied story of the search's in which the player sees more goals attempted, if it finds one.
void break_ties(Stage& stage, const Outlook& outlook, Explainer& explainer, const ThwartSearch& search, Account& best);

}  // namespace agley::story
