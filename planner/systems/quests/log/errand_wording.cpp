#include "planner/systems/quests/log/errand_wording.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "planner/play/saves/fit.hpp"
#include "planner/systems/quests/generation/errand.hpp"
#include "planner/systems/quests/generation/giver.hpp"

namespace agley::quests {
namespace {

const Wish* wish_with_key(const TurnTransaction& game, const std::string& key) {
  const OfferConfig& config = config_of(game.loaded());
  for (const std::vector<Wish>* wishes : {&config.wishes, &config.templates}) {
    if (const auto found = std::ranges::find(*wishes, key, &Wish::key); found != wishes->end()) return &*found;
  }
  return nullptr;
}

// Its record's count of turns is gone once it has ended, but its id still tells.
bool is_to_keep(const QuestInstance& quest) {
  const std::string& id = quest.record.id;
  return id.find(" keep ") < id.find('(');
}

// Its wish is null if the world no longer has it, or one of its objects.
Goal::Part recall_part(const TurnTransaction& game, const QuestInstance& quest, std::size_t index) {
  const QuestRecord& record = quest.record;
  const bool is_joined = record.part_sources.size() > 1;
  Goal::Part part{is_joined ? quest.goal.parts[index] : quest.goal, wish_with_key(game, record.part_sources[index])};
  std::istringstream names(record.part_objects[index]);
  for (std::string name; names >> name;) {
    if (const auto object = game.description().objects.find(name)) part.bindings.push_back(*object);
  }
  if (part.wish != nullptr && part.bindings.size() != part.wish->scope.size()) part.wish = nullptr;
  return part;
}

// An older record has none.
bool has_parts(const QuestInstance& quest) {
  const std::size_t count = quest.record.part_sources.size();
  return count == quest.record.part_objects.size() &&
         (count == 1 || (count > 1 && quest.goal.kind == pddl::Kind::And && quest.goal.parts.size() == count));
}

std::vector<text::Text> requests_of(const TurnTransaction& game, const QuestInstance& quest, text::Wording wording) {
  const world::Situation believed = seen_by(game.now(), quest.giver());
  std::vector<text::Text> requests;
  requests.reserve(quest.record.part_sources.size());
  for (std::size_t index = 0; index < quest.record.part_sources.size(); ++index) {
    requests.push_back(request_for(game.narrator(), believed, recall_part(game, quest, index),
                                   {quest.giver(), game.player(), is_to_keep(quest), wording}));
  }
  return requests;
}

std::string in_a_row(std::span<const text::Text> sentences) {
  std::string all;
  for (const text::Text& sentence : sentences) all.append(all.empty() ? "" : " ").append(sentence.text);
  return all;
}

// For each part of the goal, the last step that makes it true.
std::vector<std::string> deciding_steps(const TurnTransaction& game, const Offer& offer) {
  const bool is_joined = offer.formula.kind == pddl::Kind::And;
  const std::span parts = is_joined ? std::span(offer.formula.parts) : std::span(&offer.formula, 1);
  std::vector<std::optional<std::size_t>> deciding(parts.size());
  world::Situation now = seen_by(game.now(), offer.giver);
  for (std::size_t step = 0; step < offer.steps.size() && now.can_run(offer.steps[step]); ++step) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (!now.holds(parts[part])) deciding[part] = step;
    }
    if (step + 1 < offer.steps.size()) now.apply(offer.steps[step]);
  }
  std::vector<std::string> steps;
  for (const std::optional<std::size_t> step : std::set(deciding.begin(), deciding.end())) {
    if (step) steps.push_back(game.symbols().text(offer.steps[*step]));
  }
  return steps;
}

}  // namespace

void word_offer(const TurnTransaction& game, const Offer& offer, QuestInstance& quest) {
  QuestRecord& record = quest.record;
  for (const OfferPart& part : offer.parts) {
    record.part_sources.push_back(part.source);
    std::string& names = record.part_objects.emplace_back();
    for (const world::Value value : part.bindings)
      names.append(names.empty() ? "" : " ").append(game.symbols().text(value));
  }
  record.title_steps = deciding_steps(game, offer);
  record.language = game.narrator().language();
  quest.parts = offer.parts;
  if (!has_parts(quest)) return;
  const std::vector<text::Text> requests = requests_of(game, quest, text::Wording::Next);
  for (std::size_t index = 0; index < requests.size(); ++index) quest.parts[index].request.text = requests[index].text;
  record.text = in_a_row(requests);
}

text::Text errand_request(const TurnTransaction& game, const QuestInstance& quest) {
  const QuestRecord& record = quest.record;
  const text::Narrator& narrator = game.narrator();
  text::Text request{record.text, record.text_key, record.text_args};
  if (narrator.language() == (record.language.empty() ? narrator.language_tags().front() : record.language))
    return request;
  request.text =
      has_parts(quest)
          ? in_a_row(requests_of(game, quest, text::Wording::Again))
          : narrator.request(game.symbols(), quest.goal, quest.giver(), game.player(), text::Wording::Again).text;
  return request;
}

text::Text errand_title(const TurnTransaction& game, const QuestInstance& quest) {
  if (quest.record.part_sources.size() == 1 && has_parts(quest)) {
    const Goal::Part part = recall_part(game, quest, 0);
    if (part.wish != nullptr && part.wish->title) {
      return game.narrator().line(game.now(), *part.wish->title, part.wish->key + ".title", part.wish->scope,
                                  world::view(part.bindings), text::Wording::Fixed);
    }
  }
  std::vector<world::Action> steps;
  for (const std::string& step : quest.record.title_steps) {
    if (auto action = play::read_saved_action(game.symbols(), step)) steps.push_back(std::move(*action));
  }
  if (steps.size() != quest.record.title_steps.size()) steps.clear();
  return game.narrator().title(game.now(), quest.goal, game.player(), steps, is_to_keep(quest));
}

}  // namespace agley::quests
