#include "protocol/events/reply.hpp"

#include <gmock/gmock.h>

#include <random>

#include "protocol/limits.hpp"
#include "tests/protocol/recording.hpp"

namespace agley::protocol {
namespace {

using testing::Each;
using testing::Le;
using testing::SizeIs;

std::string written(const auto& value) {
  Writer out;
  out.value(value);
  return out.text();
}

std::string random_text(std::mt19937& random, std::size_t longest) {
  static const std::vector<std::string> pieces{"a", " ",  ",",  ":",  "[",    "]", "{",
                                               "}", "\"", "\\", "\n", "\x01", "é", "🐉"};
  std::string text;
  for (std::size_t left = random() % longest; left > 0; --left) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Writer, PutsCommasOnlyBetweenValues) {
  Writer out;
  out.object([&] {
    out.field("ends in", "[");
    out.list("none", std::vector<int>{});
    out.objects("two", std::vector{1, -2}, [&](int number) { out.field("n", number); });
    out.object("empty", [] {});
    out.field("absent", std::optional<int>());
    out.field("yes", true);
  });
  EXPECT_EQ(out.text(), R"({"ends in":"[","none":[],"two":[{"n":1},{"n":-2}],"empty":{},"absent":null,"yes":true})");
}

TEST(Writer, RoundsMillisecondsWithoutAnExponent) {
  EXPECT_EQ(written(0.61249), "0.612");
  EXPECT_EQ(written(0.001), "0.001");
  EXPECT_EQ(written(3'600'000.5), "3600000.5");
}

TEST(Writer, SendsRawUtf8AndEscapesOnlyWhatItMust) {
  EXPECT_EQ(written("é🐉/"), "\"é🐉/\"");
  EXPECT_EQ(written(std::string("\"\\\n\t\0", 5)), R"("\"\\\n\t\u0000")");
}

TEST(Writer, ReplacesInvalidUtf8) {
  EXPECT_EQ(written("caf\xE9!"), "\"caf\uFFFD!\"");
  EXPECT_EQ(written("\xC0\x80"), "\"\uFFFD\uFFFD\"");            // overlong
  EXPECT_EQ(written("\xED\xA0\xBD"), "\"\uFFFD\uFFFD\uFFFD\"");  // a surrogate
  EXPECT_EQ(written("\xF0\x9F"), "\"\uFFFD\uFFFD\"");            // cut short
}

TEST(Writer, KeepsAnyTextAndMakesJsonOfAnyBytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string text = random_text(random, 20);
    EXPECT_EQ(Json::parse(written(text)), text);
    std::string bytes(random() % 12, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    EXPECT_TRUE(Json::accept(written(bytes)));
  }
}

TEST(Reply, RepeatsTheIdOnlyIfThereIsOne) {
  Recording sink;
  Reply(sink, "7").done();
  Reply(sink, "").done();
  send_cancel_done(sink, "c", true);
  EXPECT_THAT(sink.lines, testing::ElementsAre("{\"id\":\"7\",\"type\":\"done\"}\n", "{\"type\":\"done\"}\n",
                                               "{\"id\":\"c\",\"type\":\"done\",\"found\":true}\n"));
  EXPECT_THAT(sink.nexts, Each(Next::Nothing));
}

TEST(Reply, SplitsAnEventOnlyPastTheLimit) {
  const std::size_t frame = std::string_view("{\"type\":\"step\",\"add\":[\"\",\"x\"]}\n").size();
  for (const std::size_t over : {0, 1}) {
    Recording sink;
    const std::vector<std::string> items{std::string(kMaxEventBytes - frame + over, 'a'), "x"};
    Reply(sink, "").send("step", Next::Later, [&](Writer& out) { out.list("add", items); });
    EXPECT_THAT(sink.lines, SizeIs(1 + over));
    EXPECT_THAT(sink.lines, Each(SizeIs(Le(kMaxEventBytes))));
  }
}

TEST(Reply, LongListsComeBackWholeFromMoreEvents) {
  std::mt19937 random(2);
  for (int round = 0; round < 6; ++round) {
    std::vector<std::string> first(random() % 900);
    std::vector<std::string> second(600 + random() % 300);
    for (std::string& item : first) item = random_text(random, 60);
    for (std::string& item : second) item = random_text(random, 60);
    const auto fields = [&](Writer& out) {
      out.list("first", first);
      out.object("rank", [&] { out.list("inner", std::vector{1, 2}); });
      out.objects("second", second, [&](const std::string& item) { out.list("steps", std::vector{item}); });
      out.field("text", "[the end]");
    };
    Writer whole;
    whole.object([&] { fields(whole); });
    Json expected = Json::parse(whole.text());
    expected.update({{"id", "a\"b"}, {"type", "story"}});

    Recording sink;
    Reply(sink, "a\"b").send("story", Next::Later, fields);
    ASSERT_GT(sink.events.size(), 1);
    Json joined = sink.events.front();
    for (const Json& more : sink.of_type("more")) {
      EXPECT_EQ(more.at("id"), "a\"b");
      EXPECT_EQ(more.at("of"), "story");
      for (const Json& item : more.at("items")) joined.at(more.at("field").get<std::string>()).push_back(item);
    }
    EXPECT_EQ(joined, expected);
    EXPECT_THAT(sink.lines, Each(SizeIs(Le(kMaxEventBytes))));
    EXPECT_EQ(sink.nexts.back(), Next::Later);
    sink.nexts.pop_back();
    EXPECT_THAT(sink.nexts, Each(Next::AtOnce));
  }
}

TEST(Reply, AnItemOverTheLimitTravelsAlone) {
  Recording sink;
  const std::vector<std::string> items{"a", std::string(kMaxEventBytes, 'b'), "c"};
  Reply(sink, "").send("step", Next::AtOnce, [&](Writer& out) { out.list("add", items); });
  ASSERT_THAT(sink.events, SizeIs(3));
  EXPECT_EQ(sink.events[1].at("items"), Json::array({items[1]}));
  EXPECT_EQ(sink.events[2].at("items"), Json::array({"c"}));
}

TEST(Reply, AnErrorIsOneEventHoweverMuchItHasToSay) {
  Error error(ErrorCode::PlanInvalid, '/' + std::string(100'000, '\x01'), std::string(100'000, '\x01'));
  error.unmet.assign(10'000, "(at goblin town)");
  Recording sink;
  send_error(sink, std::string(kMaxIdBytes, '\x01'), error);
  ASSERT_THAT(sink.lines, testing::ElementsAre(SizeIs(Le(kMaxEventBytes))));
  EXPECT_EQ(sink.events[0].at("code"), "plan_invalid");
  EXPECT_EQ(sink.events[0].at("truncated"), true);
  EXPECT_EQ(sink.events[0].at("unmet").at(0), "(at goblin town)");
  EXPECT_EQ(sink.errors[0], ErrorCode::PlanInvalid);
}

}  // namespace
}  // namespace agley::protocol
