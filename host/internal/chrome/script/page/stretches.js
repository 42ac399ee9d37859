// Remembers the long stretches of rows that lie far from the view, so that the next reading need not measure each again.
//
// A stretch is forgotten when the markup in it or around it changes, or a style sheet does. Anything else that moves it,
// as scrolling does, shows at its ends, which are measured at each reading along with the controls that were hidden in it.

import { distance, hasSize, plain, viewport } from './box.js';
import { countsAsControl } from './near.js';
import { firstChildOf, lineage, nearestElement, nextSiblingOf, parentOf } from './nodes.js';
import { EVERY_CHANGE } from './watch.js';

/** @import {Box} from './box.js' */
/**
 * @typedef {{el: Element, box: Box}} Measured
 * @typedef {object} Stretch
 * @property {Element} parent
 * @property {Element[]} rows
 * @property {Measured[]} controls the declared ones in it, in document order
 * @property {Measured[]} witnesses what has to be where it was for the stretch to hold
 * @property {number} above how many of its controls lie above the view
 * @property {number} below
 * @property {number} expires
 */

const FEWEST_IN_STRETCH = 20;
const STRETCH_LIFETIME = 60_000;

/** @type {{stretches: Stretch[], screen: Box, observer: MutationObserver, timer: number} | undefined} */
let remembered;

/** @param {Box} a @param {Box} b */
function isSameBox(a, b) {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

/** @param {MutationRecord} record @param {Stretch} stretch */
function touchesStretch({ type, target, addedNodes, removedNodes }, { parent, rows }) {
  const sheets = 'style,link';
  const holdsSheet = (/** @type {Node} */ node) =>
    node instanceof Element && (node.matches(sheets) || node.querySelector(sheets));
  const up = lineage(nearestElement(target));
  if (!up.length || up[0].matches(sheets) || [...addedNodes, ...removedNodes].some(holdsSheet)) return true;
  if (up[0] === parent || (type === 'attributes' && target.contains(parent))) return true;
  // The rows may have been changed while they were out of the document, where nothing watched them.
  if ([...removedNodes].some((node) => node.contains(parent))) return true;
  return up.includes(parent) && rows.includes(up[up.indexOf(parent) - 1]);
}

/** @param {MutationRecord[]} records */
function forgetTouched(records) {
  if (!remembered) return;
  const isTouched = (/** @type {Stretch} */ stretch) =>
    records.length > 200 || records.some((record) => touchesStretch(record, stretch));
  remembered.stretches = remembered.stretches.filter((stretch) => !isTouched(stretch));
  if (!remembered.stretches.length) keepStretches([]);
}

/** Replaces what is remembered. @param {Stretch[]} stretches */
export function keepStretches(stretches) {
  remembered?.observer.disconnect();
  clearTimeout(remembered?.timer);
  remembered = undefined;
  if (!stretches.length) return;
  const observer = new MutationObserver(forgetTouched);
  observer.observe(document, EVERY_CHANGE);
  remembered = { stretches, screen: viewport(), observer, timer: setTimeout(keepStretches, STRETCH_LIFETIME, []) };
}

/** The stretches that still hold. */
export function keptStretches() {
  forgetTouched(remembered?.observer.takeRecords() ?? []);
  if (!remembered || !isSameBox(remembered.screen, viewport())) return [];
  const stands = (/** @type {Measured} */ { el, box }) => isSameBox(box, el.getBoundingClientRect());
  return remembered.stretches.filter(
    ({ witnesses, expires }) => performance.now() < expires && witnesses.every(stands),
  );
}

/**
 * Finds the stretches among the elements that a walk left out.
 * @param {Map<Element, Box>} leftOut in document order @param {Measured[]} declared
 * @returns {Stretch[]}
 */
export function stretchesIn(leftOut, declared) {
  if (leftOut.size < FEWEST_IN_STRETCH) return [];
  const screen = viewport();
  const isRemote = (/** @type {Box} */ box) => distance(box, screen) > screen.bottom;
  const controlsOf = Map.groupBy(declared, ({ el }) => {
    let row = /** @type {Element | null} */ (el);
    while (row && !leftOut.has(row)) row = parentOf(row);
    return row;
  });
  /** @type {Element[][]} */
  const runs = [];
  for (const [row, box] of leftOut) {
    const own = controlsOf.get(row) ?? [];
    if (!isRemote(box) || !row.hasChildNodes() || own.some(({ box }) => hasSize(box) && !isRemote(box))) continue;
    const run = runs.at(-1);
    if (run && follows(row, run[run.length - 1])) run.push(row);
    else runs.push([row]);
  }
  return runs.flatMap((rows) => {
    const parent = parentOf(rows[0]);
    const plainMarkup = parent && parent === rows[0].parentNode && parent.getRootNode() === document;
    if (rows.length < FEWEST_IN_STRETCH || !plainMarkup) return [];
    const controls = rows.flatMap((row) => controlsOf.get(row) ?? []);
    const ends = [rows[0], rows[rows.length - 1]].flatMap((el) => [
      { el, box: plain(el.getBoundingClientRect()) },
      ...(controlsOf.get(el) ?? []),
    ]);
    const witnesses = [...ends, ...controls.filter(({ box }) => !hasSize(box))];
    const counted = controls.filter(({ el, box }) => hasSize(box) && countsAsControl(el));
    const above = counted.filter(({ box }) => box.bottom <= 0).length;
    const expires = performance.now() + STRETCH_LIFETIME;
    return { parent, rows, controls, witnesses, above, below: counted.length - above, expires };
  });
}

/** Whether nothing that shows stands between a row and the one before. @param {Element} row @param {Element} before */
function follows(row, before) {
  let node = nextSiblingOf(before);
  while (node && node !== row && (node instanceof Comment || (node instanceof Text && !/\S/.test(node.data))))
    node = nextSiblingOf(node);
  return node === row;
}

/** The matches in the document that are in none of the stretches. @param {Stretch[]} stretches @param {string} declared */
export function controlsBeside(stretches, declared) {
  const lengths = new Map(stretches.map(({ controls }) => [controls[0]?.el, controls.length]));
  const all = document.querySelectorAll(declared);
  const beside = [];
  for (let i = 0, count = all.length; i < count; ) {
    const el = all[i];
    const inStretch = lengths.get(el);
    if (!inStretch) beside.push(el);
    i += inStretch || 1;
  }
  return beside;
}

/** An element's children, with each of its stretches cut to the first row. @param {Element} parent @param {Stretch[]} stretches */
export function childrenBeside(parent, stretches) {
  /** @type {Map<Node, Node>} */
  const lasts = new Map(stretches.map(({ rows }) => [rows[0], rows[rows.length - 1]]));
  const children = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(lasts.get(child) ?? child)) children.push(child);
  return children;
}
