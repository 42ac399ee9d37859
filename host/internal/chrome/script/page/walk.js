// One pass over the rendered page, in document order, that yields its elements and its lines of text.

import { distance, plain, withStroke } from './box.js';
import { generatedRun, markerRun } from './generated.js';
import { FRAME, isEditor } from './kinds.js';
import { isLegible, standsForPainting } from './legible.js';
import { linesOf } from './lines.js';
import { styleOf } from './moment.js';
import { childrenOf } from './nodes.js';
import { UNRENDERED } from './pieces.js';
import { placeAround, placeOf, placeWithin } from './place.js';

/** @import {Box} from './box.js' */
/** @import {Line} from './lines.js' */
/** @import {Place} from './place.js' */
/**
 * @typedef {object} Seen an element that is rendered
 * @property {Element} el
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {Box} box
 * @property {Place} place
 * @property {Seen} [parent]
 * @property {number} order
 * @property {(Seen | Run | Skipped | ' ')[]} inside what it shows, with ' ' for white space
 *
 * @typedef {object} Run a legible stretch of text in one style
 * @property {string} text
 * @property {Box} box
 * @property {Place} place
 * @property {number} order
 * @property {Text} [node] absent where a style draws the text, and the box is then that of its element
 * @property {CSSStyleDeclaration} [style] that of a pseudo-element
 * @property {boolean} [marker] whether it is a list's number, which stands on the line of what follows
 *
 * @typedef {{skipped: Element, order: number}} Skipped
 *
 * @typedef {object} Walk
 * @property {Seen[]} elements
 * @property {Line[]} lines
 * @property {Element[]} hidden
 * @property {Element[]} skipped
 * @property {Element[]} faded those out of view whose text is in place but transparent, as it is before it fades in
 * @property {boolean} cut whether anything was too long or too deep to read
 * @property {boolean} late whether the walk ran out of time
 */

const DEEPEST = 1000;
const LONGEST_RUN = 200_000;
// No page holds the tab for longer than this many milliseconds, however much it has.
const LONGEST_WALK = 5000;
const OPAQUE = `${FRAME},select,textarea,canvas,video,audio,input,img,br`;

/** Whether a part of what an element shows is an element too. @param {Seen['inside'][number]} part @returns {part is Seen} */
export function isElementPart(part) {
  return part !== ' ' && 'el' in part;
}

/**
 * @param {Element} root
 * @param {(el: Element, box: Box) => boolean} [skip] leaves an element out, with all that it holds
 * @param {Place} start the place around root
 * @param {(el: Element) => Node[]} childrenToVisit
 * @returns {Walk}
 */
export function walk(root, skip, start = placeAround(root), childrenToVisit = childrenOf) {
  /** @type {Walk} */
  const out = { elements: [], lines: [], hidden: [], skipped: [], faded: [], cut: false, late: false };
  const range = document.createRange();
  const deadline = performance.now() + LONGEST_WALK;
  const numbering = {};
  let order = 0;

  /** @param {Text} node @param {Seen} holder @param {Place} place */
  const visitText = (node, holder, place) => {
    const text = node.substringData(0, LONGEST_RUN);
    if (!/\S/.test(text)) return void holder.inside.push(' ');
    range.setStart(node, 0);
    range.setEnd(node, text.length);
    const box = plain(range.getBoundingClientRect());
    if (isLegible(box, holder.style, place) || standsForPainting(holder, box, place)) {
      out.cut ||= text.length < node.length;
      holder.inside.push({ text, box, place, node, order: order++ });
    } else if (awaitsItsTurn(holder, box, place)) out.faded.push(holder.el);
  };

  /** @param {Seen} seen @param {number} depth */
  const visitInside = (seen, depth) => {
    const { el, inside } = seen;
    const place = placeWithin(el, seen.style, seen.box, seen.place);
    const draw = (/** @type {Omit<Run, 'order'> | undefined} */ run) => run && inside.push({ ...run, order: order++ });
    const folded = el instanceof HTMLDetailsElement && !el.open;
    draw(markerRun(seen, numbering));
    draw(generatedRun(seen, '::before', place, numbering));
    for (const child of childrenToVisit(el)) {
      if (out.late) return;
      if (child instanceof Element) {
        if (!folded || child.localName === 'summary') visit(child, seen, place, depth + 1);
      } else if (child instanceof Text && !folded) visitText(child, seen, place);
    }
    draw(generatedRun(seen, '::after', place, numbering));
  };

  /** @param {Element} el @param {Seen | undefined} parent @param {Place} outer @param {number} depth */
  const visit = (el, parent, outer, depth) => {
    if (UNRENDERED.has(el.localName)) return;
    const box = (el instanceof SVGGeometryElement ? withStroke : plain)(el.getBoundingClientRect());
    if (skip?.(el, box)) {
      out.skipped.push(el);
      return void parent?.inside.push({ skipped: el, order: order++ });
    }
    const style = styleOf(el);
    const { display } = style;
    if (display === 'none') return void out.hidden.push(el);
    out.late = out.elements.length % 256 === 255 && performance.now() > deadline;
    if (depth > DEEPEST || out.late) {
      out.cut = true;
      return;
    }
    const place = placeOf(el, style, outer);
    const concealed = style.visibility !== 'visible' && parent?.style.visibility === 'visible';
    if (concealed || place.opacity < outer.opacity / 10) out.hidden.push(el);

    /** @type {Seen} */
    const seen = { el, style, display, box, place, parent, order: order++, inside: [] };
    out.elements.push(seen);
    parent?.inside.push(seen);
    if (!el.matches(OPAQUE) && !isEditor(el) && style.contentVisibility !== 'hidden') visitInside(seen, depth);
  };

  visit(root, undefined, start, 0);
  if (out.elements.length) out.lines = linesOf(out.elements[0]);
  return out;
}

/**
 * Whether text that cannot be read may only be waiting to be scrolled to. Menus and tooltips, which wait
 * for the pointer, float over the page, and a row's own buttons are controls.
 * @param {Seen} holder @param {Box} box @param {Place} place
 */
function awaitsItsTurn(holder, box, place) {
  if (place.bounds.shut) return false;
  if (distance(box, place.bounds.view) === 0 || distance(box, place.bounds.reach) > 0) return false;
  for (let /** @type {Seen | undefined} */ at = holder; at; at = at.parent) {
    if (/absolute|fixed/.test(at.style.position) || at.el.matches('a,button,[role=button]')) return false;
    const conceals = at.style.visibility !== 'visible' && at.parent?.style.visibility === 'visible';
    if (conceals || Number(at.style.opacity) < 0.1) return true;
  }
  return false;
}
