// A card for each finding.

import { button, element } from "./dom.js";
import { explain } from "./explain.js";

const FIX_OPTIONS = { safe: "--fix", unsafe: "--fix --unsafe" };
const TITLE_LENGTH = 160;

function sourceLine(className, [before, marked, after]) {
  return element("pre", className, before.trimStart(), element("mark", "", marked), after);
}

function fixParts([title, fixed], fixing) {
  const option = fixing ? [" ", element("code", "option", FIX_OPTIONS[fixing])] : [];
  return [element("p", "aside", title, ...option), ...(fixed ? [sourceLine("fixed", fixed)] : [])];
}

function shortened(text) {
  const characters = [...text];
  return characters.length > TITLE_LENGTH ? `${characters.slice(0, TITLE_LENGTH).join("")}…` : text;
}

// "Moss on old walls · Varga et al. 2019 · 10.5555/moss.7"
function workLine(lead, { id, title, people, doi, year }) {
  const [first, ...others] = people.split("; ");
  const byline = [shortened(first.split(", ")[0]), others.length > 0 && "et al.", year];
  const details = [byline.filter(Boolean).join(" "), shortened(doi || id)].filter(Boolean);
  const parts = [...(title ? [element("cite", "", shortened(title))] : []), ...details];
  const isolated = parts.map((part) => element("bdi", "", part));
  return parts.length === 0 ? [] : [
    element("p", "work", lead, ...isolated.flatMap((part, index) => (index ? [" · ", part] : [part]))),
  ];
}

export function card(finding) {
  const { file, line, column, level, rule, message, excerpt, notes, record, reference, fix } = finding;
  const ruleButton = button("rule", () => explain(rule), element("code", "", rule.name));
  ruleButton.title = "Explain this rule";
  const place = element("code", "place", `${file}:${line}:${column}`);
  return element("li", level,
    element("div", "head", element("span", "level", level), ruleButton, place),
    ...(record ? workLine("", record) : []),
    ...(reference?.title ? workLine("↳ ", reference) : []),
    element("p", "message", message),
    ...(excerpt.some(Boolean) ? [sourceLine("source", excerpt)] : []),
    ...notes.map((note) => element("p", "aside", note)),
    ...(fix ? fixParts(fix, finding.fixing) : []));
}
