// Hit tests: what is on top at a point, and whether that counts as the control.

import { pointIn, shareOfViewport, viewport } from './box.js';
import { DIALOG, declaredKind, labelsOf, listens } from './kinds.js';
import { givenName, hintedName } from './label.js';
import { holds, lineage, shadowOf } from './nodes.js';
import { shownText } from './pieces.js';

/** @import {Point} from './box.js' */

/** The topmost element at a point, looking through shadow roots. @param {Point} point */
export function elementAt({ x, y }) {
  let el = document.elementFromPoint(x, y);
  for (let root = el && shadowOf(el); el && root; root = shadowOf(el)) {
    const scope = root;
    const isInside = (/** @type {Element | null} */ at) => at?.getRootNode() === scope;
    // Text that is slotted into a shadow tree hits as the element that it was written in, which may be
    // several hosts further out. Only a step inwards is taken, so the descent ends.
    const top = scope.elementFromPoint(x, y);
    const inner = isInside(top) ? top : scope.elementsFromPoint(x, y).find(isInside);
    if (!inner) break;
    el = inner;
  }
  return el;
}

/** Whether a shape is only a part of its drawing: it has no name, or is a layer of it. @param {Element} shape @param {Element} drawing */
function isMereShape(shape, drawing) {
  const [own, whole] = [shape, drawing].map((el) => shareOfViewport(el.getBoundingClientRect()));
  if (givenName(shape)) return false;
  return own > whole / 2 || shape.querySelectorAll('text').length > 3 || !(shownText(shape) || hintedName(shape));
}

/** Whether an element inside a control is a control in its own right. @param {Element} inner @param {Element} outer */
function isOwnControl(inner, outer) {
  const labelled = inner instanceof HTMLLabelElement && inner.control && inner.control !== outer;
  if (!declaredKind(inner) && !listens(inner) && !labelled) return false;
  const drawn = outer instanceof SVGSVGElement && inner instanceof SVGElement;
  if (drawn && !declaredKind(inner) && !declaredKind(outer)) return !isMereShape(inner, outer);
  // Parts of one widget: the link that fills a menu item, the text box of a combobox.
  if (declaredKind(inner) === 'field' && outer.matches('[role=combobox],[role=textbox]')) return false;
  const [name, outerName] = [inner, outer].map((el) => givenName(el) || shownText(el));
  return name ? name !== outerName : !!declaredKind(inner) || !!shownText(outer);
}

/**
 * Whether input along a path, innermost first, goes to the target and to no control nested in it.
 * @param {Element} target @param {Element[]} path
 */
export function reaches(target, path) {
  const stands = [target, ...labelsOf(target)];
  const index = path.findIndex((el) => stands.includes(el));
  return index >= 0 && !path.slice(0, index).some((inner) => isOwnControl(inner, path[index]));
}

/** The control that input along a path goes to: the target, or one nested in it. @param {Element} target @param {Element[]} path @returns {Element} */
export function takerOf(target, path) {
  const inner = path.slice(0, Math.max(0, path.indexOf(target))).findLast((el) => isOwnControl(el, target));
  return inner ? takerOf(inner, path) : target;
}

/** Whether an element is what a press on a track brings under the pointer. @param {Element} el */
export function isThumb(el) {
  if (el.matches('[role=slider],input[type=range]')) return true;
  return !declaredKind(el) && !(givenName(el) || shownText(el) || hintedName(el));
}

/** @param {Element} target @param {Point} point */
export function isOnTop(target, point) {
  return reaches(target, lineage(elementAt(point)));
}

/** The fixed or sticky element that carries this one over the page, if any. @param {Element | null} el */
export function floatingLayer(el) {
  return lineage(el).find((at) => /fixed|sticky/.test(getComputedStyle(at).position));
}

/**
 * When a modal lies over the whole page, returns a test for what is under it.
 * @returns {((el: Element) => boolean) | undefined}
 */
export function blanket() {
  /** @type {Set<Element>} */
  const layers = new Set();
  const isLayer = (/** @type {Element} */ el) => getComputedStyle(el).position === 'fixed' || el.matches(DIALOG);
  for (const fy of [0.5, 0.03, 0.95]) {
    for (const fx of [0.5, 0.03, 0.95]) {
      const layer = lineage(elementAt(pointIn(viewport(), fx, fy))).findLast(isLayer);
      if (!layer) return undefined;
      layers.add(layer);
    }
  }
  const whole = (/** @type {Element} */ el) =>
    el.matches(':modal') || shareOfViewport(el.getBoundingClientRect()) > 0.9;
  const all = [...layers];
  return all.some(whole) ? (el) => !all.some((layer) => holds(layer, el)) : undefined;
}
