#include "planner/play/rules/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/rules/reader.hpp"
#include "planner/text/wordings.hpp"

namespace agley::play {
namespace {

constexpr std::size_t kLongestRuleName = 100;
constexpr std::int32_t kMostScorePerStep = 1'000'000;

// Everything that the player intends at the start.
std::optional<pddl::Formula> intended_goal(const pddl::Description& description, pddl::ObjectId player) {
  pddl::Formula all;
  for (const pddl::Formula& fact : description.initial) {
    const bool intention = fact.kind == pddl::Kind::Atom && fact.index == pddl::kIntends;
    if (intention && fact.parts[0].index == player) all.parts.push_back(fact.parts[1]);
  }
  if (all.parts.empty()) return std::nullopt;
  return all.parts.size() == 1 ? all.parts.front() : all;
}

std::optional<pddl::Formula> fact_about_self(const pddl::Description& description, std::string_view name) {
  const auto predicate = description.predicates.find(name);
  const auto unary = [](const auto& signature) { return signature.size() == 1; };
  if (!predicate || std::ranges::none_of(description.predicates[*predicate].signatures, unary)) return std::nullopt;
  return pddl::atom(*predicate, {pddl::variable_term(0)});
}

std::uint32_t read_mana(const json::Value& value, std::uint32_t max_plan_steps) {
  const std::uint32_t mana = value.integer(1U, story::kLongestPlan).value_or(max_plan_steps);
  if (mana > max_plan_steps) {
    value.error(
        fmt::format(R"(a plan may have only {} steps; raise "max_plan_steps" in world.json too)", max_plan_steps));
  }
  return mana;
}

}  // namespace

std::optional<pddl::Formula> RulesReader::condition(const json::Value& value) const {
  return json::read_condition(value, description_, self_and_player());
}

std::optional<pddl::Formula> RulesReader::closed_condition(const json::Value& value) const {
  const auto open = condition(value);
  return open ? std::optional(pddl::substitute(*open, std::array{player(), player()})) : std::nullopt;
}

std::string RulesReader::name(const json::Value& key, std::initializer_list<std::string_view> reserved) {
  const std::string_view word = key.string().value_or("");
  const auto is_separator = [](unsigned char letter) { return letter <= ' ' || letter == '.'; };
  if (word.empty() || word.size() > kLongestRuleName || std::ranges::any_of(word, is_separator)) {
    key.error(fmt::format("a name is 1 to {} bytes long, and has no spaces or full stops", kLongestRuleName));
  } else if (std::ranges::count(reserved, pddl::lower_case(word)) > 0) {
    key.error(fmt::format(R"("{}" is built in; choose another name)", word));
  }
  return std::string(word);
}

std::vector<json::Value> RulesReader::one_or_many(const json::Value& value) {
  return value.is(json::Kind::List) || !value ? value.items() : std::vector{value};
}

text::Template RulesReader::text(const json::Value& value, std::string_view fallback) const {
  auto written = text::read_text(value, self_and_player(), &description_);
  return written ? std::move(*written) : text::read_template(fallback, self_and_player());
}

std::vector<Remark> RulesReader::remarks(const json::Value& section, std::string_view kind) const {
  std::vector<Remark> all;
  for (const auto& [key, entries] : section.members()) {
    const json::Group about = json::read_group(key, description_).value_or(json::Group{});
    const std::string& group =
        about.object ? description_.objects[*about.object].name : description_.types[about.type].name;
    bool complete = false;
    for (const auto& [entry, wordings] : text::variants_in(entries)) {
      if (complete) entry.error(R"(this text would never be used, because an earlier one has no "when")");
      complete = complete || !entry["when"];
      if (entry.is(json::Kind::Object)) entry.with_keys({"text", "when", "key"});
      Remark remark{.about = about,
                    .when = condition(entry["when"]),
                    .key = fmt::format("{}.{}", kind, group),
                    .text = text::read_wordings(wordings, self_and_player(), &description_).value_or(text::Template())};
      if (const auto suffix = entry["when"] ? entry.required("key") : entry["key"]) {
        remark.key += '.' + name(suffix);
        if (std::ranges::count(all, remark.key, &Remark::key) > 0) suffix.error("an earlier text has the same key");
      }
      all.push_back(std::move(remark));
    }
  }
  std::ranges::stable_sort(all, std::greater(),
                           [&](const Remark& each) { return each.about.narrowness(description_); });
  return all;
}

const std::vector<pddl::Variable>& self_and_player() {
  static const std::vector<pddl::Variable> scope = {{.name = "?self", .slot = 0}, {.name = "?player", .slot = 1}};
  return scope;
}

pddl::Formula usual_living(const pddl::Description& description) {
  if (auto alive = fact_about_self(description, "alive")) return *alive;
  if (auto dead = fact_about_self(description, "dead")) return pddl::negation(*dead);
  return {};
}

Rules read_rules(const pddl::Description& description, const story::StorySettings& story, const pddl::Formula& living,
                 const json::Value& file) {
  file.with_keys({"goal", "chapters", "mana", "score_per_step", "death", "setbacks", "endings", "counts",
                  "achievements", "mercy", "avoid_seen", "in_sight", "look", "talk"});
  Rules rules{.living = living};
  RulesReader reader(description, story.player, rules);
  rules.goal = file["goal"] ? reader.closed_condition(file["goal"]) : intended_goal(description, story.player);
  reader.read_chapters(file["chapters"]);
  if (file["goal"] && !rules.chapters.empty())
    file["goal"].error(R"(cannot go with "chapters", each of which has its own goal)");
  rules.mana = read_mana(file["mana"], story.max_plan_steps);
  rules.score_per_step = file["score_per_step"].integer(0, kMostScorePerStep).value_or(rules.score_per_step);
  reader.read_death(file["death"], living);
  reader.read_setbacks(file["setbacks"]);
  reader.read_endings(file["endings"]);
  reader.read_counts(file["counts"]);
  reader.read_achievements(file["achievements"]);

  const json::Value mercy = file["mercy"].with_keys({"max_thwarts", "chance"});
  rules.mercy = {mercy["max_thwarts"].integer(0, pddl::kLargestInteger), mercy["chance"].number(0, 1).value_or(0)};
  rules.avoid_seen = file["avoid_seen"].boolean().value_or(false);

  rules.in_sight = reader.condition(file["in_sight"]).value_or(pddl::Formula{});
  rules.look = reader.remarks(file["look"], "look");
  rules.talk = reader.remarks(file["talk"], "talk");
  return rules;
}

}  // namespace agley::play
