// `agley lsp`: the language server.
#include <CLI/CLI.hpp>

#include "server/cli/commands.hpp"
#include "server/lsp/server.hpp"

namespace agley::cli {
namespace {

void add_lsp(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("lsp", "Serve an editor by the Language Server Protocol");
  command.add_flag("--stdio")->description("Use standard input and output, as it always does. Some editors pass this");
  command.callback([] { lsp::serve_editor(); });
}

const Registration<Command> kLspCommand{{"lsp", add_lsp}};

}  // namespace
}  // namespace agley::cli
