// Seeded games of anyone's actions, overrules, plans and rewinds.
#include "planner/play/committed_story.hpp"
#include "planner/play/directors/persistence.hpp"
#include "planner/play/rules/spoiled_plan.hpp"
#include "planner/play/saves/fit.hpp"
#include "tests/oracle/random.hpp"
#include "tests/play/playing.hpp"

namespace agley::play::playing {
namespace {

Turn random_report(const Playthrough& game, oracle::Random& random) {
  const world::Situation& now = game.situation();
  std::vector<world::Action> possible;
  for (pddl::SchemaId schema = 0; schema < now.description().actions.size(); ++schema) {
    std::ranges::copy(now.applicable(schema), std::back_inserter(possible));
  }
  if (random.percent(8)) return game.tick();
  if (!possible.empty() && random.percent(10)) {
    const std::vector<world::Action> steps{random.pick(possible)};
    return random.percent(50) ? game.report_batch(steps) : game.report_failure(steps);
  }
  if (!possible.empty() && random.percent(85)) return game.report(random.pick(possible));

  const pddl::Description& description = game.loaded().world.description();
  world::StateEdit edit{.remove = {random.pick(without_derived(description, now.facts()))},
                        .add = {random.pick(game.snapshot().origin.all())}};
  for (const std::string& name : game.snapshot().removed) {
    edit.objects.emplace_back(name, description.types[description.objects[*description.objects.find(name)].type].name);
  }
  const bool is_road = description.domain_name == "road";
  if (is_road && random.percent(40)) {
    const world::ObjectId object = random.pick(now.symbols->objects_of(pddl::kObjectType));
    if (object != game.loaded().story.player) edit.remove_objects = {now.symbols->text(object)};
  }
  if (is_road && random.percent(40)) {
    const std::string name = random.one_of({"ant", "Zed", "ogre"});
    edit.objects.emplace_back(name, "person");
    edit.add.push_back("(alive " + name + ")");
    edit.add.push_back("(at " + name + " road)");
  }
  return game.overrule(edit);
}

Turn random_turn(const Playthrough& game, const std::vector<Entry>& reports, oracle::Random& random) {
  if (!reports.empty() && random.percent(12)) {
    const int most = static_cast<int>(reports.size());
    return game.rewind(random.between(1, random.percent(90) ? std::min(most, 4) : most), reports);
  }
  if (game.snapshot().facts.contains("(at hero home)") && game.outcome() == Outcome{} && random.percent(20)) {
    try {
      search::Budget budget;
      return game.commit(kToMarket, budget).turn;
    } catch (const world::Refusal& refusal) {
      EXPECT_EQ(refusal.code, world::Refusal::Code::PlanInvalid);  // an overrule took the road away
    }
  }
  if (random.percent(5)) return game.stop();
  if (random.percent(15)) {
    const std::string key = random.one_of({"a", "A", "a b", "ab"});
    const int value = random.between(0, 3);
    return game.decide("note", [&](TurnTransaction& draft) {
      value == 0 ? draft.notes().erase(key) : draft.notes().set(key, std::to_string(value));
    });
  }
  return random_report(game, random);
}

void expect_rewound(const Snapshot& now, const Snapshot& before_rewind, const Snapshot& earlier) {
  Snapshot expected = earlier;
  expected.achievements = before_rewind.achievements;
  expected.seen = before_rewind.seen;
  expected.tally = before_rewind.tally;
  expected.tally.mana_spent = 0;
  expected.tally.reports = earlier.tally.reports;
  expected.tally.other_reports = earlier.tally.other_reports;
  expected.tally.rewind_due = earlier.tally.rewind_due;
  expected.tally.ticks = earlier.tally.ticks;
  ++expected.tally.rewinds;
  // A commit is no report, so its story, its scheme and its plan outlast a rewind.
  const auto is_committed = [](const std::string& note) {
    return note.starts_with(kStoryNotes) || note.starts_with(kSchemeNotes) ||
           note.starts_with(std::string(kPlanNote) + '\t');
  };
  std::erase_if(expected.notes, is_committed);
  std::ranges::copy_if(now.notes, std::inserter(expected.notes, expected.notes.end()), is_committed);
  // A key that was erased and then set in another letter case is the same key, and keeps its newer spelling.
  if (changes_between(now.notes, expected.notes).empty()) expected.notes = now.notes;
  EXPECT_EQ(now, expected);
}

void check_game(const LoadedWorld& loaded, std::uint64_t seed, int turns, std::set<EntryKind>& kinds) {
  SCOPED_TRACE(seed);
  oracle::Random random(seed);
  Playthrough game(loaded, new_game(loaded, seed).snapshot);
  Snapshot recovered = game.snapshot();
  std::vector<Snapshot> by_reports = {recovered};
  std::vector<Entry> reports;
  for (int count = 0; count < turns && !::testing::Test::HasFailure(); ++count) {
    const Snapshot before = game.snapshot();
    const Turn turn = random_turn(game, reports, random);
    kinds.insert(turn.entry.kind);
    game.apply(turn);
    keep_standing(reports, turn.entry);
    ASSERT_EQ(std::ssize(reports), game.tally().reports);

    replay(recovered, turn.entry);
    EXPECT_EQ(recovered.facts, Facts(game.situation().facts()));
    const Playthrough reopened(loaded, recovered);
    EXPECT_EQ(reopened.snapshot(), game.snapshot());
    EXPECT_EQ(reopened.revision(), Revision{});
    EXPECT_EQ(reopened.situation().facts(), game.situation().facts());
    EXPECT_EQ(reopened.outcome(), game.outcome());

    Snapshot undone = recovered;
    undo(undone, turn.entry);
    EXPECT_EQ(undone, before);

    if (turn.entry.is_report()) by_reports.push_back(recovered);
    by_reports.resize(reports.size() + 1);
    if (turn.entry.kind == EntryKind::Rewind) expect_rewound(recovered, before, by_reports.back());
  }
}

TEST(PlaythroughLog, ReplaysUndoesAndRewindsExactly) {
  const LoadedWorld road = Road()
                               .rules(R"json({"avoid_seen": true,
    "counts": {"kills": {"of": "person", "becomes": "(not (alive ?self))", "by": "anyone"}},
    "achievements": {"grim": {"at_least": {"kills": 2}, "points": 1}}})json")
                               .load();
  std::set<EntryKind> kinds;
  for (std::uint64_t seed = 0; seed < 12; ++seed) check_game(road, seed, 60, kinds);
  for (std::uint64_t seed = 0; seed < 2; ++seed) check_game(goblin_world(), seed, 50, kinds);
  EXPECT_EQ(kinds.size(), kEntryKindNames.size());
}

// A report reads only the snapshot, so its cost cannot grow unless that does.
TEST(PlaythroughLog, LeavesNoMarkOnTheSnapshotsSize) {
  const LoadedWorld loaded = Road().load();
  InMemoryGame game(loaded, 0);
  const auto size_after = [&](int reports) {
    while (game->tally().reports < reports) report_all(game, {kToMarket[0], "(walk hero road home)"});
    const Snapshot& now = game->snapshot();
    return now.facts.size() + now.origin.size() + now.deeds.size() + now.recent.size() + now.seen.size();
  };
  const std::size_t early = size_after(100);
  EXPECT_EQ(size_after(2000), early);
  game.rewind(1999);
  EXPECT_THAT(game->recent(), ::testing::ElementsAre(kToMarket[0]));
}

TEST(PlaythroughLog, TakesAnActionThatBringsALiteralOfItsOwn) {
  const LoadedWorld loaded = Road()
                                 .replace("(:action take", R"((:action urge
    :parameters (?who ?other - person ?goal - expression) :agents (?who) :effect (intends ?other ?goal))
    (:action take)")
                                 .load();
  InMemoryGame game(loaded, 0);
  EXPECT_THAT(report_all(game, {"(urge hero thief (lies purse market))"}).facts.add,
              ::testing::ElementsAre("(intends thief (lies purse market))"));
  EXPECT_EQ(Playthrough(loaded, game->snapshot()).situation().facts(), game->situation().facts());
}

}  // namespace
}  // namespace agley::play::playing
