// Validates what the server or the command line answered, for end-to-end tests.
//
//   validate_story WORLD_FOLDER < exchange.json
//   validate_story DOMAIN PROBLEM < exchange.json
//
// The exchange is {"request": {...}, "events": [...]}. A request without a `plan` asks for a story without a player,
// and the output of `agley solve --json` may stand as its one event. Prints one line for each story, with its rank.
// The exit status is 0 if all are valid, 1 if one is not or there is none, and 2 for bad input.
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "planner/pddl/reader.hpp"
#include "tests/oracle/rivalry.hpp"
#include "tests/oracle/validator.hpp"

namespace agley::oracle {
namespace {

using Json = nlohmann::ordered_json;
using Texts = std::vector<std::string>;

// Null and "" mean absent.
template <typename Value>
std::optional<Value> given(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null() || *found == Json("")) return std::nullopt;
  return found->template get<Value>();
}

Json section(const Json& object, const char* key) { return given<Json>(object, key).value_or(Json()); }
Texts texts(const Json& object, const char* key) { return given<Texts>(object, key).value_or(Texts{}); }

story::GoalPattern read_pattern(const pddl::Description& description, const std::string& who, const std::string& goal) {
  return {description.objects.find(who), description.types.find(who).value_or(pddl::kObjectType),
          pddl::read_pattern(description, goal)};
}

// From a world's `direction`, or from a request, which has the same fields.
void read_direction(const pddl::Description& description, const Json& fields, story::Direction& direction) {
  direction.plan_share = given<double>(fields, "plan_share").value_or(direction.plan_share);
  direction.ambient = given<bool>(fields, "ambient").value_or(direction.ambient);
  direction.max_steps_each = given<std::uint32_t>(fields, "max_steps_each").value_or(direction.max_steps_each);
  direction.max_cast = given<std::uint32_t>(fields, "max_cast").value_or(direction.max_cast);
  if (const auto most = given<std::uint32_t>(fields, "max_others_in_a_row")) direction.max_others_in_a_row = most;
  if (const auto first = given<std::string>(fields, "first")) {
    direction.first = pddl::lower_case(*first) == "any" ? story::First::Any : story::First::Player;
  }
  if (given<Json>(fields, "avoid")) direction.avoid.clear();
  for (const Json& pair : section(fields, "avoid")) {
    direction.avoid.push_back(read_pattern(description, pair.at("character"), pair.at("goal")));
  }
}

// `world` is null for two bare files, which keep the paper's rules.
story::StorySettings read_settings(const pddl::Description& description, const Json& world, const Json& request) {
  story::StorySettings settings;
  if (!world.is_null()) settings.direction = {.max_steps_each = 2, .max_cast = 4};
  if (const auto player = given<std::string>(world, "player"))
    settings.player = description.objects.find(*player).value();
  if (const auto witness = given<std::string>(world, "witness")) {
    const std::vector<pddl::Variable> scope{{.name = "?player", .slot = 0}, {.name = "?actor", .slot = 1}};
    settings.witness = pddl::read_condition(description, *witness, scope);
  }
  const Json believability = section(world, "believability");
  settings.believability.no_detours =
      given<bool>(request, "no_detours").value_or(given<bool>(believability, "no_detours").value_or(!world.is_null()));
  const Json priorities = section(believability, "priorities");
  for (const auto& entry : priorities.items()) {
    for (const Json& goal : entry.value()) {
      settings.believability.priorities.push_back(read_pattern(description, entry.key(), goal));
    }
  }
  read_direction(description, section(world, "direction"), settings.direction);
  read_direction(description, request, settings.direction);
  return settings;
}

bool mentions(const pddl::Formula& formula, pddl::ObjectId object) {
  return (formula.kind == pddl::Kind::Object && formula.index == object) ||
         std::ranges::any_of(formula.parts, [&](const pddl::Formula& part) { return mentions(part, object); });
}

// Also declares the edit's new objects, and hides those that it removes.
Texts edited_facts(pddl::Description& description, const Json& edit) {
  const Json objects = section(edit, "objects");
  for (const auto& entry : objects.items())
    pddl::declare_object(description, entry.key(), entry.value().get<std::string>());
  const auto canonical = [&](const std::string& fact) { return description.show(pddl::read_fact(description, fact)); };
  Texts facts;
  if (!given<Texts>(edit, "facts")) {
    for (const pddl::Formula& fact : description.initial) facts.push_back(description.show(fact));
  }
  for (const std::string& fact : texts(edit, "facts")) facts.push_back(canonical(fact));
  for (const std::string& fact : texts(edit, "remove")) std::erase(facts, canonical(fact));
  for (const std::string& fact : texts(edit, "add")) facts.push_back(canonical(fact));
  for (const std::string& name : texts(edit, "remove_objects")) {
    const pddl::ObjectId object = description.objects.find(name).value();
    std::erase_if(facts, [&](const std::string& fact) { return mentions(pddl::read_fact(description, fact), object); });
    description.objects.hide(object);
  }
  return facts;
}

// The `story` events, each with its `step` events under "steps" and with what `more` events added.
std::vector<Json> gather_stories(const Json& events) {
  std::vector<Json> stories;
  Json steps = Json::array();
  for (const Json& event : events) {
    const std::string type = event.value("type", "story");
    if (type == "step") steps.push_back(event);
    if (type == "story") {
      stories.push_back(event);
      if (!event.contains("steps")) stories.back()["steps"] = std::exchange(steps, Json::array());
    }
    if (type == "more" && (event.at("of") == "step" || event.at("of") == "story")) {
      Json& list = (event.at("of") == "step" ? steps.at(steps.size() - 1)
                                             : stories.at(stories.size() - 1))[event.at("field").get<std::string>()];
      for (const Json& item : event.at("items")) list.push_back(item);
    }
  }
  std::erase_if(stories, [](const Json& story) {
    return section(story, "outcome") == "impossible" || section(story, "outcome") == "out_of_budget";
  });
  return stories;
}

Tale read_tale(const Json& story) {
  Tale tale{.unopposed = section(story, "outcome") == "unopposed"};
  for (const Json& step : story.at("steps")) {
    tale.steps.push_back({step.at("action"), {}, given<bool>(step, "player"), given<bool>(step, "witnessed")});
    for (const Json& reason : section(step, "reasons")) {
      tale.steps.back().reasons.push_back(
          {reason.at("character"), reason.at("goal"), given<Texts>(reason, "mistaken")});
    }
  }
  for (const Json& world : section(story, "intended"))
    tale.intended.push_back({world.at("after"), texts(world, "steps"), texts(world, "believers")});
  if (story.contains("conflicts")) tale.conflicts.emplace();
  for (const Json& conflict : section(story, "conflicts")) {
    tale.conflicts->push_back({conflict.at("step"), given<std::string>(conflict, "by"), conflict.at("thwarted"),
                               conflict.at("blocked"), conflict.at("fact"),
                               given<std::uint32_t>(conflict, "plan_index"),
                               given<std::uint32_t>(conflict, "intended_index")});
  }
  return tale;
}

// Whether the facts, beliefs apart, are exactly those that hold in one state and not in the other.
bool is_difference(Scene& scene, const Texts& facts, const State* holding, const State* lacking) {
  Facts expected;
  for (const State* state : {holding, lacking}) {
    for (const auto& entry : state->values) {
      const std::string value = std::to_string(Evaluator(scene.world.terms, *holding).value(entry.first));
      expected.insert(scene.world.terms.read("(= " + scene.world.terms[entry.first].text + " " + value + ")"));
    }
  }
  expected.insert(holding->facts.begin(), holding->facts.end());
  std::set<TermId> told;
  for (const std::string& fact : facts) told.insert(scene.world.terms.read(fact));
  std::erase_if(told, [&](TermId fact) { return scene.world.terms[fact].kind == pddl::Kind::Believes; });
  std::set<TermId> changed;
  for (const TermId fact : expected) {
    if (!scene.world.holds(fact, lacking)) changed.insert(fact);
  }
  return told == changed;
}

// Returns the story's true rank.
Json check(Scene& scene, const Json& story) {
  const Verdict verdict = validate(scene, read_tale(story));
  for (std::size_t index = 0; index < verdict.steps.size(); ++index) {
    const Json& told = story.at("steps").at(index);
    const Transition& step = *verdict.steps[index];
    if (told.contains("add") && !(is_difference(scene, texts(told, "add"), step.after, step.before) &&
                                  is_difference(scene, texts(told, "remove"), step.before, step.after))) {
      throw Invalid(step.action->text + " has the wrong `add` or `remove`");
    }
  }
  Json rank{{"goals_achieved", verdict.rank.goals_achieved},
            {"plan_executed", verdict.rank.plan_executed},
            {"length", verdict.rank.length},
            {"goals_attempted", verdict.rank.goals_attempted}};
  for (const auto& entry : rank.items()) {
    if (story.contains("rank") && story["rank"].at(entry.key()) != entry.value())
      throw Invalid("the rank is " + rank.dump());
  }
  if (pddl::compare_numbers(given<double>(story, "cost").value_or(verdict.cost), verdict.cost) != 0) {
    throw Invalid("the cost is " + pddl::number_text(verdict.cost));
  }
  if (story.contains("ending") && given<std::uint32_t>(story["ending"], "index") != verdict.ending) {
    throw Invalid("the story names the wrong ending");
  }
  return rank;
}

void run(const std::vector<std::filesystem::path>& paths) {
  if (paths.empty() || paths.size() > 2)
    throw std::invalid_argument("give a world's folder, or a domain and a problem");
  const bool folder = paths.size() == 1;
  pddl::Diagnostics warnings;
  pddl::Description description =
      pddl::read_description(pddl::read_source(folder ? paths[0] / "domain.pddl" : paths[0]),
                             pddl::read_source(folder ? paths[0] / "problem.pddl" : paths[1]), warnings);
  const Json world = folder ? Json::parse(pddl::read_source(paths[0] / "world.json")->text) : Json();
  const Json exchange = Json::parse(std::cin);
  const Json request = section(exchange, "request");
  const Texts facts = edited_facts(description, section(request, "state"));
  const Texts plan = texts(request, "plan");
  const auto goal = given<std::string>(request, "goal");
  story::StorySettings settings = read_settings(description, world, request);
  const Json believability = section(world, "believability");
  description.belief_depth = given<std::uint32_t>(believability, "belief_depth").value_or(description.belief_depth);
  if (section(believability, "knowledge") == "witnessed")
    description.witness = settings.witness.value_or(pddl::Formula());
  if (plan.empty()) settings = {.believability = settings.believability};

  Scene scene(description, goal ? pddl::read_condition(description, *goal) : description.goal, settings, plan, facts,
              rivalry_of(description));
  const std::vector<Json> stories = gather_stories(exchange.at("events"));
  if (stories.empty()) throw Invalid("the events hold no story");
  for (const Json& story : stories) std::cout << check(scene, story) << '\n';
}

}  // namespace
}  // namespace agley::oracle

int main(int argc, char** argv) try {
  agley::oracle::run({argv + 1, argv + argc});
  return 0;
} catch (const agley::oracle::Invalid& fault) {
  std::cerr << "invalid: " << fault.what() << '\n';
  return 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 2;
}
