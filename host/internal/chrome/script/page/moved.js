// Whether a drag or a drop left the document different. Elements are compared by their place in the tree,
// so a list that is drawn anew in the same order is the same, and a change counts only once it has lasted,
// so a clock and a ghost on its way back do not.

import { hasSize } from './box.js';
import { isInputOrTextArea } from './kinds.js';
import { withoutClocks } from './meaning.js';
import { childElementsOf, childrenOf, holds, inlineStyleOf, lineage, lookUp } from './nodes.js';
import { isVisible, UNRENDERED } from './pieces.js';

const MOST_NEAR_STATES = 500;
const MOST_STATES = 3000;
const MOST_SIBLING_NODES = 10_000;
const MOST_CANVASES = 6;
const CANVAS_SAMPLE = 512;
/** What changes by itself does so about once a second. */
const LASTING_CHANGE = 1100;
/** How long a control has to rest in its new place, or a value at its new figure. */
const RESTING_CHANGE = 150;
const STATE_ATTRIBUTES =
  'aria-valuenow aria-valuetext aria-checked aria-selected aria-expanded hidden open src d points x y cx cy x1 y1 x2 y2 r width height transform viewBox'.split(
    ' ',
  );
const INLINE_PAINT = ['background-color', 'background-image', 'background-position', 'clip-path'];
const POINTER_CLASS = /hover|focus|ripple|drag|over\b/i;

/**
 * @typedef {object} ElementState
 * @property {Element} el
 * @property {boolean} seen
 * @property {string} content
 * @property {string} value
 * @property {string} classes
 * @property {string} scroll
 * @property {string} style the attribute
 * @property {string} drawn what the style comes to
 *
 * @typedef {object} NotedLayout
 * @property {Element | undefined} source
 * @property {(Element | null)[]} neighbours the source's
 * @property {Set<Element>} pressed what a press alone may mark: the source and its ancestors
 * @property {boolean} within whether the drag stays in one control
 * @property {number[][]} roots the places in the tree that are compared, with what is in them
 * @property {Map<string, ElementState>} states
 * @property {Map<HTMLCanvasElement, number | undefined>} canvases
 * @property {string} selection
 * @property {ReturnType<typeof listenForPings>} pings
 * @property {Map<string, {print: string, since: number}>} changes
 */

/** @type {NotedLayout | undefined} */
let notedLayout;

/** Where an element is laid out in its parent, which neither a scroll nor a change further up alters. @param {HTMLElement} el */
function boxInParent(el) {
  const parent = el.parentElement;
  const from = parent && parent.offsetParent === el.offsetParent ? parent : { offsetLeft: 0, offsetTop: 0 };
  return [el.offsetLeft - from.offsetLeft, el.offsetTop - from.offsetTop, el.offsetWidth, el.offsetHeight];
}

/** @param {Element} el @returns {ElementState} */
function elementStateOf(el) {
  const children = childrenOf(el, 50);
  const computed = getComputedStyle(el);
  const text = children.map((child) => (child instanceof Text ? child.data.slice(0, 200).trim() : '')).join('');
  const shift = computed.transform === 'none' ? undefined : new DOMMatrix(computed.transform);
  const box = el instanceof HTMLElement ? boxInParent(el) : [];
  const typed = isInputOrTextArea(el) || el instanceof HTMLSelectElement;
  // The layer that a map moves has no size of its own.
  const spills = computed.overflow === 'visible' && !!el.firstElementChild;
  return {
    el,
    seen: isVisible(el) && (spills || hasSize(el.getBoundingClientRect(), 2)),
    content: [el.localName, withoutClocks(text), ...STATE_ATTRIBUTES.map((name) => el.getAttribute(name))].join('|'),
    value: typed ? `${el.value} ${el.matches(':checked')}` : (el.getAttribute('aria-valuenow') ?? ''),
    classes: [...el.classList]
      .filter((name) => !POINTER_CLASS.test(name))
      .sort()
      .join(' '),
    scroll: `${Math.round(el.scrollLeft)} ${Math.round(el.scrollTop)}`,
    style: el.getAttribute('style') ?? '',
    drawn: [
      ...box,
      shift && !shift.isIdentity ? shift : '',
      computed.translate.replace(/^(none|0px)$/, ''),
      computed.rotate,
      // A computed colour changes with :hover, and the pointer is elsewhere after a drag.
      ...INLINE_PAINT.map((name) => (el instanceof HTMLElement ? inlineStyleOf(el).getPropertyValue(name) : '')),
    ].join(),
  };
}

