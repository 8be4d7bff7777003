#include "planner/systems/quests/system.hpp"

#include <algorithm>
#include <map>

#include "planner/systems/quests/log/availability.hpp"
#include "planner/systems/quests/log/condense.hpp"
#include "planner/systems/quests/log/decisions.hpp"
#include "planner/systems/quests/log/errands.hpp"
#include "planner/systems/quests/log/options.hpp"
#include "planner/systems/quests/log/progress.hpp"
#include "planner/systems/quests/log/wording.hpp"
#include "planner/systems/quests/strings.hpp"

namespace agley::quests {
namespace {

// By id. A quest that is taken on again is shown as it is now, and not as it ended before.
std::map<std::string, QuestRecord, play::IgnoringCase> current_records(const TurnTransaction& game) {
  std::map<std::string, QuestRecord, play::IgnoringCase> records;
  for (const LogSection section : kLogSections) {
    for (const QuestRecord& record : records_in(game.notes(), section)) records.emplace(record.id, record);
  }
  return records;
}

// What is left of a quest that a rewind takes out of the log: what was asked, and nothing of how it went.
QuestRecord never_taken(const QuestRecord& record) {
  return {.key = record.key,
          .id = record.id,
          .motivation = record.motivation,
          .source = record.source,
          .text = record.text,
          .text_key = record.text_key,
          .text_args = record.text_args,
          .language = record.language,
          .part_sources = record.part_sources,
          .part_objects = record.part_objects,
          .title_steps = record.title_steps};
}

QuestOffer offer_of(const TurnTransaction& game, const QuestInstance& quest) {
  return {describe_quest(game, quest, QuestUpdate::Kind::Offered)};
}

// Each action counts once, or the longest quest would always win.
std::vector<play::NamedScore> score_offer(const play::AppealModel& appeal, const Offer& offer) {
  std::vector<pddl::SchemaId> asked;
  for (const world::Action& step : offer.steps) {
    if (std::ranges::count(asked, step.schema) == 0) asked.push_back(step.schema);
  }
  return appeal.score(asked, offer.motivation);
}

class QuestSystem final : public play::System, public systems::QuestProvider {
 public:
  OfferConfig config;
  authored::Book book;

  std::string name() const override { return "quests"; }
  int declaration_order() const override { return 1; }
  void declare(pddl::Description& description, const json::Value& file) override {
    authored::declare(description, file);
  }

  // Any world has offers, if only of its characters' intentions.
  bool read(const play::LoadContext& context, const json::Value& file) override {
    config = read_config(context.description, file, context.living);
    context.living = config.living;
    book = authored::read_book(context.description, file, context.story.player, context.story.witness, config);
    return true;
  }

  void list_strings(text::StringList& strings) const override { list_quest_strings(config, book, strings); }

  void open(TurnTransaction& turn) const override {
    for (QuestUpdate& quest : list_quests(turn)) turn.emit(std::move(quest));
  }

  void settle(TurnTransaction& turn) const override { settle_quests(turn); }
  void follow(TurnTransaction& turn) const override { follow_quests(turn); }

  void rewound(TurnTransaction& turn, const TurnTransaction& undone) const override {
    const auto tell = [&](const TurnTransaction& game, const QuestRecord& record, const QuestRecord& before) {
      const auto quest = instantiate(game, record);
      if (quest) turn.emit(describe_change(game, *quest, QuestUpdate::Kind::Rewound, before));
    };
    const auto now = current_records(turn);
    const auto then = current_records(undone);
    for (const auto& [id, record] : then) {
      if (!now.contains(id)) tell(undone, never_taken(record), record);
    }
    for (const auto& [id, record] : now) {
      const QuestRecord before = then.contains(id) ? then.at(id) : QuestRecord{};
      if (before != record) tell(turn, record, before);
    }
  }

  void condense(std::vector<play::TurnEvent>& events, const TurnTransaction& before,
                const TurnTransaction& after) const override {
    condense_updates(events, before, after);
  }

  bool is_served_by(const TurnTransaction& game, const world::Situation& end, std::size_t steps) const override {
    return std::ranges::any_of(instances_in(game, LogSection::Open), [&](const QuestInstance& quest) {
      return quests::is_served_by(game, quest, end, steps);
    });
  }

