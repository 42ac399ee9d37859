// One reading of this document: its controls, text and frames, ranked so that the host can keep what fits.

import { noteRead } from './arrivals.js';
import { distance, inset, overlap, pointIn, viewport } from './box.js';
import { candidatesIn, showsFrame } from './candidates.js';
import { isCellControl } from './cells.js';
import { named, report } from './control.js';
import { thinCrowds } from './crowds.js';
import { blanket, elementAt, floatingLayer, isOnTop, reaches } from './hit.js';
import { keepScan } from './kept.js';
import { hintedName } from './label.js';
import { isPaintedOver } from './legible.js';
import { walkNear } from './near.js';
import { ancestorsOf, holds, idOf, lineage, shortened, tidy } from './nodes.js';
import { GAP } from './notation.js';
import { onwardControls } from './onward.js';
import { pageScroller } from './scroll.js';
import { fold, mentions, placesOf, recordsForQuery, recordsForTask, weightsOf, wordsOf } from './search.js';
import { unsurveyed } from './survey.js';
import { shownValue } from './value.js';
import { rememberHidden } from './watch.js';

/** @import {Box} from './box.js' */
/** @import {Line} from './lines.js' */
/** @import {Seen} from './walk.js' */
/**
 * @typedef {object} Request
 * @property {string} query
 * @property {string} task
 * @property {number} controls the most controls to describe
 * @property {number} spare the number of controls up to which those off screen are wanted unasked
 * @property {number} characters the most text to return
 * @property {boolean} recorded whether to name the controls as a recording does
 * @property {boolean} ahead whether nobody has asked for the reading yet
 * @property {Box | null} view the part of this frame that is on screen, as fractions; null for all of it
 */

// A caller that asks for more controls than this wants them all, those of a crowd too.
const USUAL_SPARE = 100;
const LONGEST_SCANNED_LINE = 1000;
const SPOTS = [0.5, 0.1, 0.9, 0, 1].flatMap((fy) => [0.5, 0.1, 0.9, 0.3, 0.7, 0, 1].map((fx) => [fx, fy]));

/**
 * How far a control is from view, or -1 if it is covered wherever the page is scrolled to.
 * @param {Element} el @param {Seen} seen @param {((el: Element) => boolean) | undefined} underModal
 */
export function reachOf(el, seen, underModal) {
  const away = distance(seen.box, seen.place.bounds.view);
  if (away > 0) return underModal?.(el) ? -1 : away;
  const visible = inset(overlap(seen.box, seen.place.bounds.view), 2);
  let top = null;
  for (const [fx, fy] of SPOTS) {
    const hit = elementAt(pointIn(visible, fx, fy));
    if (holds(seen.el, hit) || reaches(el, lineage(hit))) return 0;
    if (underModal?.(el)) return -1;
    top ??= hit;
  }
  if (lineage(el).some((at) => at.hasAttribute('inert'))) return -1;
  // Nothing lies on it: it is oddly shaped, lets the pointer through, or is a widget's text box under its own placeholder.
  if (!top || holds(top, el)) return 0;
  if (el.matches('[role=combobox]') && ancestorsOf(el, 3).some((at) => holds(at, top))) return 0;
  const bar = floatingLayer(top);
  const scrolls =
    seen.place.bounds.view !== seen.place.screen.view || document.documentElement.scrollHeight > innerHeight;
  return bar && scrolls && !floatingLayer(el) ? 1 : -1;
}

/**
 * Returns the rank of a piece of text, or undefined to leave it out. Lower comes first:
 * below 0 is asked for, 0 to 1 is in view, and above 1 is off screen.
 * @param {Request} request @param {string[]} words @param {number[]} weights
 * @returns {(name: string, context: string, away: number, box: Box) => number | undefined}
 */
function ranker({ query }, words, weights) {
  const squeezed = (/** @type {string} */ text) => text.replaceAll(' ', '');
  const phrase = squeezed(fold(query));
  const height = innerHeight;
  return (name, context, away, box) => {
    const position = away > 0 ? 1 + away : Math.min(Math.max(box.top / height, 0), 1) / 2;
    if (!words.length) return position;
    const [own, near] = [fold(name), fold(context)];
    if (query) {
      if (squeezed(own).includes(phrase)) return squeezed(own) === phrase ? -4 : -3;
      if (near.includes(fold(query))) return -2;
      return words.every((word) => mentions(`${own} ${near}`, word)) ? -1 : undefined;
    }
    const score = words.reduce((sum, w, i) => sum + weights[i] * (mentions(own, w) ? 2 : +mentions(near, w)), 0);
    return score >= 0.3 ? -score : position;
  };
}

/**
 * The lines that rank best and fit, and a mark for each stretch of the others. What is covered leaves no mark.
 * @param {Line[]} lines @param {ReturnType<typeof ranker>} rank @param {number} room in characters
 * @param {((el: Element) => boolean) | undefined} underModal
 */
