// The text of a small part of the page, a block or a cell to a piece.

import { isEditor } from './kinds.js';
import { drawnBefore, perMoment, styleOf } from './moment.js';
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

/** Whether an element is rendered and not hidden, though it may be transparent. */
export const isShown = perMoment((/** @type {Element} */ el) => {
  if (el.checkVisibility({ visibilityProperty: true })) return true;
  const style = getComputedStyle(el);
  return style.display === 'contents' && style.visibility === 'visible';
});

/** What an element's style adds to a number: raising, and a line through it. */
const figureStyleOf = perMoment((/** @type {Element} */ el) => {
  const style = styleOf(el);
  return {
    isRaised: () => /super|top/.test(style.verticalAlign) || (style.position === 'relative' && style.top[0] === '-'),
    struck: style.textDecorationLine.includes('line-through'),
  };
});

/**
 * An element's text with what its style adds to a number: a sign before it, raising, a line through it.
 * @param {Element} el @param {string} text @param {string} before the character before it
 */
function asFigure(el, text, before) {
  if (text.length > LONGEST_FIGURE || el.firstElementChild) return text;
  const { isRaised, struck } = figureStyleOf(el);
  if (/^\d/.test(text) && /[\d.,]/.test(before) && isRaised()) return RAISED + text;
  const sign = /^\s*[\p{Sc}\d]/u.test(text) && drawnBefore(el).match(/^"([-+−–]?\p{Sc}?)"$/u)?.[1];
  const signed = sign ? sign + text.trimStart() : text;
  return struck ? STRUCK + signed + STRUCK : signed;
}

/** What a node brings to the pieces: a text, or an element that is set off from its neighbours or not. */
const shareOf = perMoment((/** @type {Node} */ node) => {
  if (node instanceof Text) return { text: node.data };
  if (!(node instanceof Element)) return undefined;
  const tag = node.localName;
  if (UNRENDERED.has(tag)) return undefined;
  const sealed = tag === 'select' || tag === 'textarea' || isEditor(node);
  const inline = INLINE.has(tag);
  const alone = inline && !node.previousSibling && !node.nextSibling;
  return { el: node, sealed, inline, alone, children: sealed ? [] : childrenOf(node, MOST_NODES + 1) };
});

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
    const share = shareOf(node);
    if (share?.text !== undefined) {
      all += share.text;
      if (isShown(holder) || !/\S/.test(share.text)) shown += share.text;
    } else if (share) {
      const { el, sealed, inline, alone, children } = share;
      if (sealed || skip?.(el)) return cut();
      const apart = !inline || (!alone && /flex|grid/.test(styleOf(holder).display));
      // A style may make a block of it, and only while it is shown.
      const gap = !apart && !alone && styleOf(el).display === 'block' ? ' ' : '';
      if (apart) cut();
      const start = all.length;
      const shownBefore = shown.length;
      shown += gap;
      for (let i = 0; i < children.length && budget >= 0; i++) add(children[i], el);
      if (/\d/.test(all.slice(start)) && shown.length > shownBefore) {
        shown = shown.slice(0, shownBefore) + asFigure(el, shown.slice(shownBefore), shown[shownBefore - 1] ?? '');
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
  return piecesOf(childrenOf(el, MOST_NODES + 1), el, skip);
}

/** @param {Piece[]} pieces */
export function shownOf(pieces, separator = ' ') {
  return pieces.flatMap((piece) => piece.shown || []).join(separator);
}

/** The visible text inside an element. @param {Element} el */
export function shownText(el, most = 300) {
  return tidy(shownOf(piecesIn(el)), most);
}
