// Tells the host what the page writes to the clipboard, from what the page passes. The clipboard is never read.

import { awaited, hostDeclines, standInFor, tellCopied } from './host.js';
import { notAllowed, undecided } from './permissions.js';

/** The host cuts it much shorter, once it has masked the passwords in it. */
const LONGEST_COPY = 50_000;
const TEXT_TYPES = ['text/plain', 'text/html'];

/** What the handlers of the copy that is under way have set, by type. @type {Map<string, string> | undefined} */
let handed;

/** @param {string | undefined} text */
function noteCopy(text) {
  if (text) tellCopied(text.slice(0, LONGEST_COPY));
}

/** @param {() => Promise<void>} real @param {() => Promise<string | undefined>} written */
async function write(real, written) {
  // Without a press behind it, a write brings up the prompt for the clipboard.
  const asks = !navigator.userActivation.isActive && (await undecided('clipboard-read'));
  if (asks && (await hostDeclines('clipboard-write'))) notAllowed();
  await real();
  noteCopy(await written().catch(() => ''));
}

/** @param {ClipboardItem[]} items */
async function textOf([item]) {
  const type = TEXT_TYPES.find((type) => item.types.includes(type));
  return type && (await item.getType(type)).slice(0, LONGEST_COPY * 4).text();
}

/** @param {Document} page */
function selectedText(page) {
  let el = page.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  const field = /** @type {HTMLInputElement | null} */ (el?.matches('input,textarea') ? el : null);
  // The browser copies nothing out of a password field.
  if (field?.type === 'password') return '';
  const inField = field?.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  return inField || page.getSelection()?.toString();
}

/** @param {() => boolean} real @param {Document} page @param {string} command "copy" or "cut" */
function copyByCommand(real, page, command) {
  // Only a press lets a page copy, so this does nothing.
  if (handed || !navigator.userActivation.isActive) return real();
  const data = new Map();
  const before = selectedText(page);
  /** @type {Event | undefined} */
  let event;
  const onCopy = (/** @type {Event} */ e) => {
    event = e;
  };
  const view = page.defaultView ?? window;
  view.addEventListener(command, onCopy, true);
  handed = data;
  try {
    const done = real();
    // What a handler sets is written only if it also cancels the event.
    const byHandler = event ? event.defaultPrevented : data.size > 0;
    const selected = command === 'cut' ? before : selectedText(page) || before;
    if (done) noteCopy(byHandler ? TEXT_TYPES.map((type) => data.get(type)).find(Boolean) : selected);
    return done;
  } finally {
    handed = undefined;
    view.removeEventListener(command, onCopy, true);
  }
}

export function standInForCopy() {
  const clipboard = Reflect.get(globalThis, 'Clipboard')?.prototype;
  standInFor(clipboard, 'writeText', (real, [text]) => awaited(write(real, async () => String(text))));
  standInFor(clipboard, 'write', (real, [items]) => awaited(write(real, () => textOf(items))));
  standInFor(Document.prototype, 'execCommand', (real, [name], page) => {
    const command = String(name).toLowerCase();
    return command === 'copy' || command === 'cut' ? copyByCommand(real, page, command) : real();
  });
  // The event's data cannot be read once it has been dispatched, and a handler may keep it from later listeners.
  standInFor(DataTransfer.prototype, 'setData', (real, [format, text]) => {
    const type = String(format).toLowerCase();
    handed?.set(type === 'text' ? 'text/plain' : type, String(text));
    return real();
  });
}
