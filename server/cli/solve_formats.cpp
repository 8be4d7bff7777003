#include "server/cli/solve_formats.hpp"

#include <fmt/format.h>

#include <map>
#include <span>
#include <utility>

#include <boost/json/serialize.hpp>
#include "planner/json/parser.hpp"
#include "server/cli/intended_steps.hpp"

namespace agley::cli {
namespace {

void write_steps(protocol::Writer& out, const protocol::StoryWriter& teller, const story::Story& story) {
  std::size_t index = 0;
  out.objects("steps", story.steps, [&](const story::Step&) { teller.write_step(out, story, index++); });
}

void write_solved_story(protocol::Writer& out, const protocol::StoryWriter& teller, const story::Story& story) {
  write_steps(out, teller, story);
  teller.write_solution(out, story, teller.symbols.description().goal);
}

// A character's reason is told when it is new, and not again for each further step of the same plan.
std::string prose_of_steps(const JsonList& steps) {
  std::string prose;
  std::map<std::string, std::string> reasons;  // by character
  std::size_t number = 0;
  for (const Json& step : steps) {
    prose += fmt::format("{:3}. {}\n", ++number, text_of(step));
    for (const Json& reason : list_at(step, "reasons")) {
      const std::string told = string_at(reason, "goal") + boost::json::serialize(reason.at("mistaken"));
      if (std::exchange(reasons[string_at(reason, "character")], told) != told)
        prose += fmt::format("       ({})\n", text_of(reason));
    }
  }
  return steps.empty() ? "The goal holds from the start.\n" : prose;
}

std::vector<std::string> plan_lines(const Json& story) {
  const std::vector<IntendedStep> intended = intended_steps(story);
  const JsonList& steps = list_at(story, "steps");
  std::vector<std::string> lines;
  for (std::size_t done = 0; done <= steps.size(); ++done) {
    for (const IntendedStep& step : intended) {
      if (step.after == done) lines.push_back(fmt::format("(non-executed {})", step.action));
    }
    if (done < steps.size()) lines.push_back(string_at(steps[done], "action"));
  }
  return lines;
}

}  // namespace

std::vector<Json> SolveReport::stories() const {
  const protocol::StoryWriter teller{symbols(), narrator};
  std::vector<Json> events;
  events.reserve(solution.stories.size());
  for (const story::Story& story : solution.stories) {
    events.push_back(json::parse(protocol::json_line([&](protocol::Writer& out) {
      write_steps(out, teller, story);
      teller.write_structure(out, story, description().goal, true);
      protocol::StoryWriter::write_links(out, story);
    })));
  }
  return events;
}

std::string as_json(const SolveReport& report) {
  const protocol::StoryWriter teller{report.symbols(), report.narrator};
  const std::span stories(report.solution.stories);
  return protocol::json_line([&](protocol::Writer& out) {
    protocol::write_verdict(out, report.solution, report.effort);
    if (stories.empty()) {
      out.list("steps", std::span<const std::string>());
      teller.write_structure(out, {}, report.description().goal);
      if (report.diagnosis) protocol::write_diagnosis(out, *report.diagnosis);
      return;
    }
    write_solved_story(out, teller, stories.front());
    out.objects("alternatives", stories.subspan(1),
                [&](const story::Story& story) { write_solved_story(out, teller, story); });
  });
}

std::string unsearched_json(const protocol::SearchStats& effort) {
  return protocol::json_line([&](protocol::Writer& out) {
    protocol::write_verdict(out, {}, effort);
    for (const char* list : {"steps", "intended", "conflicts"}) out.list(list, std::span<const std::string>());
    out.field("ending", nullptr);
  });
}

std::string as_prose(const SolveReport& report) {
  std::string prose;
  std::size_t number = 0;
  for (const Json& story : report.stories()) {
    if (number++ > 0) prose += '\n';
    if (report.solution.stories.size() > 1) prose += fmt::format("Story {}\n\n", number);
    prose += prose_of_steps(list_at(story, "steps"));
    if (has(story, "ending")) prose += fmt::format("\nEnding: {}\n", text_of(story.at("ending")));
    prose += prose_of_intentions(story);
  }
  return prose;
}

std::string as_plan(const SolveReport& report) {
  const std::string& problem = report.description().problem_name;
  std::string plans;
  std::size_t number = 0;
  for (const Json& story : report.stories()) {
    const std::string suffix = ++number == 1 ? "" : fmt::format("-{}", number);
    plans += fmt::format("(define (plan {0}-solution{1})\n  (:problem {0})\n  (:steps {2}))\n", problem, suffix,
                         fmt::join(plan_lines(story), "\n          "));
  }
  return plans;
}

}  // namespace agley::cli
