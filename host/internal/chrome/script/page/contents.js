// All that one control holds.

import { declaredKind, isConcealed } from './kinds.js';
import { tidy } from './nodes.js';
import { placeAround } from './place.js';
import { rawValue, shownValue } from './value.js';
import { walk } from './walk.js';
import { heldText } from './whole-text.js';

/** All that one control shows of what it holds: a field's value, a list's options or a pane's text. @param {Element} el @param {number} characters */
export function readControl(el, characters) {
  const { text, whole, ask = false } = contentsOf(el);
  const title = tidy(document.title);
  return { title, text: text.slice(0, characters + 1).toWellFormed(), whole: whole && text.length <= characters, ask };
}

/** @param {Element} el @returns {{text: string, whole: boolean, ask?: boolean}} */
function contentsOf(el) {
  if (isConcealed(el)) return { text: shownValue(el), whole: true };
  if (el instanceof HTMLInputElement) return { text: rawValue(el), whole: true };
  if (declaredKind(el) === 'field') return heldText(el);
  if (el instanceof HTMLSelectElement) {
    return { text: [...el.options].flatMap((o) => (o.hidden ? [] : tidy(o.label))).join('\n'), whole: true };
  }
  const { lines, cut } = walk(el, placeAround(el));
  return { text: lines.map((line) => line.text).join('\n'), whole: !cut };
}
