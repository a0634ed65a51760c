// Builds elements. Strings become text nodes, never markup.

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return /** @type {SVGElement} */ (made);
}

/**
 * @param {string} className
 * @param {() => void} press
 * @param {...(Node | string)} children
 */
export function button(className, press, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", press);
  return made;
}

/**
 * A button that a click or Space selects, and a double click or Enter opens.
 * @param {string} className
 * @param {{select: () => void, open: () => void}} actions
 * @param {...(Node | string)} children
 */
export function openable(className, { select, open }, ...children) {
  const made = button(className, select, ...children);
  // If the second click has replaced the drawing, the old button still gets this event.
  made.addEventListener("dblclick", () => made.isConnected && open());
  made.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    open();
  });
  return made;
}

/**
 * A name or a path that wraps between its words: `store/`, `Store.`, and within a long name `Create`.
 * @param {string} className
 * @param {string} text
 */
export function breakable(className, text) {
  const parts = text.split(/(?<=\/)|(?<=\.)(?![a-z]{1,6}\b)/);
  const words = parts.flatMap((part) => (part.length > 24 ? part.split(/(?<=_)|(?<=[a-z])(?=[A-Z])/) : part));
  return element("span", className, ...words.flatMap((word) => [word, element("wbr", "")]));
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A mark in the colour of a node kind (a dot) or an edge kind (a dash).
 * @param {string} kind
 * @param {"dot" | "dash"} form
 */
export function swatch(kind, form = "dot") {
  const mark = element("span", form);
  mark.style.setProperty("--colour", `var(--${kind})`);
  return mark;
}

/**
 * A link that acts within the page.
 * @param {string} className
 * @param {() => void} follow
 * @param {...(Node | string)} children
 */
export function anchor(className, follow, ...children) {
  const link = element("a", className, ...children);
  link.setAttribute("href", "#");
  link.addEventListener("click", (event) => {
    event.preventDefault();
    follow();
  });
  return link;
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}
