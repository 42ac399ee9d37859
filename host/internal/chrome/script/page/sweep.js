// Scrolls through the page and each of its panes, to read what they draw only on the way.

import { nextFrame, passingAnimations } from './aim.js';
import { viewport } from './box.js';
import { isPane } from './candidates.js';
import { closest, holds, lineage, shadowOf } from './nodes.js';
import { GAP } from './notation.js';
import { GRID } from './rows.js';
import { atEnd, pageScroller } from './scroll.js';
import { emptyStitching, stitch, stitchedLines } from './stitch.js';
import { largestGrid } from './undrawn.js';
import { walk } from './walk.js';
import { EVERY_CHANGE } from './watch.js';

/** @import {Line} from './lines.js' */
/** @import {Walk} from './walk.js' */
/**
 * @typedef {object} Sweep
 * @property {Generator<Pause, Line[]>} steps
 * @property {Map<Element, Line[]>} regions the lines of each pane, or of the grid around it, that has been gone through
 * @property {Map<Element, {left: number, top: number}>} origins where each scroller stood
 * @property {MutationObserver} observer
 * @property {boolean} changed whether the page has changed since it was last walked
 * @property {boolean} [hurried] whether to stop scrolling and give what there is
 * @property {Line[]} [lines] the result
 *
 * How long a step waits for the page to change, in milliseconds.
 * @typedef {number} Pause
 */

// Views overlap, so that no line falls between two.
const STRIDE = 0.8;
// Pinned columns may cover a part of the pane's width.
const STRIDE_ACROSS = 0.6;
// How long the end of a list has to bring more: at first, and once the page has been seen to draw as it scrolls.
const [END_PATIENCE, LAZY_END_PATIENCE] = [700, 1500];
// How long a view that looks unfilled has to fill, and how often that is tried in vain.
const [FILLING_PATIENCE, MOST_VAIN_WAITS] = [700, 2];
const DRAWING_PATIENCE = 600;
const MOST_PANES = 30;

/** @type {Sweep | undefined} */
let sweeping;

/** @param {Sweep} sweep @param {Element} scroller @param {{left?: number, top?: number}} to @returns {boolean} whether it moved */
function moveTo({ origins }, scroller, to) {
  const from = { left: scroller.scrollLeft, top: scroller.scrollTop };
  if (!origins.has(scroller)) origins.set(scroller, from);
  scroller.scrollTo({ ...to, behavior: 'instant' });
  return Math.abs(scroller.scrollLeft - from.left) + Math.abs(scroller.scrollTop - from.top) >= 1;
}

/** Walks a region, with the regions in it that have been gone through in place of what they draw now. @param {Sweep} sweep @param {Element} region */
function view(sweep, region) {
  sweep.changed = false;
  const walked = walk(region);
  for (const { el } of walked.elements) {
    const root = shadowOf(el);
    if (root) sweep.observer.observe(root, EVERY_CHANGE);
  }
  let { lines } = walked;
  for (const [inner, whole] of sweep.regions) {
    const start = holds(region, inner) ? lines.findIndex((line) => holds(inner, line.first.holder)) : -1;
    if (start < 0) continue;
    const { box, order } = lines[start];
    const rest = lines.slice(start).filter((line) => !holds(inner, line.first.holder));
    lines = [...lines.slice(0, start), ...whole.map((line) => ({ ...line, box, order })), ...rest];
  }
  return { ...walked, lines };
}

/** The first pane in a region that is yet to be gone through, and the region that it scrolls. @param {Sweep} sweep @param {Element} region @param {Walk} walked */
function nextPane({ regions }, region, { elements }) {
  if (regions.size >= MOST_PANES) return undefined;
  for (const { el, style, place } of elements) {
    if (place.bounds.shut || style.visibility !== 'visible' || !isPane(el, style) || el.matches('textarea,select'))
      continue;
    // A grid keeps its header and pinned columns outside the pane, and may scroll each way by a pane of its own.
    const own = closest(el, GRID) ?? el;
    const draws = own !== el || el.scrollHeight > el.clientHeight + 4;
    if (draws && own !== region && holds(region, own) && !lineage(el).some((at) => regions.has(at))) return own;
  }
  return undefined;
}

