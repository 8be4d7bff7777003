#include "planner/pddl/recovery.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "planner/pddl/limits.hpp"

namespace agley::pddl {
namespace {

// The text, cut before each section. The first piece is what comes before them all, and may be empty.
std::vector<std::string_view> cut_at_sections(std::string_view text) {
  std::vector<std::string_view> pieces;
  const char* start = text.data();
  std::string_view previous;
  for (std::string_view token = take_token(text); !token.empty(); previous = std::exchange(token, take_token(text))) {
    if (previous != "(" || token[0] != ':' || is_rule_key(token)) continue;
    pieces.emplace_back(start, previous.data());
    start = previous.data();
  }
  pieces.emplace_back(start, text.data());
  return pieces;
}

struct RecoveredList {
  Node node;
  bool is_sound = true;
};

// One list of all that is in the piece, which starts with its parenthesis. `closers` is how many should end it.
RecoveredList recover_list(std::string_view piece, std::size_t closers) {
  std::vector<Node> open{{take_token(piece)}};
  const auto close_down_to = [&](std::size_t depth) {
    for (; open.size() > depth; open.pop_back()) open.end()[-2].items.push_back(std::move(open.back()));
  };
  bool is_sound = true;
  std::size_t closed = 0;
  for (std::string_view token = take_token(piece); !token.empty(); token = take_token(piece)) {
    if (token == ")" && open.size() == 1) {
      ++closed;
      continue;
    }
    if (closed > 0 || (is_rule_key(token) && open.size() > 1) || open.size() == kMaxNesting) {
      is_sound = false;
      if (is_rule_key(token) || open.size() == kMaxNesting) close_down_to(1);
    }
    if (token == "(") {
      open.push_back({token});
    } else if (token == ")") {
      close_down_to(std::max<std::size_t>(open.size() - 1, 1));
    } else {
      split_names(token, open.back().items);
    }
  }
  close_down_to(1);
  return {std::move(open[0]), is_sound && closed == closers};
}

}  // namespace

bool is_rule_key(std::string_view token) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {":parameters", ":precondition", ":effect", ":agents", ":vars", ":observers", ":context", ":implies"});
  return token.starts_with(':') && std::ranges::any_of(kKeys, [&](auto key) { return same_name(key, token); });
}

Node recover_sections(std::string_view text, DiagnosticSink& sink) {
  const std::vector<std::string_view> pieces = cut_at_sections(text);
  const bool has_define = !pieces[0].empty();
  Node root{text.substr(0, 1)};
  if (has_define) {
    sink.mark_damaged(pieces[0]);
    root = recover_list(pieces[0], 0).node;
  }
  for (std::size_t index = 1; index < pieces.size(); ++index) {
    RecoveredList section = recover_list(pieces[index], has_define && index + 1 == pieces.size() ? 2 : 1);
    if (!section.is_sound) sink.mark_damaged(pieces[index]);
    root.items.push_back(std::move(section.node));
  }
  return root;
}

}  // namespace agley::pddl
