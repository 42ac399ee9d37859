// One pass over the rendered page, in document order, that yields its elements and its lines of text.

import { around, distance, overlap, plain } from './box.js';
import { FRAME, isEditor } from './kinds.js';
import { isLegible } from './legible.js';
import { childrenOf, tidy } from './nodes.js';
import { UNRENDERED } from './pieces.js';
import { placeOf, placeWithin } from './place.js';

/** @import {Box} from './box.js' */
/** @import {Place} from './place.js' */
/**
 * @typedef {object} Seen an element that is rendered
 * @property {Element} el
 * @property {CSSStyleDeclaration} style
 * @property {Box} box
 * @property {Place} place
 * @property {Seen} [parent]
 * @property {number} order
 *
 * @typedef {object} Line
 * @property {string} text
 * @property {Box} box
 * @property {number} distance from the view
 * @property {{holder: Element, box: Box}} first where its first words in view stand
 * @property {number} order
 *
 * @typedef {{elements: Seen[], lines: Line[], hidden: Element[], cut: boolean}} Walk
 */

// Stands between cells until white space has been folded, and then becomes a tab.
const CELL = '\uE000';
const DEEPEST = 1000;
const LONGEST_TEXT = 20_000;
const OPAQUE = `${FRAME},select,textarea,canvas,video,audio`;

/** Whether a margin sets two texts on one line as far apart as a space would. @param {Box} a @param {Box} b */
function standApart(a, b) {
  return Math.max(b.left - a.right, a.left - b.right) > (b.bottom - b.top) * 0.35 && b.top < a.bottom - 2;
}

/**
 * @param {Element} root
 * @param {Place} start the place around root
 * @param {(el: Element, box: Box) => boolean} [skip] leaves an element out, with all that it holds
 * @returns {Walk}
 */
export function walk(root, start, skip) {
  /** @type {Walk} */
  const out = { elements: [], lines: [], hidden: [], cut: false };
  const range = document.createRange();
  /** @type {Line | undefined} */
  let line;
  let gap = '';
  /** @type {Box | undefined} */
  let lastBox;
  let order = 0;

  const endLine = () => {
    if (line) out.lines.push({ ...line, text: tidy(line.text, LONGEST_TEXT).replace(/ ?\uE000 ?/g, '\t') });
    line = undefined;
  };

  /** @param {Text} node @param {Seen} holder @param {Place} place */
  const visitText = (node, holder, place) => {
    const data = node.substringData(0, LONGEST_TEXT * 10);
    if (!/\S/.test(data)) {
      gap ||= ' ';
      return;
    }
    range.setStart(node, 0);
    range.setEnd(node, data.length);
    const box = plain(range.getBoundingClientRect());
    if (!isLegible(box, holder.style, place)) return;
    if (data.length < node.length) out.cut = true;
    const away = distance(box, place.bounds.view);
    const first = { holder: holder.el, box: overlap(box, place.bounds.view) };
    if (!gap && line && lastBox && standApart(lastBox, box)) gap = ' ';
    lastBox = box;
    const rows = holder.style.whiteSpaceCollapse === 'collapse' ? [data] : data.split('\n');
    for (const [i, text] of rows.entries()) {
      if (i > 0) endLine();
      if (!/\S/.test(text)) continue;
      if (line) {
        if (away < line.distance) Object.assign(line, { distance: away, first });
        Object.assign(line, { text: line.text + gap + text, box: around(line.box, box) });
      } else line = { text, box, distance: away, first, order: order++ };
      gap = '';
    }
  };

  /** @param {Element} el @param {Seen | undefined} parent @param {Place} outer @param {number} depth @param {boolean} inCell */
  const visit = (el, parent, outer, depth, inCell) => {
    if (UNRENDERED.has(el.localName)) return;
    const box = plain(el.getBoundingClientRect());
    if (skip?.(el, box)) return;
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === 'none') return void out.hidden.push(el);
    if (depth > DEEPEST) {
      out.cut = true;
      return;
    }
    const place = placeOf(el, style, outer);
    if (
      place.opacity < outer.opacity / 10 ||
      (style.visibility !== 'visible' && parent?.style.visibility === 'visible')
    ) {
      out.hidden.push(el);
    }

    const cell = display === 'table-cell' || /^(grid)?cell$|^(column|row)header$/.test(el.getAttribute('role') ?? '');
    const inline = display.startsWith('inline') || display === 'contents' || display === 'ruby';
    const breaks = el.localName === 'br' || el.matches(FRAME) || (!inline && !cell);
    const boundary = () => {
      if (cell) gap = CELL;
      else if (breaks && !inCell) endLine();
      else if (display !== 'inline' || breaks) gap ||= ' ';
    };

    if (display !== 'contents') boundary();
    const seen = { el, style, box, place, parent, order: order++ };
    out.elements.push(seen);
    if (!el.matches(OPAQUE) && !isEditor(el) && style.contentVisibility !== 'hidden') {
      const inner = placeWithin(el, style, box, place);
      const folded = el instanceof HTMLDetailsElement && !el.open;
      // A record's cell stays on its row's line; a cell that lays out a page does not.
      const within = cell ? box.bottom - box.top < 100 : inCell;
      for (const child of childrenOf(el)) {
        if (child instanceof Element) {
          if (!folded || child.localName === 'summary') visit(child, seen, inner, depth + 1, within);
        } else if (child instanceof Text && !folded) visitText(child, seen, inner);
      }
    }
    if (display !== 'contents') boundary();
  };

  visit(root, undefined, start, 0, false);
  endLine();
  return out;
}
