// The guard checks each real event as it arrives, and cancels one that landed anywhere but on the target.
// It listens from document start, ahead of the page's own listeners, and does nothing until it is armed.

import { lands, passingAnimations } from './aim.js';
import { hasSize } from './box.js';
import { shellOf } from './drawn.js';
import { boxesFrom } from './field.js';
import { elementAt, isOnTop, isThumb, takerOf } from './hit.js';
import { declaredKind, isDisabled, isEditor, isOftenRestyled, ROW } from './kinds.js';
import { describe } from './label.js';
import { requireMeaning, requireSameField } from './meaning.js';
import { elementOf, focused, holds, lineage, Refusal, shadowOf } from './nodes.js';
import { notePointer } from './pointer.js';
import { NameTrail } from './renaming.js';
import { termsOf } from './subject.js';
import { deputiesOf } from './typing.js';

/** @import {Meaning} from './meaning.js' */
/**
 * @typedef {object} Orders
 * @property {string} token names this arming in reports
 * @property {string} recall the event that disarms the guards of earlier worlds
 * @property {'hover' | 'click' | 'hold' | 'drop' | 'wheel' | 'key' | 'text'} input
 * @property {number} id the target, or 0 in a frame that must receive nothing
 * @property {Meaning | null} meaning
 * @property {string} terms what an approval rests on, or ''
 * @property {boolean} anywhere whether controls nested in the target count as the target
 * @property {boolean} pointed whether the input is for a point in the target
 * @property {boolean} deputies whether keys may go on to the editor that the target opens
 *
 * @typedef {object} Report
 * @property {string} token
 * @property {boolean} hovered whether the pointer's last move was onto the target
 * @property {Record<string, number>} received the events that the target got, counted by type
 * @property {boolean} answered whether the target removed, hid or opened itself in answer to the press or the release
 * @property {{reason: string, detail: string} | null} stopped why the guard cancelled an event
 */

const PRESS = ['pointerdown', 'mousedown'];
const RELEASE = ['pointerup', 'mouseup', 'drop'];
const CLICK = ['click', 'auxclick', 'dblclick', 'contextmenu'];
const KEYS = ['keydown', 'keypress', 'beforeinput', 'keyup'];
const MOVE = ['pointermove', 'dragenter', 'dragover'];
/** @type {Record<Orders['input'], string[]>} */
const WATCHED = {
  hover: [],
  click: [...PRESS, ...RELEASE, ...CLICK],
  hold: [...PRESS, ...CLICK],
  drop: [...RELEASE, ...CLICK],
  wheel: ['wheel'],
  key: KEYS,
  text: KEYS,
};
const LIFETIME = 10_000;
// A document that comes to life between the last check and the input was never read, so it takes nothing at first.
const infancyEnds = document.readyState === 'loading' || performance.now() < 100 ? performance.now() + 250 : 0;

/** @type {{orders: Orders, target?: Element, trail?: NameTrail, mayTakeKeys: (el: Element | null) => boolean, report: Report, expires: number, done: boolean, press?: Event, pressed?: Element, focusBefore?: Element | null, removal: MutationObserver} | undefined} */
let armed;
let everArmed = false;

