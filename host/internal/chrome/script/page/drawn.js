// Code editors and terminals that draw their own text, and take keys through an element that nobody sees.

import { hasSize } from './box.js';
import { ancestorsOf } from './nodes.js';
import { isShown } from './pieces.js';

const SMALLEST_SHELL = 16;
const MOST_BREAKS = 50;

/** Whether an element is decoration without a word in it, as an editor's line numbers are. @param {Element} el */
export function isGutter(el) {
  return el.matches('[aria-hidden=true]') && !/\p{L}/u.test(el.textContent ?? '');
}

/**
 * The EditContext through which an element takes text, if it has one.
 * @param {Element} el @returns {{text: string, updateSelection(start: number, end: number): void} | undefined}
 */
export function editContextOf(el) {
  return /** @type {any} */ (el).editContext ?? undefined;
}

/** What a person sees of the editor that an element takes keys for, if it does. @param {Element} el */
export function shellOf(el) {
  const catches = el.localName === 'textarea' ? el.matches('[autocorrect=off][spellcheck=false]') : editContextOf(el);
  if (!catches) return undefined;
  const { position, opacity, zIndex } = getComputedStyle(el);
  const around = ancestorsOf(el, 3);
  const tucked =
    opacity === '0' || Number(zIndex) < 0 || [el, around[0]].some((at) => !hasSize(at.getBoundingClientRect(), 2));
  if (position !== 'absolute' || !tucked) return undefined;
  const shell = around.find((at) => hasSize(at.getBoundingClientRect(), SMALLEST_SHELL));
  return shell?.matches('body,form') ? undefined : shell;
}

/** The text that an editor has drawn, from top to bottom: it reuses its lines in any order. @param {Element} shell */
export function drawnText(shell) {
  /** @type {{top: number, pitch: number, text: string}[]} */
  const lines = [];
  const range = document.createRange();
  const nodes = document.createTreeWalker(shell, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    // What takes the keys may repeat some lines for a screen reader.
    const catcher = node.localName === 'textarea' || editContextOf(node);
    return isShown(node) && !isGutter(node) && !catcher ? NodeFilter.FILTER_SKIP : NodeFilter.FILTER_REJECT;
  });
  for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
    range.selectNode(node);
    const { top, height, width } = range.getBoundingClientRect();
    if (!width) continue;
    const line = lines.findLast((other) => Math.abs(other.top - top) < height / 2);
    const pitch = Number.parseFloat(getComputedStyle(node.parentElement ?? shell).lineHeight);
    if (line) line.text += node.nodeValue;
    else lines.push({ top, pitch, text: node.nodeValue ?? '' });
  }
  lines.sort((a, b) => a.top - b.top);
  // An empty line is drawn as a gap.
  const breaks = (/** @type {number} */ i) => Math.round((lines[i].top - lines[i - 1].top) / lines[i].pitch) || 1;
  return lines
    .map(({ text }, i) => '\n'.repeat(i && Math.min(breaks(i), MOST_BREAKS)) + text.replaceAll('\u00a0', ' '))
    .join('');
}
