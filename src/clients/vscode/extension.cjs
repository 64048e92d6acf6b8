// Runs `citevet --lsp` with the user's settings, from when a file that it may concern is opened.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// VS Code has no language for most of these, so they go by name. The server is silent on a file
// that turns out not to be citation data.
const EXTENSIONS = `bib bibtex biblatex bbl ris nbib enw ciw mrk cff json jsonl xml nxml yaml yml csv tsv
  tex ltx md markdown qmd rmd typ`.split(/\s+/);
const inEitherCase = (word) => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const DOCUMENTS = [
  { scheme: "file", pattern: `**/*.{${EXTENSIONS.map(inEitherCase).join(",")}}` },
  { scheme: "file", language: "bibtex" },
  { scheme: "untitled", language: "bibtex" },
];

let client;
let lastChange = Promise.resolve();

function serverOf(context, settings) {
  const options = ["select", "ignore"].flatMap((name) => settings.get(name).map((rule) => `--${name}=${rule}`));
  if (settings.get("pedantic")) {
    options.push("--pedantic");
  }
  if (settings.get("dialect") !== "auto") {
    options.push(`--dialect=${settings.get("dialect")}`);
  }
  if (settings.get("baseline")) {
    options.push(`--baseline=${settings.get("baseline")}`);
  }
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "citevet.exe" : "citevet");
  return { command: settings.get("path") || bundled, args: ["--lsp", ...options] };
}

async function start(context, outputChannel) {
  const concerned = vscode.workspace.textDocuments.some((document) => vscode.languages.match(DOCUMENTS, document));
  if (client || !concerned) {
    return;
  }
  const settings = vscode.workspace.getConfiguration("citevet");
  client = new LanguageClient("citevet", serverOf(context, settings), {
    documentSelector: DOCUMENTS,
    // Pushed findings also reach the files that are not in view.
    initializationOptions: { push: true, verify: settings.get("verify") },
    outputChannel,
  });
  await client.start();
}

async function stop() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.dispose();
  }
}

function activate(context) {
  const output = vscode.window.createOutputChannel("citevet");
  // One change at a time. The client has already shown any failure to the user.
  const inTurn = (step) => (lastChange = lastChange.then(step).catch((error) => output.appendLine(String(error))));
  const ensure = () => inTurn(() => start(context, output));
  const restart = () => {
    inTurn(stop);
    return ensure();
  };
  context.subscriptions.push(
    output,
    vscode.workspace.onDidOpenTextDocument(ensure),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("citevet") && restart()),
    vscode.commands.registerCommand("citevet.restart", restart),
    vscode.commands.registerCommand("citevet.fixAll", fixAll),
  );
  ensure();
}

// Asks our server alone, since VS Code's own command would run every extension's fixes.
async function fixAll() {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !client?.isRunning()) {
    return;
  }
  const actions = await client.sendRequest("textDocument/codeAction", {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: client.code2ProtocolConverter.asRange(new vscode.Range(0, 0, document.lineCount, 0)),
    context: { diagnostics: [], only: ["source.fixAll"] },
  });
  if (!actions?.length) {
    vscode.window.setStatusBarMessage("citevet has no safe fix for this file", 4000);
    return;
  }
  const action = actions[0].edit ? actions[0] : await client.sendRequest("codeAction/resolve", actions[0]);
  await vscode.workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(action.edit));
}

module.exports = { activate, deactivate: stop };
