// Which part of a scene is on the screen.

/**
 * @typedef {{x: number, y: number, zoom: number}} Pose The point at the centre, and pixels a unit.
 * @typedef {{left: number, right: number, top: number, bottom: number}} Box
 */

const FLIGHT_MS = 450;

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  width = 1;
  height = 1;
  /** @type {{from: Pose, to: Pose, start: number} | undefined} */
  #flight;

  /** @returns {Pose} Where it is, or will be when its flight ends. */
  get goal() {
    return this.#flight?.to ?? { x: this.x, y: this.y, zoom: this.zoom };
  }

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.zoom + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (y - this.y) * this.zoom + this.height / 2;
  }

  /**
   * Keeps the scene where it is when the canvas changes size, as when the panel opens.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.x += (width - this.width) / 2 / this.zoom;
    this.y += (height - this.height) / 2 / this.zoom;
    Object.assign(this, { width, height });
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#flight = undefined;
    this.x -= dx / this.zoom;
    this.y -= dy / this.zoom;
  }

  /**
   * Zooms around a point of the screen.
   * @param {number} x
   * @param {number} y
   * @param {number} zoom
   */
  zoomAt(x, y, zoom) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.zoom = zoom;
    this.pan(dx, dy);
  }

  /**
   * @param {Box} box
   * @param {number} closest The greatest zoom to use.
   * @returns {Pose}
   */
  framing({ left, right, top, bottom }, closest) {
    const fits = Math.min(this.width / (right - left), this.height / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.min(0.92 * fits, closest) };
  }

  /** @param {Pose} pose */
  jump({ x, y, zoom }) {
    this.#flight = undefined;
    Object.assign(this, { x, y, zoom });
  }

  /** @param {Pose} to */
  fly(to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.jump(to);
    else this.#flight = { from: { x: this.x, y: this.y, zoom: this.zoom }, to, start: performance.now() };
  }

  /** Moves a flight on, and says whether it lasts. */
  advance() {
    if (!this.#flight) return false;
    const { from, to, start } = this.#flight;
    const time = (performance.now() - start) / FLIGHT_MS;
    if (time >= 1) {
      this.jump(to);
      return false;
    }
    const eased = time * time * (3 - 2 * time);
    const ratio = from.zoom / to.zoom;
    this.zoom = from.zoom / ratio ** eased;
    // Travelling in step with the width of the view keeps the goal on the screen.
    const travelled = Math.abs(ratio - 1) < 0.01 ? eased : (1 - ratio ** eased) / (1 - ratio);
    this.x = from.x + (to.x - from.x) * travelled;
    this.y = from.y + (to.y - from.y) * travelled;
    return true;
  }
}
