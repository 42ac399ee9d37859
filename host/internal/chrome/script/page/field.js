// The page's half of filling a field.

import { conceal, isCardNumber, isConcealed } from './concealed.js';
import { shellOf } from './drawn.js';
import { mapEditorText } from './editor-text.js';
import { declaredKind, isChecked, isEditor, isInputOrTextArea } from './kinds.js';
import { describe } from './label.js';
import { ancestorsOf, findAll, focused, holds, Refusal, tidy } from './nodes.js';
import { rawValue } from './value.js';

/** The inputs that take no text, with an example of the value that each wants. @type {Record<string, string>} */
const PICKED = {
  date: '2027-03-04',
  time: '14:30',
  'datetime-local': '2027-03-04T14:30',
  month: '2027-03',
  week: '2027-W09',
  color: '#ff8800',
  range: 'a number in its range',
};

/** The one-character boxes of a code, from this one on; for any other control, itself. @param {Element} el @returns {Element[]} */
export function boxesFrom(el) {
  if (!el.matches('input[maxlength="1"]')) return [el];
  for (const at of ancestorsOf(el, 3)) {
    const inputs = findAll(at, 'input:not([type=hidden])');
    const rest = inputs.slice(inputs.indexOf(el));
    const end = rest.findIndex((input) => !input.matches('[maxlength="1"]'));
    if (inputs.length > 1) return end < 0 ? rest : rest.slice(0, end);
  }
  return [el];
}

/** @param {Element} el */
export function isReadOnlyField(el) {
  if (el.matches('[aria-readonly=true]')) return true;
  if (isInputOrTextArea(el)) return el.readOnly;
  return el.matches('[contenteditable=false]');
}

/** Refuses a control that cannot be filled, and says what kind of field it is. @param {Element} el */
export function planField(el) {
  const stepped = isStepped(el);
  if (!stepped && declaredKind(el) !== 'field') {
    const verb = declaredKind(el) === 'list' ? 'select' : 'click';
    throw new Refusal('unsuitable', `${describe(el)} takes no text; use ${verb}`);
  }
  const native = isInputOrTextArea(el);
  if (isReadOnlyField(el) || !(native || stepped || isEditor(el))) {
    throw new Refusal('read_only', 'the field is read-only; if it opens a picker, click it');
  }
  return {
    method: stepped ? 'step' : 'insert',
    boxes: boxesFrom(el).length,
    concealed: isConcealed(el),
    editor: !native || !!shellOf(el),
    // An email or a number has no selection that a script can set.
    rewritten: el instanceof HTMLInputElement && (el.selectionStart === null || boxesFrom(el).length > 1),
    suggests: el.matches('[role=combobox],[aria-autocomplete],[list]'),
  };
}

/** Refuses what a field cannot take, before anything touches it, and says how to enter the rest. @param {Element} el @param {string} text */
export function planFill(el, text) {
  const plan = planField(el);
  plan.concealed ||= isCardNumber(text);
  const room = plan.boxes > 1 ? plan.boxes : isInputOrTextArea(el) ? el.maxLength : -1;
  if (room >= 0 && text.length > room) {
    const excess = plan.concealed ? 'does not fit' : `has ${text.length}`;
    throw new Refusal('unsuitable', `the field takes ${room} characters and the text ${excess}`);
  }
  if (!(el instanceof HTMLInputElement)) return plan;
  if (/[\r\n]/.test(text)) throw new Refusal('unsuitable', 'the field takes one line and the text has more');
  if (el.type !== 'number' && !PICKED[el.type]) return { ...plan, method: 'type' };

  const trial = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step']) trial.setAttribute(name, el.getAttribute(name) ?? '');
  trial.value = text;
  if (trial.value.toLowerCase() !== text.toLowerCase()) {
    throw new Refusal('unsuitable', `a ${el.type} field takes a value like ${PICKED[el.type] ?? '12.5'}`);
  }
  return { ...plan, method: el.type === 'number' ? 'type' : 'set' };
}

/** @param {Element} el */
export function takeFocus(el) {
  if (el instanceof HTMLElement || el instanceof SVGElement) el.focus({ preventScroll: true });
  // A canvas that cannot hold the focus takes its keys from the document.
  const active = focused();
  if (el.matches('canvas') && active !== el && active instanceof HTMLElement) active.blur();
}

/** Selects all that a focused field holds, and returns its length. @param {Element} field @param {number} box which box of a code @param {boolean} secret */
export function selectContents(field, box, secret) {
  const el = boxesFrom(field)[box];
  if (secret) conceal(el);
  if (box > 0 && el instanceof HTMLElement) el.focus({ preventScroll: true });
  if (!holds(el, focused())) return 0;
  if (isInputOrTextArea(el)) el.select();
  else if (!shellOf(el)) getSelection()?.selectAllChildren(el);
  return rawValue(el).length;
}

/** Fires the events that follow a person's choice. @param {Element} el */
export function announce(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Sets a date, time, colour or range, whose keys differ from one locale to the next. @param {HTMLInputElement} el @param {string} text */
export function setValue(el, text) {
  el.value = text;
  announce(el);
}

/** What a control holds now, and what the page says against it. @param {Element} el */
export function readBack(el) {
  const markup = isEditor(el) && !shellOf(el);
  return {
    value: markup ? mapEditorText(el).text.replace(/\n+/g, '\n').trim() : boxesFrom(el).map(rawValue).join(''),
    chosen: el instanceof HTMLSelectElement ? [...el.selectedOptions].map((option) => tidy(option.label)) : [],
    checkable: declaredKind(el) === 'toggle' || el.hasAttribute('aria-pressed'),
    checked: isChecked(el),
    complaint: 'validationMessage' in el ? String(el.validationMessage) : '',
  };
}

/** Whether a control is an ARIA slider or spin button, whose value is changed in steps, by keys. @param {Element} el */
function isStepped(el) {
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
