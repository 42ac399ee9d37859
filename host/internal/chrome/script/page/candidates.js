// Picks the controls out of a walk, including those that declare little.

import { areasOf, boxOfArea } from './areas.js';
import { hasSize, overlap, shareOfViewport } from './box.js';
import { cellTest } from './cells.js';
import { shellOf } from './drawn.js';
import { DIALOG, declaredKind, FRAME, isOftenRestyled, labelsOf, listens, OPENER } from './kinds.js';
import { givenName, hintedName, shapeName } from './label.js';
import { childElementsOf, shadowOf } from './nodes.js';
import { piecesIn, shownText } from './pieces.js';
import { scrollsViewport } from './place.js';
import { isSurface } from './surfaces.js';
import { isElementPart } from './walk.js';

/** @import {Seen} from './walk.js' */
/**
 * @typedef {object} Candidate
 * @property {Element} el
 * @property {string} kind
 * @property {Seen} seen what stands for it on screen: itself, the label of a hidden input, or an editor's shell
 */

const SHAPE = 'path,rect,circle,ellipse,polygon,polyline,line,use,image,g';
// These listen for the controls in them, unless a page has given the role to the button that opens one.
const CONTAINER = '[role=toolbar],[role=menu],[role=menubar],[role=tablist],[role=tree],[role=radiogroup]';

/** @param {Seen} seen */
function isRendered({ el, box, place, style }) {
  if (place.bounds.shut || style.visibility !== 'visible') return false;
  // A link around floated or positioned children has no size of its own.
  return hasSize(box) || childElementsOf(el).some((child) => hasSize(child.getBoundingClientRect()));
}

/** Whether an element holds a frame that a person can see. @param {Seen} seen */
export function showsFrame(seen) {
  return seen.el.matches(FRAME) && isRendered(seen) && seen.place.opacity > 0 && hasSize(seen.box, 2);
}

/** @param {Element} el @param {CSSStyleDeclaration} style */
export function isPane(el, style) {
  if (style.overflow === 'visible' || scrollsViewport(el)) return false;
  const scrolls = (/** @type {string} */ overflow) => overflow === 'auto' || overflow === 'scroll';
  return (
    (scrolls(style.overflowY) && el.scrollHeight > el.clientHeight + 4) ||
    (scrolls(style.overflowX) && el.scrollWidth > el.clientWidth + 4)
  );
}

/** Whether an element listens on behalf of a list of like children. @param {Element} el */
function delegates(el) {
  if (!listens(el)) return false;
  if (el.matches('ul,ol,table,tbody')) return true;
  const [first, second] = [el.firstElementChild, el.firstElementChild?.nextElementSibling];
  const keys = (/** @type {Element} */ child) => child.getAttributeNames().filter((name) => /^data-(?!v-)/.test(name));
  return !!first && !!second && first.localName === second.localName && keys(first).some((k) => second.hasAttribute(k));
}

/** @param {Element} label */
function namesAnother(label) {
  const root = /** @type {Document | ShadowRoot} */ (label.getRootNode());
  return !!label.id && !!root.querySelector(`[aria-labelledby~="${CSS.escape(label.id)}"]`);
}

/** Whether a shape is one of several that have names, in a drawing that listens for them all. @param {Seen} seen */
function isNamedShape({ el, parent }) {
  const isNamed = (/** @type {Element | null} */ shape) => !!shape?.matches(SHAPE) && !!shapeName(shape);
  if (!isNamed(el) || !(isNamed(el.nextElementSibling) || isNamed(el.previousElementSibling))) return false;
  let at = parent;
  while (at?.el instanceof SVGElement && !listens(at.el)) at = at.parent;
  return !!at && listens(at.el);
}

/** Whether the pointer goes through an element and all that is in it, as through the label on a shape. @param {Seen} seen @returns {boolean} */
function letsPointerThrough({ style, inside }) {
  return style.pointerEvents === 'none' && inside.filter(isElementPart).every(letsPointerThrough);
}

/** Whether an element is the drawn face of a transparent tick box that lies on it. @param {Seen} seen */
function drawsInput({ el, box }) {
  const input = el.previousElementSibling;
  if (!input?.matches('input:is([type=checkbox],[type=radio])') || el.textContent?.trim()) return false;
  return hasSize(overlap(input.getBoundingClientRect(), box), 4);
}

/** Whether an element that declares nothing behaves like a button. @param {Seen} seen */
function invitesInput(seen) {
  const { el, style, parent } = seen;
  if (el === document.body || el === document.documentElement || el.matches(FRAME)) return false;
  if (el.matches(`${DIALOG},${CONTAINER}`) && style.cursor !== 'pointer' && !el.matches(OPENER)) return false;
  if (el instanceof HTMLLabelElement && (el.control || namesAnother(el))) return false;
  if (el instanceof SVGElement && letsPointerThrough(seen)) return false;
  if (el instanceof SVGElement && isNamedShape(seen)) return true;
  if (delegates(el) || drawsInput(seen)) return false;
  if (listens(el) || el.matches(`[draggable=true],${OPENER}`)) return true;
  if (/^(pointer|grab|move)$/.test(style.cursor) && (parent?.style.cursor !== style.cursor || delegates(parent.el)))
    return true;
  const list = el.localName === 'tr' && parent && !delegates(parent.el) ? parent.parent : parent;
  return !!list && !el.matches('thead,tbody,tfoot') && delegates(list.el);
}

