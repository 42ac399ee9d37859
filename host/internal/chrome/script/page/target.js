// Turns a selector, the focus or a ref's node into the control that an action is for.

import { elementAtSpot } from './aim.js';
import { isPane } from './candidates.js';
import { named, report } from './control.js';
import { takerOf } from './hit.js';
import { DECLARED, declaredKind, FRAME } from './kinds.js';
import { requireMeaning } from './meaning.js';
import { focused, lineage, Refusal, tidy } from './nodes.js';
import { isSurface } from './surfaces.js';

/** @import {Point} from './box.js' */
/** @import {Meaning} from './meaning.js' */

/** Describes one element, with the context that tells it from its twins. @param {Element} el */
export function single(el) {
  const style = getComputedStyle(el);
  const scrolls = isPane(el, style) || el === document.body;
  const drawn = el.matches('canvas') || isSurface(el, el.getBoundingClientRect(), style);
  const kind = declaredKind(el) || (drawn ? 'surface' : scrolls ? 'pane' : 'button');
  const label = (/** @type {Element} */ at) => at.getAttribute('aria-label') ?? tidy(at.textContent, 100);
  const peers = kind === 'pane' ? [] : [...document.querySelectorAll(el.matches(DECLARED) ? DECLARED : el.localName)];
  const own = kind === 'pane' ? '' : label(el);
  const twins = peers.filter((peer) => peer !== el && peer.localName === el.localName && label(peer) === own);
  const [control] = named([el, ...twins.slice(0, 50)].map((at) => ({ el: at, kind })));
  return { value: { control: report(control), frame: el.matches(FRAME) }, nodes: [el] };
}

/** @param {string} selector */
export function bySelector(selector) {
  let matches;
  try {
    matches = document.querySelectorAll(selector);
  } catch {
    throw new Refusal('invalid', `${JSON.stringify(selector)} is not a CSS selector`);
  }
  if (matches.length === 0) throw new Refusal('not_found', `nothing in the main document matches ${selector}`);
  if (matches.length > 1)
    throw new Refusal('ambiguous', `${matches.length} elements match ${selector}; it must be one`);
  const [el] = matches;
  if (el.matches(FRAME))
    throw new Refusal('unsuitable', `${selector} is a frame; observe, and use the ref of a control in it`);
  // Input on part of a control is input on the control, and is judged as such.
  if (declaredKind(el)) return single(el);
  const whole = el.closest('a[href],button,summary,[role=button],[role=link],[role=menuitem]');
  return single(whole ?? el.closest('label')?.control ?? el);
}

/** Whether input at a spot of a control goes to one that is nested in it. @param {Element} el @param {Point} spot */
export function nestsAtSpot(el, spot) {
  return takerOf(el, lineage(elementAtSpot(el, spot))) !== el;
}

/** The control that takes input at a spot of this one. @param {Element} el @param {Point} spot */
export function bySpot(el, spot) {
  const taker = takerOf(el, lineage(elementAtSpot(el, spot)));
  return single(taker instanceof HTMLLabelElement ? (taker.control ?? taker) : taker);
}

export function byFocus() {
  return single(focused() ?? document.body);
}

/** Refuses unless a control still means what it did. @param {Element} el @param {Meaning} meaning */
export function verify(el, meaning) {
  requireMeaning(el, meaning);
  return report(named([{ el, kind: meaning.kind }])[0]);
}
