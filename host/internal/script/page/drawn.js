// Code editors and terminals that draw their own text, and take keys through a text area that nobody sees.

import { hasSize } from './box.js';
import { lineage } from './nodes.js';
import { isShown } from './pieces.js';

const SMALLEST_SHELL = 16;
const MOST_BREAKS = 50;

/** Whether an element is decoration without a word in it, as an editor's line numbers are. @param {Element} el */
export function isGutter(el) {
  return el.matches('[aria-hidden=true]') && !/\p{L}/u.test(el.textContent ?? '');
}

/** What a person sees of the editor that a text area takes keys for, if it does. @param {Element} el */
export function shellOf(el) {
  if (el.localName !== 'textarea' || !el.matches('[autocorrect=off][spellcheck=false]')) return undefined;
  const { position, opacity } = getComputedStyle(el);
  const [, ...around] = lineage(el).slice(0, 4);
  const tucked = opacity === '0' || [el, around[0]].some((at) => !hasSize(at.getBoundingClientRect(), 2));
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
    return isShown(node) && !isGutter(node) ? NodeFilter.FILTER_SKIP : NodeFilter.FILTER_REJECT;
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
