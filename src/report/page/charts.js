// The charts of findings by rule and by file, with the largest bars first.

import { LEVELS } from "./data.js";
import { button, counted, element, fill, numeral } from "./dom.js";
import { total } from "./narrow.js";

const NARROW_SCREEN = matchMedia("(max-width: 60rem)");

function bar([name, counts], most, chosen, choose) {
  const levels = LEVELS.filter((level) => counts[level] > 0);
  const track = element("span", "track");
  for (const level of levels) {
    track.appendChild(element("span", level)).style.width = `${100 * counts[level] / most}%`;
  }
  const node = button("bar", () => choose(name === chosen ? "" : name),
    element("code", "", element("bdi", "", name)), track, element("span", "number", numeral(total(counts))));
  node.value = name;
  node.title = `${name}: ${levels.map((level) => counted(counts[level], level)).join(", ")}`;
  node.setAttribute("aria-label", node.title);
  node.setAttribute("aria-pressed", name === chosen);
  return node;
}

// Returns a function that draws the counts. `room` is how many bars show until the reader asks for
// all, on a wide screen and on a narrow one.
export function chart(section, room, choose) {
  const bars = section.querySelector(".bars");
  const more = section.querySelector(".more");
  let isOpen = false;
  let rows = [];
  let chosen = "";

  function draw() {
    const focused = bars.contains(document.activeElement) ? document.activeElement.value : null;
    const limit = NARROW_SCREEN.matches ? room.narrow : room.wide;
    const drawn = rows.filter(([name], index) => isOpen || index < limit || name === chosen);
    fill(bars, drawn.map((row) => bar(row, total(rows[0][1]), chosen, choose)));
    [...bars.children].find((node) => node.value === focused)?.focus({ preventScroll: true });
    more.hidden = rows.length <= limit;
    more.textContent = isOpen ? "Show fewer" : `Show all ${numeral(rows.length)}`;
    more.setAttribute("aria-expanded", isOpen);
  }

  more.addEventListener("click", () => {
    isOpen = !isOpen;
    draw();
  });
  NARROW_SCREEN.addEventListener("change", draw);
  return (countsByName, chosenName) => {
    rows = [...countsByName].sort(([, a], [, b]) => total(b) - total(a));
    chosen = chosenName;
    draw();
  };
}
