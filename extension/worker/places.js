// Where a borrowed tab came from, and how it gets back there.

import { faultOf } from './socket.js';

/**
 * @typedef {Pick<chrome.tabs.Tab, 'url' | 'windowId' | 'index' | 'pinned' | 'groupId' | 'autoDiscardable'> & {
 *   group?: chrome.tabGroups.TabGroup, standIn?: number }} Place
 */

const NO_GROUP = -1;

/** A group ends with its last tab. These are the ones made again, by their old ids. @type {Map<number, number>} */
const remade = new Map();

/** Notes a tab's place, and keeps its window open if the tab is all it has. @param {chrome.tabs.Tab} tab */
export async function leave({ url, windowId, index, pinned, groupId, autoDiscardable }) {
  /** @type {Place} */
  const place = { url, windowId, index, pinned, groupId, autoDiscardable };
  if (groupId !== NO_GROUP) place.group = await chrome.tabGroups.get(groupId);
  const { type, tabs } = await chrome.windows.get(windowId, { populate: true });
  if (type === 'normal' && tabs?.length === 1)
    place.standIn = (await chrome.tabs.create({ windowId, active: false })).id;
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
async function arrange(id, { index, pinned, groupId, group, autoDiscardable, standIn }) {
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
  const spare = standIn && (await chrome.tabs.get(standIn).catch(() => undefined));
  if (spare && /^[\w-]+:\/\/new-?tab/.test(spare.pendingUrl ?? spare.url ?? '')) await chrome.tabs.remove(standIn);
}

/**
 * Changes a tab strip. Chrome refuses that for as long as the person drags a tab.
 * @template T @param {() => Promise<T>} change @returns {Promise<T>}
 */
export async function edit(change) {
  for (let tries = 0; ; tries++) {
    try {
      return await change();
    } catch (error) {
      if (tries === 80 || !/cannot be edited right now/i.test(faultOf(error).detail)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}
