// What a click did that no text shows: a new look on the control or near it, or a move of the focus.
// A look is new only if the markup behind it changed after the press. That leaves out :hover, :active and :focus.

import { elementAtSpot } from './aim.js';
import { declaredKind, plainRole } from './kinds.js';
import { describe } from './label.js';
import { attributesOf, childElementsOf, focused, holds, lineage, lookUp } from './nodes.js';

// Every click pays for these, so they are few.
const MOST_LOOKS = 28;
const MOST_OWN_LOOKS = 14;
/** What has more children than this is a list, and no button with a ripple in it. */
const MOST_BUTTON_PARTS = 8;
const MOST_LOOK_CHILDREN = 200;
/** How many ancestors count as near, and how many are kept to find a control that was drawn anew. */
const [NEAR_LEVELS, ANCHOR_LEVELS] = [3, 12];
const PAINT = (
  'display visibility opacity color background-color background-image border-color border-width ' +
  'outline box-shadow font-weight text-decoration-line fill stroke transform filter'
).split(' ');
/** Names in markup that any button gets from the pointer, the focus or a ripple. */
const PASSING_MARK =
  /hover|focus|rippl|wave|touched|^(tabindex|title|aria-describedby|position|overflow|transition)\b/i;
const RIPPLE_NAME = /ripple|wave/i;
const CELL_LIKE = 'td,th,[role=gridcell],[role=cell],[role=row],[role=grid],[role=treegrid]';
const KEYED_BUTTON = '[role=slider],[role=spinbutton],[role=option],[role=treeitem]';

/**
 * @typedef {object} NotedLook
 * @property {Element} target
 * @property {Element | null} focus
 * @property {Map<Element, string>} paints as they were before the pointer came
 * @property {Map<Element, string>} marks as they were at the press
 * @property {Map<Element, {parent: Element, index: number}>} places
 */

/** @type {NotedLook | undefined} */
let notedLook;

/** Whether an element is feedback that any button gives: a tooltip, or an empty shape that spreads and fades. @param {Element} el */
function isFeedback(el) {
  if (el.matches('[role=tooltip]')) return true;
  if (el.firstChild?.nodeType === Node.TEXT_NODE || !(el instanceof HTMLElement) || el.matches('img,input'))
    return false;
  const named = RIPPLE_NAME.test(`${el.localName} ${el.getAttribute('class')}`);
  if (!named && el.firstChild) return false;
  const { position, opacity } = getComputedStyle(el);
  if (position !== 'absolute') return false;
  const fades = (/** @type {Animation} */ { effect }) =>
    effect instanceof KeyframeEffect && effect.getKeyframes().at(-1)?.opacity === '0';
  return named || opacity === '0' || el.getAnimations().some(fades);
}

/** @param {Element} el */
function partsDrawnIn(el) {
  return childElementsOf(el, MOST_LOOK_CHILDREN);
}

/** @param {Element} el */
function paintOf(el) {
  const paints = [null, '::before', '::after'].map((pseudo) => {
    const style = getComputedStyle(el, pseudo);
    const { content } = style;
    return pseudo && content === 'none' ? '' : content + PAINT.map((name) => style.getPropertyValue(name));
  });
  const picture = ['src', 'href', 'xlink:href', 'd'].map((name) => el.getAttribute(name)?.slice(0, 500));
  return [...paints, ...picture, solidPartsOf(el)].join('|');
}

/** @param {Element} el */
function solidPartsOf(el) {
  if (el.childElementCount > MOST_BUTTON_PARTS) return el.childElementCount;
  return partsDrawnIn(el).filter((part) => !isFeedback(part)).length;
}

/** The markup that a style can depend on, without what comes and goes with the pointer. @param {Element} el */
function marksOn(el) {
  const marks = [...attributesOf(el)].flatMap(({ name, value }) => {
    if (name === 'class') return value.split(/\s+/);
    return name === 'style' ? value.split(/\s*;\s*/) : `${name}=${value.slice(0, 500)}`;
  });
  const lasting = marks.filter((mark) => mark && !PASSING_MARK.test(mark.split(/[=:]/, 1)[0]));
  return [...lasting.sort(), el.matches(':checked'), solidPartsOf(el)].join(' ');
}

