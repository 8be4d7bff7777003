#pragma once

#include "planner/social/account.hpp"
#include "protocol/json/writer.hpp"

namespace agley::protocol {

// The fields that a move has both on offer and once it is made.
void write_account(Writer& out, const social::Account& account);

}  // namespace agley::protocol
