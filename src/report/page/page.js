// Shows the findings that html.c put into the page. Their text only ever becomes text nodes.

const LEVELS = ["error", "warning", "note"];
const PAGE_SIZE = 100;

const find = (selector) => document.querySelector(selector);
const data = JSON.parse(find("#data").textContent);
const controls = find("#filters").elements;
const findings = data.findings.map(([file, line, column, level, rule, message, excerpt, notes, fix]) => (
  { file, line, column, level, rule, message, excerpt, notes, fix }
));
const ORDERS = {
  level: LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level)),
  place: findings,
};

let shown = findings;
let first = 0;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const numeral = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
const noFindings = () => ({ error: 0, warning: 0, note: 0 });
const total = (counts) => counts.error + counts.warning + counts.note;

// Explanations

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

function explain(rule) {
  find("#rule-name").textContent = rule.name;
  find("#rule-help").replaceChildren(...markdown(rule.help));
  find("#explanation").showModal();
}

// The list of findings

function sourceLine(className, [before, marked, after]) {
  return element("pre", className, before.trimStart(), element("mark", "", marked), after);
}

function fixParts([title, isSafe, fixed]) {
  const option = element("code", "option", isSafe ? "--fix" : "--fix --unsafe");
  return [element("p", "aside", title, " ", option), ...(fixed ? [sourceLine("fixed", fixed)] : [])];
}

function findingItem({ file, line, column, level, rule, message, excerpt, notes, fix }) {
  const ruleButton = element("button", "rule", element("code", "", data.rules[rule].name));
  ruleButton.title = "Explain this rule";
  ruleButton.addEventListener("click", () => explain(data.rules[rule]));
  const place = element("code", "place", `${data.files[file]}:${line}:${column}`);
  const item = element("li", level,
    element("div", "head", element("span", "level", level), ruleButton, place),
    element("p", "message", message));
  if (excerpt.some(Boolean)) {
    item.append(sourceLine("source", excerpt));
  }
  item.append(...notes.map((note) => element("p", "aside", note)), ...(fix ? fixParts(fix) : []));
  return item;
}

function showPage() {
  const page = shown.slice(first, first + PAGE_SIZE);
  const isPaged = shown.length > PAGE_SIZE;
  const range = isPaged ? `${numeral(first + 1)}–${numeral(first + page.length)} of ` : "";
  find("#count").textContent = range + counted(shown.length, "finding");
  find("#findings").replaceChildren(...page.map(findingItem));
  for (const button of document.querySelectorAll("[data-step]")) {
    const target = first + button.dataset.step * PAGE_SIZE;
    button.hidden = !isPaged;
    button.disabled = target < 0 || target >= shown.length;
  }
}

function turnPage(step) {
  first += step * PAGE_SIZE;
  showPage();
  find("#count").focus();
}

// The chart

function ruleBar(rule, counts, most) {
  const track = element("span", "track");
  for (const level of LEVELS.filter((name) => counts[name] > 0)) {
    const part = track.appendChild(element("span", level));
    part.style.width = `${100 * counts[level] / most}%`;
  }
  const { name, summary } = data.rules[rule];
  const bar = element("button", "bar",
    element("code", "", name), track, element("span", "number", numeral(total(counts))));
  const isChosen = controls.rule.value === String(rule);
  bar.title = summary;
  bar.value = rule;
  bar.setAttribute("aria-pressed", isChosen);
  bar.addEventListener("click", () => {
    controls.rule.value = isChosen ? "" : rule;
    applyFilters();
    find(`.bar[value="${rule}"]`).focus();
  });
  return bar;
}

function showChart(countsByRule) {
  const rows = [...countsByRule.entries()]
    .filter(([, counts]) => total(counts) > 0)
    .sort(([, a], [, b]) => total(b) - total(a));
  find("#bars").replaceChildren(...LEVELS.flatMap((level) => {
    const bars = rows
      .filter(([, counts]) => LEVELS.find((name) => counts[name] > 0) === level)
      .map(([rule, counts]) => ruleBar(rule, counts, total(rows[0][1])));
    return bars.length > 0 ? [element("h3", level, `${level}s`), ...bars] : [];
  }));
}

// Filters

function searchText(finding) {
  const { file, rule, message, excerpt } = finding;
  finding.searchText ??=
    [data.files[file], data.rules[rule].name, message, excerpt.join("")].join("\n").toLowerCase();
  return finding.searchText;
}

function chosen(select) {
  const index = select.value === "" ? null : Number(select.value);
  return (candidate) => index === null || index === candidate;
}

// The chart ignores the rule filter and the level counts ignore the level filter, so that each
// shows what another choice would give.
function applyFilters() {
  const isFile = chosen(controls.file);
  const isRule = chosen(controls.rule);
  const levels = new Set(LEVELS.filter((level) => controls[level].checked));
  const words = controls.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const countsByLevel = noFindings();
  const countsByRule = data.rules.map(noFindings);
  shown = [];
  for (const finding of ORDERS[controls.order.value]) {
    const { file, level, rule } = finding;
    if (isFile(file) && words.every((word) => searchText(finding).includes(word))) {
      countsByLevel[level] += isRule(rule) ? 1 : 0;
      countsByRule[rule][level] += levels.has(level) ? 1 : 0;
      if (isRule(rule) && levels.has(level)) {
        shown.push(finding);
      }
    }
  }
  for (const level of LEVELS) {
    find(`#filters .${level} output`).textContent = numeral(countsByLevel[level]);
  }
  first = 0;
  showChart(countsByRule);
  showPage();
}

function addOptions(select, names) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const [index, name] of [...names.entries()].sort(([, a], [, b]) => compare(a, b))) {
    select.append(new Option(name, index));
  }
}

function setUpControls() {
  const form = find("#filters");
  addOptions(controls.rule, data.rules.map((rule) => rule.name));
  addOptions(controls.file, data.files);
  form.addEventListener("input", applyFilters);
  form.addEventListener("submit", (event) => event.preventDefault());
  controls.clear.addEventListener("click", () => {
    form.reset();
    applyFilters();
  });
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => turnPage(Number(button.dataset.step)));
  }
  form.hidden = find("main").hidden = findings.length === 0;
}

function omissions() {
  const missing = data.rules.map((rule) => rule.count);
  for (const { rule } of findings) {
    missing[rule] -= 1;
  }
  return data.rules.flatMap(({ name }, rule) => (missing[rule] === 0 ? [] : [
    `The page has no room for ${counted(missing[rule], "more finding")} of ${name}. `
    + "The jsonl format lists them all.",
  ]));
}

function showSummary() {
  const { totals, version } = data;
  find("#summary").textContent =
    `${totals.findings ? counted(totals.findings, "finding") : "No findings"} in `
    + `${counted(totals.records, "record")} from ${counted(totals.files, "file")}, `
    + `checked by citevet ${version}.`;
  const problems = [...data.problems, ...omissions()];
  for (const problem of problems) {
    find("#problems ul").append(element("li", "", problem));
  }
  find("#problems").hidden = problems.length === 0;
}

showSummary();
setUpControls();
applyFilters();
