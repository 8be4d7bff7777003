#include "server/lsp/server.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <thread>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "server/lsp/completion.hpp"
#include "server/lsp/hover.hpp"
#include "server/lsp/inbox.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/outline.hpp"
#include "server/lsp/publisher.hpp"
#include "server/lsp/rename.hpp"

namespace agley::lsp {
namespace {

constexpr int kFullSync = 1;
constexpr int kErrorMessage = 1;
constexpr int kWarningMessage = 2;

class Server {
 public:
  [[noreturn]] void run() {
    std::thread([this] { inbox_.read_all(stdin); }).detach();
    for (;;) {
      Inbox::Item item = inbox_.take();
      if (const auto* end = std::get_if<EndOfInput>(&item)) {
        if (!end->fault.empty()) fmt::print(stderr, "agley: error: {}\n", end->fault);
        exit_now();
      }
      logging_failure([&] {
        if (auto* result = std::get_if<SlowResult>(&item)) workspace_.accept(std::move(*result));
        if (const auto* incoming = std::get_if<Incoming>(&item)) receive(*incoming);
      });
      if (phase_ == Phase::Running && inbox_.empty())
        logging_failure([&] { publisher_.publish(workspace_.all_states()); });
    }
  }

 private:
  enum class Phase : std::uint8_t { New, Running, ShutDown };

  // A slow check cannot be interrupted and the input cannot be unblocked, so neither thread is waited for.
  [[noreturn]] void exit_now() {
    documents_.remove_copies();
    std::_Exit(phase_ == Phase::ShutDown ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  // For work that has no request to fail.
  static void logging_failure(const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      send_call(stdout, "window/logMessage", {{"type", kErrorMessage}, {"message", error.what()}});
    }
  }

  void receive(const Incoming& incoming) {
    const Json& message = incoming.message;
    const Json& id = param(message, "/id");
    const auto* method = param(message, "/method").if_string();
    if (incoming.refusal) {
      send_error(stdout, id, *incoming.refusal);
    } else if (method != nullptr && id.is_null()) {
      take_notice(*method, param(message, "/params"));
    } else if (method != nullptr) {
      respond(id, *method, param(message, "/params"));
    } else if (!message.is_object() ||
               !(message.get_object().contains("result") || message.get_object().contains("error"))) {
      send_error(stdout, id, {RpcCode::InvalidRequest, "expected an object with a method"});
    }
  }

  void take_notice(std::string_view method, const Json& params) {
    if (method == "exit") exit_now();
    if (phase_ != Phase::Running) return;
    if (method == "initialized") {
      watch_files();
    } else if (method == "textDocument/didChange") {
      workspace_.note_edit(documents_.change(params));
    } else if (method == "textDocument/didOpen") {
      documents_.open(params);
      workspace_.note_files_changed();
    } else if (method == "textDocument/didClose") {
      documents_.close(params);
      workspace_.note_files_changed();
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.note_files_changed();
    }
  }

  void respond(const Json& id, std::string_view method, const Json& params) {
    try {
      send_result(stdout, id, answer(method, params));
    } catch (const RpcError& error) {
      send_error(stdout, id, error);
    } catch (const pddl::InputError& error) {
      send_error(stdout, id, {RpcCode::RequestFailed, error.what()});
    } catch (const std::exception& error) {
      send_error(stdout, id, {RpcCode::InternalError, error.what()});
    }
  }

  Json answer(std::string_view method, const Json& params) {
    if (phase_ == Phase::New) {
      if (method != "initialize") throw RpcError(RpcCode::ServerNotInitialized, "send initialize first");
      return initialize(params);
    }
    if (phase_ == Phase::ShutDown) throw RpcError(RpcCode::InvalidRequest, "the server has been shut down");
    if (method == "initialize") throw RpcError(RpcCode::InvalidRequest, "the server has been initialized already");
    if (method == "shutdown") {
      phase_ = Phase::ShutDown;
      return nullptr;
    }
    return answer_about_document(method, params);
  }

  Json answer_about_document(std::string_view method, const Json& params) {
    PlaceWriter writer(documents_);
    const auto state = [&]() -> const ProjectState& { return workspace_.state_of(document_path(params)); };
    const auto cursor = [&] { return documents_.cursor_of(params); };
    if (method == "textDocument/completion") return complete(state(), cursor(), writer);
    if (method == "textDocument/hover") return hover_.describe(state(), cursor(), takes_markdown(), writer);
    if (method == "textDocument/definition") return find_definitions(*state().latest, cursor(), writer);
    if (method == "textDocument/references") {
      return find_references(*state().latest, cursor(), param(params, "/context/includeDeclaration") != false, writer);
    }
    if (method == "textDocument/documentSymbol") {
      return outline(*state().latest, documents_.source_of(document_path(params)),
                     can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"), writer);
    }
    if (method == "textDocument/prepareRename") return prepare_rename(*state().latest, cursor(), writer);
    if (method != "textDocument/rename")
      throw RpcError(RpcCode::MethodNotFound, fmt::format("unknown method {}", method));
    workspace_.note_files_changed();  // an edit must fit the files as they are now, and not every editor watches them
    const Renaming renaming = plan_rename(*state().latest, cursor(), string_param(params, "/newName"));
    if (!renaming.caution.empty()) {
      send_call(stdout, "window/showMessage", {{"type", kWarningMessage}, {"message", renaming.caution}});
    }
    return workspace_edit(renaming.edits, writer);
  }

  Json initialize(const Json& params) {
    phase_ = Phase::Running;
    client_ = param(params, "/capabilities");
    JsonObject offered{{"positionEncoding", "utf-16"}, {"hoverProvider", true},          {"definitionProvider", true},
                       {"referencesProvider", true},   {"documentSymbolProvider", true}, {"renameProvider", true}};
    offered["textDocumentSync"] = JsonObject{{"openClose", true}, {"change", kFullSync}, {"save", true}};
    offered["completionProvider"].emplace_object()["triggerCharacters"] = JsonArray{"(", "?", ":", "{", " "};
    if (can("/textDocument/rename/prepareSupport"))
      offered["renameProvider"].emplace_object()["prepareProvider"] = true;
    return JsonObject{{"capabilities", offered},
                      {"serverInfo", JsonObject{{"name", "agley"}, {"version", AGLEY_VERSION}}}};
  }

  void watch_files() const {
    if (!can("/workspace/didChangeWatchedFiles/dynamicRegistration")) return;
    JsonObject watcher;
    watcher["globPattern"] = "**/*.{pddl,json,txt,po}";
    JsonObject registration{{"id", "files"}, {"method", "workspace/didChangeWatchedFiles"}};
    registration["registerOptions"].emplace_object()["watchers"].emplace_array().emplace_back(std::move(watcher));
    JsonObject params;
    params["registrations"].emplace_array().emplace_back(std::move(registration));
    send_call(stdout, "client/registerCapability", std::move(params), "watch");
  }

  bool can(std::string_view capability) const { return param(client_, capability) == true; }
  bool takes_markdown() const { return param(client_, "/textDocument/hover/contentFormat/0") == "markdown"; }

  Phase phase_ = Phase::New;
  Json client_;
  Inbox inbox_;
  Documents documents_;
  SlowChecks slow_checks_{[this](SlowResult result) { inbox_.add(std::move(result)); }};
  Workspace workspace_{documents_, slow_checks_};
  Publisher publisher_{documents_, stdout};
  Hover hover_;
};

}  // namespace

void serve_editor() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  Server().run();
}

}  // namespace agley::lsp
