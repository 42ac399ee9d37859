// ARIA sliders and spin buttons, which hold a value and take no text.

import { declaredKind } from './kinds.js';
import { tidy } from './nodes.js';

/** Whether a control's value is changed in steps, by keys. @param {Element} el */
export function isStepped(el) {
  return el.matches('[role=slider],[role=spinbutton]') && declaredKind(el) !== 'field';
}

/** @param {Element} el */
export function steppedValue(el) {
  /** @param {string} name */
  const number = (name) => {
    const value = Number.parseFloat(el.getAttribute(`aria-value${name}`) ?? '');
    return Number.isFinite(value) ? value : null;
  };
  return { now: number('now'), min: number('min'), max: number('max'), text: tidy(el.getAttribute('aria-valuetext')) };
}
