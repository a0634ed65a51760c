// Colours and text on the canvas, in the style sheet's palette and font.

import { element } from "./dom.js";

export class Pen {
  #context;
  #family = getComputedStyle(document.body).fontFamily;
  /** @type {Map<string, string>} */
  #colours = new Map();
  /** @type {Map<string, number>} */
  #widths = new Map();

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  forgetColours() {
    this.#colours.clear();
  }

  /**
   * Sets the colour of what is drawn next.
   * @param {string} name A variable of the style sheet.
   * @param {number} alpha
   */
  ink(name, alpha) {
    let colour = this.#colours.get(name);
    if (!colour) {
      // Only an element's computed colour settles `light-dark()`.
      const probe = document.body.appendChild(element("span", ""));
      probe.style.color = `var(--${name})`;
      colour = getComputedStyle(probe).color;
      probe.remove();
      this.#colours.set(name, colour);
    }
    this.#context.fillStyle = this.#context.strokeStyle = colour;
    this.#context.globalAlpha = alpha;
  }

  /**
   * @param {string} text
   * @param {string} font
   */
  measure(text, font) {
    const key = `${font} ${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      this.#context.font = `${font} ${this.#family}`;
      width = this.#context.measureText(text).width;
      this.#widths.set(key, width);
    }
    return width;
  }

  /**
   * @param {string} text
   * @param {string} font
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   * @param {number} alpha
   */
  write(text, font, x, y, colour, alpha, halo = true) {
    const context = this.#context;
    context.font = `${font} ${this.#family}`;
    context.textBaseline = "middle";
    if (halo) {
      this.ink("ground", 0.8 * alpha);
      context.lineJoin = "round";
      context.lineWidth = 3.5;
      context.strokeText(text, x, y);
    }
    this.ink(colour, alpha);
    context.fillText(text, x, y);
  }
}
