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

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A mark in the colour of a node kind (a dot) or an edge kind (a dash).
 * @param {string} kind
 * @param {"dot" | "dash"} shape
 */
export function swatch(kind, shape = "dot") {
  const mark = element("span", shape);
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