/** The elements that scroll a region down and across. @param {Element} region @param {Walk} walked */
function scrollersOf(region, { elements }) {
  if (region === document.documentElement) return { down: pageScroller() };
  const panes = region.matches(GRID)
    ? elements.filter(({ el, style }) => isPane(el, style)).map(({ el }) => el)
    : [region];
  const widest = (/** @type {(el: Element) => number} */ size) =>
    panes.toSorted((a, b) => size(b) - size(a))[0] ?? region;
  return {
    down: widest((el) => (el.scrollHeight > el.clientHeight + 4 ? el.clientWidth : 0)),
    // Only a grid that numbers its columns can leave some undrawn and be put together again.
    across: region.querySelector('[aria-colindex]') ? widest((el) => el.scrollWidth - el.clientWidth) : undefined,
  };
}

/**
 * Whether the view ends in a blank, or in rows that all say the same, as placeholders do.
 * @param {Line[]} lines @param {Element} scroller @param {number} scrolled how far it has gone since they were read
 */
function looksUnfilled(lines, scroller, scrolled) {
  const { top, bottom } = scroller === pageScroller() ? viewport() : scroller.getBoundingClientRect();
  const [from, to] = [(top + bottom) / 2 + scrolled, bottom + scrolled];
  const lower = lines.filter(({ box, text }) => text !== GAP && box.bottom > from && box.top < to);
  const repeats = lower.some(({ text }, i) => i > 1 && text === lower[i - 1].text && text === lower[i - 2].text);
  return repeats || (!atEnd(scroller, 'y', 1) && lower.length === 0);
}

/**
 * How far below the top of a grid's pane its rows are drawn and filled, without a break. A grid draws some beyond the view.
 * @param {Line[]} lines @param {Element} scroller
 */
function filledDepth(lines, scroller) {
  const { top } = scroller.getBoundingClientRect();
  const rows = lines.filter(({ row }) => row?.index && !row.heading && row.frame.bottom > top);
  const follows = (/** @type {Line} */ line, /** @type {Line} */ last) =>
    line.row?.index === (last.row?.index ?? 0) + 1 && line.text !== last.text;
  const broken = rows.findIndex((line, i) => i > 0 && !follows(line, rows[i - 1]));
  return (rows.at(broken < 0 ? -1 : broken - 1)?.row?.frame.top ?? top) - top;
}

