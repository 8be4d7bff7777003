#include "planner/quests/motivation.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace agley::quests {
namespace {

std::string_view motivation_of(const std::vector<std::string_view>& verbs) { return classify_by_pairs(verbs); }

TEST(Motivation, IsTheOneWhoseStrategiesFitBestOnAverage) {
  EXPECT_EQ(motivation_of({"goto", "damage"}), "conquest");
  EXPECT_EQ(motivation_of({"get", "goto", "give"}), "comfort");
  EXPECT_EQ(motivation_of({"goto", "listen", "goto", "report"}), "reputation");  // 5/18, against 1/4 for knowledge
  EXPECT_EQ(motivation_of({"spy"}), "knowledge");
  EXPECT_EQ(motivation_of({"use"}), "ability");
  EXPECT_EQ(motivation_of({"goto", "exchange"}), "equipment");
  EXPECT_EQ(motivation_of({"goto", "defend"}), "protection");
  EXPECT_EQ(motivation_of({"repair"}), "wealth");
}

TEST(Motivation, GoesToTheFirstOnATie) {
  EXPECT_EQ(motivation_of({"steal", "spy"}), "knowledge");  // 1/4, as for equipment
}

TEST(Motivation, NeedsNeighbouringVerbs) {
  EXPECT_EQ(motivation_of({"goto", "dance", "exchange"}), kUnclassified);
  EXPECT_EQ(motivation_of({}), kUnclassified);
}

}  // namespace
}  // namespace agley::quests
