// Scrolling, measured.

import { nextFrame } from './aim.js';
import { overlap, pointIn, shareOfViewport, viewport } from './box.js';
import { elementAt } from './hit.js';
import { describe } from './label.js';
import { elementOf, lineage } from './nodes.js';
import { scrollsViewport } from './place.js';

/** @typedef {'x' | 'y'} Axis */

export function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/** How far an element can scroll in all. @param {Element} el @param {Axis} axis */
function rangeOf(el, axis) {
  return axis === 'y' ? el.scrollHeight - el.clientHeight : el.scrollWidth - el.clientWidth;
}

/** The pane that scrolls an element along an axis, or else the page. @param {Element | null} el @param {Axis} axis */
export function scrollerOf(el, axis) {
  const scrolls = (/** @type {Element} */ at) => {
    const overflow = getComputedStyle(at)[axis === 'y' ? 'overflowY' : 'overflowX'];
    return /auto|scroll/.test(overflow) && rangeOf(at, axis) > 1 && !scrollsViewport(at);
  };
  return lineage(el).find(scrolls) ?? pageScroller();
}

/** What a person would scroll: the page, or the largest pane on top where the page is still or under a modal. @param {Axis} axis */
function mainScroller(axis) {
  const spots = [0.5, 0.2, 0.8].flatMap((fy) => [0.5, 0.2, 0.8].map((fx) => pointIn(viewport(), fx, fy)));
  const panes = spots.map((spot) => scrollerOf(elementAt(spot), axis)).filter((pane) => pane !== pageScroller());
  const share = (/** @type {Element} */ pane) => shareOfViewport(overlap(pane.getBoundingClientRect(), viewport()));
  const [largest] = panes.sort((a, b) => share(b) - share(a));
  const modal = panes.find((pane) => lineage(pane).some((at) => at.matches(':modal,[aria-modal=true]')));
  const still = rangeOf(pageScroller(), axis) < 50;
  return modal ?? (largest && (still || share(largest) > 0.7) ? largest : pageScroller());
}

/** @param {Element} el @param {Axis} axis @param {number} sign */
export function atEnd(el, axis, sign) {
  const offset = axis === 'y' ? el.scrollTop : el.scrollLeft;
  // Right-to-left and bottom-up panes count from zero downwards.
  const { direction, flexDirection } = getComputedStyle(el);
  const reversed = offset < 0 || (axis === 'x' ? direction === 'rtl' : flexDirection === 'column-reverse');
  const position = reversed ? offset + rangeOf(el, axis) : offset;
  return sign < 0 ? position < 1 : position > rangeOf(el, axis) - 1.5;
}

/** @type {{el: Element, axis: Axis, sign: number, x: number, y: number} | undefined} */
let measuring;

/** Notes where a scroller stands. @param {number} id a control in the pane, or 0 @param {Axis} axis @param {number} sign */
export function markScroll(id, axis, sign) {
  const el = id ? scrollerOf(elementOf(id), axis) : mainScroller(axis);
  measuring = { el, axis, sign, x: el.scrollLeft, y: el.scrollTop };
  return el === pageScroller() ? 'the page' : `the pane ${describe(el)}`;
}

/** Scrolls the marked scroller. @param {number} pixels zero for most of a screenful */
export function scrollMarked(pixels) {
  if (!measuring) return null;
  const { el, axis, sign } = measuring;
  const screenful = axis === 'y' ? Math.min(el.clientHeight, innerHeight) : Math.min(el.clientWidth, innerWidth);
  el.scrollBy({ [axis === 'y' ? 'top' : 'left']: sign * (pixels || Math.round(screenful * 0.8)), behavior: 'instant' });
  return measureScroll();
}

/** How far the marked scroller has gone since. */
function measureScroll() {
  if (!measuring) return null;
  const { el, axis, sign, x, y } = measuring;
  return { x: Math.round(el.scrollLeft - x), y: Math.round(el.scrollTop - y), at_end: atEnd(el, axis, sign) };
}

/** Measures the marked scroller once it stands still: a wheel scrolls smoothly. */
export async function scrollEnded() {
  for (let frames = 0, before = ''; frames < 60 && before !== JSON.stringify(measureScroll()); frames++) {
    before = JSON.stringify(measureScroll());
    await nextFrame();
    await nextFrame();
  }
  return measureScroll();
}

/** @param {Element} el */
export function offset(el) {
  const { x, y } = el.getBoundingClientRect();
  return { x, y };
}
