// The page's half of typing at the caret: what takes the keys, and what may take them in its place.

import { hasSize } from './box.js';
import { defaultCaretToEnd } from './caret.js';
import { isConcealed } from './concealed.js';
import { editContextOf, shellOf } from './drawn.js';
import { boxesFrom, isReadOnlyField, takeFocus } from './field.js';
import { CELL, DIALOG, declaredKind, isInputOrTextArea } from './kinds.js';
import { describe } from './label.js';
import { closest, findAll, focused, holds, idOf, Refusal } from './nodes.js';
import { isVisible } from './pieces.js';

/** How far an editor that is laid over a cell may stand off it, in pixels. */
const OVERLAY_SLACK = 8;

/** Whether a person can see a field, which they cannot where a grid parks one to catch keys. @param {Element} el */
function isInSight(el) {
  const box = el.getBoundingClientRect();
  const onPage = box.right + scrollX > 0 && box.bottom + scrollY > 0;
  return onPage && hasSize(box, 4) && isVisible(el);
}

/**
 * Returns the test for an element that takes keys on behalf of a control that is no field: the editor that
 * opens in it or over it, and for a cell, its grid or the field that the grid keeps out of sight.
 * @param {Element} target @returns {(el: Element) => boolean}
 */
export function deputiesOf(target) {
  if (declaredKind(target) === 'field' || target.matches('html,body')) return () => false;
  const cell = target.matches(CELL);
  const initial = focused();
  const standing = new Set(cell ? [] : findAll(document.body, 'input,textarea,[contenteditable]').filter(isInSight));
  let box = target.getBoundingClientRect();
  /** @type {Element | undefined} */
  let editor;
  return (el) => {
    if (editor) return el === editor;
    if (declaredKind(el) !== 'field') {
      return cell && el === initial && holds(el, target) && !el.matches('html,body');
    }
    const dialog = closest(el, DIALOG);
    const inAnotherModal = dialog?.matches(':modal,[aria-modal=true]') && !holds(dialog, target);
    if (standing.has(el) || isConcealed(el) || inAnotherModal) return false;
    if (!isInSight(el)) return holds(target, el) || (cell && el === initial);
    if (target.isConnected) box = target.getBoundingClientRect();
    const { left, top } = el.getBoundingClientRect();
    const across = left >= box.left - OVERLAY_SLACK && left < box.right - OVERLAY_SLACK;
    const down = top >= box.top - OVERLAY_SLACK && top < box.bottom - OVERLAY_SLACK;
    if (holds(target, el) || (across && down)) editor = el;
    return el === editor;
  };
}

/** Refuses text that a control cannot be typed, and says how the control gets the focus. @param {Element} el @param {string} text */
export function planType(el, text) {
  const field = declaredKind(el) === 'field';
  if (field && isReadOnlyField(el)) throw new Refusal('read_only', 'the field is read-only');
  // In a box of one line, the browser takes an inserted break for Enter.
  if (/[\r\n]/.test(text) && (!field || el instanceof HTMLInputElement)) {
    throw new Refusal('unsuitable', `${describe(el)} takes no line break; to press Enter, use press`);
  }
  const boxes = boxesFrom(el).length;
  if (boxes > 1 && text.length > boxes) {
    throw new Refusal('unsuitable', `the field takes ${boxes} characters and the text has ${text.length}`);
  }
  if (boxes === 1 && isInputOrTextArea(el) && el.maxLength >= 0) {
    const kept = el.value.length - ((el.selectionEnd ?? el.value.length) - (el.selectionStart ?? 0));
    if (kept + text.length > el.maxLength) {
      throw new Refusal('unsuitable', `the field takes ${el.maxLength} characters, and the text does not fit`);
    }
  }
  // A grid types into the cell that it has selected, and the focus alone does not select one.
  const click = !field && el.matches(CELL) && !holds(el, focused());
  return { field, click, parked: field && !shellOf(el) && !isInSight(el), concealed: isConcealed(el) };
}

/** Gives a control the focus, and leaves the caret alone if it has it already. @param {Element} el */
export function focusForTyping(el) {
  const active = focused();
  if (el === active || (el.matches(CELL) && holds(el, active))) return;
  takeFocus(el);
  if (focused() === el) defaultCaretToEnd(el);
}

/** Describes what has the focus, and so takes the next key. */
export function keyTaker() {
  const el = focused() ?? document.body;
  const drawn = !!shellOf(el) || !!editContextOf(el);
  const plain = isInputOrTextArea(el) && !drawn && el.selectionStart !== null && boxesFrom(el).length === 1;
  return {
    id: idOf(el),
    field: declaredKind(el) === 'field' && (drawn || isInSight(el)),
    line: el instanceof HTMLInputElement,
    concealed: isConcealed(el),
    around: plain ? [el.value.slice(0, el.selectionStart ?? 0), el.value.slice(el.selectionEnd ?? 0)] : null,
  };
}
