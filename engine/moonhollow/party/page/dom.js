// Making elements. A string always becomes text, so no name or speech can become markup.

export const byId = (id) => document.getElementById(id);

/** `spec` is a tag with classes, such as "p.hint". Of the properties, "--x" sets a CSS variable. */
export function el(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, children);
}

/** Replaces what it holds. Lists are flattened, and what is empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(9).filter(Boolean));
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

export function icon(name, colour = "") {
  const use = svg("use", { href: `art/icons.svg#${name}` });
  const picture = svg("svg", { class: "icon", "aria-hidden": "true" }, use);
  picture.style.color = colour;
  return picture;
}

export const face = (key) => el("img.face", { src: `art/${key}.webp`, alt: "", draggable: false });

export const button = (text, onclick, kind = "", properties = {}) =>
  el(`button.${kind}`, { type: "button", onclick, ...properties }, text);

/** A link that is selected whole at a tap, ready to be copied. */
export const linkBox = (value, label) =>
  el("input", { value, readOnly: true, onfocus: ({ target }) => target.select(), "aria-label": label });

export const chip = ({ text, colour }) => el("span.chip", { "--colour": colour }, text);

const drawn = new WeakMap();

/** Redraws only when `subject` has changed, so that news never takes a button from under a finger. */
export function draw(element, subject, parts) {
  const summary = JSON.stringify(subject);
  if (drawn.get(element) === summary) return;
  drawn.set(element, summary);
  const nameOf = (control) => control.id || control.name || control.ariaLabel || control.textContent;
  const focused = element.contains(document.activeElement) && nameOf(document.activeElement);
  fill(element, parts());
  [...element.querySelectorAll("button, input, select")].find((each) => nameOf(each) === focused)?.focus();
}

let toastTimer;

export function toast(text) {
  const note = fill(byId("toast"), text);
  note.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.hidden = true), 3000 + 50 * text.length);
}
