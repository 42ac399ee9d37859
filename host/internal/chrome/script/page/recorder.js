// Tells the host what the person does in a recorded tab. It only listens, so the page works as always.
//
// A script can make the browser fire trusted input, change, submit and focus events. So each report
// starts from one that no script can cause: a press of the pointer or of a key, or an edit about to be made.

import { hideBanner, showBanner } from './banner.js';
import { isConcealed } from './concealed.js';
import { readBack } from './field.js';
import { pathOf, tell } from './guard.js';
import { declaredKind, isChecked, isDisabled, isInputOrTextArea } from './kinds.js';
import { focused, holds, lineage, referenced } from './nodes.js';
import { point } from './pointing.js';
import { openersOf, touched } from './touched.js';
import { EVERY_CHANGE } from './watch.js';

/** @import {Touched} from './touched.js' */

/** The host renews the recording every second. After this many without that, it is gone. */
const LEASE_SECONDS = 6;
/** A pointer that moves further than this many pixels while it is down does not click. */
const CLICK_SLACK = 8;
const CHANGE_DELAY = 100;
/** The inputs whose value comes from a picker of the browser's own, with no key and no edit. */
const PICKERS =
  'select,input:is([type^=date],[type=time],[type=month],[type=week],[type=color],[type=range],[type=number])';

/** @type {{lease: number, timer: number, observer: MutationObserver, pointing: string} | undefined} */
let recording;
/** The person's last press of the pointer. @type {{x: number, y: number, on?: Touched, box?: DOMRect, ended?: boolean} | undefined} */
let pressed;
/** What had the person's last press of the pointer or of a key. @type {Element | null | undefined} */
let inHand;
/** What the pointer has crossed since the last press. @type {Element[]} */
let crossed = [];
/** The field that is being typed in. @type {{on?: Touched, el: Element, before: string, told: string, expected: boolean} | undefined} */
let edit;
/** What is left to do once the page has handled the last event. @type {(() => void) | undefined} */
let afterwards;
/** @type {File[]} */
let chosenFiles = [];
let changePending = false;

/** @param {string} op @param {Touched} [on] @param {object} [more] */
function tellStep(op, on, more) {
  tell({ op, control: on?.described, ...more });
}

function catchUp() {
  const due = afterwards;
  afterwards = undefined;
  due?.();
}

/** A timer may fire after the person's next input, so that catches up first. @param {() => void} then */
function oncePageHasHandled(then) {
  catchUp();
  afterwards = then;
  setTimeout(catchUp);
}

/**
 * Tells of a step that counts only if the page turns out to act on it. The report goes first, ahead of what the page then sends.
 * @param {() => boolean} counts @param {string} op @param {Touched | undefined} on @param {object} more
 */
function tellIf(counts, op, on, more) {
  catchUp();
  tellStep(op, on, { ...more, tentative: true });
  oncePageHasHandled(() => tellStep(counts() ? 'sure' : 'undo'));
}

/** @param {Touched | undefined} on @param {object} [more] */
function tellClick(on, more) {
  if (on?.kind !== 'toggle') tellStep('click', on, more);
  else tellStep(isChecked(on.el) && !on.el.matches('[type=radio],[role$=radio]') ? 'uncheck' : 'check', on);
}

/** @param {MouseEvent | KeyboardEvent} event */
function modifiersOf(event) {
  return ['Control', 'Alt', 'Meta', 'Shift'].filter((name) => event.getModifierState(name));
}

/** @param {PointerEvent} event */
function onPersonsPress(event) {
  catchUp();
  if (event.button > 1 || !event.isPrimary) return;
  const path = pathOf(event);
  const on = touched(path);
  const openers = on ? openersOf(on.el, crossed).filter((el) => !inHand || !holds(inHand, el)) : [];
  [inHand, edit, pressed, crossed] = [on?.el, undefined, undefined, []];
  if (on && isDisabled(on.el)) return;
  for (const opener of openers) {
    const hovered = touched(lineage(opener));
    if (hovered) tellStep('hover', hovered);
  }
  if (on?.el instanceof HTMLSelectElement) return;
  pressed = { x: event.clientX, y: event.clientY, on, box: on?.el.getBoundingClientRect() };
  // The report cannot wait for the click, since some controls act on the press.
  tellClick(on, { modifiers: modifiersOf(event), button: event.button ? 'middle' : '' });
}

/** Whether the pointer was still down. A release may also come of the right button, or of a press outside the page. */
function endPress() {
  if (!pressed || pressed.ended) return false;
  pressed.ended = true;
  return true;
}

