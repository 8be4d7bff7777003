// `agley check`: every error and warning of a world, for a person or an editor.
#include "planner/analysis/check.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "planner/pddl/diagnostic_sink.hpp"
#include "protocol/json/writer.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/common.hpp"
#include "server/cli/common_flags.hpp"
#include "server/cli/extension.hpp"
#include "server/sessions/stranded.hpp"
#include "server/store/location.hpp"

namespace agley::cli {
namespace {

struct CheckArguments {
  std::string domain;
  std::string problem;
  std::string store;
  std::string world_name;
  bool strict = false;
  bool json = false;
  CommandExtensions extensions;
};

// What is found besides the world's own faults, if it loads.
struct CheckExtras {
  std::optional<sessions::SessionTrial> trial;
  std::string world_name;  // in the store
};

// One error for each reason, since an edit strands most of its sessions alike.
void add_stranded(const sessions::SessionTrial& trial, pddl::Diagnostics& faults) {
  std::map<std::string, std::size_t> by_reason;
  for (const sessions::StrandedSession& session : trial.stranded) ++by_reason[session.reason];
  for (const auto& [reason, count] : by_reason) {
    faults.push_back(
        {pddl::Severity::Error, {}, fmt::format("{} would not open: {}", pddl::counted(count, "session"), reason)});
  }
}

// Ids are keys, and what this prints ends up in build logs, so a session is known by its label and its time.
void write_trial(protocol::Writer& out, const CheckExtras& extras, const sessions::SessionTrial& trial) {
  out.object("sessions", [&] {
    out.field("world", extras.world_name);
    out.field("tried", trial.tried);
    out.list("missing", trial.missing);
    out.objects("stranded", trial.stranded, [&](const sessions::StrandedSession& session) {
      out.field("label", session.listing.label);
      out.field("created", session.listing.created);
      out.field("reason", session.reason);
    });
  });
}

// The loader's diagnostics come first, and have no code.
analysis::CheckResult find_faults(const CheckArguments& arguments, CheckExtras& extras) {
  pddl::Diagnostics loading;
  analysis::CheckResult report;
  try {
    play::LoadedWorld loaded = load_problem(arguments.domain, arguments.problem, loading);
    report = analysis::check(loaded, arguments.problem.empty() ? arguments.domain : "");
    for (const auto& extension : arguments.extensions) extension->prepare(loaded);
    if (!arguments.store.empty()) {
      extras.world_name = arguments.world_name.empty() ? loaded.name : arguments.world_name;
      extras.trial = sessions::try_sessions(*store::read_store(arguments.store), extras.world_name, loaded);
      add_stranded(*extras.trial, loading);
    }
  } catch (const pddl::InputError& error) {
    loading.insert(loading.end(), error.diagnostics().begin(), error.diagnostics().end());
  }
  std::vector<analysis::Warning> faults;
  for (pddl::Diagnostic& diagnostic : loading) faults.push_back({{}, std::move(diagnostic)});
  report.warnings.insert(report.warnings.begin(), faults.begin(), faults.end());
  return report;
}

// Read back from `FILE:LINE:COLUMN: error: `, so that the two can never differ.
std::pair<std::size_t, std::size_t> line_and_column(const pddl::Place& place) {
  const std::string rendered = pddl::render({pddl::Severity::Error, place, ""});
  const std::size_t end = rendered.rfind(": error", rendered.find('\n'));
  const std::size_t column = rendered.rfind(':', end - 1);
  const std::size_t line = rendered.rfind(':', column - 1);
  return {std::stoul(rendered.substr(line + 1)), std::stoul(rendered.substr(column + 1))};
}

void write_fault(protocol::Writer& out, const analysis::Warning& fault) {
  const pddl::Diagnostic& diagnostic = fault.diagnostic;
  out.field("severity", diagnostic.severity == pddl::Severity::Error ? "error" : "warning");
  out.text_or_null("code", fault.code);
  out.field("message", diagnostic.message);
  out.field("rendered", pddl::render(diagnostic));
  if (!diagnostic.place.source) return;
  const auto [line, column] = line_and_column(diagnostic.place);
  out.field("file", diagnostic.place.source->name);
  out.field("line", line);
  out.field("column", column);
}

// A translation that has only been begun would hide every other fault.
void print_faults(const std::vector<analysis::Warning>& faults) {
  constexpr std::size_t kMissingShown = 10;
  std::size_t missing = 0;
  for (const analysis::Warning& fault : faults) {
    const bool is_missing = fault.code == "translation_missing";
    missing += is_missing ? 1 : 0;
    if (!is_missing || missing <= kMissingShown) print_diagnostics({fault.diagnostic});
  }
  if (missing > kMissingShown)
    print_result(fmt::format("note: {} more translations are missing, which --json lists.\n", missing - kMissingShown));
}

ExitStatus run_check(const CheckArguments& arguments) {
  CheckExtras extras;
  const analysis::CheckResult report = find_faults(arguments, extras);
  const std::vector<analysis::Warning>& faults = report.warnings;
  const auto errors = std::ranges::count(faults, pddl::Severity::Error,
                                         [](const analysis::Warning& fault) { return fault.diagnostic.severity; });
  const auto warnings = std::ssize(faults) - errors;
  if (arguments.json) {
    print_result(protocol::json_line([&](protocol::Writer& out) {
      out.field("errors", errors);
      out.field("warnings", warnings);
      out.objects("diagnostics", faults, [&](const analysis::Warning& fault) { write_fault(out, fault); });
      if (!report.undecided.empty()) out.list("undecided", report.undecided);
      for (const auto& extension : arguments.extensions) extension->write_json(out);
      if (extras.trial) write_trial(out, extras, *extras.trial);
    }));
  } else {
    print_faults(faults);
    for (const auto& extension : arguments.extensions) print_result(extension->prose());
    if (extras.trial) {
      print_result(fmt::format("The store has {} of \"{}\", and {} would be stranded.\n",
                               pddl::counted(extras.trial->tried, "session"), extras.world_name,
                               extras.trial->stranded.size()));
    }
    for (const std::string& note : report.undecided) print_result(fmt::format("note: {}.\n", note));
    print_result(
        fmt::format("{} error{}, {} warning{}.\n", errors, errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s"));
  }
  return errors > 0 || (arguments.strict && warnings > 0) ? ExitStatus::BadInput : ExitStatus::Success;
}

}  // namespace

void add_check(CLI::App& app, ExitStatus& status) {
  const auto arguments = std::make_shared<CheckArguments>();
  CLI::App& command = *app.add_subcommand("check", "Report a world's errors, and its parts that can never matter");
  add_problem_paths(command, arguments->domain, arguments->problem);
  command.add_flag("--strict", arguments->strict, "Fail on warnings too");
  command.add_flag("--json", arguments->json, "Print one JSON object, for editors");
  arguments->extensions = extend(command, "check");
  CLI::Option* store =
      command.add_option("--store", arguments->store, "Also try this store's sessions in the world, changing nothing")
          ->type_name("PLACE");
  command.add_option("--as", arguments->world_name, "The world's name in that store, if it is not the folder's")
      ->type_name("NAME")
      ->needs(store);
  command.callback([arguments, &status] { status = run_check(*arguments); });
}

}  // namespace agley::cli
