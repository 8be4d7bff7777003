// `agley lsp`: version 3.17 of the Language Server Protocol, for a world's files. docs/editors.md says what it does.
//
//   rpc, inbox                  frame and queue the messages
//   documents, project          the open buffers, and the world or pair that each belongs to
//   reading, workspace          the loader's quick half, run again after each change
//   slow_checks, publisher      its slow half, and the diagnostics of both
//   completion, hover, ...      one request each, answered from a reading
#pragma once

namespace agley::lsp {

// Serves one editor on standard input and output, and then ends the process: with 0 after `shutdown`, and else with 1.
[[noreturn]] void serve_editor();

}  // namespace agley::lsp
