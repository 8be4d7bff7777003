// Stands in for VS Code's API. What the extension itself calls is recorded in `seen`. Whatever else the language
// client asks for is a blank that can be called, constructed or extended.

function blank() {
  return new Proxy(function () {}, {
    get: (target, key) => (key === "then" || typeof key === "symbol" ? undefined : (target[key] ??= blank())),
    apply: () => blank(),
    construct: () => blank(),
  });
}

const orBlank = (known) => new Proxy(known, { get: (target, key) => (key in target ? target[key] : blank()) });

export function standIn(settings, editedFile) {
  const seen = { commands: {}, output: [], messages: [], opened: [], providers: [] };
  const say = async (message) => void seen.messages.push(message);
  const known = {
    version: "1.82.0",
    Uri: { parse: (text) => text },
    commands: orBlank({ registerCommand: (name, run) => void (seen.commands[name] = run) }),
    env: { appName: "stand-in", language: "en", openExternal: (url) => seen.opened.push(url) },
    languages: new Proxy({}, { get: (_, name) => () => (seen.providers.push(name), blank()) }),
    window: orBlank({
      activeTextEditor: { document: { uri: { scheme: "file", fsPath: editedFile } } },
      createOutputChannel: () => orBlank({ appendLine: (line) => seen.output.push(line) }),
      showErrorMessage: say,
      showInformationMessage: say,
      tabGroups: orBlank({ all: [] }),
      visibleTextEditors: [],
    }),
    workspace: orBlank({
      getConfiguration: () => ({ get: (key, fallback) => settings[key] ?? fallback }),
      notebookDocuments: [],
      rootPath: undefined,
      textDocuments: [],
      workspaceFolders: undefined,
    }),
  };
  return { vscode: orBlank(known), seen };
}