/** @param {Element} el */
function comparedPartsOf(el) {
  const parts = childElementsOf(el, MOST_SIBLING_NODES);
  return parts.filter((part) => !UNRENDERED.has(part.localName) && part.role !== 'tooltip');
}

/** The way from the root down to an element, as far as it can be counted. @param {Element} el */
function treePathOf(el) {
  const chain = lineage(el).reverse();
  const path = chain.slice(1).map((at, i) => comparedPartsOf(chain[i]).indexOf(at));
  return path.includes(-1) ? path.slice(0, path.indexOf(-1)) : path;
}

/** Breadth first from each root, so that on a large page the two ends of the drag are not left out. @param {NotedLayout['roots']} roots */
function elementStatesUnder(roots) {
  /** @type {Map<string, ElementState>} */
  const states = new Map();
  for (const root of roots) {
    /** @type {Element | undefined} */
    let top = document.documentElement;
    for (const index of root) top = top && comparedPartsOf(top)[index];
    /** @type {[string, Element][]} */
    const queue = top ? [[['', ...root].join('/'), top]] : [];
    for (const [path, el] of queue) {
      if (!states.has(path)) states.set(path, elementStateOf(el));
      for (const [i, part] of comparedPartsOf(el).entries())
        if (queue.length < (root.length ? MOST_NEAR_STATES : MOST_STATES)) queue.push([`${path}/${i}`, part]);
    }
  }
  return states;
}

/** A sum of a canvas's pixels, or undefined if they are kept from scripts or all alike, as WebGL's are between frames. @param {HTMLCanvasElement} canvas */
function canvasPrint(canvas) {
  try {
    const [width, height] = [canvas.width, canvas.height].map((side) => Math.min(side, CANVAS_SAMPLE));
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!copy) return undefined;
    copy.imageSmoothingQuality = 'high';
    copy.drawImage(canvas, 0, 0, width, height);
    const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
    const cleared = (pixels[0] & 0xffffff) === 0 && pixels.every((pixel) => pixel === pixels[0]);
    return cleared ? undefined : pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel + (pixel >>> 16)) | 0, 0);
  } catch {
    return undefined;
  }
}

/** @param {Element} el */
function neighboursOf(el) {
  return [el.parentElement, el.previousElementSibling, el.nextElementSibling];
}

/**
 * Hears the beacons and pictures that the page asks of its own server after the release. The host sees only fetches.
 * @param {string[]} known the addresses that it had asked for before
 */
function listenForPings(known) {
  const stop = new AbortController();
  const pings = { heard: false, stop };
  let released = Number.POSITIVE_INFINITY;
  const unstamped = (/** @type {string} */ address) => address.replace(/\d{8,}/g, '');
  const usual = new Set(known.map(unstamped));
  const observer = new PerformanceObserver((list) => {
    const asked = /** @type {PerformanceResourceTiming[]} */ (list.getEntries());
    pings.heard ||= asked.some(({ name, startTime, initiatorType }) => {
      const own = /^(beacon|img)$/.test(initiatorType) && name.startsWith(`${globalThis.origin}/`);
      return own && startTime >= released && !usual.has(unstamped(name));
    });
  });
  observer.observe({ type: 'resource' });
  stop.signal.onabort = () => observer.disconnect();
  const onRelease = (/** @type {Event} */ event) => {
    if (event.isTrusted) released = Math.min(released, event.timeStamp);
  };
  for (const type of ['pointerup', 'drop', 'dragend'])
    addEventListener(type, onRelease, { capture: true, signal: stop.signal });
  return pings;
}

/** What is selected in a control that holds text. @param {Element | undefined} el */
function selectionWithin(el) {
  if (isInputOrTextArea(el))
    return el.selectionStart === el.selectionEnd ? '' : `${el.selectionStart} ${el.selectionEnd}`;
  return el instanceof HTMLElement && el.isContentEditable ? String(getSelection()) : '';
}

/**
 * Notes the document ahead of a drag or a drop, and returns the addresses that it has been fetching by itself.
 * @param {number} sourceID @param {number} placeID either is 0 if it is in another document
 */
