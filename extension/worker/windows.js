// Agent Windows: tabs come into them by being opened or borrowed, and leave by being closed or given back.

import { closeTab, detach } from './debugger.js';
import { noteNewTab, raise } from './focus.js';
import { describe, held, inAgentWindow, MOVING, publish, restore, tabsOf } from './held.js';
import { edit, leave, putBack, reopen } from './places.js';
import { queue } from './queue.js';
import { emit, Refusal } from './socket.js';

/** @typedef {{holder: string, label: string, tab: number}} Params */

const inTurn = queue();

/** @type {Record<string, (params: Params) => Promise<unknown>>} */
export const methods = {
  'tabs.list': async () =>
    (await chrome.tabs.query({}))
      .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
      .map((tab) => ({ ...describe(tab.id ?? 0), url: tab.url || tab.pendingUrl, title: tab.title })),
  'tabs.open': (params) => inTurn(() => open(params)),
  'tabs.borrow': (params) => inTurn(() => borrow(params)),
  'tabs.drop': ({ tab }) => inTurn(() => drop(tab)),
  'tabs.activate': ({ tab }) => activate(tab),
  'tabs.show': ({ tab }) => activate(tab).then(raise),
  'window.close': ({ holder }) => inTurn(() => dropAll(tabsOf(holder))),
};

inTurn(restore);

/** Empties every Agent Window, those of an earlier worker too. */
export const closeAll = () => inTurn(() => dropAll([...held].reverse()));

/** @param {string} holder */
const anchorOf = (holder) => tabsOf(holder).find(([id]) => inAgentWindow(id))?.[1].windowId;

/** @param {Params} params */
async function open({ holder, label }) {
  const [url, windowId] = ['about:blank', anchorOf(holder)];
  const tab = windowId
    ? await edit(() => chrome.tabs.create({ url, windowId, active: false }))
    : (await chrome.windows.create({ url, focused: false }))?.tabs?.[0];
  if (!tab?.id) throw new Refusal('unavailable', 'the browser did not open a window');
  await admit(tab.id, { holder, windowId: tab.windowId }, label);
  return tab.id;
}

/** @param {Params} params */
async function borrow({ holder, label, tab: id }) {
  if (held.has(id)) throw new Refusal('out_of_scope', `tab ${id} is in an Agent Window already`);
  const tab = await chrome.tabs.get(id);
  const entry = { holder, windowId: MOVING, loan: await leave(tab) };
  await detach(id);
  held.set(id, entry);
  await publish();
  try {
    await admit(id, { ...entry, windowId: await moveIn(id, holder) }, label);
  } catch (error) {
    await drop(id);
    throw error;
  }
}

/** @param {number} id @param {string} holder */
async function moveIn(id, holder) {
  const windowId = anchorOf(holder);
  if (!windowId) return (await edit(() => chrome.windows.create({ tabId: id, focused: false })))?.id ?? MOVING;
  await edit(() => chrome.tabs.move(id, { windowId, index: -1 }));
  return windowId;
}

/** Holds a tab that is in its window, and marks it. @param {number} id @param {import('./held.js').Held} entry @param {string} [label] */
async function admit(id, entry, label) {
  held.set(id, entry);
  await publish();
  await chrome.tabs.update(id, { active: true, autoDiscardable: false });
  // Not every browser has tab groups; the debugging bar marks the window there.
  await mark(id, entry.windowId, label).catch(console.warn);
}

/** @param {number} id @param {number} windowId @param {string} [title] */
async function mark(id, windowId, title = 'errand') {
  const [group] = await chrome.tabGroups.query({ windowId });
  if (group) return void (await chrome.tabs.group({ tabIds: id, groupId: group.id }));
  const made = await chrome.tabs.group({ tabIds: id, createProperties: { windowId } });
  await chrome.tabGroups.update(made, { title, color: 'orange' });
}

/** @param {number} id */
async function activate(id) {
  const entry = held.get(id);
  if (!entry) throw new Refusal('out_of_scope', `tab ${id} is not in an Agent Window`);
  await edit(() => chrome.tabs.update(id, { active: true }));
  return entry.windowId;
}

/** One failure must not strand the other tabs. @param {[number, unknown][]} tabs */
async function dropAll(tabs) {
  for (const [id] of tabs) await drop(id).catch(console.warn);
}

/** @param {number} id */
async function drop(id) {
  const entry = held.get(id);
  if (!entry) return;
  const { windowId } = entry;
  entry.windowId = MOVING;
  try {
    // The person may have closed the tab or taken it while no worker was running.
    const tab = await chrome.tabs.get(id).catch(() => undefined);
    if (!tab) return entry.loan && (await reopen(entry.loan));
    if (windowId !== MOVING && windowId !== tab.windowId) return;
    if (entry.loan) {
      await detach(id);
      await putBack(id, entry.loan);
    } else {
      // Chrome would keep a group that closes with its tab among the person's saved groups.
      await edit(() => chrome.tabs.ungroup(id)).catch(console.warn);
      await closeTab(id);
    }
  } finally {
    held.delete(id);
    await publish();
  }
}

/** A page can open tabs faster than they are taken in. Those beyond this backlog are closed at once. */
const MOST_ARRIVING = 8;
let arriving = 0;

// Unlike a tab's openerTabId, this tells a tab that a page opened from one that the person opened.
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
  const source = held.get(sourceTabId);
  if (!source) return;
  noteNewTab(source.windowId);
  if (arriving >= MOST_ARRIVING) return void chrome.tabs.remove(tabId).catch(console.warn);
  arriving++;
  inTurn(() => takeIn(tabId, source.holder, url || 'about:blank'))
    .catch(console.warn)
    .finally(() => arriving--);
});

/** Holds a tab that a held one opened. @param {number} id @param {string} holder @param {string} opened */
async function takeIn(id, holder, opened) {
  const anchor = anchorOf(holder);
  if (!anchor) return chrome.tabs.remove(id);
  const { windowId } = await chrome.tabs.get(id);
  await admit(id, { holder, opened, windowId: windowId === anchor ? anchor : await moveIn(id, holder) });
}

// A tab that the person drags out is theirs.
chrome.tabs.onAttached.addListener((id, { newWindowId }) => {
  const entry = held.get(id);
  if (!entry || entry.windowId === MOVING || entry.windowId === newWindowId) return;
  held.delete(id);
  publish();
  detach(id);
  edit(() => chrome.tabs.update(id, { autoDiscardable: entry.loan?.autoDiscardable ?? true })).catch(console.warn);
});

chrome.tabs.onRemoved.addListener((id, { isWindowClosing }) => {
  const entry = held.get(id);
  if (!entry || entry.windowId === MOVING) return;
  const tabs = tabsOf(entry.holder).filter(([other]) => inAgentWindow(other));
  if (isWindowClosing || tabs.length === 1) {
    const loans = tabs.flatMap(([, { loan }]) => loan ?? []);
    emit({ method: 'window.closed' }, { holder: entry.holder, reopened: loans.length > 0 });
    for (const [closed] of tabs) held.delete(closed);
    for (const loan of loans) inTurn(() => reopen(loan)).catch(console.warn);
  }
  held.delete(id);
  publish();
});

chrome.tabs.onUpdated.addListener((id, { url }) => {
  const loan = held.get(id)?.loan;
  if (!loan || !url) return;
  loan.url = url;
  publish();
});

// Discarding a tab can give it a new id.
chrome.tabs.onReplaced.addListener((id, old) => {
  const entry = held.get(old);
  if (!entry) return;
  held.set(id, entry).delete(old);
  publish();
});