/** @param {Event} event */
export function cancel(event) {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

/** Tells the host at once, since the event may be this document's last. @param {object} report */
export function tell(report) {
  /** @type {{errandReport?: (json: string) => void}} */ (globalThis).errandReport?.(JSON.stringify(report));
}

/** The elements that an event passes through, innermost first. @param {Event} event */
export function pathOf(event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  if (!path.some((el) => shadowOf(el)?.mode === 'closed')) return path;
  // From outside, the path ends at the host of a closed shadow root.
  const inner = lineage(event instanceof MouseEvent ? elementAt(event) : focused());
  return inner.includes(path[0]) ? inner : path;
}

/** @param {Event} event @param {Element} target @param {NonNullable<typeof armed>} guard */
function pointsAt(event, target, { orders, report }) {
  const path = pathOf(event);
  if (lands(target, path, orders.anywhere)) return true;
  const pressed = orders.pointed && report.received.pointerdown > 0;
  if (pressed && path.includes(target) && isThumb(takerOf(target, path))) return true;
  if (orders.input !== 'drop' || !(event instanceof MouseEvent)) return false;
  // What is dragged may lie over the place, and in a sorted list it takes the place once it has arrived.
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const up = lineage(target);
  const item = up.slice(0, 3).findIndex((at) => at.matches(ROW));
  const list = report.hovered ? up[Math.max(item, 0) + 1] : undefined;
  return under.some((el) => holds(target, el) || (!!list && el === list));
}

/** Refuses unless the target is fit to take input now. @param {Element} target @param {Orders} orders @param {boolean} first */
function requireFit(target, orders, first) {
  // A cell that has turned into its editor no longer shows its text.
  const editing = orders.deputies && target !== focused() && holds(target, focused());
  if (orders.meaning) requireMeaning(target, editing ? { ...orders.meaning, own: [] } : orders.meaning);
  if (!first) return;
  if (orders.input !== 'wheel' && isDisabled(target)) throw new Refusal('disabled', 'the control is disabled');
  if (orders.terms && termsOf(target) !== orders.terms) {
    throw new Refusal('stale', "the form's values or the amounts on the page changed after the action was judged");
  }
}

/** Returns the test for an element that keys may go to. @param {Element} target @param {Orders} orders */
function keyTest(target, orders) {
  const group = orders.input === 'text' ? boxesFrom(target) : [target];
  if (target.matches('canvas:not([tabindex])')) group.push(document.body);
  const isDeputy = orders.deputies ? deputiesOf(target) : undefined;
  return (/** @type {Element | null | undefined} */ el) =>
    !!el && (group.some((own) => own === el || (isEditor(own) && holds(own, el))) || !!isDeputy?.(el));
}

/** Whether the rest of a click lands on a cell that its press has turned into a text box. @param {Element} target @param {Element} hit */
function isOpenedEditor(target, hit) {
  const editor = focused();
  return (
    !!editor &&
    editor !== target &&
    holds(target, editor) &&
    declaredKind(editor) === 'field' &&
    [target, editor].includes(hit)
  );
}

/** @param {Event} event @param {NonNullable<typeof armed>} guard */
function inspect(event, guard) {
  const { orders, target, trail, report } = guard;
  const path = pathOf(event);
  const keyed = KEYS.includes(event.type);
  const first = Object.keys(report.received).length === 0;
  if (
    target &&
    orders.input === 'click' &&
    !first &&
    focused() !== guard.focusBefore &&
    isOpenedEditor(target, path[0])
  ) {
    report.answered = true;
    return tell(report);
  }
  if (!target || !(keyed ? guard.mayTakeKeys(path[0]) : pointsAt(event, target, guard))) {
    if (target && !target.isConnected) throw new Refusal('detached', 'the control left the page as the input arrived');
    const other = `${describe(path[0] ?? document.documentElement)}${target ? '' : ' in another frame'}`;
    throw keyed
      ? new Refusal('focus_lost', `the focus moved to ${other}`)
      : new Refusal('covered', `${other} came under the pointer`);
  }
  if (first || !keyed) requireFit(target, orders, first);
  // A cell may give way to its editor.
  else if (orders.meaning && trail && target.isConnected) requireSameField(target, orders.meaning, trail);
}

/** @param {Event} event */
function onInput(event) {
  if (!event.isTrusted) return;
  const { type } = event;
  if (!armed || event.timeStamp > armed.expires) {
    if (!everArmed && event.timeStamp < infancyEnds && ![...MOVE, 'wheel', 'input'].includes(type)) cancel(event);
    return;
  }
  const guard = armed;
  const { orders, report, target } = guard;
  if (MOVE.includes(type)) report.hovered = !!target && pointsAt(event, target, guard);
  if (type === 'pointermove' || type === 'pointerdown') notePointer(event);
  if (type === 'input') guard.trail?.noteInput();
  if (!WATCHED[orders.input].includes(type)) return;
  if (report.stopped) return cancel(event);
  guard.expires = performance.now() + LIFETIME;
  // A drag that ends over an ancestor of where it began would click on it.
  if (CLICK.includes(type) && orders.input !== 'click') return cancel(event);
  const first = Object.keys(report.received).length === 0;
  // The press went to another frame, and its release alone is no click.
  if (orders.input === 'click' && target && first && !PRESS.includes(type)) return cancel(event);
  // What follows from accepted input passes: the click that a label forwards, the release of a key.
  if (PRESS.includes(type)) guard.done = false;
  if (first) guard.focusBefore = focused();
  const modifier =
    event instanceof KeyboardEvent && /^(Shift|Control|Alt|Meta)$/.test(event.key) && orders.input === 'key';
  if (type === 'keyup' || modifier || (guard.done && type !== 'dblclick')) return;

  try {
    inspect(event, guard);
    report.received[type] = (report.received[type] ?? 0) + 1;
    guard.done = type === 'click' || type === 'auxclick' || orders.input === 'key';
    if (type === 'pointerdown') guard.pressed = pathOf(event)[0];
    if (PRESS.includes(type) || RELEASE.includes(type)) guard.press = event;
    // The browser's own menu would stay open on the person's screen.
    if (type === 'contextmenu') addEventListener(type, (e) => e.preventDefault(), { once: true });
  } catch (error) {
    cancel(event);
    report.stopped = {
      reason: error instanceof Refusal ? error.reason : 'internal',
      detail: error instanceof Error ? error.message : '',
    };
  }
  // The host needs to hear that input began and how it ended, and each report takes it time.
  const midway =
    orders.input === 'click' ? !first && !CLICK.includes(type) : orders.input === 'text' && report.received[type] > 1;
  if (report.stopped || !midway) tell(report);
}

/** Adds the listeners, or adds them again after document.open() wiped them. */
export function listen() {
  for (const type of [...WATCHED.click, ...KEYS, ...MOVE, 'input']) addEventListener(type, onInput, true);
}

/**
 * Whether the target has acted on a press or a release that is being handled, after which no click may follow.
 * A list's option often picks on the release, and closes its list.
 * @param {Element} target @param {Event} event
 */
function hasAnswered(target, event) {
  const closed = RELEASE.includes(event.type) && event instanceof MouseEvent && !isOnTop(target, event);
  return closed || !target.isConnected || target.matches('[aria-expanded=true]');
}

/** @param {Orders} orders */
export function arm(orders) {
  disarm();
  notePointer();
  dispatchEvent(new Event(orders.recall));
  addEventListener(orders.recall, disarm);
  listen();
  // A wheel listener that may cancel makes scrolling wait for it, so it is there only when needed.
  if (orders.input === 'wheel') addEventListener('wheel', onInput, { capture: true, passive: false });
  const target = orders.id ? elementOf(orders.id) : undefined;
  const report = { token: orders.token, hovered: false, received: {}, answered: false, stopped: null };
  const removal = new MutationObserver(() => {
    if (!armed?.press?.eventPhase || !target || report.answered) return;
    // No click follows a press on a shape that is then drawn anew.
    const redrawn = orders.pointed && armed.pressed?.isConnected === false;
    if (!redrawn && !hasAnswered(target, armed.press)) return;
    report.answered = true;
    tell(report);
  });
  if (target && orders.input === 'click') {
    const attributeFilter = ['aria-expanded', 'class', 'style', 'hidden'];
    for (const root of new Set([document, target.getRootNode()])) {
      removal.observe(root, { subtree: true, childList: true, attributeFilter });
    }
  }
  const trail = target && WATCHED[orders.input] === KEYS ? new NameTrail(target) : undefined;
  const mayTakeKeys = target ? keyTest(target, orders) : () => false;
  armed = { orders, target, trail, mayTakeKeys, report, expires: performance.now() + LIFETIME, done: false, removal };
  everArmed = true;
}

/** Checks the target again, and says what the guard has seen. */
export function check() {
  if (!armed?.target) throw new Refusal('internal', 'the guard is not armed');
  const { orders, report, target, mayTakeKeys } = armed;
  armed.expires = performance.now() + LIFETIME;
  const first = Object.keys(report.received).length === 0;
  if (first && orders.input !== 'hover') {
    elementOf(orders.id);
    requireFit(target, orders, first);
  }
  // What is transparent must show itself once the pointer is on it.
  const fading = () => passingAnimations(/opacity/).some((el) => holds(el, target));
  const styled = isOftenRestyled(target) || !!shellOf(target) || !hasSize(target.getBoundingClientRect());
  const unseen = !styled && target.checkVisibility() && !target.checkVisibility({ opacityProperty: true }) && !fading();
  const active = focused();
  return { report, unseen, focus: mayTakeKeys(active) ? '' : describe(active ?? document.documentElement) };
}

export function disarm() {
  const report = armed?.report;
  armed?.removal.disconnect();
  armed = undefined;
  removeEventListener('wheel', onInput, true);
  return report;
}
