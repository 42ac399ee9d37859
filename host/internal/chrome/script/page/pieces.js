// The text of a small part of the page, a block or a cell to a piece.

import { isEditor } from './kinds.js';
import { childrenOf, tidy } from './nodes.js';
import { RAISED, STRUCK, withRaisedDigits } from './notation.js';

/**
 * Hovering changes what is shown and not what is there, so a piece keeps both.
 * @typedef {{all: string, shown: string}} Piece
 */

/** The element in which errand says that it is recording. It is no part of the page. */
export const BANNER = 'errand-recording';
export const UNRENDERED = new Set(['script', 'style', 'noscript', 'template', 'head', 'title', 'datalist', BANNER]);
const INLINE = new Set(
  'a abbr b bdi bdo cite code data em font i kbd label mark q s slot small span strong sub sup time u'.split(' '),
);
const MOST_NODES = 400;
const LONGEST_FIGURE = 16;

/** Whether an element has a box, and is neither hidden nor transparent. @param {Element} el */
export function isVisible(el) {
  return el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** Whether an element is rendered and not hidden, though it may be transparent. @param {Element} el */
export function isShown(el) {
  if (el.checkVisibility({ visibilityProperty: true })) return true;
  const style = getComputedStyle(el);
  return style.display === 'contents' && style.visibility === 'visible';
}

/**
 * An element's text with what its style adds to a number: a sign before it, raising, a line through it.
 * @param {Element} el @param {string} text @param {string} before the character before it
 */
function asFigure(el, text, before) {
  if (text.length > LONGEST_FIGURE || el.firstElementChild) return text;
  const { verticalAlign, textDecorationLine, position, top } = getComputedStyle(el);
  const sign =
    /^\s*[\p{Sc}\d]/u.test(text) && getComputedStyle(el, '::before').content.match(/^"([-+−–]?\p{Sc}?)"$/u)?.[1];
  const raised = /super|top/.test(verticalAlign) || (position === 'relative' && top.startsWith('-'));
  if (raised && /^\d/.test(text) && /[\d.,]/.test(before)) return RAISED + text;
  const signed = sign ? sign + text.trimStart() : text;
  return textDecorationLine.includes('line-through') ? STRUCK + signed + STRUCK : signed;
}

/**
 * @param {Iterable<Node>} nodes
 * @param {Element} parent the element that holds them
 * @param {(el: Element) => boolean} [skip]
 * @returns {Piece[]}
 */
export function piecesOf(nodes, parent, skip) {
  /** @type {Piece[]} */
  const pieces = [];
  let all = '';
  let shown = '';
  let budget = MOST_NODES;
  const cut = () => {
    const tidied = all && tidy(all);
    if (tidied) pieces.push({ all: tidied, shown: all === shown ? tidied : withRaisedDigits(tidy(shown)) });
    all = shown = '';
  };
  /** @param {Node} node @param {Element} holder */
  const add = (node, holder) => {
    if (budget-- < 0) return;
    if (node instanceof Text) {
      const { data } = node;
      all += data;
      if (!/\S/.test(data) || isShown(holder)) shown += data;
    } else if (node instanceof Element && !UNRENDERED.has(node.localName)) {
      if (skip?.(node) || node.matches('select,textarea') || isEditor(node)) return cut();
      const alone = !node.previousSibling && !node.nextSibling;
      const apart = !INLINE.has(node.localName) || (!alone && /flex|grid/.test(getComputedStyle(holder).display));
      // A style may make a block of it, and only while it is shown.
      const gap = !apart && !alone && getComputedStyle(node).display === 'block' ? ' ' : '';
      if (apart) cut();
      const start = all.length;
      const shownBefore = shown.length;
      shown += gap;
      for (const child of childrenOf(node, budget + 1)) add(child, node);
      if (/\d/.test(all.slice(start)) && shown.length > shownBefore) {
        shown = shown.slice(0, shownBefore) + asFigure(node, shown.slice(shownBefore), shown[shownBefore - 1] ?? '');
      }
      shown += gap;
      if (apart) cut();
    }
  };
  for (const node of nodes) add(node, parent);
  cut();
  return pieces;
}

/** @param {Element} el @param {(el: Element) => boolean} [skip] */
export function piecesIn(el, skip) {
  return piecesOf(childrenOf(el), el, skip);
}

/** @param {Piece[]} pieces */
export function shownOf(pieces, separator = ' ') {
  return pieces.flatMap((piece) => piece.shown || []).join(separator);
}

/** The visible text inside an element. @param {Element} el */
export function shownText(el, most = 300) {
  return tidy(shownOf(piecesIn(el)), most);
}
