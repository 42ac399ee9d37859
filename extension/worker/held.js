// The tabs in Agent Windows. The list outlives the worker, so that the next one can give them back.

import { emit } from './socket.js';

/**
 * @typedef {object} Held
 * @property {string} holder the session whose window it is in
 * @property {number} windowId MOVING while errand moves it
 * @property {string} [opened] the address that another held tab opened it on
 * @property {import('./places.js').Place} [loan] where a borrowed tab goes back to
 */

export const MOVING = -1;

/** Oldest first. @type {Map<number, Held>} */
export const held = new Map();

export async function restore() {
  const stored = await chrome.storage.session.get('held');
  for (const [id, entry] of /** @type {[number, Held][]} */ (stored.held ?? [])) held.set(id, entry);
  setAlarm();
}

let alarmSeconds = 0;

/**
 * Only an event starts a worker that was killed, so an alarm keeps coming, and often while there
 * are tabs to give back. Chrome stretches it to 30 seconds unless the extension is unpacked.
 */
function setAlarm() {
  const seconds = held.size ? 2 : 30;
  if (seconds !== alarmSeconds) chrome.alarms.create('wake', { periodInMinutes: seconds / 60 });
  alarmSeconds = seconds;
}

/** Tells the host of a change to the list, and stores it. */
export function publish() {
  emit({ method: 'tabs.held' }, [...held.keys()].map(describe));
  setAlarm();
  return chrome.storage.session.set({ held: [...held] });
}

/** @param {number} id */
export function describe(id) {
  const entry = held.get(id);
  return { id, holder: entry?.holder, borrowed: !!entry?.loan, opened: entry?.opened };
}

/** @param {number} id */
export const inAgentWindow = (id) => (held.get(id)?.windowId ?? MOVING) !== MOVING;

/** Newest first, which is the order that undoes their borrowing. @param {string} holder */
export const tabsOf = (holder) => [...held].filter(([, entry]) => entry.holder === holder).reverse();
