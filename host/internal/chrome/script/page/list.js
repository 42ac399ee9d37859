// The page's half of choosing from a list, native or built from ARIA roles.

import { announce, readBack } from './field.js';
import { check } from './guard.js';
import { declaredKind, isDisabled } from './kinds.js';
import { describe, givenName } from './label.js';
import { closest, findAll, holds, lineage, lookUp, Refusal, referenced, tidy } from './nodes.js';
import { isShown, piecesIn, shownText } from './pieces.js';
import { fold } from './search.js';
import { single } from './target.js';
import { rawValue } from './value.js';

const OPTION = '[role=option],[role=menuitemradio],[role=menuitem],[role=treeitem]';
const TEXT_BOX = 'input:read-write,textarea[type=search]';

/** @param {Element} option */
function optionLabel(option) {
  return option instanceof HTMLOptionElement ? tidy(option.label) : givenName(option) || shownText(option);
}

/** The one option that is called so. A part of a name is never enough. @param {Element[]} options @param {string} wanted */
function optionNamed(options, wanted) {
  /** @type {((option: Element) => boolean)[]} */
  const tests = [
    (option) => optionLabel(option) === tidy(wanted),
    (option) => fold(optionLabel(option)) === fold(tidy(wanted)),
    (option) => (option.getAttribute('value') ?? option.getAttribute('data-value')) === wanted,
    (option) => fold(piecesIn(option)[0]?.shown ?? '\n') === fold(tidy(wanted)),
  ];
  const found = tests.map((test) => options.filter(test)).find((matches) => matches.length);
  if (!found) {
    if (!options.length)
      throw new Refusal('not_found', 'the list declares no options; observe, and click the one to pick');
    const some = options.slice(0, 12).map((option) => JSON.stringify(tidy(optionLabel(option), 40)));
    if (options.length > 12) some.push('…');
    throw new Refusal('not_found', `no option is called "${wanted}"; the list has ${some.join(', ')}`);
  }
  const same = (/** @type {Element} */ option) =>
    option instanceof HTMLOptionElement && option.value === /** @type {HTMLOptionElement} */ (found[0]).value;
  if (found.length > 1 && !found.every(same))
    throw new Refusal('ambiguous', `${found.length} options are called "${wanted}"`);
  if (isDisabled(found[0])) throw new Refusal('disabled', `the option "${wanted}" is disabled`);
  return found[0];
}

/** @param {HTMLSelectElement} select @param {string[]} wanted */
function nativeOptions(select, wanted) {
  if (wanted.length > 1 && !select.multiple) throw new Refusal('unsuitable', 'the list takes one option');
  const options = [...select.options].filter((option) => !option.hidden);
  return wanted.map((name) => optionNamed(options, name));
}

/** Refuses what a list cannot take, and says what kind of list it is. @param {Element} el @param {string[]} wanted */
export function planSelect(el, wanted) {
  if (el instanceof HTMLSelectElement) return { native: true, labels: nativeOptions(el, wanted).map(optionLabel) };
  if (declaredKind(el) !== 'list' && !el.matches('[role=combobox],[aria-haspopup],[aria-autocomplete]')) {
    throw new Refusal('unsuitable', `${describe(el)} is not a list; click it and then the option`);
  }
  return { native: false, labels: wanted };
}

/** @param {HTMLSelectElement} select @param {string[]} wanted */
export function chooseNative(select, wanted) {
  const chosen = nativeOptions(select, wanted);
  check();
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option);
  else select.selectedIndex = /** @type {HTMLOptionElement} */ (chosen[0]).index;
  const now = readBack(select);
  announce(select);
  return now;
}

/** The elements that a list says hold its options. @param {Element} el */
function popupsOf(el) {
  return [...referenced(el, 'aria-controls'), ...referenced(el, 'aria-owns')];
}

/** The options that a list shows now. @param {Element} el */
function shownOptions(el) {
  const inside = (/** @type {Element[]} */ holders) =>
    holders.flatMap((holder) => findAll(holder, OPTION)).filter(isShown);
  const own = inside([el, ...popupsOf(el)]);
  if (own.length || el.matches('[role=listbox]')) return own;
  // A list that does not say where its options are can only mean the one popup that is open.
  const open = el.matches('[aria-expanded=true]') || (!el.hasAttribute('aria-expanded') && el.matches(':focus-within'));
  const popups = open
    ? findAll(document.documentElement, '[role=listbox],[role=menu]').filter((popup) => inside([popup]).length)
    : [];
  return popups.length === 1 ? inside(popups) : [];
}

/** @param {Element} el */
export function isOpen(el) {
  const [first] = shownOptions(el);
  if (!first) return false;
  // A list that has closed still shows its options while they fade.
  const fading = (/** @type {Element} */ at) => !holds(at, el) && at.getAnimations().length > 0;
  return !(el.matches('[aria-expanded=false]') && lineage(first).some(fading));
}

/** @param {Element} el @param {string} wanted */
export function findOption(el, wanted) {
  return single(optionNamed(shownOptions(el), wanted));
}

/** The text box that searches an open list: the list itself, one in it, or one above its options. @param {Element} el */
export function findSearchBox(el) {
  if (el.matches(TEXT_BOX)) return single(el);
  // What holds the list as well as its popup is the form, whose fields are not the list's.
  const around = popupsOf(el)
    .flatMap((popup) => lineage(popup).slice(0, 3))
    .filter((at) => !holds(at, el));
  const boxes = [el, ...around].map((at) => findAll(at, TEXT_BOX).filter(isShown)).find((found) => found.length);
  if (boxes?.length !== 1) throw new Refusal('not_found', 'the list cannot be searched');
  return single(boxes[0]);
}

/** Whether an option of a multiple list is chosen already. @param {Element} option */
export function isTicked(option) {
  return option.matches('[aria-selected=true],[aria-checked=true]') && !!closest(option, '[aria-multiselectable=true]');
}

/** Whether a list shows an option as chosen. @param {Element} el @param {number} optionID @param {string} label */
export function isChosen(el, optionID, label) {
  const option = lookUp(optionID);
  // A combobox marks the option under the pointer as selected, so only its own value counts.
  const marks = el.matches('[role=listbox]') || closest(option ?? null, '[aria-multiselectable=true]');
  if (marks && option) return option.matches('[aria-selected=true],[aria-checked=true]');
  const open = shownOptions(el).length > 0;
  const shell = lineage(el).slice(0, el.localName === 'input' ? 3 : 1);
  const beside = shell.flatMap((at) =>
    piecesIn(at, (inner) => inner.matches(`${OPTION},label`)).map((piece) => piece.shown),
  );
  // An option may have a description under its title, and the list shows only the title.
  if (!open && option && beside.includes(piecesIn(option)[0]?.all)) return true;
  // While the options are up, a text box holds what was typed to find them.
  const typed = open && el.matches(':read-write');
  const value = typed ? '' : rawValue(el);
  if ([value, ...beside].some((text) => text && fold(text).includes(fold(label)))) return true;
  return !open && !!value && fold(label).startsWith(`${fold(value)} `);
}