/** Takes the click back if the press turns out to have selected text, slid off its control or dragged it. @param {PointerEvent} event */
function onPersonsRelease(event) {
  if (!endPress() || !pressed || Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) <= CLICK_SLACK)
    return;
  const { on, box } = pressed;
  const path = pathOf(event);
  const now = on?.el.getBoundingClientRect();
  const carried = !!box && !!now?.width && Math.hypot(now.x - box.x, now.y - box.y) > CLICK_SLACK;
  const selected = getSelection()?.isCollapsed === false;
  if (on && (on.kind === 'field' || on.kind === 'surface' || (path.includes(on.el) && !carried && !selected))) return;
  tellStep('undo');
  if (on && (carried || !(selected || declaredKind(on.el)))) tellStep('drag', on, { onto: dropPlace(on, path) });
}

/** @param {Touched} dragged @param {Element[]} path */
function dropPlace(dragged, path) {
  return path.includes(dragged.el) ? undefined : touched(path)?.described;
}

/** @param {DragEvent} event */
function onPersonsDrop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length) tellFiles(files, touched(pathOf(event)));
  else if (pressed?.on) tellStep('drag', pressed.on, { onto: dropPlace(pressed.on, pathOf(event)) });
}

/** The browser's own menu is no part of a chore. @param {MouseEvent} event */
function onPersonsMenu(event) {
  const on = touched(pathOf(event));
  tellIf(() => event.defaultPrevented, 'click', on, { button: 'right' });
}

/** @param {File[]} files @param {Touched} [on] */
function tellFiles(files, on) {
  chosenFiles = files;
  if (files.length) tellStep('upload', on, { files: files.map((file) => file.name) });
}

/** @param {number} index */
export function chosenFile(index) {
  return chosenFiles[index];
}

/** Listens to a file input that is in no document, whose events reach no window. @param {HTMLInputElement} input */
export function hearChooser(input) {
  if (input.getRootNode({ composed: true }) === document) return;
  input.addEventListener('input', (event) => event.isTrusted && tellFiles([...(input.files ?? [])]), { once: true });
}

/** @param {Element} el */
function typedIn(el) {
  return isInputOrTextArea(el) ? el.value : readBack(el).value;
}

/** @param {Element} el */
function beginEdit(el) {
  if (edit?.el !== el) edit = { el, on: touched(lineage(el)), before: typedIn(el), told: typedIn(el), expected: false };
  edit.expected = true;
  return edit;
}

/** @param {NonNullable<typeof edit>} of */
function tellEdit(of) {
  const { el, on, before, told, expected } = of;
  const text = typedIn(el);
  of.expected = false;
  if (!expected || text === told) return;
  of.told = text;
  tellStep('fill', on, { text, before: el.matches('input') ? '' : before, concealed: isConcealed(el) });
}

/** An editor or a mask may cancel the edit and make it itself, with no input event. @param {Element} el */
function expectEdit(el) {
  catchUp();
  const begun = beginEdit(el);
  oncePageHasHandled(() => tellEdit(begun));
}

/** @param {InputEvent} event */
function onPersonsEdit(event) {
  const [el] = pathOf(event);
  const submits = event.inputType === 'insertLineBreak' && el.matches('input');
  if (declaredKind(el) === 'field' && !submits) expectEdit(el);
}

/** @param {Event} event */
function onPersonsInput(event) {
  const [el] = pathOf(event);
  // A script's execCommand makes an InputEvent, and a picker or the browser's autofill a plain one.
  const picked = !(event instanceof InputEvent) && ((el === inHand && el.matches(PICKERS)) || el.matches(':autofill'));
  if (el instanceof HTMLInputElement && el.files) {
    tellFiles([...el.files], touched(lineage(el)));
  } else if (el instanceof HTMLSelectElement) {
    if (picked) tellStep('select', touched(lineage(el)), { options: readBack(el).chosen });
  } else if (picked) {
    tellEdit(Object.assign(beginEdit(el), { told: '\n' }));
  } else if (edit?.el === el) {
    tellEdit(edit);
  }
}

/** @param {KeyboardEvent} event */
function onPersonsKey(event) {
  catchUp();
  const el = focused() ?? document.body;
  const modifiers = modifiersOf(event);
  if (!el || event.isComposing || /^(Control|Alt|Meta|Shift|Tab)$/.test(event.key)) return;
  inHand = el === document.body ? undefined : el;
  const kind = declaredKind(el);
  const key = [...modifiers, event.key === ' ' ? 'Space' : event.key].join('+');
  const [option] = referenced(el, 'aria-activedescendant');
  const commands = (event.ctrlKey || event.metaKey) && !event.altKey;
  const here = () => touched(lineage(el));

  if (key === 'Escape') tellStep('press', undefined, { key });
  else if (key === 'Enter' && option) tellClick(touched(lineage(option)));
  else if (el instanceof HTMLSelectElement) return;
  else if (event.key === 'Enter' && (commands || (el.matches('input') && kind !== 'button' && kind !== 'file'))) {
    edit = undefined;
    tellStep('press', here(), { key });
  } else if (kind === 'field') onKeyInField(event, el, key, commands);
  else if (el !== document.body && (key === 'Enter' || (key === 'Space' && !el.matches('a')))) tellClick(here());
  else if (el.matches('[type=radio]') && /^Arrow/.test(key))
    oncePageHasHandled(() => focused() !== el && tellClick(touched(lineage(focused()))));
  else if (!el.matches('[aria-activedescendant]')) tellIf(() => event.defaultPrevented, 'press', undefined, { key });
}

