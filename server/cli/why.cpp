// `agley why`: the `why` request, without a server.
#include <memory>

#include "planner/play/story_settings.hpp"
#include "server/cli/advice_prose.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/common.hpp"
#include "server/cli/common_flags.hpp"

namespace agley::cli {
namespace {

struct WhyArguments {
  std::string domain;
  std::string problem;
  protocol::WhyQuestion question;
  world::StateEdit state;
  bool no_detours = false;
  std::uint32_t max_steps_each = 0;  // 0 for the world's
  std::uint32_t max_cast = 0;
  bool json = false;
  std::int64_t max_nodes = 1'000'000;
  std::int64_t max_ms = 10'000;
};

ExitStatus run_why(const WhyArguments& arguments) {
  const protocol::WhyQuestion& question = arguments.question;
  if (question.step.empty() && (question.plan.empty() || !question.before.empty())) {
    throw std::runtime_error("give a --step to ask about, or else a --plan alone");
  }
  if (!arguments.problem.empty() && !question.plan.empty()) {
    throw std::runtime_error("--plan needs a world's folder, whose world.json names the player");
  }
  const world::Clock::time_point start = world::Clock::now();
  pddl::Diagnostics warnings;
  const play::LoadedWorld loaded = load_problem(arguments.domain, arguments.problem, warnings);
  print_diagnostics(warnings);

  story::StorySettings settings = loaded.story;
  settings.believability.no_detours |= arguments.no_detours;
  if (arguments.max_steps_each > 0) settings.direction.max_steps_each = arguments.max_steps_each;
  if (arguments.max_cast > 0) settings.direction.max_cast = arguments.max_cast;
  const world::Deadline deadline{.time = start + std::chrono::milliseconds(arguments.max_ms)};
  const world::Situation situation = loaded.world.situate(arguments.state, deadline);
  const protocol::WhyAnswer answer =
      protocol::answer_why(question, situation, std::move(settings), play::authors_goal(situation.description()),
                           {arguments.max_nodes, start, deadline});
  const auto write_answer = [&](protocol::Writer& out) { protocol::write_why(out, answer); };
  print_result(arguments.json ? protocol::json_line(write_answer) : prose_of(answer));
  return answer.outcome == "explained" || answer.outcome == "thwarted" ? ExitStatus::Success : ExitStatus::NoStory;
}

}  // namespace

void add_why(CLI::App& app, ExitStatus& status) {
  const auto arguments = std::make_shared<WhyArguments>();
  protocol::WhyQuestion& question = arguments->question;
  CLI::App& command = *app.add_subcommand("why", "Say why a step is explained or not, or why a plan is unopposed");
  add_problem_paths(command, arguments->domain, arguments->problem);
  command.add_option("--step", question.step, "The step to ask about")->type_name("STEP");
  command.add_option("--before", question.before, "The steps that come before it")->type_name("STEP");
  command.add_option("--plan", question.plan, "The player's whole plan")->type_name("STEP");
  command.add_option("--add", arguments->state.add, "Facts to add at the start")->type_name("FACT");
  command.add_option("--remove", arguments->state.remove, "Facts to remove at the start")->type_name("FACT");
  command.add_flag("--no-detours", arguments->no_detours, "Forbid steps that a character's plan could do without");
  add_count(command, "--max-steps-each", "Steps that one character may take between two of the player's",
            arguments->max_steps_each, story::kLoosestPace)
      .default_str("the world's");
  add_count(command, "--max-cast", "Characters who may act, the player apart", arguments->max_cast, story::kLoosestPace)
      .default_str("the world's");
  add_budget_flags(command, arguments->max_nodes, arguments->max_ms);
  command.add_flag("--json", arguments->json, "Print the fields of the `why` event");
  command.callback([arguments, &status] { status = run_why(*arguments); });
}

}  // namespace agley::cli
