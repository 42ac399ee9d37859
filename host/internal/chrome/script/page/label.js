// What the markup says of a control. Chrome's accessibility tree has the last word on names and
// states; these serve to search, to notice a change, and to stand in where Chrome has nothing.

import { pointIn } from './box.js';
import { isPassword } from './concealed.js';
import { declaredKind, isChecked, isDisabled, isEditor, labelsOf } from './kinds.js';
import { perMoment } from './moment.js';
import { closest, focused, lineage, referenced, tidy } from './nodes.js';
import { isShown, piecesIn, shownOf } from './pieces.js';

const MOST_CAPTIONS = 100;

/** The name that a control is given from outside its own text. */
export const givenName = perMoment((/** @type {Element} */ el) => {
  const textOf = (/** @type {Element[]} */ sources) =>
    sources.flatMap((source) => (source === el ? [] : piecesIn(source).map((piece) => piece.all))).join(' ');
  return tidy(
    textOf(referenced(el, 'aria-labelledby')) ||
      el.getAttribute('aria-label') ||
      textOf(labelsOf(el)) ||
      el.getAttribute('alt') ||
      (el instanceof HTMLInputElement && declaredKind(el) === 'button' ? el.value : ''),
  );
});

/** The words that are drawn on a shape, by a text beside it in the markup. @param {Element} el */
function captionOf(el) {
  if (!(el instanceof SVGGeometryElement)) return '';
  const texts = el.parentElement?.querySelectorAll('text');
  if (!texts || texts.length > MOST_CAPTIONS) return '';
  const box = el.getBoundingClientRect();
  const on = [...texts].filter((text) => {
    const { x, y } = pointIn(text.getBoundingClientRect());
    const inBox = x > box.left && x < box.right && y > box.top && y < box.bottom;
    const local = inBox && new DOMPoint(x, y).matrixTransform(el.getScreenCTM()?.inverse());
    return local && isShown(text) && el.isPointInFill(local);
  });
  // Under more than a few lies a chart's backdrop.
  return on.length > 3 ? '' : on.map((text) => text.textContent).join(' ');
}

/** What the markup calls a shape of a drawing. @param {Element} el */
export function shapeName(el) {
  const attribute = ['aria-label', 'data-name', 'data-label', 'name']
    .map((name) => el.getAttribute(name))
    .find(Boolean);
  return attribute || el.querySelector(':scope > title')?.textContent || '';
}

/**
 * The name of last resort: a picture's, a tooltip, a placeholder.
 * @param {Element} el @param {(inner: Element) => unknown} isControl whether an element in it is a control, whose name is its own
 */
export function hintedName(el, isControl = declaredKind) {
  // What is in a list, an application or a drawing is its content, and not its name.
  const holder = /list|field/.test(declaredKind(el)) || el.matches('[role=application],canvas,svg');
  const isOwn = (/** @type {Element} */ inner) => {
    const up = lineage(inner);
    return !up.slice(0, up.indexOf(el)).some(isControl);
  };
  const pictures = holder ? [] : el.querySelectorAll('[alt]:not([alt=""]),[aria-label],[title],svg title');
  const inner = [...pictures].slice(0, 10).find(isOwn);
  const own = el.getAttribute('title') || el.getAttribute('placeholder') || el.getAttribute('data-placeholder');
  const pictured = inner && ['alt', 'aria-label', 'title'].map((name) => inner.getAttribute(name)).find(Boolean);
  const drawn = el instanceof SVGElement && (shapeName(el) || captionOf(el));
  const labelled = () => labelsOf(el)[0]?.querySelector('img[alt]')?.getAttribute('alt');
  return tidy(drawn || pictured || (inner?.localName === 'title' && inner.textContent) || own || labelled());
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

/** Where a link leads, or ''. */
export const hrefOf = perMoment((/** @type {Element} */ el) => {
  const link = closest(el, 'a[*|href],area[href]');
  const href = link?.getAttribute('href') ?? link?.getAttribute('xlink:href');
  return href == null ? '' : (URL.parse(href, document.baseURI)?.href ?? href).slice(0, 2000);
});

/** The states that the markup declares. @param {Element} el */
export function plainStates(el) {
  // Most controls have none of these attributes, and one question is cheaper than eight.
  const names = el.getAttributeNames();
  const attribute = (/** @type {string} */ name) => names.includes(name) && el.getAttribute(name);
  const is = (/** @type {string} */ name) => attribute(`aria-${name}`) === 'true';
  const states = {
    checked: declaredKind(el) === 'toggle' && isChecked(el),
    mixed: el.matches('[type=checkbox]:indeterminate,[aria-checked=mixed]'),
    pressed: is('pressed'),
    selected: is('selected'),
    expanded: is('expanded') || el.matches('details[open]>summary'),
    collapsed: attribute('aria-expanded') === 'false',
    disabled: isDisabled(el),
    readonly: names.includes('readonly') || is('readonly'),
    required: names.includes('required') || is('required'),
    invalid: is('invalid') || el.matches('input:invalid,select:invalid,textarea:invalid'),
    focused: el === focused(),
    password: isPassword(el),
    draggable: attribute('draggable') === 'true',
  };
  return Object.keys(states).filter((name) => states[/** @type {keyof typeof states} */ (name)]);
}
