// Walks the part of a page that a reading needs: what is near the view, and what is searched for.

import { distance, hasSize, plain, viewport } from './box.js';
import { DECLARED, declaredKind } from './kinds.js';
import { childrenOf, lineage, parentOf } from './nodes.js';
import { outermost } from './place.js';
import { childrenBeside, controlsBeside, keepStretches, keptStretches, stretchesIn } from './stretches.js';
import { walk } from './walk.js';

/** @import {Box} from './box.js' */

// A page with fewer elements is read whole.
const SMALL_PAGE = 800;

/** Whether a declared control counts among those that a reading leaves out. @param {Element} el */
export function countsAsControl(el) {
  return !el.hasAttribute('role') || !!declaredKind(el);
}

/**
 * Walks the page, leaving out what is far from the view and holds none of the records.
 * @param {Box} view @param {number} spare @param {() => Element[]} records
 */
export function walkNear(view, spare, records) {
  const root = document.documentElement;
  const far = { above: 0, below: 0 };
  if (!root.getElementsByTagName('*')[SMALL_PAGE - 1]) return { ...walk(root, undefined, outermost(view)), far };

  const whole = new Set(records());
  const wanted = new Set([...whole].flatMap(lineage));
  const isWhole = (/** @type {Element} */ el) => whole.has(el);
  const known = keptStretches().filter(
    ({ parent, rows }) =>
      !lineage(parent).some(isWhole) && !(wanted.has(parent) && rows.some((row) => wanted.has(row))),
  );
  const screen = viewport();
  const declared = controlsBeside(known, DECLARED).map((el) => ({ el, box: plain(el.getBoundingClientRect()) }));
  // A view that is full of controls leaves no room for those around it.
  const full = declared.filter(({ el, box }) => distance(box, screen) === 0 && declaredKind(el)).length >= spare;
  const isFar = (/** @type {Box} */ box) => hasSize(box) && distance(box, screen) > (full ? 0 : screen.bottom / 3);
  // A fixed control is in view wherever its ancestors are.
  const distant = [];
  for (const { el, box } of declared) {
    if (isFar(box)) distant.push({ el, above: box.bottom <= 0 });
    else if (hasSize(box)) for (let at = parentOf(el); at && !wanted.has(at); at = parentOf(at)) wanted.add(at);
  }

  /** @type {Map<Element, Box>} */
  const leftOut = new Map();
  const skip = (/** @type {Element} */ el, /** @type {Box} */ box) => {
    if (whole.size && whole.has(/** @type {Element} */ (el.parentElement ?? lineage(el)[1]))) whole.add(el);
    const skipped = !wanted.has(el) && !whole.has(el) && isFar(box);
    if (skipped) leftOut.set(el, box);
    return skipped;
  };
  const byParent = Map.groupBy(known, ({ parent }) => parent);
  const walked = walk(root, skip, outermost(view), (el) => {
    const own = byParent.get(el);
    return own ? childrenBeside(el, own) : childrenOf(el);
  });

  for (const { el, above } of distant) {
    if (!whole.has(el) && !wanted.has(el) && countsAsControl(el)) far[above ? 'above' : 'below']++;
  }
  for (const { rows, above, below } of known) {
    far.above += above;
    far.below += below;
    leftOut.delete(rows[0]);
  }
  keepStretches([...known, ...stretchesIn(leftOut, declared)]);
  return { ...walked, skipped: walked.skipped.concat(...known.map(({ rows }) => rows)), far };
}
