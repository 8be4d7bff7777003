#include "planner/play/directors/persistence.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include "planner/play/saves/fit.hpp"

namespace agley::play {
namespace {

constexpr const char* kToldScheme = "scheme.told";
constexpr const char* kStruckScheme = "scheme.struck";

enum SchemeField : std::uint8_t { ThwartsField, StepsField, ExecutedField, CastField, PlanField };

// An imported save may hold anything.
std::optional<std::int64_t> count_in(const std::string& field) {
  std::uint32_t count = 0;
  if (std::from_chars(field.data(), std::to_address(field.end()), count).ec != std::errc()) return std::nullopt;
  return count;
}

std::optional<std::string> last_struck(const TurnTransaction& game) {
  std::optional<std::string> told = game.notes().find(kToldScheme);
  const bool has_struck = told && count_in(*told) < game.snapshot().tally.thwarts;
  return has_struck ? told : game.notes().find(kStruckScheme);
}

std::vector<world::ObjectId> read_cast(const world::Symbols& symbols, const std::string& field) {
  std::vector<world::ObjectId> cast;
  for (const auto name : std::views::split(field, ' ')) {
    const auto object = symbols.description().objects.find(std::string_view(name.begin(), name.end()));
    if (object && symbols.exists(*object)) cast.push_back(*object);
  }
  return cast;
}

std::optional<StandingScheme> read_scheme(const TurnTransaction& game, const std::optional<std::string>& note) {
  if (!note) return std::nullopt;
  const std::vector<std::string> fields = split_note(*note);
  if (fields.size() <= PlanField) return std::nullopt;
  const std::span plan = std::span(fields).subspan(PlanField);
  const std::int64_t taken = game.snapshot().tally.steps() - count_in(fields[StepsField]).value_or(0);
  const std::int64_t executed = count_in(fields[ExecutedField]).value_or(0);
  if (taken < 0 || taken > executed || taken >= std::ssize(plan)) return std::nullopt;

  StandingScheme scheme{.cast = read_cast(game.symbols(), fields[CastField]),
                        .steps_to_blow = static_cast<std::uint32_t>(executed - taken),
                        .is_under_way = taken > 0 || executed == 0};
  for (const std::string& text : plan.subspan(taken)) {
    const std::optional<world::Action> step = read_saved_action(game.symbols(), text);
    if (!step) return std::nullopt;
    scheme.rest.push_back(*step);
  }
  return scheme;
}

}  // namespace

std::optional<StandingScheme> standing_scheme(const TurnTransaction& game) {
  return read_scheme(game, last_struck(game));
}

std::optional<StandingScheme> interrupted_scheme(const TurnTransaction& game) {
  const std::optional<std::string> told = game.notes().find(kToldScheme);
  if (!told || count_in(*told) != game.snapshot().tally.thwarts) return std::nullopt;
  std::optional<StandingScheme> scheme = read_scheme(game, told);
  return scheme && scheme->is_under_way ? scheme : std::nullopt;
}

bool repeats(std::span<const world::Action> rest, std::span<const world::Action> plan) {
  if (rest.empty() || plan.empty() || rest.front() != plan.front()) return false;
  for (const world::Action& step : plan) {
    if (!rest.empty() && rest.front() == step) rest = rest.subspan(1);
  }
  return rest.empty();
}

void keep_scheme(TurnTransaction& game, std::span<const std::string> plan, const story::ThwartResult& told) {
  Notes& notes = game.notes();
  if (const std::optional<std::string> struck = last_struck(game)) notes.set(kStruckScheme, *struck);
  notes.erase(kToldScheme);
  if (!told.scheme || !told.scheme->blow || told.scheme->is_repeated) return;
  if (told.ways_out && told.ways_out->plans.empty()) return;
  const Tally& tally = game.snapshot().tally;
  std::vector<std::string> fields{std::to_string(tally.thwarts), std::to_string(tally.steps()),
                                  std::to_string(told.rank.plan_executed), ""};
  for (const world::ObjectId member : told.scheme->cast) fields[CastField] += ' ' + game.symbols().text(member);
  fields.insert(fields.end(), plan.begin(), plan.end());
  notes.set(kToldScheme, join_note(fields));
}

void forget_schemes(Notes& notes) {
  for (const char* key : {kToldScheme, kStruckScheme}) notes.erase(key);
}

}  // namespace agley::play
