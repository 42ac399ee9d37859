// All that one control holds.

import { shellOf } from './drawn.js';
import { editorText } from './field.js';
import { isConcealed, isEditor } from './kinds.js';
import { elementOf, tidy } from './nodes.js';
import { placeAround } from './place.js';
import { rawValue, shownValue } from './value.js';
import { walk } from './walk.js';

/** All that one control holds: a field's value, a list's options or a pane's text. @param {number} id @param {number} characters */
export function readControl(id, characters) {
  const el = elementOf(id);
  const text = contentsOf(el);
  const notes =
    isEditor(el) || shellOf(el)
      ? ['this is what the editor has drawn: it may be only part of the text, with other line breaks']
      : [];
  const cut = text.length > characters;
  return { title: tidy(document.title), text: cut ? `${text.slice(0, characters)}…` : text, truncated: cut, notes };
}

/** @param {Element} el */
function contentsOf(el) {
  if (isConcealed(el)) return shownValue(el);
  if (isEditor(el)) return editorText(el);
  if (el instanceof HTMLSelectElement)
    return [...el.options].flatMap((o) => (o.hidden ? [] : tidy(o.label))).join('\n');
  if (el.matches('input,textarea')) return rawValue(el);
  return walk(el, placeAround(el))
    .lines.map((line) => line.text)
    .join('\n');
}
