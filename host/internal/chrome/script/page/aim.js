// The page's half of aiming: where a control is, what is on top of it, and bringing it into view.

import { boxOfArea, imageOf } from './areas.js';
import { hasSize, inset, overlap, plain, pointIn, viewport, withStroke } from './box.js';
import { isPane } from './candidates.js';
import { shellOf } from './drawn.js';
import { elementAt, reaches } from './hit.js';
import { declaredKind, isOftenRestyled, labelsOf } from './kinds.js';
import { describe } from './label.js';
import { ancestorsOf, childElementsOf, closest, holds, lineage, Refusal } from './nodes.js';
import { isShown } from './pieces.js';
import { placeAround, placeOf } from './place.js';
import { pageScroller, scrollerOf } from './scroll.js';

/** @import {Box, Point} from './box.js' */

const SCROLLBAR = 20;
const MOVES = /^(transform|translate|scale|rotate|left|top|right|bottom|inset|margin|offset|width|height|max)/;

/** A searchable list keeps its text box tiny, inside the box that a person sees. @param {Element} el */
function listShellsOf(el) {
  return el.matches('input[role=combobox]') ? ancestorsOf(el, 2) : [];
}

/** What the pointer can be put on for a control: itself and its labels. @param {Element} el */
function facesOf(el) {
  const editor = shellOf(el);
  if (editor) return [editor];
  const image = imageOf(el);
  if (image) return [image];
  const labels = labelsOf(el).filter(isShown);
  const tucked = !hasSize(el.getBoundingClientRect(), 2) && labels.length > 0;
  return [
    ...(isShown(el) && !tucked ? [el] : []),
    ...(isOftenRestyled(el) || isShown(el) ? labels : []),
    ...listShellsOf(el).filter(isShown),
  ];
}

/** Where a face shows its control. @param {Element} el @param {Element} face @returns {Box[]} */
function boxesOf(el, face) {
  if (el.localName === 'area') return [boxOfArea(el, face)];
  return face instanceof SVGGeometryElement ? [withStroke(face.getBoundingClientRect())] : [...face.getClientRects()];
}

/** The animations that will end and that change one of these properties. @param {RegExp} properties */
export function passingAnimations(properties) {
  return document.getAnimations().flatMap(({ effect, playState }) => {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement)
      return [];
    if (effect.getComputedTiming().endTime === Number.POSITIVE_INFINITY) return [];
    const keys = effect.getKeyframes().flatMap(Object.keys);
    return keys.some((key) => key !== 'offset' && properties.test(key)) ? [effect.target] : [];
  });
}

/** Resolves once the page has drawn again, or soon where it does not draw. */
export function nextFrame() {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100);
  });
}

/** Where a control is now. @param {Element} el */
export function shape(el) {
  const faces = facesOf(el).flatMap((face) => {
    const { bounds } = placeOf(face, getComputedStyle(face), placeAround(face));
    if (bounds.shut) return [];
    let boxes = boxesOf(el, face).filter((box) => hasSize(box));
    if (!boxes.length) boxes = childElementsOf(face).map((child) => child.getBoundingClientRect());
    return boxes.filter((box) => hasSize(box)).map((box) => ({ box: plain(box), view: bounds.view }));
  });
  if (!faces.length) throw new Refusal('not_visible', 'the control is not shown; open or hover over what holds it');
  return {
    box: faces[0].box,
    visible: faces.slice(0, 12).map(({ box, view }) => overlap(box, view)),
    viewport: viewport(),
    zoom: devicePixelRatio,
    moving: passingAnimations(MOVES).some((target) => holds(target, el)),
  };
}

/** Where a spot of a control is, as the host places it. @param {Element} el @param {Point} spot fractions of its size */
function pointAtSpot(el, spot) {
  const { left, top, right, bottom } = shape(el).box;
  return pointIn({ left: left + 0.5, top: top + 0.5, right: right - 1, bottom: bottom - 1 }, spot.x, spot.y);
}

