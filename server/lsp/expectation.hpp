// What may come next in PDDL that stops at the cursor. Only the lists that are still open there matter, so the rest of
// the text may be missing or wrong. As in the reader's recovery, a key closes whatever it cannot stand in.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::lsp {

using TypeSet = std::bitset<pddl::kMaxTypes>;  // of named types, as in Type::covers

enum class Part : std::uint8_t {
  Nothing,
  Section,
  RuleKey,
  Include,
  ActionName,
  Variables,  // a typed list, in which the author makes up the names
  Type,
  Condition,
  Effect,
  Fact,
  Call,
  Quantity,
  Term,
  Operand,  // a term or a quantity, as after `=`
  Agents,
};

struct ScopedVariable {
  std::string name;
  std::string type_name;
  TypeSet types;
};

struct Expectation {
  Part part = Part::Nothing;
  TypeSet types;         // that a Term may have
  bool is_head = false;  // the part's own parenthesis has just been opened
  std::vector<ScopedVariable> scope;
};

// `whole` is what the text is: a Section for a file. Its `scope` has the variables that may be free.
Expectation expectation_after(std::string_view text, const pddl::Description& description, Part whole,
                              std::span<const pddl::Variable> scope = {});

}  // namespace agley::lsp
