// Shows a rule's page in a dialog.

import { element, find } from "./dom.js";

function inlineMarkdown(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

function markdownBlock(block) {
  if (block.startsWith("## ")) {
    return element("h3", "", block.slice(3));
  }
  if (block.startsWith("- ")) {
    const items = block.split(/^- /m).slice(1);
    return element("ul", "", ...items.map((item) => element("li", "", ...inlineMarkdown(item))));
  }
  return element(block.startsWith("|") ? "pre" : "p", "", ...inlineMarkdown(block));
}

// As much Markdown as the rules' pages use: headings, lists, tables and code.
function markdown(text) {
  return text.split(/^```.*\n?/m).flatMap((part, index) => (
    index % 2 ? element("pre", "", part) : part.trim().split(/\n{2,}/).filter(Boolean).map(markdownBlock)
  ));
}

export function explain(rule) {
  find("#rule-name").textContent = rule.name;
  find("#rule-help").replaceChildren(...markdown(rule.help));
  find("#explanation").showModal();
}
