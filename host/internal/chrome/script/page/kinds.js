// What makes an element a control, and of which kind.

import { perMoment } from './moment.js';
import { lookUp, parentOf } from './nodes.js';

/** @type {Record<string, string>} */
const KIND_OF_ROLE = {
  button: 'button',
  link: 'button',
  menuitem: 'button',
  option: 'button',
  tab: 'button',
  treeitem: 'button',
  slider: 'button',
  spinbutton: 'button',
  checkbox: 'toggle',
  radio: 'toggle',
  switch: 'toggle',
  menuitemcheckbox: 'toggle',
  menuitemradio: 'toggle',
  textbox: 'field',
  searchbox: 'field',
  combobox: 'list',
  listbox: 'list',
};

/** The kind and role of each input type that is not a plain text box. @type {Record<string, [string, string]>} */
const INPUT_TYPES = {
  button: ['button', 'button'],
  submit: ['button', 'button'],
  reset: ['button', 'button'],
  image: ['button', 'button'],
  checkbox: ['toggle', 'checkbox'],
  radio: ['toggle', 'radio'],
  file: ['file', 'button'],
  hidden: ['', ''],
};

const EDITABLE = '[contenteditable]:not([contenteditable=false])';
export const FRAME = 'iframe,frame,object,embed';
export const DIALOG = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
export const CELL = 'td,[role=gridcell],[role=cell]';
export const OPENER = '[aria-haspopup]:not([aria-haspopup=false])';
export const ROW = 'tr,li,article,[role=row],[role=listitem],[role=article]';
/** Everything that may declare itself a control. */
export const DECLARED = `a[href],area[href],button,input,select,textarea,summary,${EDITABLE},[role]`;

/** Elements that the debugger found pointer listeners on. @type {WeakSet<Element>} */
const listening = new WeakSet();
/** Those that it found listeners for the pointer's moves or the wheel on. @type {WeakSet<Element>} */
const following = new WeakSet();

/** @param {{id: number, follows: boolean}[]} listeners those that the host found */
export function noteListeners(listeners) {
  for (const { id, follows } of listeners) {
    const el = lookUp(id);
    if (el) (follows ? following : listening).add(el);
  }
}

/** @param {Element} el */
export function followsPointer(el) {
  return following.has(el);
}

/** @param {Element} el */
export function listens(el) {
  return listening.has(el) || el.hasAttribute('onclick');
}

/** @param {Element | null | undefined} el */
export function isInputOrTextArea(el) {
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;
}

export const isEditor = perMoment((/** @type {Element} */ el) => {
  if ('editContext' in el && el.editContext) return true;
  if (!(el instanceof HTMLElement) || !el.isContentEditable) return false;
  const parent = parentOf(el);
  return !(parent instanceof HTMLElement && parent.isContentEditable) || el === document.body;
});

/** @param {Element} el */
function ariaRole(el) {
  return el.getAttribute('role')?.trim().split(/\s+/)[0] ?? '';
}

/** @param {Element} el */
function isLinked(el) {
  return el.hasAttribute('href') || el.hasAttribute('xlink:href');
}

/** The kind that an element's tag or role declares, or '' for none. */
export const declaredKind = perMoment((/** @type {Element} */ el) => {
  if (el instanceof HTMLInputElement) return INPUT_TYPES[el.type]?.[0] ?? 'field';
  if (el instanceof HTMLSelectElement) return 'list';
  if (el instanceof HTMLTextAreaElement || isEditor(el)) return 'field';
  const role = ariaRole(el);
  if (Object.hasOwn(KIND_OF_ROLE, role)) return KIND_OF_ROLE[role];
  const tag = el.localName;
  if (tag === 'button' || tag === 'summary') return 'button';
  if ((tag === 'a' || tag === 'area') && isLinked(el)) return 'button';
  return el instanceof HTMLMediaElement && el.controls ? 'button' : '';
});

/** A role for a control that Chrome gives none, such as one under aria-hidden. */
export const plainRole = perMoment((/** @type {Element} */ el) => {
  if (Object.hasOwn(KIND_OF_ROLE, ariaRole(el))) return ariaRole(el);
  if (el instanceof HTMLInputElement) return INPUT_TYPES[el.type]?.[1] ?? 'textbox';
  const kind = declaredKind(el);
  if (kind === 'button') return isLinked(el) ? 'link' : 'button';
  return { field: 'textbox', list: 'combobox' }[kind] ?? '';
});

/** The labels that pass a click on to the element. */
export const labelsOf = perMoment((/** @type {Element} */ el) => {
  return 'labels' in el && el.labels instanceof NodeList ? /** @type {Element[]} */ ([...el.labels]) : [];
});

/** Whether pages commonly hide this input and draw their own in its place. @param {Element} el */
export function isOftenRestyled(el) {
  return el.matches('select,input:is([type=checkbox],[type=radio],[type=file],[type=range],[role=combobox])');
}

/** @param {Element} el */
export function isDisabled(el) {
  return el.matches(':disabled') || declaresDisabled(el);
}

/** The nearest word on it counts. @type {(el: Element | null) => boolean} */
const declaresDisabled = perMoment((el) => {
  const said = el && Element.prototype.getAttribute.call(el, 'aria-disabled');
  return said === null ? !!el && declaresDisabled(parentOf(el)) : said === 'true';
});

/** @param {Element} el */
export function isChecked(el) {
  if (el instanceof HTMLInputElement) return el.checked;
  return (el.getAttribute('aria-checked') ?? el.getAttribute('aria-pressed')) === 'true';
}