  void add_player_goals(const TurnTransaction& game, std::vector<pddl::Formula>& goals) const override {
    for (const QuestInstance& quest : instances_in(game, LogSection::Open)) goals.push_back(destination(game, quest));
  }

  bool has_quest_with(std::string_view intent) const override { return has_quest_with_intent(book, intent); }

  // A generated quest is tagged with its giver and its motivation.
  std::vector<systems::Tagged> active_quests(const TurnTransaction& game) const override {
    std::vector<systems::Tagged> active;
    for (const QuestInstance& quest : instances_in(game, LogSection::Open)) {
      active.push_back(
          {quest.record.key, quest.casting ? quest.casting->quest->tags
                                           : std::vector{game.symbols().text(quest.giver()), quest.record.motivation}});
    }
    return active;
  }

  bool can_give_quest(const TurnTransaction& game, world::ObjectId giver, std::string_view intent) const override {
    return quest_to_give(game, giver, intent).has_value();
  }

  void give_quest(TurnTransaction& turn, world::ObjectId giver, std::string_view intent) const override {
    const auto casting = quest_to_give(turn, giver, intent);
    if (!casting) return;
    QuestInstance offer = instantiate(turn, *casting);
    replan(turn, offer);
    file_record(turn.notes(), offer.record);
    turn.emit(offer_of(turn, offer));
    if (book.accept_at_once) accept_quest(turn, std::move(offer));
  }

  std::vector<std::string_view> hidden_types() const override { return {"quest", "quest-state"}; }

  std::string map_note_key(const std::string& key, const play::NameMap& map) const override {
    return map_quest_key(key, map);
  }
  std::string map_note_field(const std::string& /*key*/, const std::string& field,
                             const play::NameMap& map) const override {
    return map_quest_field(field, map);
  }
  bool is_vital_field(const std::string& key, const std::string& field) const override {
    return key.starts_with("quests.open.") && field.starts_with("id=");
  }

  bool has_options() const override { return book.is_written; }
  void add_options(const TurnTransaction& game, std::vector<play::PlayerOption>& options) const override {
    add_quest_options(game, options);
  }
  void add_content(const LoadedWorld& loaded, std::vector<play::ContentKind>& kinds) const override {
    add_quest_content(loaded, kinds);
  }
};

}  // namespace

std::unique_ptr<play::System> make_system() { return std::make_unique<QuestSystem>(); }

const OfferConfig& config_of(const LoadedWorld& loaded) { return loaded.systems.get<QuestSystem>().config; }
const authored::Book& book_of(const LoadedWorld& loaded) { return loaded.systems.get<QuestSystem>().book; }

OfferCounts offer_quests(const TurnTransaction& game, OfferOptions options, search::Budget& budget,
                         const std::function<void(QuestOffer)>& take) {
  const std::optional<play::AppealModel> appeal = play::AppealModel::of(game);
  if (appeal) options.weigh = [&](const Offer& offer) { return score_offer(*appeal, offer); };
  std::vector<QuestInstance> written = authored_offers(game, options.seed, options.giver);
  written.resize(std::min<std::size_t>(written.size(), options.count));
  for (QuestInstance& offer : written) {
    search::Budget share = budget.share(std::min<std::int64_t>(book_of(game.loaded()).nodes, budget.left() / 2));
    replan(game, offer, share);
    budget.charge(share);
    take(offer_of(game, offer));
  }
  const auto given = static_cast<std::uint32_t>(written.size());
  options.count -= given;
  OfferCounts tally =
      offer_errands(game, std::move(options), budget, [&](const QuestInstance& offer) { take(offer_of(game, offer)); });
  tally.offered += given;
  return tally;
}

std::vector<QuestUpdate> list_quests(const TurnTransaction& game) {
  const auto current = current_records(game);
  std::vector<QuestUpdate> listed;
  for (const LogSection section : kLogSections) {
    for (const QuestInstance& quest : instances_in(game, section)) {
      if (current.at(quest.record.id) == quest.record)
        listed.push_back(describe_quest(game, quest, QuestUpdate::Kind::Listed));
    }
  }
  return listed;
}

}  // namespace agley::quests
