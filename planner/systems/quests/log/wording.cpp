#include "planner/systems/quests/log/wording.hpp"

#include <algorithm>
#include <array>

#include "planner/systems/quests/generation/giver.hpp"
#include "planner/systems/quests/log/errand_wording.hpp"
#include "planner/text/strings.hpp"

namespace agley::quests {
namespace {

text::Text say(const TurnTransaction& game, const QuestInstance& quest, const text::Template& words, std::string key,
               text::Wording wording) {
  const text::Narrator& narrator = game.narrator();
  if (!quest.casting) return narrator.line(game.now(), words, std::move(key), quest.giver(), game.player(), wording);
  return narrator.line(game.now(), words, std::move(key), quest.casting->quest->scope, world::view(quest.bindings),
                       wording);
}

constexpr auto kReasonWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"giver_dead", "{self} [be] dead or gone"},
    {"impossible", "It can no longer be done"},
    {"not_kept", "It did not stay that way for long enough"},
    {"fails_when", "It is too late for that"},
    {"overruled", "It has been called off"},
    {"already_done", "It has been settled already"},
    {"log_full", "{player} [have] taken on another quest"},
    {"no_longer_wanted", "{self} [have] stopped asking for it"},
});

std::string reason_key(std::string_view reason) { return "quest.reason." + std::string(reason); }

std::optional<text::Text> reason_in_words(const TurnTransaction& game, const QuestInstance& quest) {
  const std::string& reason = quest.record.reason;
  const auto* const words = std::ranges::find(kReasonWords, reason, &decltype(kReasonWords)::value_type::first);
  if (words == kReasonWords.end()) return std::nullopt;
  return game.narrator().line(game.now(), text::read_template(words->second, play::self_and_player()),
                              reason_key(reason), quest.giver(), game.player());
}

text::Text as_heading(const TurnTransaction& game, text::Text sentence) {
  const std::string_view stop = game.narrator().full_stop();
  if (sentence.text.ends_with('.')) {
    sentence.text.pop_back();
  } else if (sentence.text.ends_with(stop)) {
    sentence.text.resize(sentence.text.size() - stop.size());
  }
  return sentence;
}

text::Text title_of(const TurnTransaction& game, const QuestInstance& quest, const authored::Completion& completion) {
  if (completion.title) {
    return as_heading(game, say(game, quest, *completion.title, title_key_of(*quest.casting->quest, completion),
                                text::Wording::Fixed));
  }
  const pddl::Formula condition = game.symbols().substitute(completion.when, world::view(quest.bindings));
  return game.narrator().title(game.now(), condition, game.player());
}

std::vector<QuestUpdate::Line> dialogue_of(const TurnTransaction& game, const QuestInstance& quest,
                                           const authored::Scene& scene, text::Wording wording = text::Wording::Next) {
  std::vector<QuestUpdate::Line> lines;
  for (const authored::Line& line : scene.lines) {
    const world::Value speaker = game.symbols().find(line.speaker, world::view(quest.bindings));
    lines.push_back({game.symbols().text(speaker), say(game, quest, line.text, line.key, wording)});
  }
  return lines;
}

void add_steps(const TurnTransaction& game, const QuestInstance& quest, QuestUpdate& event) {
  const std::vector<world::Action> steps = steps_of(game, quest.record);
  if (steps.empty()) return;
  world::Situation preview = once_accepted(game, quest).now();
  for (const world::Action& step : steps) {
    event.steps.push_back({game.symbols().text(step), game.narrator().order(preview, step, game.player())});
    event.cost += price_to(game.description(), config_of(game.loaded()), quest.giver(), step.schema);
    // While the player is dead, the steps are not kept up to date.
    if (&step != &steps.back() && preview.can_run(step)) preview.apply(step);
  }
}

void add_authored(const TurnTransaction& game, const QuestInstance& quest, QuestUpdate& event) {
  const authored::Quest& written = *quest.casting->quest;
  const authored::Start& start = written.starts[quest.casting->start];
  event.quest = written.name;
  event.authored = {
      .start = start.name, .tags = written.tags, .aim = quest.record.aim, .completion = quest.record.completion};
  for (const authored::Completion& completion : written.completions) {
    event.authored->completions.push_back(completion.name);
    event.authored->completion_texts.push_back(title_of(game, quest, completion));
  }
  for (const std::size_t wanted : start.wants) event.authored->wanted.push_back(written.completions[wanted].name);

  const auto wording = event.kind == QuestUpdate::Kind::Offered ? text::Wording::Next : text::Wording::Again;
  std::vector<QuestUpdate::Line> opening = dialogue_of(game, quest, start.scene, wording);
  const auto request = std::ranges::find(opening, event.giver, &QuestUpdate::Line::speaker);
  event.request = request != opening.end()
                      ? request->words
                      : game.narrator().request(game.symbols(), quest.goal, quest.giver(), game.player(), wording);
  if (quest.record.status == QuestStatus::Offered) event.dialogue = std::move(opening);
  event.parts = {{event.goal, "authored." + written.name, event.request}};
  event.title = say(game, quest, written.title, title_key_of(written), text::Wording::Fixed);
}

}  // namespace

std::string title_key_of(const authored::Quest& quest) { return "quest." + quest.name + ".title"; }

std::string title_key_of(const authored::Quest& quest, const authored::Completion& completion) {
  return "quest." + quest.name + ".completion_title." + completion.name;
}

void list_reason_strings(text::StringList& strings) {
  for (const auto& [reason, words] : kReasonWords) {
    strings.add(reason_key(reason), text::read_template(words, play::self_and_player()), play::self_and_player(),
                "Why {self}'s quest for {player} has failed or been withdrawn.");
  }
}

QuestUpdate describe_quest(const TurnTransaction& game, const QuestInstance& quest, QuestUpdate::Kind kind,
                           const authored::Scene& scene) {
  const QuestRecord& record = quest.record;
  QuestUpdate event{.kind = kind,
                    .quest = record.id,
                    .motivation = record.motivation.empty() ? std::string(kUnclassified) : record.motivation,
                    .id = record.id,
                    .status = record.status,
                    .giver = game.symbols().text(quest.giver()),
                    .goal = game.description().show(quest.goal),
                    .parts = quest.parts,
                    .scores = quest.scores,
                    .closes = authored::kClosingNames.at(static_cast<std::size_t>(quest.terms().closing)),
                    .planning = record.planning,
                    .turns_left = record.turns_left,
                    .reason = record.reason,
                    .reason_text = reason_in_words(game, quest),
                    .dialogue = dialogue_of(game, quest, scene),
                    .slot = record.slot};
  add_steps(game, quest, event);
  if (quest.casting) {
    add_authored(game, quest, event);
  } else {
    event.request = errand_request(game, quest);
    event.title = errand_title(game, quest);
  }
  event.title = as_heading(game, std::move(event.title));
  return event;
}

QuestUpdate describe_change(const TurnTransaction& game, const QuestInstance& quest, QuestUpdate::Kind kind,
                            const QuestRecord& before) {
  QuestUpdate event = describe_quest(game, quest, kind);
  event.only_progress = before.slot && same_but_for_progress(before, quest.record);
  return event;
}

}  // namespace agley::quests
