// Saves findings as --format csv writes them (worklist.c and csv.c).

import { element } from "./dom.js";

const HEADINGS = "\ufeffpath,line,record,title,field,value,severity,rule,message,suggestion\r\n";

function cell(text) {
  const line = text.trim().replace(/ +/g, " ");
  return line && `"${/^[=+\-@＝＋－＠]/.test(line) ? "'" : ""}${line.replaceAll('"', '""')}"`;
}

function worklistRow({ file, line, record, field, value, level, rule, message, suggestion }) {
  const texts = [record?.id ?? "", record?.title ?? "", field, value, level, rule.name, message, suggestion];
  return `${[cell(file), line, ...texts.map(cell)].join()}\r\n`;
}

// `problems` are [path, message], for what the list lacks.
export function saveWorklist(listed, problems) {
  const problemRows = problems.map(([path, message]) => `${cell(path)},,,,,,"error",,${cell(message)},\r\n`);
  const file = new Blob([HEADINGS, listed.map(worklistRow).join(""), problemRows.join("")], { type: "text/csv" });
  const link = element("a", "");
  link.href = URL.createObjectURL(file);
  link.download = "citevet-findings.csv";
  link.click();
  URL.revokeObjectURL(link.href);
}