/**
 * Whether an element that invites input is a control itself, and not a wrapper around others.
 * @param {Seen} seen @param {Set<Element>} nested the controls in it
 */
function standsAlone({ el, box, style }, nested) {
  const pointed = style.cursor === 'pointer' || el.getAttribute('draggable') === 'true';
  if (nested.size === 0) return pointed || shareOfViewport(box) < 0.4;
  // The label of a group of shapes names the shape that it lies on.
  if (el instanceof SVGElement && [...nested].some((inner) => hintedName(inner) === shownText(el))) return false;
  // A web component passes its label on to the button inside it.
  const repeats = (/** @type {Element} */ inner) =>
    declaredKind(inner) && (givenName(inner) || shownText(inner) || hintedName(inner)) === givenName(el);
  if (pointed && el.hasAttribute('aria-label') && ![...nested].some(repeats)) return true;
  if (!pointed && (nested.size > 4 || shareOfViewport(box) > 0.25 || el.matches('form,nav,ul,ol'))) return false;
  return showsOwnText(el, nested);
}

/** @param {Element} el @param {Set<Element>} nested the controls in it */
function showsOwnText(el, nested) {
  return piecesIn(el, (inner) => nested.has(inner) || inner instanceof HTMLLabelElement).some((piece) => piece.shown);
}

/** Whether a list has nothing to pick but what is picked, as when a widget in its place fetches the options. @param {Element} el */
function isHollow(el) {
  return el instanceof HTMLSelectElement && [...el.options].every((option) => option.selected || !option.value);
}

/** @param {Seen} seen */
function faceOfEditor(seen) {
  const shell = shellOf(seen.el);
  let at = shell && seen.parent;
  while (at && at.el !== shell) at = at.parent;
  return at;
}

/** @param {Seen[]} elements @returns {Candidate[]} in document order */
export function candidatesIn(elements) {
  /** @type {Map<Element, Candidate>} */
  const found = new Map();
  /** @type {Set<Seen | undefined>} */
  const enclosed = new Set();
  /** @type {Seen[]} */
  const doubtful = [];
  /** @type {Seen[]} */
  const cells = [];
  const takesInput = cellTest();

  for (const seen of elements) {
    const { el, place, box } = seen;
    const kind = declaredKind(el);
    const inside = enclosed.has(seen.parent);
    if (inside || el.matches('a[href],button,summary,label')) enclosed.add(seen);
    const face = kind === 'field' && faceOfEditor(seen);
    if (face && isRendered(face)) found.set(el, { el, kind, seen: face });
    if (face || !isRendered(seen)) continue;
    const reachable = hasSize(overlap(box, place.bounds.reach)) || box.right > -scrollX;
    if (kind) {
      const tucked = isOftenRestyled(el) && !hasSize(box, 2) && labelsOf(el).length > 0;
      if (reachable && !tucked && box.bottom > place.bounds.reach.top - innerHeight) found.set(el, { el, kind, seen });
    } else if (el instanceof HTMLLabelElement && el.control) {
      const input = el.control;
      if (isOftenRestyled(input) && !found.has(input) && !isHollow(input))
        found.set(input, { el: input, kind: declaredKind(input), seen });
    } else if (place.opacity > 0 && reachable) {
      if (isSurface(el, box, seen.style)) found.set(el, { el, kind: 'surface', seen });
      else if (isPane(el, seen.style)) found.set(el, { el, kind: 'pane', seen });
      else if (!inside && invitesInput(seen)) doubtful.push(seen);
      else if (!inside && takesInput(seen)) cells.push(seen);
      for (const area of areasOf(el))
        found.set(area, { el: area, kind: 'button', seen: { ...seen, box: boxOfArea(area, el) } });
    }
  }

  /** @type {Map<Seen, Set<Element>>} */
  const nested = new Map([...doubtful, ...cells].map((seen) => [seen, new Set()]));
  const countIn = (/** @type {Candidate} */ { seen }) => {
    for (let at = seen.parent; at; at = at.parent) nested.get(at)?.add(seen.el);
  };
  found.forEach(countIn);
  for (const seen of doubtful.reverse()) {
    if (!standsAlone(seen, nested.get(seen) ?? new Set())) continue;
    const candidate = { el: seen.el, kind: 'button', seen };
    found.set(seen.el, candidate);
    countIn(candidate);
  }
  // A cell that holds nothing but controls is worked through them.
  for (const seen of cells) {
    const inner = nested.get(seen) ?? new Set();
    if (!inner.size || showsOwnText(seen.el, inner)) found.set(seen.el, { el: seen.el, kind: 'button', seen });
  }
  return [...found.values()].sort((a, b) => a.seen.order - b.seen.order);
}

/** Whether an element could have a closed shadow root that nobody has told us of. @param {Element} el */
export function mayHideShadow(el) {
  return !shadowOf(el) && (el.localName.includes('-') || (!el.firstElementChild && el.matches('div:empty,span:empty')));
}
