// Hands elements to the debugger, which gives each the number that Chrome knows it by.

import { gone, idOf } from './nodes.js';

// Deep serialization numbers a thousand elements in one reply, but crashes the page's process on an
// element that has a shadow root of the browser's own, as <input> does. These have none.
const SERIALIZABLE = new Set(
  `article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span html a button label
  li ul ol dl dt dd table thead tbody tfoot tr td th form i b u em strong small code pre
  svg g path rect circle ellipse polygon polyline line`.split(/\s+/),
);

/** @type {Element[]} */
let held = [];

/** Whether an element is cheap to hand over. @param {Element} el */
export function isSerializable(el) {
  return SERIALIZABLE.has(el.localName) || (el instanceof HTMLElement && el.localName.includes('-'));
}

/** An answer as JSON, followed by the elements that are safe to send. The rest are held. @param {object} answer @param {Element[]} nodes */
export function handOver(answer, nodes) {
  const sent = nodes.filter(isSerializable);
  held = nodes.filter((el) => !isSerializable(el));
  return [JSON.stringify({ ...answer, sent: sent.map(idOf), held: held.map(idOf), gone: gone.splice(0) }), ...sent];
}

/** The elements that the last handover held back, for the debugger to take one by one. */
export function takeHeld() {
  return held.splice(0);
}
