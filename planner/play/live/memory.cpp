#include "planner/play/live/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <string_view>
#include <utility>

namespace agley::play {
namespace {

const std::string kLiveTurnNote = "live.turn";
const std::string kLiveSchemeNote = "live.scheme";
const std::string kLivePredictionNote = "live.predicted";
const std::string kLiveGuessesNote = "live.goals";
const std::string kLiveBarsNote = "live.bars";
const std::string kLifeNotes = "live.life.";

constexpr std::size_t kMostBars = 1000;

// A note's fields are each `name=value`, or else a step.
void for_each_live_field(std::string_view note, const auto& visit) {
  while (!note.empty()) {
    const std::string_view field = note.substr(0, note.find('\t'));
    note.remove_prefix(std::min(note.size(), field.size() + 1));
    const std::size_t sign = field.starts_with('(') ? std::string_view::npos : field.find('=');
    sign == std::string_view::npos ? visit("", field) : visit(field.substr(0, sign), field.substr(sign + 1));
  }
}

// A save may hold any text, and the count must not overflow.
std::int64_t turn_in(std::string_view text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

class LiveNote {
 public:
  void add(std::string_view name, std::string_view value) {
    if (!text_.empty()) text_ += '\t';
    if (!name.empty()) (text_ += name) += '=';
    text_ += value;
  }
  void add_all(std::string_view name, const auto& values) {
    for (const std::string& value : values) add(name, value);
  }
  void add_turn(std::string_view name, std::optional<std::int64_t> turn) {
    if (turn) add(name, std::to_string(*turn));
  }

  void file(Notes& notes, const std::string& key) && {
    text_.empty() ? notes.erase(key) : notes.set(key, std::move(text_));
  }

 private:
  std::string text_;
};

Life read_life(std::string_view note) {
  Life life;
  for_each_live_field(note, [&](std::string_view name, std::string_view value) {
    if (name.empty()) life.steps.emplace_back(value);
    if (name == "left") life.left.emplace_back(value);
    if (name == "goal") life.goal = value;
    if (name == "is") (value == "hostile" ? life.is_hostile : life.is_partial) = true;
    if (name == "moved") life.moved = turn_in(value);
    if (name == "waiting") life.waiting_since = turn_in(value);
  });
  return life;
}

// What changes with each step stands together, so that the log has one short edit for it.
LiveNote note_of(const Life& life) {
  LiveNote note;
  note.add_all("left", life.left);
  if (!life.goal.empty()) note.add("goal", life.goal);
  if (life.is_hostile) note.add("is", "hostile");
  if (life.is_partial) note.add("is", "partial");
  note.add_turn("waiting", life.waiting_since);
  note.add_turn("moved", life.moved);
  note.add_all("", life.steps);
  return note;
}

Scheme read_scheme(const Notes& notes) {
  Scheme scheme;
  for_each_live_field(notes.find(kLivePredictionNote).value_or(""), [&](std::string_view name, std::string_view value) {
    if (name == "aim") scheme.aim = value;
    if (name.empty()) scheme.predicted.emplace_back(value);
  });
  for_each_live_field(notes.find(kLiveSchemeNote).value_or(""), [&](std::string_view name, std::string_view value) {
    if (name == "sought") scheme.sought = turn_in(value);
    if (name.empty()) scheme.steps.push_back({std::string(value)});
    if (name == "reason" && !scheme.steps.empty()) scheme.steps.back().reasons.emplace_back(value);
  });
  return scheme;
}

void store_scheme(const Scheme& scheme, Notes& notes) {
  LiveNote prediction;
  if (!scheme.aim.empty()) prediction.add("aim", scheme.aim);
  prediction.add_all("", scheme.predicted);
  std::move(prediction).file(notes, kLivePredictionNote);

  LiveNote story;
  story.add_turn("sought", scheme.sought);
  for (const Scheme::Step& step : scheme.steps) {
    story.add("", step.action);
    story.add_all("reason", step.reasons);
  }
  std::move(story).file(notes, kLiveSchemeNote);
}

}  // namespace

void Life::drop_plan() {
  steps.clear();
  is_hostile = is_partial = false;
  has_finished = true;
}

LiveMemory::LiveMemory(const TurnTransaction& game) : scheme(read_scheme(game.notes())) {
  const Notes& notes = game.notes();
  for_each_live_field(notes.find(kLiveTurnNote).value_or(""), [&](std::string_view name, std::string_view value) {
    if (name == "turn") turn = turn_in(value);
    if (name == "fired") taken.triggers.emplace(value);
    if (name.empty()) row.emplace_back(value);
  });
  for_each_live_field(notes.find(kLiveBarsNote).value_or(""), [&](std::string_view name, std::string_view value) {
    if (name.empty()) bars.push_back({std::string(value)});
    if (name.empty() || bars.empty()) return;
    bars.back().until = turn_in(value);
    bars.back().is_mistake = name == "mistaken";
  });
  for_each_live_field(notes.find(kLiveGuessesNote).value_or(""), [&](std::string_view name, std::string_view value) {
    guesses.push_back({std::string(name), turn_in(value)});
  });
  for (auto& [name, note] : notes.with_prefix(kLifeNotes)) {
    if (const auto character = game.description().objects.find(name)) {
      const Life& life = lives[*character] = read_life(note);
      if (life.moved == turn) taken.characters.insert(*character);
    }
    recalled_.push_back(std::move(name));
  }
}

void LiveMemory::store(TurnTransaction& game) const {
  Notes& notes = game.notes();
  LiveNote now;
  now.add_turn("turn", turn);
  now.add_all("fired", taken.triggers);
  now.add_all("", row);
  std::move(now).file(notes, kLiveTurnNote);

  LiveNote barred;
  for (const Bar& each : bars) {
    barred.add("", each.action);
    barred.add_turn(each.is_mistake ? "mistaken" : "failed", each.until);
  }
  std::move(barred).file(notes, kLiveBarsNote);
  store_scheme(scheme, notes);

  LiveNote guessed;
  for (const GoalGuess& each : guesses) guessed.add(each.goal, std::to_string(each.strayed));
  std::move(guessed).file(notes, kLiveGuessesNote);

  for (const std::string& name : recalled_) {
    if (!game.description().objects.find(name)) notes.erase(kLifeNotes + name);
  }
  for (const auto& [character, life] : lives) note_of(life).file(notes, kLifeNotes + game.symbols().text(character));
}

void LiveMemory::begin_turn() {
  ++turn;
  row.clear();
  taken = {};
  std::erase_if(bars, [&](const Bar& each) { return each.until <= turn; });
  for (auto& [character, life] : lives) life.moved.reset();
}

void LiveMemory::follow(const TurnTransaction& game, const PerformedStep& step) {
  const world::Symbols& symbols = game.symbols();
  const std::string text = symbols.text(step.action);
  const bool is_schemed = follow_scheme(text);
  if (game.party().takes(symbols, step.action)) {
    begin_turn();
    if (!scheme.predicted.empty() && scheme.predicted.front() == text) {
      scheme.predicted.erase(scheme.predicted.begin());
    } else if (symbols.involves(step.action, game.player())) {
      scheme.predicted.clear();
      scheme.steps.clear();
    }
    return;
  }
  bool is_against = is_schemed || is_scripted;
  for (const world::ObjectId agent : symbols.agents(step.action)) is_against |= follow_life(lives[agent], text);
  if (is_against && row.size() < kFastestPace) row.push_back(text);
  taken.add(game.loaded().script, step.before, step.action);
}

bool LiveMemory::follow_scheme(const std::string& step) {
  const auto found = std::ranges::find(scheme.steps, step, &Scheme::Step::action);
  if (found == scheme.steps.end()) return false;
  scheme.steps.erase(found);
  return true;
}

// Returns whether it was a step of a hostile plan.
bool LiveMemory::follow_life(Life& life, const std::string& step) const {
  life.moved = turn;
  life.waiting_since.reset();
  if (life.steps.empty() || life.steps.front() != step) {
    life.has_strayed = true;
    return false;
  }
  const bool was_hostile = life.is_hostile;
  life.steps.erase(life.steps.begin());
  if (life.steps.empty()) {
    life.drop_plan();
    life.goal.clear();
  }
  return was_hostile;
}

void LiveMemory::bar(Bar step) {
  std::erase_if(bars, [&](const Bar& each) { return each.action == step.action; });
  if (bars.size() >= kMostBars) bars.erase(bars.begin());
  bars.push_back(std::move(step));
}

}  // namespace agley::play
