// Upright rectangles in the CSS pixels of this frame's viewport.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number}} Point */

/** @type {Box} */
export const EVERYWHERE = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

/** @returns {Box} */
export function viewport() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** How large the viewport is, and where in the page it stands. */
export function viewPlace() {
  return { width: innerWidth, height: innerHeight, x: scrollX, y: scrollY };
}

/** @param {number} left @param {number} top */
export function scrollView(left, top) {
  scrollTo({ left, top, behavior: 'instant' });
  return viewPlace();
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function overlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function around(a, b) {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** The box without a rim, as far as it has one to spare. @param {Box} box @param {number} rim @returns {Box} */
export function inset(box, rim) {
  const [x, y] = [box.right - box.left, box.bottom - box.top].map((length) => Math.min(rim, length / 2));
  return { left: box.left + x, top: box.top + y, right: box.right - x, bottom: box.bottom - y };
}

/** The box of a drawn shape, with room for the stroke of a straight line, which has no breadth of its own. @param {Box} box @returns {Box} */
export function withStroke({ left, top, right, bottom }) {
  const [x, y] = [right === left && bottom > top, bottom === top && right > left].map(Number);
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

/** A copy that JSON can carry, and whose sides are read without a call into the browser. @param {Box} box */
export function plain({ left, top, right, bottom }) {
  return { left, top, right, bottom };
}

/** Whether both sides are longer than least. @param {Box} box */
export function hasSize(box, least = 0) {
  return box.right - box.left > least && box.bottom - box.top > least;
}

/** The part of the viewport's area that the box would fill. @param {Box} box */
export function shareOfViewport(box) {
  return hasSize(box) ? ((box.right - box.left) * (box.bottom - box.top)) / (innerWidth * innerHeight) : 0;
}

/** How far a box lies outside the view: zero when any of it is inside. @param {Box} box @param {Box} view */
export function distance(box, view) {
  if (hasSize(overlap(box, view))) return 0;
  return Math.max(1, view.top - box.bottom, box.top - view.bottom, view.left - box.right, box.left - view.right);
}

/** The point at fractions of a box's width and height. @param {Box} box */
export function pointIn(box, fx = 0.5, fy = 0.5) {
  return { x: box.left + (box.right - box.left) * fx, y: box.top + (box.bottom - box.top) * fy };
}
