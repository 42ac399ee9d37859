// The text of a small part of the page, a block or a cell to a piece.

import { isEditor } from './kinds.js';
import { childrenOf, tidy } from './nodes.js';

/**
 * Hovering changes what is shown and not what is there, so a piece keeps both.
 * @typedef {{all: string, shown: string}} Piece
 */

export const UNRENDERED = new Set(['script', 'style', 'noscript', 'template', 'head', 'title', 'datalist']);
const INLINE = new Set(
  'a abbr b bdi bdo cite code data em font i kbd label mark q s slot small span strong sub sup time u'.split(' '),
);
const MOST_NODES = 400;

/** @param {Element} el */
export function isShown(el) {
  if (el.checkVisibility({ visibilityProperty: true })) return true;
  const style = getComputedStyle(el);
  return style.display === 'contents' && style.visibility === 'visible';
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
    if (tidied) pieces.push({ all: tidied, shown: all === shown ? tidied : tidy(shown) });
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
      shown += gap;
      for (const child of childrenOf(node, budget + 1)) add(child, node);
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
