// Keeps track of the elements that the host has checked for listeners and closed shadow roots, which a script cannot see.

import { distance, viewport } from './box.js';
import { mayHideShadow } from './candidates.js';
import { isSerializable } from './handover.js';
import { declaredKind } from './kinds.js';

/** @import {Seen} from './walk.js' */

const MOST_SURVEYED = 1000;

/** The elements that the host knows, with the shape they had when it looked for a closed shadow root. @type {WeakMap<Element, string>} */
let surveyed = new WeakMap();

/** Takes it that the host knows no element, as after a reading whose answer it never got. */
export function forgetSurvey() {
  surveyed = new WeakMap();
}

/** The elements that the host has yet to check for listeners and closed shadow roots. @param {Element[]} needed @param {Seen[]} others */
export function unsurveyed(needed, others) {
  const shape = (/** @type {Element} */ el) =>
    mayHideShadow(el) ? `${el.matches(':defined')} ${el.clientHeight} ${el.scrollWidth}` : '';
  const isNew = (/** @type {Element} */ el) => surveyed.get(el) !== shape(el);
  const mayListen = (/** @type {Element} */ el) =>
    isSerializable(el)
      ? !(el instanceof SVGElement && el.matches('a *,button *'))
      : !el.matches('a *,button *,br,hr,svg *');
  const screen = viewport();
  const plainOnes = others
    .filter(({ el }) => isNew(el) && !declaredKind(el) && mayListen(el))
    .sort((a, b) => distance(a.box, screen) - distance(b.box, screen));
  const fresh = [...new Set([...needed.filter(isNew), ...plainOnes.slice(0, MOST_SURVEYED).map(({ el }) => el)])];
  for (const el of fresh) surveyed.set(el, shape(el));
  return fresh;
}
