// The areas of an image map, which have no box of their own.

import { overlap, plain } from './box.js';
import { isShown } from './pieces.js';

/** @import {Box} from './box.js' */

/** The links in the map that a picture uses. @param {Element} image */
export function areasOf(image) {
  const name = image instanceof HTMLImageElement && image.useMap.split('#')[1];
  if (!name) return [];
  const root = /** @type {Document | ShadowRoot} */ (image.getRootNode());
  const map = root.querySelector(`map:is([name="${CSS.escape(name)}"],[id="${CSS.escape(name)}"])`);
  return [...(map?.querySelectorAll('area:is([href],[onclick])') ?? [])].slice(0, 1000);
}

/** The picture that shows an area, if the element is one. @param {Element} el */
export function imageOf(el) {
  if (el.localName !== 'area') return undefined;
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  return [...root.querySelectorAll('img[usemap]')].find((image) => isShown(image) && areasOf(image).includes(el));
}

/** The box around an area. @param {Element} area @param {Element} image @returns {Box} */
export function boxOfArea(area, image) {
  const whole = plain(image.getBoundingClientRect());
  const shape = area.getAttribute('shape')?.toLowerCase() ?? 'rect';
  const numbers = (area.getAttribute('coords')?.match(/-?[\d.]+/g) ?? []).slice(0, 2000).map(Number);
  if (shape === 'default' || numbers.length < 3) return whole;
  const [x, y, radius] = numbers;
  const corners = shape.startsWith('circ') ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, i) => i % 2 === axis));
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (image);
  const across = (/** @type {number} */ at) => whole.left + (at * (whole.right - whole.left)) / offsetWidth;
  const down = (/** @type {number} */ at) => whole.top + (at * (whole.bottom - whole.top)) / offsetHeight;
  return overlap(whole, {
    left: across(Math.min(...xs)),
    top: down(Math.min(...ys)),
    right: across(Math.max(...xs)),
    bottom: down(Math.max(...ys)),
  });
}
