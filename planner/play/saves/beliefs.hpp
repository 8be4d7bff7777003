// The beliefs among a save's facts. They are many, so they are kept and passed on in the texts of
// world/shared_beliefs.hpp. Yet they behave as a set of single beliefs, however a text groups them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace agley::play {

struct Changes;

// Of the single beliefs that one list of texts may stand for.
inline constexpr std::size_t kMaxListedBeliefBytes = std::size_t{256} << 20U;

bool is_belief(std::string_view fact);

// The facts in order, with one for each believer, and none that is deeper than `depth`. Throws Refusal past the limit.
std::vector<std::string> one_by_one(std::vector<std::string> facts, std::uint32_t depth = UINT32_MAX);

// Each text that these take must be a belief. Copies share their contents until one changes.
class Beliefs {
 public:
  bool empty() const { return believers_->empty(); }
  bool contains(std::string_view text) const;
  std::vector<std::string> texts() const;

  void insert(std::string_view text);
  void erase(std::string_view text);

  // Appends to `changes`.
  friend void add_changes(const Beliefs& before, const Beliefs& after, Changes& changes);

 private:
  struct KeyOrder {
    bool operator()(const std::string& left, const std::string& right) const;
  };
  // By the text without its innermost believers, those believers in order.
  using Believers = std::map<std::string, std::string, KeyOrder>;

  static std::shared_ptr<Believers> none();
  Believers& own();

  std::shared_ptr<Believers> believers_ = none();
};

}  // namespace agley::play
