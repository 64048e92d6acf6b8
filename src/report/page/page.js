// Ties the controls, the address and the list of findings together.

import { card } from "./cards.js";
import { chart } from "./charts.js";
import { LEVELS, data, findings } from "./data.js";
import { counted, fill, find, numeral } from "./dom.js";
import { narrow, total } from "./narrow.js";
import { showOverview } from "./overview.js";
import { WHOLE_VIEW, readView, writeView } from "./view.js";
import { saveWorklist } from "./worklist.js";

const PAGE_SIZE = 100;
const MOST_PRINTED = 10000; // over a thousand sheets

const form = find("#filters");
const controls = form.elements;
const { compare } = new Intl.Collator("en", { numeric: true });
const NAMES = { rule: data.rules.map((rule) => rule.name).sort(compare), file: [...data.files].sort(compare) };
const drawRules = chart(find("#chart"), { wide: 12, narrow: 5 }, (rule) => change({ rule }));
const drawFiles = chart(find("#files"), { wide: 8, narrow: 3 }, (file) => change({ file }));

let current = readView();
let narrowed = null;

// The list

function pageIndex() {
  const last = Math.ceil(narrowed.listed.length / PAGE_SIZE);
  return Math.max(Math.min(Number.parseInt(current.page, 10) || 1, last), 1) - 1;
}

function remark({ listed, unlisted, isSearch }) {
  if (unlisted > 0) {
    return isSearch
      ? `The search cannot see ${counted(unlisted, "finding")} that the page has no room for.`
      : `The page has room for ${numeral(listed.length)} of them.`;
  }
  const records = new Set(listed.map(({ record }) => record).filter((record) => record?.isCounted));
  const fixable = listed.filter(({ fixing }) => fixing).length;
  return listed.length === 0 ? "" : `In ${counted(records.size, "record")}; ${numeral(fixable)} with a fix.`;
}

function showList(first, size) {
  const { listed, unlisted, isSearch } = narrowed;
  const page = listed.slice(first, first + size);
  const count = listed.length + (isSearch ? 0 : unlisted);
  const range = page.length > 0 && page.length < count
    ? `${numeral(first + 1)}–${numeral(first + page.length)} of ` : "";
  find("#count").textContent = range + counted(count, "finding");
  fill(find("#findings"), page.map(card));
  for (const step of document.querySelectorAll("[data-step]")) {
    const target = first + step.dataset.step * size;
    step.hidden = listed.length <= size;
    step.disabled = target < 0 || target >= listed.length;
  }
}

const showPage = () => showList(pageIndex() * PAGE_SIZE, PAGE_SIZE);

// The controls

// A link may name a rule or file that this report lacks. It then shows as chosen, with no findings.
function showOptions(name, countsByName) {
  const select = controls[name];
  const names = !current[name] || NAMES[name].includes(current[name]) ? NAMES[name] : [current[name], ...NAMES[name]];
  fill(select, [select.options[0], ...names.map((item) => (
    new Option(`${item} (${countsByName.has(item) ? numeral(total(countsByName.get(item))) : 0})`, item)
  ))]);
  select.value = current[name];
}

function showControls() {
  for (const level of LEVELS) {
    controls[level].checked = current.levels.split(",").includes(level);
    find(`#filters .${level} output`).textContent = numeral(narrowed.byLevel[level]);
  }
  showOptions("rule", narrowed.byRule);
  showOptions("file", narrowed.byFile);
  controls.fixable.checked = Boolean(current.fixable);
  controls.order.value = current.order === "place" ? "place" : "level";
  if (controls.search.value !== current.search) {
    controls.search.value = current.search;
  }
}

function readControls() {
  return {
    levels: LEVELS.filter((level) => controls[level].checked).join(),
    rule: controls.rule.value,
    file: controls.file.value,
    search: controls.search.value,
    fixable: controls.fixable.checked ? "yes" : "",
    order: controls.order.value,
  };
}

// Paper has no controls, so it says what was chosen.
function choicesInWords() {
  const chosen = ["levels", "rule", "file", "search", "fixable"].filter((name) => current[name] !== WHOLE_VIEW[name]);
  return chosen.length === 0 ? "" : `Narrowed to ${chosen.map((name) => `${name}: ${current[name]}`).join("; ")}.`;
}

function show() {
  narrowed = narrow(current);
  showControls();
  drawRules(narrowed.byRule, current.rule);
  drawFiles(narrowed.byFile, current.file);
  find("#remark").textContent = remark(narrowed);
  find("#choices").textContent = choicesInWords();
  find("#download").disabled = find("#print").disabled = narrowed.listed.length === 0;
  showPage();
}

function change(choices, isTyping = false) {
  const isScrolledPastHead = find("#count").getBoundingClientRect().top < 0;
  current = { ...current, page: "1", ...choices };
  writeView(current, isTyping);
  show();
  if (isScrolledPastHead) {
    scrollTo(0, 0);
  }
}

function turnPage(step) {
  current.page = String(pageIndex() + 1 + step);
  writeView(current, false);
  showPage();
  find("#count").focus();
}

function download() {
  const omitted = narrowed.unlisted === 0 ? [] : [
    ["", `This list lacks up to ${counted(narrowed.unlisted, "finding")}; --format csv writes them all`],
  ];
  saveWorklist(narrowed.listed, [...data.problems, ...omitted]);
}

function listen() {
  form.addEventListener("input", ({ target }) => change(readControls(), target === controls.search));
  form.addEventListener("submit", (event) => event.preventDefault());
  controls.clear.addEventListener("click", () => change(WHOLE_VIEW));
  for (const step of document.querySelectorAll("[data-step]")) {
    step.addEventListener("click", () => turnPage(Number(step.dataset.step)));
  }
  find(".skip").addEventListener("click", () => find("#count").focus());
  find("#download").addEventListener("click", download);
  find("#print").addEventListener("click", () => print());
  addEventListener("beforeprint", () => showList(0, MOST_PRINTED));
  addEventListener("afterprint", showPage);
  addEventListener("popstate", () => {
    current = readView();
    show();
  });
}

showOverview();
form.hidden = find("main").hidden = findings.length === 0;
find("#files").hidden = data.totals.files < 2 && data.files.length < 2;
listen();
show();
