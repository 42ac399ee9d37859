// Tells a surface, which is acted on at a point, from an icon, a thumbnail and decoration.

import { hasSize, shareOfViewport } from './box.js';
import { DECLARED, followsPointer, listens } from './kinds.js';
import { ancestorsOf, closest, parentOf } from './nodes.js';

/** @import {Box} from './box.js' */

// The sides, in pixels, that a thing must exceed: to be more than a control's face, an emblem, and a thumbnail.
const [SMALLEST_SURFACE, LARGEST_EMBLEM, LARGEST_THUMBNAIL] = [60, 100, 200];
const MOST_SAMPLED_SHAPES = 400;
const LEAST_LIKE_SHAPES = 8;
const AIMING_CURSOR = /^(crosshair|cell|grab|move|all-scroll)$/;

/** @param {Element} el */
function hearsPointer(el) {
  return listens(el) || followsPointer(el);
}

/**
 * Whether a near ancestor listens on a picture's behalf. A card is pressed as a whole, and so is one tile of a gallery.
 * @param {Element} el @param {Box} box @param {CSSStyleDeclaration} style
 */
function hasListeningFrame(el, box, style) {
  const frame = ancestorsOf(el, 3).find((at) => !at.matches('body,html') && hearsPointer(at));
  if (!frame || frame.matches('[draggable=true]')) return false;
  const bare = frame.textContent?.trim() === el.textContent?.trim();
  const tiled = [frame.previousElementSibling, frame.nextElementSibling].some(
    (peer) => peer && listens(peer) && peer.querySelector(el.localName),
  );
  if (tiled || frame.querySelectorAll('img').length > 1) return false;
  if (style.cursor === 'pointer') return bare && hasSize(box, LARGEST_THUMBNAIL);
  const { width, height } = frame.getBoundingClientRect();
  const [across, down] = [(box.right - box.left) / width, (box.bottom - box.top) / height];
  return bare || (el instanceof SVGElement ? down > 0.5 : across * down > 0.8);
}

/** Whether a shape stands for something, as a chart's label or a plan's seat does. @param {Element} shape */
function standsForData(shape) {
  if (shape.matches('text,svg * > title')) return true;
  // Drawing programs leave data-name on their layers, and Vue leaves data-v- on everything.
  return shape.getAttributeNames().some((name) => /^data-(?!v-|name$)/.test(name));
}

/** @param {Element} svg @param {Box} box @param {CSSStyleDeclaration} style */
function isLiveDrawing(svg, box, style) {
  const all = svg.getElementsByTagName('*');
  // The first shapes are often a grid or a backdrop, so the sample is spread over them all.
  const stride = Math.ceil(all.length / MOST_SAMPLED_SHAPES);
  const shapes = Array.from({ length: all.length && Math.floor(all.length / stride) }, (_, i) => all[i * stride]);
  if (shapes.some((shape) => hearsPointer(shape) || shape.matches('a[*|href],[role=button],[tabindex]'))) return true;
  if (isLivePicture(svg, box, style)) return true;
  // What is left can only be heard by the document, as in a framework, so it is told by how it is drawn.
  if (style.cursor === 'pointer' || closest(svg, '[aria-hidden=true]')) return false;
  if (!shapes.length || shapes.filter(standsForData).length > 1) return true;
  const kinds = Map.groupBy(shapes, (shape) => shape.localName);
  const like = ['rect', 'circle', 'use'].some((tag) => (kinds.get(tag)?.length ?? 0) >= LEAST_LIKE_SHAPES);
  if (like && (kinds.get('path')?.length ?? 0) < shapes.length / 4) return true;
  return shapes.some((shape) => getComputedStyle(shape).cursor !== style.cursor);
}

/** @param {Element} el @param {Box} box @param {CSSStyleDeclaration} style */
function isLivePicture(el, box, style) {
  if (hearsPointer(el)) return style.cursor !== 'pointer' || hasSize(box, LARGEST_THUMBNAIL);
  // A picture in a card that is dragged has the card's cursor.
  const own = getComputedStyle(parentOf(el) ?? el).cursor !== style.cursor || style.cursor === 'crosshair';
  return (own && AIMING_CURSOR.test(style.cursor)) || hasListeningFrame(el, box, style);
}

/** @param {Element} el @param {Box} box @param {CSSStyleDeclaration} style */
export function isSurface(el, box, style) {
  if (!hasSize(box, SMALLEST_SURFACE)) return false;
  if (el.matches('canvas,[role=application]')) return true;
  const picture = el.localName === 'img' || (el instanceof SVGSVGElement && !el.ownerSVGElement);
  if (!picture && (el instanceof SVGElement || !hearsPointer(el) || el.matches('body,html'))) return false;
  const icon = Math.max(box.right - box.left, box.bottom - box.top) <= LARGEST_EMBLEM;
  if (icon || style.pointerEvents === 'none' || closest(el, 'a[href],button,summary,label,[role=button]')) return false;
  if (el instanceof SVGElement) return isLiveDrawing(el, box, style);
  if (picture) return hasSize(box, LARGEST_EMBLEM) && isLivePicture(el, box, style);
  // A box that a script paints or pans: a colour field, a map of tiles, a picture set as a background.
  if (el.matches('[draggable=true]') || el.querySelector(':scope > :is(svg,canvas,img):only-child')) return false;
  if (style.cursor === 'crosshair' || (AIMING_CURSOR.test(style.cursor) && shareOfViewport(box) >= 0.4)) return true;
  const painted = style.backgroundImage !== 'none' && !el.textContent?.trim() && !el.querySelector(DECLARED);
  return painted && style.cursor !== 'pointer';
}
