// DOM helpers. Data reaches the page only as text nodes and properties, so a name can never become markup.

export const byId = (id) => document.getElementById(id);
export const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// `name` is the id of a symbol in icons.svg.
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.classList.add("icon");
  use.setAttribute("href", `icons.svg#${name}`);
  svg.append(use);
  return svg;
}

export function iconButton(name, label, onclick) {
  const properties = { type: "button", className: "quiet square", ariaLabel: label, title: label, onclick };
  return element("button", properties, icon(name));
}

// setText and setChildren skip unchanged content, which preserves a text selection and an open drop-down list.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function setChildren(parent, children) {
  const isSame = (child, i) => child.isEqualNode(parent.children[i]);
  if (children.length !== parent.children.length || !children.every(isSame)) parent.replaceChildren(...children);
}

// As setChildren, for a list whose controls are made anew. The focus stays at its place among them.
export function setControls(parent, children) {
  const controls = () => all("input, button", parent);
  const focused = controls().indexOf(document.activeElement);
  setChildren(parent, children);
  controls()[focused]?.focus();
}

export function takeOnlyDigits(input) {
  input.addEventListener("input", () => {
    const digits = (text) => text.replace(/\D/g, "");
    const caret = digits(input.value.slice(0, input.selectionStart)).length;
    input.value = digits(input.value);
    input.setSelectionRange(caret, caret);
  });
}
