#include "tests/oracle/random_world.hpp"

#include <array>

#include "planner/pddl/reader.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/draft.hpp"

namespace agley::oracle {
namespace {

constexpr std::size_t kMostNodesInADraft = 400;

std::string problem_text(const Draft& draft, const std::string& goal) {
  return "(define (problem random) (:domain random)\n  (:init" + draft.initial + ")\n  (:goal " + goal + "))\n";
}

std::vector<story::GoalPattern> choose_patterns(Random& random, const Draft& draft, int count, RandomWorld& world) {
  const pddl::Description& description = world.description;
  const pddl::TypeId character = *description.types.find("character");
  std::vector<story::GoalPattern> patterns;
  for (; count > 0 && !draft.goal_patterns.empty(); --count) {
    const std::string who = random.one_of({"ann", "bob", "character", "character"});
    const std::string goal = random.pick(draft.goal_patterns);
    patterns.push_back({description.objects.find(who), character, pddl::read_pattern(description, goal)});
    world.settings_text.append(" ").append(who).append(" ").append(goal);
  }
  return patterns;
}

void choose_settings(Random& random, const Draft& draft, std::uint32_t percent_with_witness, RandomWorld& world) {
  story::StorySettings& settings = world.settings;
  const auto chosen = [&](std::uint32_t chance, const std::string& note) {
    const bool yes = random.percent(chance);
    if (yes) world.settings_text += "; " + note;
    return yes;
  };
  const pddl::TypeId character = *world.description.types.find("character");
  const std::array<pddl::Variable, 2> scope{{{"?player", character, 0}, {"?actor", character, 1}}};
  settings.player = *world.description.objects.find("hero");
  world.settings_text = "player hero";
  if (chosen(percent_with_witness, "witness " + draft.witness)) {
    settings.witness = pddl::read_condition(world.description, draft.witness, scope);
  }
  settings.believability.no_detours = chosen(25, "no_detours");
  if (chosen(25, "priorities")) settings.believability.priorities = choose_patterns(random, draft, 3, world);
  if (chosen(15, "avoid")) settings.direction.avoid = choose_patterns(random, draft, 2, world);
  if (chosen(20, "first any")) settings.direction.first = story::First::Any;
  settings.direction.ambient = chosen(25, "ambient");
  const std::uint32_t in_a_row = random.below(3) + 1;
  if (chosen(15, "max_others_in_a_row " + std::to_string(in_a_row))) settings.direction.max_others_in_a_row = in_a_row;
  const double share = random.below(5) / 4.0;
  if (chosen(20, "plan_share " + std::to_string(share))) settings.direction.plan_share = share;
}

// Chosen after the goal, so that they often rule out the story that would have been best, or every story.
void choose_pace_and_cast(Random& random, RandomWorld& world) {
  story::Direction& direction = world.settings.direction;
  if (random.percent(45)) {
    direction.max_steps_each = random.pick(std::array{1U, 1U, 2U, 2U, 3U});
    world.settings_text += "; max_steps_each " + std::to_string(direction.max_steps_each);
  }
  if (random.percent(30)) {
    direction.max_cast = random.pick(std::array{1U, 1U, 1U, 2U});
    world.settings_text += "; max_cast " + std::to_string(direction.max_cast);
  }
}

std::vector<std::string> choose_plan(Random& random, const RandomWorld& world, int most_steps) {
  Interpreter interpreter(world.description, world.rivalry);
  const State* state = interpreter.initial_state();
  std::vector<std::string> plan;
  for (int left = random.between(2, most_steps); left > 0; --left) {
    std::vector<const Transition*> steps;
    for (const Action* action : interpreter.all_actions()) {
      const Transition* step = action->involves(world.settings.player) ? interpreter.step(action, state) : nullptr;
      if (step != nullptr && (step->after != state || random.percent(30))) steps.push_back(step);
    }
    if (steps.empty()) break;
    const Transition* step = random.pick(steps);
    plan.push_back(step->action->text);
    state = step->after;
  }
  return plan;
}

// What is true in a state, and what has stopped being true since the start.
std::vector<std::string> conditions_in(const Scene& scene, const State& state) {
  const Terms& terms = scene.world.terms;
  std::vector<std::string> conditions;
  for (const TermId fact : state.facts) {
    if (terms[fact].index != pddl::kDelegated) conditions.push_back(terms[fact].text);
  }
  for (const TermId fact : scene.start->facts) {
    if (!state.facts.contains(fact)) conditions.push_back(terms.text({fact, false}));
  }
  for (const auto& [fluent, value] : state.values) {
    conditions.push_back(form({"=", terms[fluent].text, std::to_string(value)}));
  }
  for (const auto& [character, mind] : state.minds) {
    for (const TermId fact : mind->facts) conditions.push_back(terms[terms.belief(character, fact)].text);
  }
  return conditions;
}

// The conditions, other than those seen already, that the allowed edges bring about by the plan's end; soonest first.
std::vector<std::string> new_conditions(const Scene& scene, const Graph& graph, std::set<std::string>& seen,
                                        const std::function<bool(const Edge&)>& allowed) {
  std::vector<std::string> found;
  std::vector<NodeId> queue{0};
  std::set<NodeId> queued{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Node& node = graph.nodes[queue[next]];
    for (const std::string& condition : conditions_in(scene, *node.state)) {
      if (seen.insert(condition).second) found.push_back(condition);
    }
    for (const EdgeId id : node.edges) {
      const Edge& edge = graph.edges[id];
      if (allowed(edge) && node.played < scene.plan.size() && queued.insert(edge.to).second) queue.push_back(edge.to);
    }
  }
  return found;
}

// What a story could make true, but the player alone does not.
std::vector<std::string> possible_endings(const Scene& scene, const Graph& graph, bool explained_only) {
  std::set<std::string> seen;
  new_conditions(scene, graph, seen, [](const Edge& edge) { return edge.by_player; });
  return new_conditions(scene, graph, seen, [&](const Edge& edge) { return edge.usable || !explained_only; });
}

// Mostly something that explained steps lead to; otherwise something that is only physically possible, since those
// are the impossible goals that are hard to tell apart. Nothing if the world is too dull or too large.
std::optional<std::string> choose_goal(Random& random, const RandomWorld& world, bool explained_only) try {
  Scene scene = world.with_player();
  const BruteForce search(scene, kMostNodesInADraft);
  const std::vector<std::string> endings = possible_endings(scene, search.graph(), explained_only);
  if (endings.size() < 3) return std::nullopt;
  const std::string late = endings[std::max({random.below(endings.size()), random.below(endings.size())})];
  const std::string other = random.pick(endings);
  const std::string anything = random.pick(scene.world.facts_of(scene.start));
  return random.one_of({late, late, late, late, form({"and", late, other}), form({"or", late, other}),
                        form({"or", form({"not", anything}), late})});
} catch (const GaveUp&) {
  return std::nullopt;
}

// One of the draft's own endings, or else mostly a true fact and otherwise a belief.
std::optional<std::string> choose_goal_with_beliefs(Random& random, const Draft& draft, const RandomWorld& world,
                                                    bool explained_only) try {
  Scene scene = world.with_player();
  const BruteForce search(scene, kMostNodesInADraft, Steps::WithOpenIntentions);
  std::vector<std::string> endings = possible_endings(scene, search.graph(), explained_only);
  if (!draft.endings.empty() && random.percent(70)) {
    const std::string ending = random.pick(draft.endings);
    const bool suits = explained_only ? std::ranges::count(endings, ending) > 0
                                      : !scene.world.holds(scene.world.terms.read(ending), scene.start);
    return suits ? std::optional(ending) : std::nullopt;
  }
  const bool of_belief = random.percent(25);
  std::erase_if(endings, [&](const std::string& ending) { return ending.starts_with("(believes") != of_belief; });
  if (endings.size() < 2) return std::nullopt;
  const std::string late = endings[std::max({random.below(endings.size()), random.below(endings.size())})];
  const std::string other = random.pick(endings);
  const std::string unseen = form({"not", form({"believes", random.one_of({"hero", "ann", "bob"}), late})});
  return random.one_of({late, late, late, late, late, late, form({"and", late, other}), form({"or", late, other}),
                        form({"and", late, unseen})});
} catch (const GaveUp&) {
  return std::nullopt;
}

}  // namespace

pddl::Description describe(const std::string& domain, const std::string& problem) {
  pddl::Diagnostics warnings;
  return pddl::read_description(std::make_shared<pddl::Source>(pddl::Source{"domain.pddl", domain}),
                                std::make_shared<pddl::Source>(pddl::Source{"problem.pddl", problem}), warnings);
}

RandomWorld random_world(std::uint64_t seed) {
  Random random(seed);
  const bool explained_only = random.percent(75);
  while (true) {
    const Draft draft = seed % 2 == 0 ? abstract_draft(random) : map_draft(random);
    RandomWorld world{.domain = "(define (domain random)\n" + draft.domain + ")\n"};
    world.description = describe(world.domain, problem_text(draft, "(and)"));
    choose_settings(random, draft, 60, world);
    world.plan = choose_plan(random, world, 5);
    const auto goal = world.plan.empty() ? std::nullopt : choose_goal(random, world, explained_only);
    if (!goal) continue;
    world.problem = problem_text(draft, *goal);
    world.description = describe(world.domain, world.problem);
    choose_pace_and_cast(random, world);
    return world;
  }
}

RandomWorld belief_world(std::uint64_t seed, const std::function<Rivalry(const pddl::Description&)>& find_rivalry) {
  Random random(seed);
  const bool explained_only = random.percent(70);
  const bool witnessed = random.percent(55);
  const std::uint32_t depth = random.pick(std::array{1U, 2U, 2U, 2U, 3U});
  while (true) {
    const Draft draft = seed % 2 == 0 ? abstract_belief_draft(random) : street_draft(random);
    RandomWorld world{.domain = "(define (domain random)\n" + draft.domain + ")\n"};
    const auto read_with = [&](const std::string& goal) {
      world.problem = problem_text(draft, goal);
      world.description = describe(world.domain, world.problem);
      world.description.belief_depth = depth;
    };
    const auto limit_knowledge = [&] {
      if (witnessed) world.description.witness = world.settings.witness.value_or(pddl::Formula{});
    };
    read_with("(and)");
    choose_settings(random, draft, witnessed ? 95 : 60, world);
    limit_knowledge();
    world.settings_text += "; belief_depth " + std::to_string(depth) + (witnessed ? "; knowledge witnessed" : "");
    world.rivalry = find_rivalry(world.description);
    world.plan = choose_plan(random, world, 3);
    const auto goal =
        world.plan.empty() ? std::nullopt : choose_goal_with_beliefs(random, draft, world, explained_only);
    if (!goal) continue;
    read_with(*goal);
    limit_knowledge();
    choose_pace_and_cast(random, world);
    return world;
  }
}

std::string to_string(const RandomWorld& world) {
  std::string text = world.domain + world.problem + "plan:";
  for (const std::string& step : world.plan) text += " " + step;
  return text + "\nsettings: " + world.settings_text + "\n";
}

}  // namespace agley::oracle
