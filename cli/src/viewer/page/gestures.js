// Turns the events of a mouse, a wheel or fingers into what they mean.

/** @import { Dot } from "./painter.js" */

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Actions
 * @property {() => Dot[]} dots What is on the screen.
 * @property {(dot: Dot | undefined, at: Point) => void} hover
 * @property {(dot: Dot | undefined) => void} click
 * @property {(dot: Dot | undefined, dx: number, dy: number) => void} drag Without a dot, a pan.
 * @property {(at: Point, factor: number) => void} zoom
 */

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;

/**
 * @param {HTMLElement} canvas
 * @param {Actions} actions
 */
export function watchGestures(canvas, actions) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {Dot | undefined} */
  let held;
  let dragging = false;
  const pointOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    dragging = pressed.size > 1;
    held = dragging ? undefined : dotAt(actions.dots(), pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [now, before] = [pointOf(event), pressed.get(event.pointerId)];
    if (!before) return actions.hover(dotAt(actions.dots(), now), now);
    dragging ||= distance(now, before) >= SLOP;
    if (!dragging) return;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((point) => point !== now);
    if (other) actions.zoom(other, distance(now, other) / Math.max(1, distance(before, other)));
    else actions.drag(held, now.x - before.x, now.y - before.y);
  });
  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => actions.hover(undefined, pointOf(event)));
  canvas.addEventListener("click", () => dragging || actions.click(held));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as small steps with the control key.
      actions.zoom(pointOf(event), Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)));
    },
    { passive: false },
  );
}

/**
 * A first click opens the panel or moves the scene, so that the second may land on anything. It is
 * caught before it gets there.
 * @returns {(action: () => void) => void} For a first click to say what a second would do.
 */
export function watchSecondClicks() {
  /** @type {(() => void) | undefined} */
  let pending;
  const swallow = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) pending = undefined;
    if (!pending) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click" && event.detail === 2) pending();
  };
  for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"])) addEventListener(type, swallow, true);
  return (action) => (pending = action);
}

/**
 * An open circle is taken by its name or its rim, which leaves its inside for panning.
 * @param {Dot[]} dots
 * @param {Point} at
 */
function dotAt(dots, at) {
  const labelled = (/** @type {Dot} */ { label }) =>
    label && label.left <= at.x && at.x <= label.right && label.top <= at.y && at.y <= label.bottom;
  return (
    dots.find((dot) => dot.open && labelled(dot)) ??
    dots.findLast((dot) => !dot.open && distance(dot, at) <= dot.r + 2) ??
    dots.find(labelled) ??
    dots.findLast((dot) => dot.open && Math.abs(distance(dot, at) - dot.r) <= 2)
  );
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
