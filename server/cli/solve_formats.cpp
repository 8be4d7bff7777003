#include "server/cli/solve_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "planner/world/stepper.hpp"

namespace agley::cli {
namespace {

void write_solved_story(protocol::Writer& out, const protocol::Teller& teller, const story::Story& story) {
  std::size_t index = 0;
  out.objects("steps", story.steps, [&](const story::Step&) { teller.write_step(out, story, index++); });
  teller.write_solved_plot(out, story, teller.grounding.description().goal);
}

// A character's reason is told when it is new, and not again for each further step of the same plan.
std::string prose_of_steps(const SolveReport& report, const story::Story& story) {
  const world::Grounding& grounding = report.grounding();
  std::string prose;
  std::map<world::ObjectId, world::IntentionId> pursued;
  std::size_t number = 0;
  for (const story::Step& step : story.steps) {
    prose += fmt::format("{:3}. {}\n", ++number, report.narrator.step(grounding, step.action, step.before).text);
    for (const world::IntentionId reason : step.reasons) {
      const auto [entry, first] = pursued.try_emplace(grounding.task().intentions[reason].character, reason);
      if (!first && entry->second == reason) continue;
      entry->second = reason;
      prose += fmt::format("       ({})\n", report.narrator.reason(grounding, reason).text);
    }
  }
  return story.steps.empty() ? "The goal holds from the start.\n" : prose;
}

std::vector<std::string> plan_lines(const SolveReport& report, const story::Story& story) {
  const std::vector<IntendedStep> intended = intended_steps(report, story);
  std::vector<std::string> lines;
  for (std::size_t done = 0; done <= story.steps.size(); ++done) {
    for (const IntendedStep& step : intended) {
      if (step.after == done)
        lines.push_back(fmt::format("(non-executed {})", report.grounding().action_text(step.action)));
    }
    if (done < story.steps.size()) lines.push_back(report.grounding().action_text(story.steps[done].action));
  }
  return lines;
}

// Gives each conflict to the first step of its intended world that is the blocked action.
void attach_conflicts(const story::Story& story, std::size_t world, std::span<const std::size_t> path,
                      std::vector<IntendedStep>& steps) {
  for (const story::Conflict& conflict : story.conflicts) {
    if (conflict.intended != world) continue;
    const auto blocked =
        std::ranges::find(path, conflict.blocked, [&](std::size_t step) { return steps[step].action; });
    if (blocked != path.end()) steps[*blocked].conflicts.push_back(&conflict);
  }
}

}  // namespace

std::vector<IntendedStep> intended_steps(const SolveReport& report, const story::Story& story) {
  const world::Grounding& grounding = report.grounding();
  world::Stepper stepper(grounding.task());
  std::vector<IntendedStep> steps;
  for (std::size_t index = 0; index < story.intended.size(); ++index) {
    const story::IntendedWorld& intended = story.intended[index];
    world::State state = intended.after == 0 ? report.situation.state : story.steps[intended.after - 1].after;
    std::vector<std::size_t> path;
    for (const world::ActionId action : intended.steps) {
      const std::optional<std::size_t> previous = path.empty() ? std::nullopt : std::optional(path.back());
      const auto shared = std::ranges::find_if(steps, [&](const IntendedStep& step) {
        return step.action == action && step.after == intended.after && step.previous == previous;
      });
      path.push_back(static_cast<std::size_t>(shared - steps.begin()));
      if (shared == steps.end()) {
        steps.push_back({action, intended.after, previous, report.narrator.step(grounding, action, state).text});
      }
      stepper.apply(grounding.task().rules[action], state);
    }
    attach_conflicts(story, index, path, steps);
  }
  return steps;
}

std::string prose_of_intentions(const SolveReport& report, const story::Story& story) {
  std::string prose;
  const std::vector<IntendedStep> intended = intended_steps(report, story);
  for (std::size_t index = 0; index < intended.size(); ++index) {
    const IntendedStep& step = intended[index];
    if (!step.previous) {
      const std::string when = step.after == 0 ? "at the start" : fmt::format("after step {}", step.after);
      prose += fmt::format("\nIntended {}, but never done:\n", when);
    } else if (*step.previous + 1 != index) {
      prose += fmt::format("\nOr, after \"{}\":\n", intended[*step.previous].text);
    }
    prose += fmt::format("   - {}\n", step.text);

    std::vector<std::uint32_t> blockers;
    for (const story::Conflict* conflict : step.conflicts) {
      if (std::ranges::count(blockers, conflict->step + 1) == 0) blockers.push_back(conflict->step + 1);
    }
    if (!blockers.empty()) prose += fmt::format("       (Thwarted by step {}.)\n", fmt::join(blockers, " and step "));
  }
  return prose;
}

std::string as_json(const SolveReport& report) {
  const protocol::Teller teller{report.grounding(), report.narrator};
  const std::span stories(report.solution.stories);
  protocol::Writer out;
  out.object([&] {
    protocol::write_verdict(out, report.solution, report.effort);
    if (stories.empty()) {
      out.list("steps", std::span<const std::string>());
      teller.write_plot(out, {}, report.grounding().description().goal);
      protocol::write_diagnosis(out, *report.diagnosis);
      return;
    }
    write_solved_story(out, teller, stories.front());
    out.objects("alternatives", stories.subspan(1),
                [&](const story::Story& story) { write_solved_story(out, teller, story); });
  });
  out.end_line();
  return out.text();
}

std::string as_prose(const SolveReport& report) {
  std::string prose;
  std::size_t number = 0;
  for (const story::Story& story : report.solution.stories) {
    if (number++ > 0) prose += '\n';
    if (report.solution.stories.size() > 1) prose += fmt::format("Story {}\n\n", number);
    prose += prose_of_steps(report, story);
    if (story.ending) {
      const pddl::Formula& branch = report.grounding().description().goal.parts.at(*story.ending);
      prose += fmt::format("\nEnding: {}\n", report.narrator.goal(report.grounding(), branch).text);
    }
    prose += prose_of_intentions(report, story);
  }
  return prose;
}

std::string as_plan(const SolveReport& report) {
  const std::string& problem = report.grounding().description().problem_name;
  std::string plans;
  std::size_t number = 0;
  for (const story::Story& story : report.solution.stories) {
    const std::string suffix = ++number == 1 ? "" : fmt::format("-{}", number);
    plans += fmt::format("(define (plan {0}-solution{1})\n  (:problem {0})\n  (:steps {2}))\n", problem, suffix,
                         fmt::join(plan_lines(report, story), "\n          "));
  }
  return plans;
}

}  // namespace agley::cli
