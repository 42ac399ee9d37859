// Where a borrowed tab came from, and how it gets back there.

import { pause, retry } from './queue.js';

/**
 * @typedef {Pick<chrome.tabs.Tab, 'url' | 'windowId' | 'index' | 'pinned' | 'groupId' | 'autoDiscardable'> & {
 *   group?: chrome.tabGroups.TabGroup, standIn?: number, cover?: {id: number, url?: string} }} Place
 * A cover is the tab that came to the front when this one left.
 */

const NO_GROUP = -1;

/** A group ends with its last tab. These are the ones made again, by their old ids. @type {Map<number, number>} */
const remade = new Map();

/** Notes a tab's place, and keeps its window open if the tab is all it has. @param {chrome.tabs.Tab} tab */
export async function leave({ url, windowId, index, pinned, groupId, autoDiscardable, active }) {
  /** @type {Place} */
  const place = { url, windowId, index, pinned, groupId, autoDiscardable };
  if (groupId !== NO_GROUP) place.group = await chrome.tabGroups.get(groupId);
  const { type, tabs = [] } = await chrome.windows.get(windowId, { populate: true });
  if (type !== 'normal' || !active) return place;
  const next = tabs[index + 1] ?? tabs[index - 1] ?? (await chrome.tabs.create({ windowId, active: false }));
  place.cover = { id: next.id ?? 0, url: next.url };
  if (tabs.length === 1) place.standIn = next.id;
  await activate(place.cover.id, windowId);
  return place;
}

/** Moves a tab to its place, or to a window of its own if that one is gone. @param {number} id @param {Place} place */
export async function putBack(id, place) {
  await edit(() => chrome.tabs.ungroup(id));
  const home = await chrome.windows.get(place.windowId).catch(() => undefined);
  if (home?.type === 'normal') await edit(() => chrome.tabs.move(id, { windowId: place.windowId, index: -1 }));
  else await edit(() => chrome.windows.create({ tabId: id, focused: false }));
  await arrange(id, place);
}

/** Loads the page of a tab that was closed afresh, in its place. @param {Place} place */
export async function reopen(place) {
  const { url, windowId } = place;
  const tab = await chrome.tabs
    .create({ url, windowId, active: false })
    .catch(async () => (await chrome.windows.create({ url, focused: false }))?.tabs?.[0]);
  if (tab?.id) await arrange(tab.id, place);
}

/** @param {number} id @param {Place} place */
async function arrange(id, place) {
  const { index, pinned, groupId, group, autoDiscardable, standIn } = place;
  const tab = await chrome.tabs.update(id, { pinned, autoDiscardable });
  if (group) {
    await chrome.tabs.group({ tabIds: id, groupId: remade.get(groupId) ?? groupId }).catch(async () => {
      const made = await chrome.tabs.group({ tabIds: id, createProperties: { windowId: tab?.windowId } });
      remade.set(groupId, made);
      await chrome.tabGroups.update(made, { title: group.title, color: group.color });
    });
  }
  // Chrome refuses the old index if a group has since grown over it; the end of the strip will do then.
  await chrome.tabs.move(id, { index }).catch(() => {});
  if (place.cover && tab?.windowId === place.windowId) await uncover(id, place);
  const spare = standIn && (await chrome.tabs.get(standIn).catch(() => undefined));
  if (spare && isNewTab(spare)) await chrome.tabs.remove(standIn);
}

/** @param {chrome.tabs.Tab} tab */
const isNewTab = (tab) => /^[\w-]+:\/\/new-?tab/.test(tab.pendingUrl ?? tab.url ?? '');

/** Puts a tab in front again, unless the person has moved on or may be typing there. @param {number} id @param {Place} place */
async function uncover(id, { windowId, cover, standIn }) {
  const { focused, tabs } = await chrome.windows.get(windowId, { populate: true });
  const front = tabs?.find((tab) => tab.active);
  if (!front || front.id !== cover?.id) return;
  const unused = front.id === standIn ? isNewTab(front) : front.url === cover?.url && (!focused || (await hasPopup()));
  if (unused) await activate(id, windowId);
}

/** Chrome closes the toolbar's popup when the tab under it changes, just when the person wants to watch. */
const hasPopup = async () => (await chrome.runtime.getContexts({ contextTypes: ['POPUP'] })).length > 0;

/** @param {number} id @param {number} windowId */
async function activate(id, windowId) {
  const watched = await hasPopup();
  await edit(() => chrome.tabs.update(id, { active: true }));
  if (watched) reopenPopup(windowId).catch(console.debug);
}

/** It fails, as it should, if the person has gone to another window. @param {number} windowId */
async function reopenPopup(windowId) {
  for (let tries = 60; tries && (await hasPopup()); tries--) await pause(50);
  await chrome.action.openPopup({ windowId });
}

/**
 * Changes a tab strip. Chrome refuses that for as long as the person drags a tab.
 * @template T @param {() => Promise<T>} change
 */
export const edit = (change) => retry(/cannot be edited right now/i, 80, change);