/** Goes through a region from top to bottom. @param {Sweep} sweep @param {Element} region @returns {Generator<Pause, Line[]>} */
function* through(sweep, region) {
  let walked = view(sweep, region);
  const { down, across } = scrollersOf(region, walked);
  const all = emptyStitching();
  let [views, vainWaits, walkedAt] = [0, 0, Number.NaN];

  /** Adds what is drawn now, once the panes in it have been gone through. @returns {Generator<Pause, void>} */
  function* take() {
    if (views > 0 && !sweep.changed && !walked.faded.length) return;
    walked = view(sweep, region);
    for (let pane = nextPane(sweep, region, walked); pane; pane = nextPane(sweep, region, walked)) {
      const here = { top: down.scrollTop };
      for (const at of lineage(pane).slice(1)) moveTo(sweep, at, {});
      pane.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      sweep.regions.set(pane, yield* through(sweep, pane));
      if (moveTo(sweep, down, here)) yield 0;
      walked = view(sweep, region);
    }
    const top = down === pageScroller() ? 0 : down.getBoundingClientRect().top;
    // What was in view before the last stride has been read, even if a sticky header now takes its place.
    const overlap = down.scrollTop === walkedAt ? 0 : Math.min(down.clientHeight, innerHeight) * (1 - STRIDE);
    stitch(all, walked.lines, down.scrollTop - top, down.scrollTop + overlap);
    [views, walkedAt] = [views + 1, down.scrollTop];
  }

  /** @returns {Generator<Pause, void>} */
  function* takeWhenFilled() {
    yield* take();
    if (vainWaits >= MOST_VAIN_WAITS || !looksUnfilled(walked.lines, down, down.scrollTop - walkedAt)) return;
    yield FILLING_PATIENCE;
    vainWaits = sweep.changed ? 0 : vainWaits + 1;
    yield* take();
  }

  // A pane that fills from the bottom counts its offset downwards from zero.
  if (moveTo(sweep, down, { top: -down.scrollHeight })) yield 0;
  if (across && moveTo(sweep, across, { left: -across.scrollWidth })) yield 0;
  const stride = () => {
    const filled = region.matches(GRID) && down.scrollTop === walkedAt ? filledDepth(walked.lines, down) : 0;
    const length = Math.max(filled, Math.min(down.clientHeight, innerHeight) * STRIDE);
    return moveTo(sweep, down, { top: down.scrollTop + length });
  };
  for (let sign = 1; ; sign = -sign) {
    yield* takeWhenFilled();
    // Each band of rows is crossed once, the other way from the last.
    while (across && !sweep.hurried) {
      if (!moveTo(sweep, across, { left: across.scrollLeft + sign * across.clientWidth * STRIDE_ACROSS })) break;
      yield 0;
      yield* take();
    }
    if (sweep.hurried) break;
    if (!stride()) {
      const { declared, drawn } = largestGrid(stitchedLines(all));
      if (down.scrollHeight <= down.clientHeight || (region.matches(GRID) && declared > 0 && drawn >= declared)) break;
      // What comes first may only say that more is on its way.
      for (const end = performance.now() + (views > 1 ? LAZY_END_PATIENCE : END_PATIENCE); !sweep.hurried; ) {
        yield end - performance.now();
        yield* take();
        if (performance.now() >= end || !atEnd(down, 'y', 1)) break;
      }
      if (!stride()) break;
    }
    yield 0;
  }
  return stitchedLines(all);
}

/** Starts going through the document. */
export function startSweep() {
  forgetSweep();
  const observer = new MutationObserver(() => {
    sweep.changed = true;
  });
  observer.observe(document, EVERY_CHANGE);
  const sweep = /** @type {Sweep} */ ({ regions: new Map(), origins: new Map(), observer, changed: true });
  sweep.steps = through(sweep, document.documentElement);
  sweeping = sweep;
}

/** Whether something has yet to be drawn, going by what the page says and by what is fading in. */
function isDrawing() {
  return !!document.querySelector('[aria-busy=true]') || passingAnimations(/opacity|visibility/).length > 0;
}

/** @param {() => boolean} done @param {number} limit in milliseconds */
async function drawUntil(done, limit) {
  for (const end = performance.now() + limit; !done() && performance.now() < end; ) await nextFrame();
}

/**
 * Takes one step, and lets the page answer to it. The host then waits for the requests that it set off.
 * @returns {Promise<boolean>} whether there is more to do
 */
export async function sweepOn() {
  const sweep = sweeping;
  if (!sweep || sweep.lines) return false;
  const step = sweep.steps.next();
  if (step.done) {
    sweep.lines = step.value;
    return false;
  }
  await nextFrame();
  await drawUntil(() => sweep.changed, step.value);
  await nextFrame();
  await drawUntil(() => !isDrawing(), DRAWING_PATIENCE);
  return true;
}

/** Stops where it is, and puts everything back where it stood. */
export function endSweep() {
  const sweep = sweeping;
  if (!sweep || sweep.hurried) return;
  sweep.hurried = true;
  while (!sweep.lines) {
    const step = sweep.steps.next();
    if (step.done) sweep.lines = step.value;
  }
  sweep.observer.disconnect();
  for (const [scroller, origin] of sweep.origins) scroller.scrollTo({ ...origin, behavior: 'instant' });
}

/** What the last sweep found. */
export function sweptLines() {
  return sweeping?.lines;
}

export function forgetSweep() {
  endSweep();
  sweeping = undefined;
}
