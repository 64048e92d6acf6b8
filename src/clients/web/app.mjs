// The page's state, and what each control does to it.
import { showCards } from "./cards.mjs";
import { run } from "./command.mjs";
import { Editor } from "./editor.mjs";
import { applyEdits, bytesLike, isEditable, isHidden, manuscriptsIn, pack, plainPath, readFiles, textOf } from "./project.mjs";

const PASTED = "references.txt";
const PAUSE_MILLISECONDS = 250;
const EXAMPLE = `@book{varga2019,
  author    = {Varga, Ilse},
  title     = {Moss & old walls},
  publisher = {Fern Press},
  year      = {2019},
  isbn      = {978-0-306-40615-8},
}

@article{okoro2021,
  author  = {Okoro, Chidi},
  title   = {Peat cores of the north},
  journal = {Bog Letters},
  year    = {2021},
  pages   = {41--37},
  doi     = {https://doi.org/10.5555/bog.2021.4},
}
`;

const $ = (id) => document.getElementById(id);
// `files` is replaced and never changed, so a result can tell whether it is still current.
const state = { files: new Map(), zipName: null, shown: PASTED, findings: [], checked: null, earlier: [] };
const editor = new Editor($("editor"), edited);
let pause;
let checks = 0;

function edited(text) {
  state.files = new Map(state.files).set(state.shown, bytesLike(state.files.get(state.shown), text));
  state.earlier = []; // to undo a fix now would undo the typing too
  clearTimeout(pause);
  pause = setTimeout(check, PAUSE_MILLISECONDS);
}

function showFile(path) {
  const bytes = state.files.get(path);
  const canEdit = isEditable(bytes);
  editor.show(textOf(bytes), canEdit, path === state.shown);
  state.shown = $("file").value = path;
  $("file-remark").textContent = canEdit ? "" : "Read only, since it is not plain UTF-8";
  if (state.checked === state.files) {
    editor.underline(state.findings.filter((finding) => finding.path === path));
  }
}

function complain(text) {
  $("trouble").textContent = text;
  $("trouble").hidden = !text;
}

function commandLine(...options) {
  const paths = state.files.size === 1 ? [...state.files.keys()] : [$("scope").value];
  const notes = $("notes").checked ? ["--pedantic"] : [];
  return ["--format=jsonl", ...options, ...notes, "--", ...paths];
}

function showResult({ status, output, errors }) {
  const lines = errors.split("\n").filter(Boolean);
  const isComplaint = (line) => status === 2 && line.startsWith("citevet: ");
  complain(lines.filter(isComplaint).join("\n").replaceAll(/^citevet: /gm, "Not checked in full: "));
  // The summary's advice is about options, which the page has buttons for.
  $("status").textContent = lines.filter((line) => !isComplaint(line)).join("\n").replaceAll(/[;,] [^;,\n]*(--|-v\b)[^;\n]*/g, "");
  state.findings = output.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  for (const finding of state.findings) {
    finding.path = plainPath(finding.path);
  }
  state.checked = state.files;
  showCards(state.findings, cardActions);
  editor.underline(state.findings.filter((finding) => finding.path === state.shown));
  $("fix").disabled = !state.findings.some((finding) => finding.fix?.safe);
  $("undo").disabled = state.earlier.length === 0;
  $("download").disabled = isBlank();
  $("results").ariaBusy = "false";
}

const isBlank = () => state.files.size === 1 && state.files.get(PASTED)?.length === 0;

async function check() {
  const [turn, { files }] = [++checks, state];
  $("results").ariaBusy = "true";
  const slow = setTimeout(() => ($("status").textContent = "Checking…"), PAUSE_MILLISECONDS);
  const result = isBlank() ? { status: 0, output: "", errors: "" } : await run(commandLine(), files);
  clearTimeout(slow);
  if (turn === checks && files === state.files) {
    showResult(result);
  }
}

function change(files) {
  state.files = files;
  showFile(state.shown);
  return check();
}

function changeByFix(files) {
  state.earlier.push(state.files);
  return change(files);
}

const cardActions = {
  placeName: (finding) => (state.files.size > 1 ? `${finding.path}:${finding.line}` : `line ${finding.line}`),
  canApply: (finding) => state.files.has(finding.path) && isEditable(state.files.get(finding.path)),
  goTo(finding) {
    if (!state.files.has(finding.path)) {
      return; // it is inside an archive
    }
    if (finding.path !== state.shown) {
      showFile(finding.path);
    }
    editor.select(finding);
  },
  apply({ path, fix }) {
    if (state.checked !== state.files) {
      return; // its offsets are those of an earlier text
    }
    changeByFix(new Map(state.files).set(path, applyEdits(state.files.get(path), fix.edits)));
  },
  async explain(rule) {
    const { output, errors } = await run(["--explain", rule], state.files);
    $("explanation").querySelector("pre").textContent = output || errors;
    $("explanation").showModal();
  },
};

async function load(files, zipName = null) {
  Object.assign(state, { files, zipName, shown: null, earlier: [] });
  const paths = [...files.keys()].filter((path) => !isHidden(path)).sort();
  const scopes = manuscriptsIn(files).map((path) => new Option(`${path} and what it cites`, path));
  $("scope").replaceChildren(...scopes, new Option("every bibliography, in full", "."));
  $("file").replaceChildren(...paths.map((path) => new Option(path, path)));
  $("scope-label").hidden = files.size === 1 || scopes.length === 0;
  $("file-label").hidden = files.size === 1;
  $("file-name").hidden = files.size > 1;
  $("file-name").textContent = files.has(PASTED) ? "Your text" : paths[0];
  showFile(scopes[0]?.value ?? paths[0] ?? [...files.keys()][0]);
  await check();
  const first = state.files === files && state.findings.find((finding) => files.has(finding.path));
  if (first) {
    showFile(first.path);
  }
}

const loadText = (text) => load(new Map([[PASTED, new TextEncoder().encode(text)]]));

async function open(chosen) {
  try {
    const { files, zipName } = await readFiles(chosen);
    await load(files, zipName);
  } catch (error) {
    complain(`${chosen[0].name} could not be opened: ${error.message}`);
  }
}

async function applySafeFixes() {
  const { files } = state;
  const result = await run(commandLine("--fix"), files);
  if (files !== state.files) {
    return;
  }
  if (result.files) {
    await changeByFix(result.files);
  }
  if (result.status === 2) {
    complain(result.errors.split("\n").filter((line) => line.startsWith("citevet: ")).join("\n"));
  }
  $("undo").focus();
}

function download() {
  const [name, bytes] = pack(state.files, state.zipName);
  const isPastedBibtex = name === PASTED && /^\s*@\w+\s*[{(]/m.test(textOf(bytes));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: isPastedBibtex ? "references.bib" : name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

$("open").onclick = () => $("picker").click();
$("picker").onchange = ({ target }) => target.files.length > 0 && open([...target.files]).then(() => (target.value = ""));
$("example").onclick = () => loadText(EXAMPLE);
$("scope").onchange = $("notes").onchange = check;
$("file").onchange = () => showFile($("file").value);
$("fix").onclick = applySafeFixes;
$("undo").onclick = () => state.earlier.length > 0 && change(state.earlier.pop());
$("download").onclick = download;
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  document.body.classList.remove("dropping");
  if (event.dataTransfer.files.length === 0) {
    return;
  }
  event.preventDefault();
  open([...event.dataTransfer.files]);
};
loadText("");
