// What a field or a list holds.

import { isCardNumber, isConcealed, isPassword } from './concealed.js';
import { drawnText, shellOf } from './drawn.js';
import { declaredKind, isInputOrTextArea } from './kinds.js';
import { tidy } from './nodes.js';
import { piecesIn, shownOf } from './pieces.js';

export const MASK = '••••••';

/** What a field or list holds, concealed or not. @param {Element} el */
export function rawValue(el) {
  const editor = shellOf(el);
  if (editor) return drawnText(editor);
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => tidy(option.label)).join(', ');
  if (el instanceof HTMLInputElement && el.files) return [...el.files].map((file) => file.name).join(', ');
  const kind = declaredKind(el);
  if (isInputOrTextArea(el)) return kind === 'field' ? el.value : '';
  if (kind === 'field' && el instanceof HTMLElement) return el.innerText.replace(/\n+$/, '');
  if (el.matches('[role=combobox]')) return shownOf(piecesIn(el, (inner) => inner.matches('[role=listbox]')));
  return el.getAttribute('aria-valuetext') ?? el.getAttribute('aria-valuenow') ?? '';
}

/** @param {Element} el */
export function shownValue(el, most = 200) {
  const value = rawValue(el);
  if (!value || !isConcealed(el)) return tidy(value, most);
  return isCardNumber(value) && !isPassword(el) ? `${MASK} ${value.replace(/\D/g, '').slice(-4)}` : MASK;
}
