// Which tab "use this tab" means.

/** @typedef {{id: number, url: string, title: string}} Tab */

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
    onChange(tab?.id && tab.url && isWeb(tab.url) ? { id: tab.id, url: tab.url, title: tab.title ?? '' } : undefined);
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
  if (!(await chrome.tabs.getCurrent())) return (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
  // This page is itself in a tab, so offer the one that the person came from.
  const tabs = await chrome.tabs.query({});
  const home = chrome.runtime.getURL('');
  const agentWindows = tabs.filter((t) => t.url?.startsWith(home) && !t.url.includes('/popup/')).map((t) => t.windowId);
  return tabs
    .filter((t) => isWeb(t.url ?? '') && !agentWindows.includes(t.windowId))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}
