// What an element's ancestors do to it: clip it, fade it, put a colour behind it.

import { EVERYWHERE, hasSize, overlap, viewport } from './box.js';
import { lineage } from './nodes.js';

/** @import {Box} from './box.js' */
/**
 * @typedef {object} Bounds
 * @property {Box} view what is on screen now
 * @property {Box} reach what a person can bring on screen by scrolling
 * @property {boolean} shut whether an ancestor is folded up to nothing
 *
 * @typedef {object} Place
 * @property {Bounds} bounds
 * @property {Bounds} anchor the bounds for an absolutely positioned descendant
 * @property {Bounds} screen the bounds for a fixed one
 * @property {number} opacity
 * @property {string} background a colour, or '' when it is a picture
 * @property {boolean} layered whether something other than an ancestor may lie behind
 */

const TRANSPARENT = 'rgba(0, 0, 0, 0)';
// Text for screen readers is kept in a box of one pixel.
const SLIVER = 2;

/** The place of the root element. @param {Box} view @returns {Place} */
export function outermost(view = viewport()) {
  const root = getComputedStyle(document.documentElement);
  const dark =
    root.colorScheme === 'dark' ||
    (/dark/.test(root.colorScheme) && matchMedia('(prefers-color-scheme: dark)').matches);
  const left = root.direction === 'rtl' ? EVERYWHERE.left : -scrollX;
  const bounds = { view, reach: { ...EVERYWHERE, left, top: -scrollY }, shut: false };
  const screen = { view, reach: viewport(), shut: false };
  const background = dark ? 'rgb(18, 18, 18)' : 'rgb(255, 255, 255)';
  return { bounds, anchor: bounds, screen, opacity: 1, background, layered: false };
}

/** The place of an element itself, given the place of its siblings. @param {Element} el @param {CSSStyleDeclaration} style @param {Place} outer @returns {Place} */
export function placeOf(el, style, outer) {
  const { position, opacity, backgroundColor, backgroundImage } = style;
  if (position === 'static' && opacity === '1' && backgroundColor === TRANSPARENT && backgroundImage === 'none') {
    return outer;
  }
  const place = { ...outer, opacity: outer.opacity * Number(opacity), layered: outer.layered || position !== 'static' };
  if (position === 'fixed') place.bounds = el.matches(':modal,:popover-open') ? outermost().screen : outer.screen;
  if (position === 'absolute') {
    place.bounds = outer.anchor;
    if (/^rect\([01]px,? [01]px,? [01]px/.test(style.clip)) place.bounds = { ...place.bounds, shut: true };
  }
  if (backgroundImage !== 'none') place.background = '';
  else if (backgroundColor.startsWith('rgb(')) Object.assign(place, { background: backgroundColor, layered: false });
  else if (backgroundColor !== TRANSPARENT) place.layered = true;
  return place;
}

/** The place of an element's children. @param {Element} el @param {CSSStyleDeclaration} style @param {Box} box @param {Place} place @returns {Place} */
export function placeWithin(el, style, box, place) {
  let { bounds } = place;
  if (style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display) && !scrollsViewport(el)) {
    bounds = clipped(bounds, el, style, box);
  }
  if (/^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) bounds = { ...bounds, shut: true };
  const transformed = style.transform !== 'none';
  if (bounds === place.bounds && style.position === 'static' && !transformed) return place;
  const anchor = style.position !== 'static' || transformed ? bounds : place.anchor;
  return { ...place, bounds, anchor, screen: transformed ? bounds : place.screen };
}

/** Whether an element's overflow belongs to the viewport. @param {Element} el */
export function scrollsViewport(el) {
  const root = document.documentElement;
  return el === root || (el === document.body && getComputedStyle(root).overflow === 'visible');
}

/** Whether an element holds a grid's headings, which have no scrollbar and are moved along with the columns. @param {Element} el */
function scrollsWithColumns(el) {
  return el.scrollWidth > el.clientWidth + 4 && !!el.querySelector('[role=columnheader],thead th');
}

/** @param {Bounds} bounds @param {Element} el @param {CSSStyleDeclaration} style @param {Box} box @returns {Bounds} */
function clipped(bounds, el, style, box) {
  const frame = { ...EVERYWHERE };
  const reach = { ...bounds.reach };
  const reachable = hasSize(overlap(box, bounds.reach));
  for (const [overflow, start, end] of /** @type {const} */ ([
    [style.overflowX, 'left', 'right'],
    [style.overflowY, 'top', 'bottom'],
  ])) {
    if (overflow === 'visible') continue;
    [frame[start], frame[end]] = [box[start], box[end]];
    const scrolls = /auto|scroll/.test(overflow) || (start === 'left' && scrollsWithColumns(el));
    if (reachable && scrolls) [reach[start], reach[end]] = [EVERYWHERE[start], EVERYWHERE[end]];
    else [reach[start], reach[end]] = [Math.max(reach[start], box[start]), Math.min(reach[end], box[end])];
  }
  return { view: overlap(bounds.view, frame), reach, shut: bounds.shut || !hasSize(frame, SLIVER) };
}

/** The place of an element's siblings, worked out from the root. @param {Element} el */
export function placeAround(el) {
  let place = outermost();
  for (const at of lineage(el).slice(1).reverse()) {
    const style = getComputedStyle(at);
    place = placeWithin(at, style, at.getBoundingClientRect(), placeOf(at, style, place));
  }
  return place;
}
