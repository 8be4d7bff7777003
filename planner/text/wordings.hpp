// Texts with several wordings: how a world's files list them, and which one is said. A text's wordings come in a
// sequence that depends only on the seed and its key, and in which no two neighbours are the same.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/json/value.hpp"
#include "planner/text/template.hpp"

namespace agley::text {

inline constexpr std::size_t kMostWordings = 64;

// The strings of a text, which is one string or a list of them.
std::vector<json::Value> wordings_in(const json::Value& text);

// One of a list of texts with conditions.
struct Variant {
  json::Value entry;  // an object with a "text", or else the first of the wordings
  std::vector<json::Value> wordings;
};

// Strings that follow each other in the list are wordings of one variant.
std::vector<Variant> variants_in(const json::Value& entries);

// Both report errors through the values, and give nothing for a text that is absent or has no good wording.
std::optional<Template> read_wordings(std::span<const json::Value> wordings, std::span<const pddl::Variable> parameters,
                                      const pddl::Description* description = nullptr);
std::optional<Template> read_text(const json::Value& text, std::span<const pddl::Variable> parameters,
                                  const pddl::Description* description = nullptr);

enum class Wording : std::uint8_t {
  Next,   // the text is said now
  Ahead,  // a story foretells a step, in the words that it will have when it is reported
  Once,   // the same, unless this request has said it already
  Again,  // what was last said or foretold is said again
  Fixed,  // a label, which is the same for a whole game
};

// How far a game has come in each text's sequence. It serves one request at a time.
class WordingMemory {
 public:
  struct Position {
    std::uint64_t count = 0;  // of the times that the text has been said
    std::size_t last = 0;
  };
  using Positions = std::map<std::string, Position>;

  WordingMemory(std::uint64_t seed, std::uint64_t turn, Positions earlier = {})
      : seed_(seed), turn_(turn), earlier_(std::move(earlier)) {}

  // From now on, what is said will be kept. Until then a request only reads its game, so it repeats what the game has
  // been told, and what it has never been told varies with the turn.
  void begin_turn() { is_kept_ = true; }

  std::size_t choose(std::string key, std::size_t wordings, Wording which);

  const Positions& said() const { return said_; }  // in this request

 private:
  Position after(const std::string& key, Position position, std::size_t wordings) const;

  std::uint64_t seed_;
  std::uint64_t turn_;
  bool is_kept_ = false;
  Positions earlier_;
  Positions said_;
  Positions foretold_;
};

}  // namespace agley::text
