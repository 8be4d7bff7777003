#include "server/sessions/records.hpp"

#include <gtest/gtest.h>

#include <random>

#include "planner/play/saves/digest.hpp"
#include "protocol/limits.hpp"

namespace agley::sessions {
namespace {

// Fills values through structured bindings, so that a new member fails to compile here until it is stored too.
class RecordMaker {
 public:
  explicit RecordMaker(unsigned seed) : random_(seed) {}

  void fill(bool& truth) { truth = random_() % 2 == 0; }
  void fill(std::int64_t& number) { number = random_() % 2 == 0 ? 0 : static_cast<std::int64_t>(random_() >> 20U); }
  void fill(std::uint64_t& seed) { seed = random_(); }
  void fill(std::string& text) { text = "(\"é\\\n " + std::to_string(random_() % 9) + ')'; }
  void fill(play::EntryKind& kind) { kind = static_cast<play::EntryKind>(random_() % play::kEntryKindNames.size()); }
  void fill(play::Status& status) { status = static_cast<play::Status>(random_() % play::kStatusNames.size()); }

  void fill(std::vector<std::string>& texts) {
    texts.resize(random_() % 4);
    for (std::string& text : texts) fill(text);
  }

  void fill(play::Names& names) {
    std::vector<std::string> texts;
    fill(texts);
    names = {texts.begin(), texts.end()};
  }

  void fill(play::Facts& facts) {
    std::vector<std::string> texts;
    fill(texts);
    facts = play::Facts(texts);
  }

  void fill(play::Changes& changes) { fill_all(changes.add, changes.remove); }

  void fill(std::vector<play::NoteEdit>& edits) {
    edits.resize(random_() % 3);
    for (auto& [keys, at, fields] : edits) fill_all(keys, at, fields);
  }

  void fill(play::Revision& revision) {
    auto& [origin, facts, objects, removed, deeds, recent, notes, achievements, seen] = revision;
    fill_all(origin, facts, objects, removed, deeds, recent, notes, achievements, seen);
  }

  void fill(play::Outcome& outcome) { fill_all(outcome.status, outcome.name); }

  void fill(play::Tally& tally) {
    auto& [score, mana, plans, thwarts, rewinds, reports, due, others, earlier, ticks] = tally;
    fill_all(score, mana, plans, thwarts, rewinds, reports, due, others, earlier, ticks);
    score -= 5;
  }

  void fill(play::Snapshot& snapshot) {
    auto& [seed, origin, facts, objects, removed, deeds, recent, notes, achievements, seen, tally] = snapshot;
    fill_all(seed, origin, facts, objects, removed, deeds, recent, notes, achievements, seen, tally);
  }

  void fill(play::Entry& entry) {
    auto& [kind, action, plan, story, thwarted, spared, revision, facts, objects, removed, deeds, recent, notes,
           note_edits, achievements, seen, before, after, outcome] = entry;
    fill_all(kind, action, plan, story, thwarted, spared, revision, facts, objects, removed, deeds, recent, notes,
             note_edits, achievements, seen, before, after, outcome);
  }

  void fill_all(auto&... parts) { (fill(parts), ...); }

 private:
  std::mt19937_64 random_;
};

TEST(Records, ComeBackAsTheyWere) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Opening opening{.director = static_cast<play::Director>(seed % 3), .mode = static_cast<Mode>(seed % 2)};
    LogRecord logged;
    Checkpoint checkpoint{.last_commit = seed % 2 == 0 ? std::nullopt : std::optional<std::int64_t>(seed)};
    play::Baseline baseline{.digest = "a"};
    RecordMaker(seed).fill_all(baseline.origin, baseline.facts, opening.time, opening.start, logged.time, logged.entry,
                               checkpoint.snapshot, checkpoint.world_hash);
    checkpoint.snapshot.seed = opening.start.seed;
    if (seed % 3 == 0) checkpoint.offered = logged.offered = {{"(walk a)", {"a (at a)", "b (at b)"}}, {"(wait a)"}};
    EXPECT_TRUE(decode_opening(encode(opening)) == opening) << encode(opening);
    EXPECT_TRUE(decode_log_record(encode(logged)) == logged) << encode(logged);
    const std::string head = encode(checkpoint, opening, baseline);
    EXPECT_TRUE(decode_checkpoint(head, opening) == checkpoint) << head;
    EXPECT_TRUE(decode_copied_opening(head, baseline) == opening) << head;
    EXPECT_FALSE(decode_copied_opening(head, {.digest = "b"})) << head;
  }
}

TEST(Records, OneThatCouldNotBeReadIsNotWritten) {
  Checkpoint checkpoint;
  checkpoint.snapshot.facts.insert(std::string(protocol::kMaxMessageBytes, 'x'));
  EXPECT_THROW(encode(checkpoint, {}, {}), Error);
}

TEST(Records, DigestsAreThoseOfCrc64Xz) { EXPECT_EQ(play::digest("123456789"), "995dc9bbdf1939fa"); }

}  // namespace
}  // namespace agley::sessions
