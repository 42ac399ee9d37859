// The person's tabs that are being recorded: their badge, and what only the browser knows of them.

import { emit, Refusal } from './socket.js';

/** The recorded tabs, each with the address that its latest navigation set out for. @type {Map<number, string>} */
export const followed = new Map();

/** @type {Record<string, (params: {tab: number, url: string}) => unknown>} */
export const methods = {
  'recording.open': async ({ url }) => {
    const id = (await chrome.windows.create({ url, focused: true }))?.tabs?.[0]?.id;
    if (!id) throw new Refusal('unavailable', 'the browser did not open a window');
    return id;
  },
  'recording.follow': ({ tab }) => follow(tab),
  'recording.end': unfollowAll,
};

/** @param {number} tab */
function follow(tab) {
  if (!followed.has(tab)) followed.set(tab, '');
  return setTabBadge(tab, 'REC');
}

export function unfollowAll() {
  const tabs = [...followed.keys()];
  followed.clear();
  return Promise.all(tabs.map((tab) => setTabBadge(tab)));
}

/** With no text the tab shows the common badge again. The tab may have closed. @param {number} tabId @param {string} [text] */
const setTabBadge = (tabId, text) => chrome.action.setBadgeText({ tabId, text }).catch(console.debug);

/** @param {{tabId: number, frameId: number}} event */
const isFollowed = ({ tabId, frameId }) => frameId === 0 && followed.has(tabId);

/** @param {boolean} sameDocument @returns {(event: chrome.webNavigation.WebNavigationTransitionCallbackDetails) => void} */
const reportNavigation = (sameDocument) => (event) => {
  if (!isFollowed(event)) return;
  const { tabId: tab, url, transitionType: transition, transitionQualifiers: qualifiers } = event;
  const asked = (!sameDocument && followed.get(tab)) || url;
  emit({ method: 'recording.navigated' }, { tab, url, asked, transition, qualifiers, same_document: sameDocument });
  // A navigation clears a tab's badge.
  follow(tab);
};

chrome.webNavigation.onBeforeNavigate.addListener((event) => isFollowed(event) && followed.set(event.tabId, event.url));
chrome.webNavigation.onCommitted.addListener(reportNavigation(false));
chrome.webNavigation.onHistoryStateUpdated.addListener(reportNavigation(true));
chrome.webNavigation.onReferenceFragmentUpdated.addListener(reportNavigation(true));
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
  if (followed.has(sourceTabId)) emit({ method: 'recording.opened' }, tabId);
});
