// The page's half of an upload: what a control takes, and what the page received through a chooser or a drop.

import { Refusal } from './nodes.js';

/** Chrome lists a folder before it tells the page. */
const [FILE_ARRIVAL, FOLDER_ARRIVAL] = [1000, 5000];
/** A page that goes by the window's focus gives the files a moment to arrive first. */
const CHOOSER_CLOSING = 450;

/** @type {Promise<string[]>} */
let received = Promise.resolve([]);

/**
 * @typedef {object} FileDrop
 * @property {boolean} welcome whether the page's answer to the last dragover was that it takes the files
 * @property {string[]} names what the drop held
 * @property {boolean} local whether a listener below the body took the drop; one above may only be discarding it
 */

/** @type {{drop: FileDrop, stop: AbortController} | undefined} */
let fileDrop;

/** What a file input takes, or null for any other control. @param {Element} el */
export function intakeOf(el) {
  if (!(el instanceof HTMLInputElement) || el.type !== 'file') return null;
  return { folder: el.webkitdirectory, several: el.multiple };
}

/** Notes the files as they arrive: a page may take them and empty its input at once. @param {HTMLInputElement} input */
export function expectFiles(input) {
  const intake = intakeOf(input);
  if (!intake) throw new Refusal('no_effect', 'the file chooser belongs to no file input');
  received = new Promise((done) => {
    const note = () => done([...(input.files ?? [])].map((file) => file.webkitRelativePath || file.name));
    input.addEventListener('input', note, { capture: true, once: true });
    setTimeout(note, intake.folder ? FOLDER_ARRIVAL : FILE_ARRIVAL);
  });
  return intake;
}

/** Tells the page what closing a chooser with no choice does: a zone may ignore drops until then. @param {HTMLInputElement} input */
export function closeChooser(input) {
  input.dispatchEvent(new Event('cancel', { bubbles: true }));
  dispatchEvent(new FocusEvent('focus'));
  return new Promise((done) => setTimeout(done, CHOOSER_CLOSING));
}

export function filesReceived() {
  return received;
}

/**
 * Calls back after the page's own listeners at each stop of an event's way, and says whether it is the last.
 * @param {DragEvent} event @param {AbortSignal} signal @param {(at: EventTarget, last: boolean) => void} after
 */
function followDragEvent(event, signal, after) {
  for (const at of event.composedPath()) {
    for (const capture of at === window ? [false] : [true, false]) {
      const listener = (/** @type {Event} */ passing) => {
        if (passing === event) after(at, event.cancelBubble || at === window);
      };
      at.addEventListener(event.type, listener, { capture, once: true, signal });
    }
  }
}

/** Starts to note how the page answers files that are dragged over it and dropped. */
export function expectDrop() {
  endDrop();
  /** @type {FileDrop} */
  const drop = { welcome: false, names: [], local: false };
  const stop = new AbortController();
  const { signal } = stop;
  fileDrop = { drop, stop };
  const onOver = (/** @type {DragEvent} */ event) => {
    if (!event.isTrusted) return;
    drop.welcome = false;
    followDragEvent(event, signal, () => {
      drop.welcome = event.defaultPrevented && event.dataTransfer?.dropEffect !== 'none';
    });
  };
  const onDrop = (/** @type {DragEvent} */ event) => {
    if (!event.isTrusted) return;
    drop.names = [...(event.dataTransfer?.files ?? [])].map((file) => file.name);
    followDragEvent(event, signal, (at, last) => {
      drop.local ||= event.defaultPrevented && at instanceof Element && !at.matches('body,html');
      // The browser opens a file that the page leaves to it.
      if (last) event.preventDefault();
    });
  };
  addEventListener('dragover', onOver, { capture: true, signal });
  addEventListener('drop', onDrop, { capture: true, signal });
}

export function dropSoFar() {
  return fileDrop?.drop;
}

export function endDrop() {
  fileDrop?.stop.abort();
  fileDrop = undefined;
}
