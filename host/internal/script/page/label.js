// What the markup says of a control. Chrome's accessibility tree has the last word on names and
// states; these serve to search, to notice a change, and to stand in where Chrome has nothing.

import { declaredKind, isChecked, isConcealed, isDisabled, isEditor, labelsOf } from './kinds.js';
import { closest, focused, referenced, tidy } from './nodes.js';
import { piecesIn, shownOf } from './pieces.js';

/** The name that a control is given from outside its own text. @param {Element} el */
export function givenName(el) {
  const textOf = (/** @type {Element[]} */ sources) =>
    sources.flatMap((source) => (source === el ? [] : piecesIn(source).map((piece) => piece.all))).join(' ');
  return tidy(
    textOf(referenced(el, 'aria-labelledby')) ||
      el.getAttribute('aria-label') ||
      textOf(labelsOf(el)) ||
      el.getAttribute('alt') ||
      (el instanceof HTMLInputElement && declaredKind(el) === 'button' ? el.value : ''),
  );
}

/** The name of last resort: a picture's, a tooltip, a placeholder. @param {Element} el */
export function hintedName(el) {
  // What is in a list or an application is its content, and not its name.
  const holder = /list|field/.test(declaredKind(el)) || el.matches('[role=application]');
  const inner = holder ? null : el.querySelector('[alt]:not([alt=""]),[aria-label],[title],svg title');
  const own = el.getAttribute('title') || el.getAttribute('placeholder') || el.getAttribute('data-placeholder');
  const pictured = inner && ['alt', 'aria-label', 'title'].map((name) => inner.getAttribute(name)).find(Boolean);
  return tidy(pictured || (inner?.localName === 'title' && inner.textContent) || own);
}

/** What an empty field shows. @param {Element} el */
export function shownPlaceholder(el) {
  return el.matches(':placeholder-shown') ? tidy(el.getAttribute('placeholder')) : '';
}

/** Whether a control's own text is its label, and not content that it holds. @param {string} kind */
export function isNamedByText(kind) {
  return kind === 'button' || kind === 'toggle';
}

/** A short description for an error, such as `button "Accept all"`. @param {Element} el */
export function describe(el) {
  const text = isEditor(el) || el.matches('html,body') ? '' : shownOf(piecesIn(el).slice(0, 3));
  const name = tidy(givenName(el) || text || el.getAttribute('title'), 60);
  const id = el.getAttribute('id');
  return `${el.getAttribute('role') || el.localName}${name ? ` "${name}"` : id ? `#${tidy(id, 40)}` : ''}`;
}

/** The name of the icon that a control draws, going by icon fonts' and sprites' conventions, or its picture's file. @param {Element} el */
export function iconOf(el) {
  for (const node of [el, ...el.querySelectorAll('i,span,svg,use,img')].slice(0, 6)) {
    const names = ['class', 'href', 'xlink:href', 'data-icon'].map((name) => node.getAttribute(name) ?? '').join(' ');
    const icons = names.matchAll(/(?:\b(?:fa|bi|mdi|icon|glyphicon|lucide|octicon)-|#(?:icon-)?)([a-z][a-z-]{2,30})/g);
    const icon = [...icons].map((m) => m[1]).find((name) => !/^(solid|regular|light|only|button|btn)$/.test(name));
    const file = node.getAttribute('src')?.match(/(?:^|\/)([a-z][a-z_-]{2,30})\.(?:gif|png|svg)(?:\?|$)/)?.[1];
    const found = icon ?? node.getAttribute('data-icon')?.match(/[a-z][a-z-]{2,30}$/)?.[0] ?? file;
    if (found) return found;
  }
  return '';
}

/** Where a link leads, or ''. @param {Element} el */
export function hrefOf(el) {
  const href = closest(el, 'a[href],area[href]')?.getAttribute('href');
  return href == null ? '' : (URL.parse(href, document.baseURI)?.href ?? href).slice(0, 2000);
}

/** The states that the markup declares. @param {Element} el */
export function plainStates(el) {
  const is = (/** @type {string} */ name) => el.getAttribute(`aria-${name}`) === 'true';
  const states = {
    checked: declaredKind(el) === 'toggle' && isChecked(el),
    mixed: el.matches('[type=checkbox]:indeterminate,[aria-checked=mixed]'),
    pressed: is('pressed'),
    selected: is('selected'),
    expanded: is('expanded') || el.matches('details[open]>summary'),
    collapsed: el.getAttribute('aria-expanded') === 'false',
    disabled: isDisabled(el),
    readonly: el.hasAttribute('readonly') || is('readonly'),
    required: el.hasAttribute('required') || is('required'),
    invalid: is('invalid') || el.matches('input:invalid,select:invalid,textarea:invalid'),
    focused: el === focused(),
    password: isConcealed(el),
    draggable: el.getAttribute('draggable') === 'true',
  };
  return Object.entries(states).flatMap(([name, on]) => (on ? name : []));
}
