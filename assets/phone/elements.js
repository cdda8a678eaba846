// Makes the page's elements. Every string becomes text, so a name can never become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no ${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
export function make(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...present(children));
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...present(children));
  return made;
}

/**
 * @param {string} text
 * @param {() => void} pressed
 * @param {string} [classes]
 * @param {string} [name] What a screen reader calls it, if its text is only a sign.
 */
export function button(text, pressed, classes = "", name = "") {
  const made = make("button", classes, text);
  made.type = "button";
  if (name) made.setAttribute("aria-label", name);
  made.addEventListener("click", pressed);
  return made;
}

/**
 * @param {string} text
 * @param {boolean} on
 * @param {() => void} pressed
 */
export function toggle(text, on, pressed) {
  const made = button(text, pressed);
  made.setAttribute("aria-pressed", String(on));
  return made;
}

/**
 * @param {string} text
 * @param {boolean} on
 * @param {(on: boolean) => void} changed
 */
export function tick(text, on, changed) {
  const box = make("input", "");
  box.type = "checkbox";
  box.checked = on;
  box.addEventListener("change", () => changed(box.checked));
  return make("label", "tick", box, text);
}

/** @type {WeakMap<Element, string>} */
const filledFor = new WeakMap();

/**
 * Fills an element again only if its facts have changed, so that nothing is swapped from under a thumb.
 * @param {Element} holder
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function fill(holder, facts, build) {
  const written = JSON.stringify(facts);
  if (filledFor.get(holder) === written) return;
  filledFor.set(holder, written);
  const scrolled = holder.querySelector(".scrolls")?.scrollTop ?? 0;
  holder.replaceChildren(...present(build()));
  holder.querySelector(".scrolls")?.scrollTo(0, scrolled);
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}
