// Finds the controls that lead on through a list, which stand at its far end and matter more than its rows do.

import { pointIn, viewport } from './box.js';
import { elementAt } from './hit.js';
import { DECLARED, declaredKind } from './kinds.js';
import { perMoment } from './moment.js';
import { childElementsOf, lineage, parentOf } from './nodes.js';
import { isShown } from './pieces.js';

const DECLARED_NEXT = ['[rel~=next]', ...['class', 'aria-label', 'title'].map((name) => `[${name}*=next i]`)].join();
const FEWEST_ROWS = 8;
// How far under a list its pager may stand, in CSS pixels.
const PAGER_REACH = 200;

const rowsIn = perMoment((/** @type {Element} */ parent) => childElementsOf(parent));

/** The last of the like elements that are stacked around one, if they make a list. @param {Element} row */
function lastRowWith(row) {
  const parent = parentOf(row);
  if (!parent || parent.childElementCount < FEWEST_ROWS) return undefined;
  const alike = (/** @type {Element} */ other) =>
    other.localName === row.localName &&
    (other.classList[0] === row.classList[0] || other.localName === 'tr') &&
    (other.classList.length > 0 || other.firstElementChild?.localName === row.firstElementChild?.localName);
  const children = rowsIn(parent);
  const [first, last] = [children.find(alike), children.findLast(alike)];
  if (!first || !last || children.indexOf(last) - children.indexOf(first) + 1 < FEWEST_ROWS) return undefined;
  return last.getBoundingClientRect().top >= first.getBoundingClientRect().bottom ? last : undefined;
}

/** The first line of buttons and links under a list. Of a long one, which numbers the pages, only the end. @param {Element} lastRow */
function controlsUnder(lastRow) {
  const { bottom } = lastRow.getBoundingClientRect();
  const found = [];
  let lineEnd = bottom + PAGER_REACH;
  const following = document.createTreeWalker(lastRow.getRootNode(), NodeFilter.SHOW_ELEMENT, (node) =>
    lastRow.contains(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  following.currentNode = lastRow;
  for (let budget = 300; budget > 0 && following.nextNode(); budget--) {
    const el = /** @type {Element} */ (following.currentNode);
    if (!el.matches(DECLARED) || declaredKind(el) !== 'button' || !isShown(el)) continue;
    const box = el.getBoundingClientRect();
    if (box.top < bottom - 2 || box.top >= lineEnd || el.closest('body>footer,[role=contentinfo]')) continue;
    if (found.push(el) === 1) lineEnd = box.bottom;
  }
  return found.slice(-3);
}

/** @returns {Set<Element>} */
export function onwardControls() {
  const declared = [...document.querySelectorAll(DECLARED_NEXT)].flatMap((el) => {
    const control = el.closest('a[href],button,[role=button]') ?? el.querySelector(':scope > :is(a,button)');
    return control && isShown(control) ? control : [];
  });
  const lastRows = [0.5, 0.08, 0.25, 0.75].flatMap((fx) => {
    for (const at of lineage(elementAt(pointIn(viewport(), fx, 0.7)))) {
      const last = lastRowWith(at);
      if (last) return last;
    }
    return [];
  });
  const under = [...new Set(lastRows)].flatMap(controlsUnder);
  return new Set([...declared.slice(-2), ...under]);
}