/** @param {KeyboardEvent} event @param {Element} el @param {string} key @param {boolean} commands whether Control or Command is down */
function onKeyInField(event, el, key, commands) {
  if ((commands ? /^[vxzy]$/i : /^(.|Backspace|Delete)$/u).test(event.key)) expectEdit(el);
  else if (event.key === 'Enter') expectLineOrSend(event, el, key);
  // What is left moves the caret or copies, unless the page takes it for a command, as Control+s or an arrow among suggestions.
  else if (commands ? /^[d-z]$/i.test(event.key) : el.matches('input:not([aria-activedescendant])'))
    tellIf(() => event.defaultPrevented, 'press', undefined, { key });
}

/** Enter begins a line, unless the page takes it to send the text. @param {Event} event @param {Element} el @param {string} key */
function expectLineOrSend(event, el, key) {
  const begun = beginEdit(el);
  const sent = () => {
    const emptied = !!begun.told.trim() && !typedIn(el).trim();
    return emptied || (event.defaultPrevented && el.matches('textarea') && typedIn(el) === begun.told);
  };
  tellStep('press', begun.on, { key, tentative: true });
  oncePageHasHandled(() => {
    if (sent()) edit = undefined;
    tellStep(edit ? 'undo' : 'sure');
    if (edit) tellEdit(begun);
  });
}

/** @type {Record<string, (event: any) => unknown>} */
const RECORDED_EVENTS = {
  pointerover: (event) => {
    crossed = [...crossed.slice(-30), pathOf(event)[0]];
  },
  pointerdown: onPersonsPress,
  pointerup: onPersonsRelease,
  pointercancel: () => endPress() && tellStep('undo'),
  dblclick: () => pressed && tellStep('double'),
  contextmenu: onPersonsMenu,
  drop: onPersonsDrop,
  keydown: onPersonsKey,
  beforeinput: onPersonsEdit,
  input: onPersonsInput,
};
/** These matter only while the person points. */
const POINTING_EVENTS = ['mousedown', 'mouseup', 'click', 'auxclick'];

/** @param {Event} event */
function onRecorded(event) {
  if (!recording || !event.isTrusted) return;
  if (!recording.pointing) return void RECORDED_EVENTS[event.type]?.(event);
  const pointedAt = point(event);
  if (!pointedAt) return;
  tellStep(recording.pointing, undefined, pointedAt);
  record('');
}

/** Has the host read the page again soon. */
function noteChange() {
  if (changePending) return;
  changePending = true;
  setTimeout(() => {
    changePending = false;
    if (!recording) return;
    showBanner(recording.pointing);
    tellStep('changed');
  }, CHANGE_DELAY);
}

/** The browser reports a script's history.back() as it does the person's. @param {any} event */
function noteScriptedNavigation(event) {
  if (recording && !event.userInitiated && /traverse|reload/.test(event.navigationType)) tellStep('scripted');
}

/** Begins to record, or renews the recording. @param {string} pointing what the person is to point at, if anything */
export function record(pointing) {
  if (!recording) {
    // The lease counts ticks and not time, so that it does not run out behind a dialog.
    const timer = setInterval(() => recording && --recording.lease < 0 && stopRecording(), 1000);
    recording = { lease: 0, timer, observer: new MutationObserver(noteChange), pointing };
    recording.observer.observe(document, EVERY_CHANGE);
    noteChange();
  }
  Object.assign(recording, { lease: LEASE_SECONDS, pointing });
  // These are added each time, because document.open removes every listener.
  for (const type of [...Object.keys(RECORDED_EVENTS), ...POINTING_EVENTS]) addEventListener(type, onRecorded, true);
  addEventListener('scroll', noteChange, { capture: true, passive: true });
  Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', noteScriptedNavigation);
  showBanner(pointing);
}

export function stopRecording() {
  catchUp();
  clearInterval(recording?.timer);
  recording?.observer.disconnect();
  [recording, edit, chosenFiles] = [undefined, undefined, []];
  hideBanner();
}
