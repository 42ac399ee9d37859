// Remembers what the last reading of this document saw, so that a wait can tell what has arrived since.

import { lineage } from './nodes.js';
import { GAP } from './notation.js';

/** @import {Walk} from './walk.js' */

/** @type {{texts: string[], skipped: WeakSet<Element>} | undefined} */
let lastRead;

/** @param {Walk} walked */
export function noteRead({ lines, skipped }) {
  lastRead = { texts: lines.map((line) => line.text), skipped: new WeakSet(skipped) };
}

/** The lines that the last reading would have seen, had they been there. @param {Walk} walked */
export function arrivedIn({ lines }) {
  if (!lastRead) return [];
  const [texts, { skipped }] = [new Set([...lastRead.texts, GAP]), lastRead];
  return lines
    .filter(({ text, first }) => !texts.has(text) && !lineage(first.holder).some((at) => skipped.has(at)))
    .map((line) => line.text);
}
