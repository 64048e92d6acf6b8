// Works out which findings a view holds, and what other choices would give.

import { LEVELS, findings, unlisted } from "./data.js";

const BY_LEVEL = LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level));
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", "’": "'" };

function folded(text) {
  return text.toLowerCase().normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđıßæœ’]/g, (letter) => PLAIN_LETTERS[letter]);
}

// A DOI may be pasted as a link, and a name with a comma after it.
function searchWords(search) {
  return folded(search).split(/\s+/)
    .map((word) => word.replace(/^(doi:|(https?:\/\/)?(dx\.)?doi\.org\/)(?=10\.)/, ""))
    .map((word) => word.replace(/(?<=.)[,;]$/, ""))
    .filter(Boolean);
}

function workHolds(work, word) {
  if (!work) {
    return false;
  }
  work.searchText ??= folded([work.id, work.title, work.people, work.doi, work.year || ""].join("\n"));
  return work.searchText.includes(word);
}

function findingHolds(finding, word) {
  const { file, rule, message, excerpt, value, record, reference } = finding;
  finding.searchText ??= folded([file, rule.name, message, excerpt.join(""), value].join("\n"));
  return finding.searchText.includes(word) || workHolds(record, word) || workHolds(reference, word);
}

const noFindings = () => ({ error: 0, warning: 0, note: 0 });
export const total = (counts) => counts.error + counts.warning + counts.note;

function countUnder(countsByName, name, { level, count }) {
  if (!countsByName.has(name)) {
    countsByName.set(name, noFindings());
  }
  countsByName.get(name)[level] += count;
}

// Each of the three tallies ignores its own filter. Returns whether the item is in the view.
function tallier(view, result) {
  const levels = new Set(view.levels.split(","));
  return (item) => {
    if (view.fixable && !item.fixing) {
      return false;
    }
    const isLevel = levels.has(item.level);
    const isRule = !view.rule || view.rule === item.rule.name;
    const isFile = !view.file || view.file === item.file;
    result.byLevel[item.level] += isRule && isFile ? item.count : 0;
    if (isLevel && isFile) {
      countUnder(result.byRule, item.rule.name, item);
    }
    if (isLevel && isRule) {
      countUnder(result.byFile, item.file, item);
    }
    return isLevel && isRule && isFile;
  };
}

// `unlisted` counts the view's findings that the page has no room for. A search cannot see those,
// so with one they are left out of the tallies.
export function narrow(view) {
  const newTallies = () => ({ byLevel: noFindings(), byRule: new Map(), byFile: new Map() });
  const tallies = newTallies();
  const words = searchWords(view.search);
  const isSearch = words.length > 0;
  const listed = (view.order === "place" ? findings : BY_LEVEL)
    .filter((finding) => words.every((word) => findingHolds(finding, word)))
    .filter(tallier(view, tallies));
  const others = unlisted.filter(tallier(view, isSearch ? newTallies() : tallies));
  return { ...tallies, listed, isSearch, unlisted: others.reduce((sum, { count }) => sum + count, 0) };
}