function bestLines(lines, rank, room, underModal) {
  const entries = lines.map((line) => ({
    line,
    text: GAP,
    rank: line.text === GAP ? undefined : rank(line.text, '', line.distance, line.box),
  }));
  const wanted = entries.filter((entry) => entry.rank !== undefined).sort((a, b) => Number(a.rank) - Number(b.rank));
  for (const entry of wanted) {
    if (room <= 0) break;
    const { text, distance, first } = entry.line;
    const { holder, box } = first;
    const floats =
      distance === 0 && (isOnTop(holder, pointIn(box)) || getComputedStyle(holder).pointerEvents === 'none');
    const covered = !floats && (underModal?.(holder) || (distance === 0 && isPaintedOver(holder, box)));
    entry.text = covered ? '' : shortened(text, LONGEST_SCANNED_LINE);
    room -= entry.text.length;
  }
  return entries
    .filter(({ text, line }) => text && !(text === GAP && underModal?.(line.first.holder)))
    .filter(({ text }, i, all) => text !== GAP || all[i - 1]?.text !== GAP)
    .map(({ text, line, rank }) => ({ text, order: line.order, rank: rank ?? 0 }));
}

/** @param {Seen} seen */
function frameView({ box, place }) {
  const visible = overlap(box, place.bounds.view);
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  return {
    left: (visible.left - box.left) / width,
    top: (visible.top - box.top) / height,
    right: (visible.right - box.left) / width,
    bottom: (visible.bottom - box.top) / height,
  };
}

/** @param {Request} request */
export function scan(request) {
  const part = request.view ?? { left: 0, top: 0, right: 1, bottom: 1 };
  const [from, to] = [pointIn(viewport(), part.left, part.top), pointIn(viewport(), part.right, part.bottom)];
  const view = { left: from.x, top: from.y, right: to.x, bottom: to.y };

  const words = request.query ? fold(request.query).trim().split(' ').slice(0, 40) : wordsOf(request.task);
  const places = placesOf(words, request.query ? (text, word) => text.includes(word) : mentions);
  let unread = 0;
  const onward = request.query ? new Set() : onwardControls();
  const walked = walkNear(view, request.spare, () => {
    const found = (request.query ? recordsForQuery : recordsForTask)(places);
    unread = found.unread;
    return [...found.records, ...onward];
  });
  const { elements, lines, hidden, cut, far } = walked;
  rememberHidden(hidden);
  if (!request.ahead) noteRead(walked);
  const rank = ranker(request, words, weightsOf(places));
  const underModal = blanket();
  const omitted = { covered: 0, above: 0, below: 0, crowded: unread };
  if (underModal && !request.query) omitted.covered = far.above + far.below;
  else if (!request.query) Object.assign(omitted, far);

  const candidates = candidatesIn(elements);
  const reachable = named(candidates, request.recorded).flatMap((control) => {
    const { el, seen, name, text, context } = control;
    const said = request.query ? `${context} ${text} ${hintedName(el)} ${shownValue(el)}` : context;
    if (rank(name, said, 0, seen.box) === undefined) return [];
    const away = reachOf(el, seen, underModal);
    if (away < 0) omitted.covered++;
    const place = Math.min(rank(name, said, away, seen.box) ?? 0, onward.has(el) ? 0 : Number.POSITIVE_INFINITY);
    // The buttons that repeat on every row give way to those that stand once, and a grid's cells to both.
    const repeats = place > 0 && place < 1 && control.parts.length > 0 ? 0.25 : 0;
    const yields = place >= 0 && isCellControl(el) ? (place < 1 ? 0.49 : 1e5) : repeats;
    const side = away === 0 ? 'crowded' : seen.box.bottom <= seen.place.bounds.view.top ? 'above' : 'below';
    return away < 0 ? [] : [{ control, rank: place + yields, side: /** @type {keyof typeof omitted} */ (side) }];
  });
  reachable.sort((a, b) => a.rank - b.rank);
  const { kept: ranked, surplus } =
    request.spare > USUAL_SPARE ? { kept: reachable, surplus: [] } : thinCrowds(reachable);
  for (const { side } of [...surplus, ...ranked.splice(request.controls)]) omitted[request.query ? 'crowded' : side]++;

  const owners = elements.filter(showsFrame);
  const frames = owners.map((seen) => ({
    id: idOf(seen.el),
    order: seen.order,
    away: reachOf(seen.el, seen, underModal),
    view: frameView(seen),
  }));

  const fresh = unsurveyed([...ranked.map(({ control }) => control.el), ...owners.map(({ el }) => el)], elements);
  const value = {
    url: location.href,
    type: document.contentType,
    title: tidy(document.title),
    controls: ranked.map(({ control, rank, side }) => ({ ...report(control), order: control.seen.order, rank, side })),
    lines: bestLines(lines, rank, request.characters, underModal),
    frames,
    omitted,
    cut,
    moreAbove: scrollY > 1,
    moreBelow: scrollY + innerHeight < pageScroller().scrollHeight - 2,
  };
  const scrollers = elements.filter(({ style }) => style.overflow !== 'visible').map(({ el }) => el);
  keepScan([...scrollers, ...candidates.map(({ el }) => el).filter((el) => 'validity' in el)], () => noteRead(walked));
  return { value, nodes: fresh };
}
