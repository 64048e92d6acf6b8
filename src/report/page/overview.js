// What the whole run came to, and what the page does not show.

import { data, unlisted } from "./data.js";
import { counted, element, fill, find, numeral } from "./dom.js";

function share(part, whole) {
  const percent = 100 * part / whole;
  if (part < whole && percent > 99) {
    return "over 99%";
  }
  return part > 0 && percent < 1 ? "under 1%" : `${Math.round(percent)}%`;
}

function figure(count, ...caption) {
  return element("li", "", element("strong", "", numeral(count)), " ", element("span", "", ...caption));
}

function showFigures({ findings, records, affected, safe, unsafe }) {
  const ofRecords = `of ${counted(records, "record")} affected`;
  fill(find("#figures"), findings === 0 ? [] : [
    figure(affected, records > 0 ? `${ofRecords} (${share(affected, records)})` : ofRecords),
    figure(safe, "can be fixed with ", element("code", "", "--fix")),
    figure(unsafe, "more with ", element("code", "", "--fix --unsafe")),
  ]);
}

function rulesOffLine({ rulesOff, selection }) {
  const cause = selection ? ["by ", element("code", "", selection)] : ["in the configuration"];
  const head = element("summary", "", `${counted(rulesOff.length, "usual rule")} did not run, turned off `, ...cause, ".");
  return element("details", "", head, rulesOff.join(", "));
}

function showHidden(hidden, { passedOver, partlyRead }) {
  const lines = [
    hidden.baseline && `The baseline ${hidden.baseline} hides ${counted(hidden.inBaseline, "finding")}.`,
    hidden.rulesOff.length > 0 && rulesOffLine(hidden),
    hidden.idleRules && `These house rules never applied: ${hidden.idleRules}.`,
    passedOver > 0 && `Passed over as no citation data: ${counted(passedOver, "file")}.`,
    partlyRead > 0 && `${counted(partlyRead, "file")} could be read only in part; an error says where.`,
  ].filter(Boolean);
  fill(find("#hidden"), lines.map((line) => element("li", "", line)));
}

function omissions() {
  const missing = new Map();
  for (const { rule, count } of unlisted) {
    missing.set(rule.name, (missing.get(rule.name) ?? 0) + count);
  }
  return [...missing].map(([name, count]) => (
    `The page counts, but has no room to list, ${counted(count, "more finding")} of ${name}. `
    + "--format csv lists them all."
  ));
}

export function showOverview() {
  const { totals, version, hidden } = data;
  find("#summary").textContent =
    `${totals.findings ? counted(totals.findings, "finding") : "No findings"} in `
    + `${counted(totals.records, "record")} from ${counted(totals.files, "file")}, `
    + `checked by citevet ${version}${hidden.hasNotes || hidden.selection ? "" : " without --pedantic's notes"}.`;
  showFigures(totals);
  showHidden(hidden, totals);
  const problems = [...data.problems.map((parts) => parts.filter(Boolean).join(": ")), ...omissions()];
  fill(find("#problems ul"), problems.map((problem) => element("li", "", problem)));
  find("#problems").hidden = problems.length === 0;
}
