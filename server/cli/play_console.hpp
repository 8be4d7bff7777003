// The terminal of `agley play`. With piped input it repeats each command, so that the output reads as a whole game.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace agley::cli {

enum class Ink : std::uint8_t { Plain, Strong, Faint, Bad, Good };

// Writes a line. Control characters are left out, so a world's text cannot drive the terminal.
void say(std::string_view text, Ink ink = Ink::Plain);

// In lower case, with single spaces.
struct Command {
  std::string line;
  std::string verb;  // the first word
  std::string rest;
};

// Throws the Refusal that the game shows as "Not so: ...".
[[noreturn]] void refuse_command(const std::string& why);

// A few words to show beside an action of the menu, by its PDDL.
using Hints = std::map<std::string, std::string>;

// Nothing at the end of the input, or for `quit`.
std::optional<Command> ask(std::string_view prompt);

}  // namespace agley::cli
