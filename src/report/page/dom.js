// Small helpers for building the page. Text from files only ever becomes text nodes.

export const find = (selector) => document.querySelector(selector);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

// For more children than a call can take as arguments.
export function fill(parent, children) {
  const fragment = new DocumentFragment();
  children.forEach((child) => fragment.append(child));
  parent.replaceChildren(fragment);
}

const NUMERALS = new Intl.NumberFormat("en");
export const numeral = (count) => NUMERALS.format(count);
export const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
