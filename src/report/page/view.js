// A view is what the reader has chosen. It lives in the page's address, so a link keeps it.
// It names rules and files, and so still means the same in the next night's report.

import { LEVELS } from "./data.js";

export const WHOLE_VIEW = {
  levels: LEVELS.join(), rule: "", file: "", search: "", fixable: "", order: "level", page: "1",
};

export function readView() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(
    Object.entries(WHOLE_VIEW).map(([name, usual]) => [name, given.get(name) ?? usual]));
}

// Back undoes one choice, and a word that is being typed is one choice.
export function writeView(view, isTyping) {
  const chosen = Object.entries(view).filter(([name, value]) => value !== WHOLE_VIEW[name]);
  const address = new URL(location.href);
  address.hash = new URLSearchParams(chosen).toString();
  if (isTyping && history.state?.isTyping) {
    history.replaceState({ isTyping }, "", address);
  } else if (address.href !== location.href) {
    history.pushState({ isTyping }, "", address);
  }
}
