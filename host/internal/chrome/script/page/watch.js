// Watches the document during an action: for text that comes up, even briefly, and for it to go quiet.

import { passingAnimations } from './aim.js';
import { isEditor } from './kinds.js';
import { lineage, nearestElement, tidy } from './nodes.js';
import { GAP } from './notation.js';
import { isVisible } from './pieces.js';
import { walk } from './walk.js';

const MOST_LINES = 12;
const MOST_PENDING = 60;
const LONGEST_WATCH = 90_000;
const LONGEST_PARSE = 2000;
const SETTLING = /^(opacity|visibility|transform|translate|scale|left|top|right|bottom|height|maxHeight)/;
export const EVERY_CHANGE = { subtree: true, childList: true, characterData: true, attributes: true };

/** What the last reading found hidden: a toast is often there all along. @type {WeakRef<Element>[]} */
let hiddenBefore = [];

/** @type {{observer: MutationObserver, timer: number, changed: number, pending: Set<Element>, hidden: Set<Element>, lines: Set<string>, removed: string} | undefined} */
let watching;

/** Resolves once the page is parsed, or has had its time. The host cannot tell in a tab that it joined midway. */
export const parsed = new Promise((done) => {
  if (document.readyState !== 'loading' || window !== top) return done(undefined);
  document.addEventListener('readystatechange', done, { once: true });
  setTimeout(done, LONGEST_PARSE);
});

/** @param {Element[]} hidden */
export function rememberHidden(hidden) {
  hiddenBefore = hidden.slice(-200).map((el) => new WeakRef(el));
}

/** Notes the text of the elements that have come into sight. Those that have not stay pending: they may fade in. */
function noteAppeared() {
  if (!watching) return;
  const { pending, hidden, lines } = watching;
  for (const el of [...pending, ...hidden]) {
    if (lines.size > MOST_LINES * 4) return;
    if (!isVisible(el) || lineage(el).some(isEditor)) continue;
    let budget = 150;
    const found = walk(el, () => budget-- < 0).lines.filter((line) => line.text !== GAP);
    for (const line of found) lines.add(tidy(line.text, 200));
    if (found.length) for (const set of [pending, hidden]) set.delete(el);
  }
}

/** @param {MutationRecord[]} records */
function onMutations(records) {
  if (!watching) return;
  watching.changed = performance.now();
  for (const { type, target, addedNodes, removedNodes, attributeName } of records.slice(0, 500)) {
    for (const node of removedNodes)
      if (watching.removed.length < 50_000) watching.removed += `\n${node.textContent?.replace(/\s+/g, '')}\n`;
    const shown = type === 'characterData' || attributeName === 'hidden' || attributeName === 'open';
    for (const node of shown ? [target] : addedNodes) {
      const el = nearestElement(node);
      if (el && watching.pending.size < MOST_PENDING) watching.pending.add(el);
    }
  }
  noteAppeared();
}

/** @param {Element} [target] whose shadow roots are watched too */
export function startWatching(target) {
  stopWatching();
  const observer = new MutationObserver(onMutations);
  for (const root of new Set([document, ...lineage(target ?? null).map((el) => el.getRootNode())]))
    observer.observe(root, EVERY_CHANGE);
  const hidden = new Set(hiddenBefore.flatMap((ref) => ref.deref() ?? []).filter((el) => !isVisible(el)));
  const timer = setTimeout(stopWatching, LONGEST_WATCH);
  watching = { observer, timer, changed: performance.now(), pending: new Set(), hidden, lines: new Set(), removed: '' };
}

/** Stops, and returns the text that came up. What was only drawn again does not count. */
export function stopWatching() {
  if (!watching) return [];
  noteAppeared();
  const { observer, timer, lines, removed } = watching;
  observer.disconnect();
  clearTimeout(timer);
  watching = undefined;
  const wasRedrawn = (/** @type {string} */ line) =>
    removed.includes(`\n${line.replace(/\s+/g, '')}\n`) && document.body?.textContent?.includes(line);
  return [...lines].filter((line) => !wasRedrawn(line)).slice(0, MOST_LINES);
}

/**
 * Resolves once nothing has changed or moved for a while, or at the cap.
 * @param {number} calm milliseconds @param {number} cap milliseconds
 */
export async function quiet(calm, cap) {
  if (!watching) startWatching();
  const start = performance.now();
  for (;;) {
    const now = performance.now();
    const moving = passingAnimations(SETTLING).length > 0;
    const wait = moving ? 20 : Math.max(watching?.changed ?? 0, start) + calm - now;
    if (wait <= 0 || now - start >= cap) return;
    await new Promise((done) => setTimeout(done, wait));
    noteAppeared();
  }
}

/** Resolves with true at the document's next change, or with false at the cap. @param {number} cap milliseconds */
export function nextChange(cap) {
  const { promise, resolve } = Promise.withResolvers();
  const observer = new MutationObserver(() => resolve(true));
  observer.observe(document, EVERY_CHANGE);
  setTimeout(resolve, cap, false);
  return promise.finally(() => observer.disconnect());
}