/** @param {Element} el @param {Point} spot */
export function elementAtSpot(el, spot) {
  return elementAt(pointAtSpot(el, spot));
}

/** Whether input along a path counts as landing on a target. @param {Element} target @param {Element[]} path @param {boolean} anywhere within it, nested controls included */
export function lands(target, path, anywhere) {
  if (anywhere ? path.includes(target) : reaches(target, path)) return true;
  const editor = shellOf(target);
  if (editor) return path.includes(editor) && !path.slice(0, path.indexOf(editor)).some(declaredKind);
  // A list may keep a second input out of sight, for its form.
  const inputs = 'input:not([type=hidden],[aria-hidden=true])';
  return listShellsOf(target).some((shell) => shell.querySelectorAll(inputs).length === 1 && reaches(shell, path));
}

/**
 * For each point, '' if the control is on top there, or else what is.
 * @param {Element} el @param {Point[]} points @param {boolean} anywhere
 */
export function probe(el, points, anywhere) {
  /** @type {Map<Element, string>} */
  const covers = new Map();
  return points.map((point) => {
    const top = elementAt(point);
    if (!top) return 'the edge of its frame';
    if (lands(el, lineage(top), anywhere)) return '';
    if (!covers.has(top)) covers.set(top, describe(closest(top, 'a,button') ?? top));
    return covers.get(top);
  });
}

/** Where a control is, and what lies on the middle of its first box. @param {Element} el @param {boolean} anywhere */
export function glance(el, anywhere) {
  const found = shape(el);
  const middle = pointIn(found.visible[0]);
  return { ...found, middle, cover: probe(el, [middle], anywhere)[0] };
}

/** Whether something on the page is still fading or sliding, and so may get out of the way. */
export function inTransition() {
  return passingAnimations(new RegExp(`opacity|visibility|${MOVES.source}`)).length > 0;
}

/**
 * Scrolls a control into view, then moves it by a share of its scroller's height, to get it out from under a bar.
 * Returns whether it moved.
 * @param {Element} el @param {ScrollLogicalPosition | ''} block @param {number} shift @param {Point | null} [spot] the part that must show
 */
export function reveal(el, block, shift, spot) {
  const face = facesOf(el)[0] ?? el;
  const before = JSON.stringify(face.getBoundingClientRect());
  if (block) face.scrollIntoView({ block, inline: block === 'nearest' ? 'nearest' : 'center', behavior: 'instant' });
  const scroller = scrollerOf(lineage(face)[1] ?? face, 'y');
  if (block && el.localName === 'area') {
    // The picture may be larger than the view.
    const [middle, spot] = [face.getBoundingClientRect(), boxOfArea(el, face)].map((box) => pointIn(box));
    scroller.scrollBy({ left: spot.x - middle.x, top: spot.y - middle.y, behavior: 'instant' });
  }
  if (spot) revealSpot(el, spot);
  if (shift) scroller.scrollBy({ top: shift * Math.min(scroller.clientHeight, innerHeight), behavior: 'instant' });
  return JSON.stringify(face.getBoundingClientRect()) !== before;
}

/** Scrolls each pane around a control that is larger than it, and then the page, until a spot shows. @param {Element} el @param {Point} spot */
function revealSpot(el, spot) {
  const panes = lineage(el).filter((at) => at !== el && isPane(at, getComputedStyle(at)));
  for (const pane of [...panes, undefined]) {
    const view = pane?.getBoundingClientRect() ?? viewport();
    const [point, middle, clear] = [pointAtSpot(el, spot), pointIn(view), inset(view, SCROLLBAR)];
    const left = point.x < clear.left || point.x > clear.right ? point.x - middle.x : 0;
    const top = point.y < clear.top || point.y > clear.bottom ? point.y - middle.y : 0;
    (pane ?? pageScroller()).scrollBy({ left, top, behavior: 'instant' });
  }
}
