// The context that tells a control from its twins: its row, card, column, heading or dialog.

import { columnHeaderOf, partsOfRow } from './cells.js';
import { isGutter, shellOf } from './drawn.js';
import { DECLARED, DIALOG, ROW } from './kinds.js';
import { hrefOf } from './label.js';
import { perMoment } from './moment.js';
import { closest, lineage, parentOf, siblingsOf } from './nodes.js';
import { isShown, piecesIn, piecesOf } from './pieces.js';

/** @import {Piece} from './pieces.js' */
/**
 * Where a context is read from: a number of levels up, or a place by name.
 * @typedef {number | 'before' | 'after' | 'column' | 'heading' | 'dialog'} Source
 * @typedef {{source: Source, pieces: Piece[]}} Part
 */

const HEADING = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption';
const BUTTON = 'button,[role=button],[role=menu],[role=tooltip]';
const MOST_PIECES = 8;
// A table row with more text than this is a page layout and not a record.
const LONGEST_ROW = 1200;
// With more controls than this, what holds a twin is a region of the page, and its first words are not about the twin.
const MOST_IN_CARD = 12;

const isButton = perMoment((/** @type {Element} */ el) => el.matches(BUTTON));

/** The nearest heading that comes before an element. @param {Element} el */
export function headingOf(el) {
  for (const at of lineage(el)) {
    let sibling = at.previousElementSibling;
    for (let budget = 50; sibling && budget > 0; budget--, sibling = sibling.previousElementSibling) {
      const inner = sibling.matches('header,hgroup,div') && sibling.childElementCount < 4;
      const heading = sibling.matches(HEADING) ? sibling : inner && sibling.querySelector(`:scope > :is(${HEADING})`);
      if (heading && isShown(heading)) return heading;
    }
    if (at.matches(DIALOG)) break;
  }
  return null;
}

/** The piece of text next to a control, where nothing wraps the two. @param {Element} el @param {boolean} before */
function beside(el, before) {
  for (const at of lineage(shellOf(el) ?? el).slice(0, 4)) {
    const parent = parentOf(at);
    if (!parent) break;
    const near = siblingsOf(at, before, 8);
    const piece = piecesOf(near, parent, (inner) => inner.matches(BUTTON) || isGutter(inner)).at(before ? -1 : 0);
    if (piece) return [piece];
  }
  return [];
}

/** What names a row that has no text: its pictures and the values of its other fields. @param {Element} row @param {Element} el */
function wordless(row, el) {
  return [...row.querySelectorAll('img[alt],input[type=text],input:not([type])')].flatMap((node) => {
    const text = node instanceof HTMLInputElement ? node.defaultValue : node.getAttribute('alt');
    return text && !el.contains(node) ? [{ all: text.slice(0, 100), shown: text.slice(0, 100) }] : [];
  });
}

/** @param {Element} el @param {Source} source @returns {Piece[]} */
export function readContext(el, source) {
  if (source === 'before' || source === 'after') return beside(el, source === 'before');
  const named = { column: columnHeaderOf, heading: headingOf, dialog: () => closest(el, DIALOG) };
  const holder = typeof source === 'number' ? lineage(el)[source] : named[source](el);
  if (!holder) return [];
  const own = shellOf(el) ?? el;
  const leftOut = (/** @type {Element} */ inner) => inner === own || (isButton(inner) && !inner.contains(el));
  const pieces = partsOfRow(holder).flatMap((part) => piecesIn(part, leftOut));
  return pieces.length || typeof source !== 'number' ? pieces : wordless(holder, el);
}

/** @param {Element} el @param {Source} source @param {number} most @returns {Part[]} */
function partOf(el, source, most) {
  const pieces = readContext(el, source).slice(0, most);
  return pieces.length ? [{ source, pieces }] : [];
}

/** A cell's context, which always names its column. @param {Element} cell @param {Part[]} parts */
export function withColumn(cell, parts) {
  return parts.some(({ source }) => source === 'column') ? parts : [...parts, ...partOf(cell, 'column', 1)];
}

