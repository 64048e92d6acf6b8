// The text pane: one file at a time, with its findings underlined.
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";

const MOST_UNDERLINED = 5000;

export class Editor {
  constructor(parent, onEdit) {
    this.extensions = [
      lineNumbers(),
      history(),
      keymap.of([...standardKeymap, ...historyKeymap]),
      placeholder("Paste BibTeX, RIS, CSL JSON, Crossref XML, MARC…"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The text that is checked" }),
      EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
    ];
    this.view = new EditorView({ parent });
  }

  show(text, isEditable, keepsPlace) {
    const top = this.view.scrollDOM.scrollTop;
    this.view.setState(EditorState.create({ doc: text, extensions: [this.extensions, EditorState.readOnly.of(!isEditable)] }));
    this.view.scrollDOM.scrollTop = keepsPlace ? top : 0;
  }

  // citevet's columns count code points, and the editor's count UTF-16 units.
  position(number, column) {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const { text } = line;
    if (!/[\u{10000}-\u{10ffff}]/u.test(text)) {
      return line.from + Math.min(column - 1, text.length);
    }
    return line.from + [...text].slice(0, column - 1).join("").length;
  }

  range(finding) {
    const from = this.position(finding.line, finding.column);
    return { from, to: Math.max(from, this.position(finding.end_line, finding.end_column)) };
  }

  underline(findings) {
    const diagnostics = findings.slice(0, MOST_UNDERLINED).map((finding) => ({
      ...this.range(finding),
      severity: finding.severity === "note" ? "info" : finding.severity,
      message: finding.message,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  select(finding) {
    const { from, to } = this.range(finding);
    this.view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.view.focus();
  }
}
