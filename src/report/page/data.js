// Names what html.c put into the page.

import { find } from "./dom.js";

export const LEVELS = ["error", "warning", "note"];
export const data = JSON.parse(find("#data").textContent);

// A work is spelt out once, and 1 stands for it until the next.
function workReader() {
  let last = null;
  return (item) => {
    if (Array.isArray(item)) {
      const [id, title, people, doi, year, isCounted] = item;
      last = { id, title, people, doi, year, isCounted };
    }
    return item ? last : null;
  };
}

const readRecord = workReader();
const readReference = workReader();

// `fixing` is "safe", "unsafe", or empty if --fix cannot mend it.
export const findings = data.findings.map(([
  file, rule, level, fixing, line, column, message, excerpt, notes,
  record, reference, field, value, suggestion, fix,
]) => ({
  file: data.files[file], rule: data.rules[rule], level, fixing, count: 1,
  line, column, message, excerpt, notes,
  record: readRecord(record), reference: readReference(reference), field, value, suggestion, fix,
}));

// Of the findings that the page has no room for, it knows how many there are of each kind.
export const unlisted = data.unlisted.map(([file, rule, level, fixing, count]) => (
  { file: data.files[file], rule: data.rules[rule], level, fixing, count }
));
