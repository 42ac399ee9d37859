// Whether a person could read a piece of text. What they could not is never reported.

import { distance, hasSize, overlap, pointIn, viewport } from './box.js';
import { elementAt, floatingLayer } from './hit.js';
import { perMoment } from './moment.js';
import { holds } from './nodes.js';
import { isVisible } from './pieces.js';

/** @import {Box} from './box.js' */
/** @import {Place} from './place.js' */
/** @import {Seen} from './walk.js' */

const FAINTEST = 0.1;
const SMALLEST_FONT = 4;
const PICTURE = 'img,video,canvas,svg,iframe';

/** Red, green, blue and alpha, or null for a colour in another space. */
const channels = perMoment((/** @type {string} */ colour) => {
  if (!colour.startsWith('rgb')) return null;
  const [r, g, b, a = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  return [r, g, b, a];
});

/** @param {string} a @param {string} b */
function alike(a, b) {
  const [x, y] = [channels(a), channels(b)];
  return !!x && !!y && [0, 1, 2].every((i) => Math.abs(x[i] - y[i]) < 16);
}

/** Whether something of another colour is painted behind the text. @param {Box} box @param {string} ink */
function standsOut(box, ink) {
  if (distance(box, viewport()) > 0) return true;
  const { x, y } = pointIn(overlap(box, viewport()));
  for (const el of document.elementsFromPoint(x, y)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(el);
    if (el.matches(PICTURE) || backgroundImage !== 'none') return true;
    if (getComputedStyle(el, '::before').content !== 'none') return true;
    if (channels(backgroundColor)?.[3] !== 0) return !alike(backgroundColor, ink);
  }
  return false;
}

/** Whether text is shown, and at a size that can be read, whatever its colour. @param {Box} box @param {CSSStyleDeclaration} style @param {Place} place */
function hasRoom(box, style, place) {
  if (place.bounds.shut || place.opacity < FAINTEST || style.visibility !== 'visible') return false;
  if (!hasSize(overlap(box, place.bounds.reach), 1) || box.bottom - box.top < SMALLEST_FONT) return false;
  return Number.parseFloat(style.fontSize) >= SMALLEST_FONT;
}

/** @param {Box} box @param {CSSStyleDeclaration} style that of the text's parent @param {Place} place */
export function isLegible(box, style, place) {
  if (!hasRoom(box, style, place)) return false;
  const ink = style.webkitTextFillColor;
  if ((channels(ink)?.[3] ?? 1) < FAINTEST) return place.background === '' && style.backgroundClip === 'text';
  if (!alike(ink, place.background) || style.textShadow !== 'none') return true;
  return style.fill !== 'rgb(0, 0, 0)' || (place.layered && standsOut(box, ink));
}

/**
 * Whether clear text is laid over a canvas to stand for what is painted there, as document viewers do so that it can be selected.
 * @param {Seen} holder @param {Box} box @param {Place} place
 */
export function standsForPainting({ el, style }, box, place) {
  if (style.position !== 'absolute' || style.userSelect === 'none' || !hasRoom(box, style, place)) return false;
  const layer = el instanceof HTMLElement ? el.offsetParent : null;
  const canvas = layer?.parentElement?.querySelector(':scope>canvas,:scope>*>canvas');
  if (!layer || !canvas || !isVisible(canvas)) return false;
  const [painted, laid] = [canvas.getBoundingClientRect(), layer.getBoundingClientRect()];
  const sides = /** @type {const} */ (['left', 'top', 'right', 'bottom']);
  return sides.every((side) => Math.abs(painted[side] - laid[side]) < 8) && hasSize(overlap(box, painted), 1);
}

/** Whether something opaque, which scrolling would not move, lies on text in view. @param {Element} holder @param {Box} box */
export function isPaintedOver(holder, box) {
  const under = [0.5, 0.1, 0.9].every((fx) => {
    const top = elementAt(pointIn(box, fx));
    if (!top || holds(top, holder) || holds(holder, top) || floatingLayer(top) !== floatingLayer(holder)) return false;
    const style = getComputedStyle(top);
    return style.opacity === '1' && style.backgroundColor.startsWith('rgb(');
  });
  return under && getComputedStyle(holder).pointerEvents !== 'none';
}