/** The control, what is in it, and what is around it, nearest first. @param {Element} target */
function surroundingsOf(target) {
  const chain = lineage(target).slice(0, ANCHOR_LEVELS);
  /** @type {NotedLook['places']} */
  const places = new Map();
  for (const [i, parent] of chain.slice(1).entries())
    places.set(chain[i], { parent, index: partsDrawnIn(parent).indexOf(chain[i]) });
  /** @type {Set<Element>} */
  const near = new Set(chain.slice(0, NEAR_LEVELS + 1).filter((el) => !el.matches('body,html')));
  for (const [level, root] of chain.slice(0, NEAR_LEVELS + 1).entries()) {
    const most = level ? MOST_LOOKS : MOST_OWN_LOOKS;
    const queue = root.matches('html') ? [] : [root];
    for (const parent of queue) {
      if (near.size >= most) break;
      const middle = places.get(chain[level - 1])?.index ?? 0;
      const parts = [...partsDrawnIn(parent).entries()];
      if (parent === root) parts.sort(([a], [b]) => Math.abs(a - middle) - Math.abs(b - middle));
      for (const [index, part] of parts) {
        if (near.size >= most || near.has(part) || part.matches('script,style')) continue;
        if (RIPPLE_NAME.test(`${part.localName} ${part.getAttribute('class')}`) && isFeedback(part)) continue;
        near.add(part);
        places.set(part, { parent, index });
        queue.push(part);
      }
    }
  }
  return { near, places };
}

function noteMarks() {
  for (const el of notedLook?.paints.keys() ?? []) notedLook?.marks.set(el, marksOn(el));
}

/**
 * Notes how a control and its surroundings are drawn, ahead of a click. At a spot, it is the shape there that counts.
 * @param {number} id @param {{x: number, y: number} | null} spot
 */
export function noteLook(id, spot) {
  const control = lookUp(id);
  notedLook = undefined;
  if (!control) return;
  const shape = spot && elementAtSpot(control, spot);
  const target = shape && holds(control, shape) ? shape : control;
  const { near, places } = surroundingsOf(target);
  const paints = new Map([...near].map((el) => [el, paintOf(el)]));
  notedLook = { target, focus: focused(), paints, marks: new Map(), places };
  addEventListener('pointerdown', noteMarks, { capture: true, once: true });
}

/** The element itself, or the one that took its place when the page was drawn anew. @param {Element} el @param {NotedLook['places']} places @returns {Element | undefined} */
function successorOf(el, places) {
  if (el.isConnected) return el;
  const place = places.get(el);
  const parent = place && successorOf(place.parent, places);
  const heir = parent && partsDrawnIn(parent)[place.index];
  return heir?.localName === el.localName ? heir : undefined;
}

/** @param {NotedLook} noted */
function newLookSentence({ target, paints, marks, places }) {
  const now = (/** @type {Element} */ el) => successorOf(el, places);
  const control = now(target);
  if (!control) return '';
  const causes = [...marks].flatMap(([el, before]) => {
    const heir = now(el);
    if (!heir || marksOn(heir) === before) return [];
    // A hidden input styles what stands beside it.
    return heir instanceof HTMLInputElement ? (heir.parentElement ?? heir) : heir;
  });
  if (!causes.length) return '';
  // A colour that has only begun to change still computes to the old one.
  const turning = (/** @type {Element} */ el) => {
    const transitions = el.getAnimations({ subtree: true }).filter((change) => change instanceof CSSTransition);
    return transitions.some(({ effect }) => effect instanceof KeyframeEffect && effect.target === el);
  };
  const redrawn = [...paints].flatMap(([el, before]) => {
    const heir = now(el);
    if (!heir || !causes.some((cause) => holds(cause, heir))) return [];
    return paintOf(heir) !== before || turning(heir) ? heir : [];
  });
  if (redrawn.some((el) => holds(control, el))) return 'it is drawn differently now';
  return redrawn.length ? 'something next to it is drawn differently now' : '';
}

/** Every button takes the focus when it is pressed, so that says nothing. A field or a cell takes it for keys. @param {NotedLook} noted */
function focusSentence({ target, focus, places }) {
  const active = focused();
  if (!active || active === focus || active.matches('body,html')) return '';
  const control = successorOf(target, places) ?? target;
  const kind = declaredKind(active);
  const forKeys = kind === 'field' || kind === 'list' || active.matches(`${CELL_LIKE},${KEYED_BUTTON}`);
  if (active === control) return forKeys || !kind ? 'it took the focus' : '';
  const moved = `the focus moved to ${describe(active).replace(/^[\w-]+/, (tag) => plainRole(active) || tag)}`;
  // The browser gives the focus to whatever takes it around the point of the press.
  if (holds(active, control) || holds(control, active)) return forKeys ? moved : '';
  return moved;
}

/** Says in sentences what has changed since noteLook, and forgets it. */
export function lookChanges() {
  const noted = notedLook;
  notedLook = undefined;
  removeEventListener('pointerdown', noteMarks, true);
  return noted ? [newLookSentence(noted), focusSentence(noted)].filter(Boolean) : [];
}
