// Says whether the last scan still holds, as far as a script can tell. The host asks Chrome whether
// anything has been styled or laid out since, which covers the rest: hovering, animations, sheets, fonts and pictures.

import { viewPlace } from './box.js';
import { focused, shadowRootsMet } from './nodes.js';
import { EVERY_CHANGE } from './watch.js';

/** @type {{observer: MutationObserver, elements: Element[], state: unknown[], use: () => void} | undefined} */
let keptScan;

/** What can change with no mutation, and need not change a style or a box. @param {Element[]} elements */
function quietState(elements) {
  /** @type {unknown[]} */
  const state = [location.href, focused(), ...Object.values(viewPlace())];
  for (const el of elements) {
    if (el instanceof HTMLInputElement) state.push(el.value, el.checked, el.indeterminate, el.validity.valid);
    else if (el instanceof HTMLTextAreaElement) state.push(el.value, el.validity.valid);
    else if (el instanceof HTMLSelectElement) state.push(el.validity.valid, ...el.selectedOptions);
    else state.push(el.scrollTop, el.scrollLeft);
  }
  return state;
}

export function forgetScan() {
  keptScan?.observer.disconnect();
  keptScan = undefined;
}

/**
 * @param {Element[]} elements the fields that the scan has read, and the elements that can scroll
 * @param {() => void} use what to do when the scan is given out
 */
export function keepScan(elements, use) {
  forgetScan();
  const observer = new MutationObserver(forgetScan);
  for (const root of [document, ...shadowRootsMet()]) observer.observe(root, EVERY_CHANGE);
  keptScan = { observer, elements, state: quietState(elements), use };
}

/** It also brings styles and layout up to date, so that Chrome's counts include all that is pending. */
export function scanHolds() {
  if (!keptScan || keptScan.observer.takeRecords().length) return false;
  document.documentElement.getBoundingClientRect();
  const [then, now] = [keptScan.state, quietState(keptScan.elements)];
  const holds = then.length === now.length && then.every((value, i) => value === now[i]);
  if (holds) keptScan.use();
  return holds;
}