/** A column's header is not about the other columns, and a shape belongs to the group that has words. */
const isHome = perMoment(
  (/** @type {Element} */ at) =>
    at.matches(`${ROW},${DIALOG}`) ||
    (at.matches('[role=columnheader],thead th,g') &&
      /\S/.test(at.textContent ?? '') &&
      at.childElementCount <= MOST_IN_CARD),
);

/** The row or dialog that a control stands in. @param {Element} el @param {number} most */
function home(el, most) {
  if (el.matches('[role~=columnheader]')) return [];
  const up = lineage(el);
  const level = up.findIndex((at, i) => i > 0 && isHome(at));
  if (level < 0) return [];
  if (up[level].matches(DIALOG)) return partOf(el, 'dialog', 2);
  return (up[level].textContent ?? '').replace(/\s+/g, ' ').length > LONGEST_ROW ? [] : partOf(el, level, most);
}

/** For each twin, how many levels up the largest element is that holds no other twin. @param {Element[]} twins */
function cardLevels(twins) {
  /** @type {Map<Element, number>} */
  const counts = new Map();
  const lineages = twins.map(lineage);
  for (const at of lineages.flat()) counts.set(at, (counts.get(at) ?? 0) + 1);
  return lineages.map((up) => up.findIndex((at) => counts.get(at) !== 1 || at === document.body) - 1);
}

/**
 * The contexts of controls that share a role and a name, refined until they differ.
 * @param {Element[]} twins
 * @param {boolean} nameless
 * @param {boolean} wholeRow whether a control with no twin gets as much of its row as one with twins
 * @returns {Part[][]}
 */
export function contextsOf(twins, nameless, wholeRow) {
  const destinations = new Set(twins.map(hrefOf));
  const [destination] = destinations;
  if (wholeRow && twins.length === 1 && destination) return [home(twins[0], MOST_PIECES)];
  // Links that all lead to one place need nothing more to say what they mean.
  if (destinations.size === 1 && /^http[^#]*(#.+)?$/.test(destination) && destination !== location.href) {
    return twins.map(() => []);
  }
  if (twins.length === 1) {
    const parts = home(twins[0], wholeRow ? MOST_PIECES : 2);
    return [nameless && typeof parts[0]?.source !== 'number' ? [...parts, ...partOf(twins[0], 'before', 1)] : parts];
  }

  let contexts = twins.map((el) => home(el, MOST_PIECES));
  const keys = (/** @type {Part[][]} */ all) => all.map((c) => c.flatMap((p) => p.pieces.map((x) => x.all)).join('\n'));
  const distinct = (/** @type {Part[][]} */ all) => new Set(keys(all).filter(Boolean)).size;
  if (distinct(contexts) === twins.length) return contexts;

  const cards = cardLevels(twins);
  const labelFollows = twins[0].matches('[type=checkbox],[type=radio]');
  /** @type {Source[]} */
  const sides = labelFollows ? ['after', 'before'] : ['before', 'after'];
  const isCard = (/** @type {number} */ i) =>
    lineage(twins[i])[cards[i]].querySelectorAll(DECLARED).length <= MOST_IN_CARD;
  for (const source of /** @type {const} */ (['card', 'column', sides[0], 'heading', sides[1], 'region'])) {
    const current = keys(contexts);
    const sharing = Map.groupBy(current, (key) => key);
    const refined = contexts.map((parts, i) => {
      if (current[i] && sharing.get(current[i])?.length === 1) return parts;
      if (source !== 'card' && source !== 'region') return [...parts, ...partOf(twins[i], source, 1)];
      return cards[i] > 0 && isCard(i) === (source === 'card')
        ? [...parts, ...partOf(twins[i], cards[i], MOST_PIECES)]
        : parts;
    });
    if (distinct(refined) > distinct(contexts)) contexts = refined;
    if (distinct(contexts) === twins.length) break;
  }
  // A section's last words say less about its button than its heading does.
  const headings = twins.map((el) => partOf(el, 'heading', 1));
  const headed = !nameless && distinct(headings) === twins.length;
  return contexts.map((parts, i) => {
    // Twins that nothing tells apart still belong to what is around them.
    const found = parts.length ? parts : partOf(twins[i], 'before', 1);
    return headed && found.every(({ source }) => source === 'before') ? [...headings[i], ...found] : found;
  });
}
