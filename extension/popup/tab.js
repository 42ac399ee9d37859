// Which tab "use this tab" means.

/** @typedef {{id: number, url: string, title: string}} Tab */

/** Matches the titles of the tab groups that mark Agent Windows. */
const AGENT_GROUP = 'errand*';

/**
 * Reports the tab that the person is looking at, now and whenever it changes.
 * It is undefined on pages that errand cannot work on.
 * @param {(tab: Tab | undefined) => void} onChange
 */
export function watchTab(onChange) {
  let latest = 0;
  const look = async () => {
    const turn = ++latest;
    const tab = await currentTab();
    if (turn !== latest) return;
    onChange(tab?.id && tab.url ? { id: tab.id, url: tab.url, title: tab.title ?? '' } : undefined);
  };
  for (const event of [chrome.tabs.onActivated, chrome.tabs.onUpdated, chrome.tabs.onRemoved, chrome.tabs.onAttached]) {
    event.addListener(look);
  }
  return look();
}

/** @param {string} url */
export function isWeb(url) {
  return /^https?:$/.test(URL.parse(url)?.protocol ?? '');
}

async function currentTab() {
  const [self, groups] = await Promise.all([chrome.tabs.getCurrent(), chrome.tabGroups.query({ title: AGENT_GROUP })]);
  const tabs = await chrome.tabs.query(self ? {} : { active: true, currentWindow: true });
  // Where this page is itself a tab, the person means the one that they came from.
  return tabs
    .filter((tab) => isWeb(tab.url ?? '') && !groups.some((group) => group.id === tab.groupId))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
    .at(0);
}