export function noteLayout(sourceID, placeID) {
  const [source, place] = [lookUp(sourceID), lookUp(placeID)];
  const ends = [source, place].flatMap((end) => end ?? []);
  // In a large drawing, the shape that is dragged may lie far below the control.
  const shape = [...(source?.querySelectorAll(':hover') ?? [])].slice(-1);
  const paths = [
    ...[...ends, ...shape].map(treePathOf).flatMap((path) => [path, path.slice(0, -1), path.slice(0, -3)]),
    [],
  ];
  const roots = [...new Map(paths.map((path) => [path.join(), path])).values()];
  const states = elementStatesUnder(roots);
  const lieOver = (/** @type {Element} */ a, /** @type {Element} */ b) => {
    const [p, q] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
    return p.left < q.right && q.left < p.right && p.top < q.bottom && q.top < p.bottom;
  };
  const canvases = [...states.values()]
    .flatMap(({ el }) => (el instanceof HTMLCanvasElement && ends.some((end) => lieOver(el, end)) ? el : []))
    .slice(0, MOST_CANVASES);
  const fetched = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'));
  forgetLayout();
  notedLayout = {
    source,
    neighbours: source ? neighboursOf(source) : [],
    pressed: new Set(lineage(source ?? null)),
    within: !!source && source === place,
    roots,
    states,
    canvases: new Map(canvases.map((canvas) => [canvas, canvasPrint(canvas)])),
    selection: selectionWithin(source),
    pings: listenForPings(fetched.map(({ name }) => name)),
    changes: new Map(),
  };
  const own = fetched.filter(({ initiatorType }) => initiatorType === 'fetch' || initiatorType === 'xmlhttprequest');
  return own.slice(-100).map(({ name }) => name.slice(0, 500));
}

/**
 * How one place in the tree differs, as a sentence and the time that the difference has to last.
 * @param {ElementState | undefined} was @param {ElementState | undefined} is @param {NotedLayout} noted @param {boolean} scrolled
 * @returns {[string, number] | undefined}
 */
function stateDifference(was, is, { source, neighbours, pressed, within }, scrolled) {
  if (!was?.seen && !is?.seen) return undefined;
  // The source is elsewhere in the tree, and not merely pushed along by what came before it.
  const left = was && was.el === source && is?.el !== source && source?.isConnected;
  if (left && neighboursOf(source).some((el, i) => el !== neighbours[i] && neighbours[i]?.isConnected !== false))
    return ['it moved', RESTING_CHANGE];
  if (!was || !is) return ['the page changed', LASTING_CHANGE];
  const own = !!source && holds(source, was.el);
  if (own && was.value !== is.value) return ['its value changed', RESTING_CHANGE];
  const marked = pressed.has(was.el) || (own && !within);
  const differs =
    was.content !== is.content ||
    was.value !== is.value ||
    (was.style !== is.style && was.drawn !== is.drawn) ||
    (!marked && was.classes !== is.classes) ||
    (!scrolled && was.scroll !== is.scroll);
  if (!differs) return undefined;
  return [was.el === source && was.drawn !== is.drawn ? 'it moved' : 'the page changed', LASTING_CHANGE];
}

/**
 * Compares the document with what was noted. The host asks again while something differs that has yet to last.
 * @param {boolean} scrolled whether errand itself scrolled on the way
 */
export function layoutChange(scrolled) {
  const noted = notedLayout;
  if (!noted) return { effect: 'the page changed' };
  if (noted.pings.heard) return { effect: 'the page sent a request' };
  if ([...noted.canvases].some(([canvas, before]) => canvasPrint(canvas) !== before))
    return { effect: 'the canvas was drawn again' };
  if (noted.within && ![noted.selection, ''].includes(selectionWithin(noted.source)))
    return { effect: 'text was selected in it' };
  const states = elementStatesUnder(noted.roots);
  const now = performance.now();
  /** @type {NotedLayout['changes']} */
  const changes = new Map();
  let effect = '';
  for (const path of new Set([...noted.states.keys(), ...states.keys()])) {
    const is = states.get(path);
    const [sentence, lasting] = stateDifference(noted.states.get(path), is, noted, scrolled) ?? [];
    if (!sentence || !lasting) continue;
    // A map glides on for seconds after the release, and has moved all that time.
    const gliding = noted.within && !!noted.source && !!is && holds(noted.source, is.el);
    const print = is ? [is.content, is.value, is.classes, gliding || [is.scroll, is.drawn]].join() : '';
    const earlier = noted.changes.get(path);
    const since = earlier?.print === print ? earlier.since : now;
    changes.set(path, { print, since });
    if (now - since >= lasting) effect ||= sentence;
  }
  noted.changes = changes;
  const unreadable = [...noted.canvases.values()].includes(undefined);
  return { effect, pending: changes.size > 0, unreadable };
}

export function forgetLayout() {
  notedLayout?.pings.stop.abort();
  notedLayout = undefined;
}
