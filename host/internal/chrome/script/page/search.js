// Finds what a query or a task names, anywhere on the page, without laying eyes on the rest.

import { mayHideShadow } from './candidates.js';
import { DECLARED, FRAME, ROW } from './kinds.js';
import { closest, parentOf, shadowOf } from './nodes.js';

const MOST_MATCHES = 300;
// A word that stands in more places than this says little about which of them is meant.
const RARE = 25;
const FILLER = new Set('the and for that with from this then page says into what which please'.split(' '));
const NAMING = ['aria-label', 'title', 'placeholder', 'alt', 'value'];

/** Folds case, accents and white space. @param {string} text */
export function fold(text) {
  const lower = text.toLowerCase();
  return (/[^ -~]/.test(lower) ? lower.normalize('NFKD').replace(/\p{M}/gu, '') : lower).replace(/\s+/g, ' ');
}

/** The words of a task that could name something. @param {string} task */
export function wordsOf(task) {
  if (!task) return [];
  const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(fold(task));
  const words = [...segments].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
  const telling = words.filter((word) => (word.length > 2 || /[^a-z]/.test(word)) && !FILLER.has(word));
  // A stem finds "cancelled" for "cancel" and "order" for "orders".
  const stems = telling.map((word) => (/^[a-z]{5,}$/.test(word) ? word.replace(/(ing|ed|es|s)$/, '') : word));
  return [...new Set(stems)].slice(0, 40);
}

/** Whether folded text has the word; a number must stand whole. @param {string} text @param {string} word */
export function mentions(text, word) {
  return text.includes(word) && (!/^\d+$/.test(word) || new RegExp(`(?<!\\d)${word}(?!\\d)`).test(text));
}

/**
 * Where each word stands in the document's own tree.
 * @param {string[]} words @param {(text: string, word: string) => boolean} has @returns {Element[][]}
 */
export function placesOf(words, has) {
  /** @type {Element[][]} */
  const places = words.map(() => []);
  /** @param {string} text @param {Element | null} el */
  const note = (text, el) => {
    const folded = fold(text.slice(0, 5000));
    for (const [i, word] of words.entries()) if (el && has(folded, word)) places[i].push(el);
  };
  if (!words.length) return places;
  const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) note(node.nodeValue ?? '', node.parentElement);
  for (const el of document.querySelectorAll(NAMING.map((name) => `[${name}]`).join())) {
    note(NAMING.map((name) => el.getAttribute(name) ?? '').join(' '), el);
  }
  return places;
}

/** The row or card around a match, so that its buttons are found with it. @param {Element} el */
function recordAround(el) {
  const row = closest(el, ROW);
  if (row && row.querySelectorAll('*').length < 200) return row;
  let card = el;
  for (let parent = parentOf(card); parent && parent.childElementCount < 12; parent = parentOf(card)) {
    if (parent.querySelectorAll('*').length > 80) break;
    card = parent;
  }
  return card;
}

/** The parts of a large page that a query's words point to. @param {Element[][]} places */
export function recordsForQuery(places) {
  const rarest = places.filter((found) => found.length).sort((a, b) => a.length - b.length);
  const matches = rarest.flatMap((found, i) => found.slice(0, i ? 3 : MOST_MATCHES));
  const labelled = matches.flatMap((el) => el.closest('label')?.control ?? []);
  // Neither a frame nor a shadow tree can be searched from outside.
  const sealed = [...document.querySelectorAll('*')].filter(
    (el) => shadowOf(el) || mayHideShadow(el) || el.matches(FRAME),
  );
  return {
    records: [...matches, ...labelled].map(recordAround).concat(sealed.slice(0, 2000)),
    unread: Math.max(0, (rarest[0]?.length ?? 0) - MOST_MATCHES),
  };
}

/** The parts of a large page that a task's words point to. @param {Element[][]} places */
export function recordsForTask(places) {
  const inControl = (/** @type {Element} */ el) => el.closest(DECLARED);
  const matches = places.flatMap((found) => (found.length <= RARE ? found : found.filter(inControl).slice(0, 2)));
  // The browser keeps these lists between readings, as it does not the matches of a selector.
  const frames = FRAME.split(',').flatMap((tag) => [...document.getElementsByTagName(tag)]);
  return { records: [...matches.map(recordAround), ...frames], unread: 0 };
}

/** How much each word says: all for one that stands once, next to nothing for one on every row. @param {Element[][]} places */
export function weightsOf(places) {
  return places.map((found) => (found.length > RARE ? 0.02 : 1 / Math.sqrt(Math.max(1, found.length))));
}
