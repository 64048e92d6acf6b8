// The list of findings. A file's text reaches the page only as textContent.
const PAGE = 100;
const LONGEST_PREVIEW = 80;
const list = document.getElementById("findings");
const more = document.getElementById("more");

function remarkOn(fix) {
  const written = fix.edits.map((edit) => edit.text.trim()).join(" ").trim();
  const preview = written && written.length <= LONGEST_PREVIEW ? `Writes “${written}”. ` : "";
  return preview + (fix.safe ? "" : "This may change the meaning.");
}

function cardOf(finding, actions) {
  const card = document.getElementById("card").content.firstElementChild.cloneNode(true);
  const fill = (selector, text, onclick = null) => Object.assign(card.querySelector(selector), { textContent: text, onclick });
  card.className = finding.severity;
  fill(".level", finding.severity);
  fill(".rule", finding.rule, () => actions.explain(finding.rule));
  fill(".place", actions.placeName(finding), () => actions.goTo(finding));
  fill(".message", finding.message);
  if (finding.fix && actions.canApply(finding)) {
    fill(".apply", finding.fix.title, () => actions.apply(finding));
    fill(".aside", remarkOn(finding.fix));
  } else {
    card.querySelector(".offer").remove();
  }
  return card;
}

export function showCards(findings, actions) {
  // Someone who works down the list by keyboard goes on from the card that takes this one's place.
  const focused = [...list.children].findIndex((card) => card.contains(document.activeElement));
  const showUpTo = (count) => {
    list.append(...findings.slice(list.children.length, count).map((finding) => cardOf(finding, actions)));
    more.hidden = count >= findings.length;
  };
  const focus = (index) => (list.children[index]?.querySelector(".place") ?? document.getElementById("findings-title")).focus();
  const shown = Math.max(PAGE, list.children.length);
  list.replaceChildren();
  showUpTo(shown);
  if (focused >= 0) {
    focus(Math.min(focused, list.children.length - 1));
  }
  more.onclick = () => {
    const first = list.children.length;
    showUpTo(first + PAGE);
    focus(first);
  };
}
