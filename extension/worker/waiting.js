// Marks the Agent Window of a run that waits for the person. Unlike a notification the
// mark cannot fade, and unlike the badge it shows while the icon is not pinned.

const SUFFIX = ' needs you';

/** The tab of each notice that stands. @type {Map<string, number>} */
const waiting = new Map();

/** @param {string} notice @param {number} tab */
export function markWaiting(notice, tab) {
  waiting.set(notice, tab);
  return mark(tab, true);
}

/** @param {string} notice */
export async function unmarkWaiting(notice) {
  const tab = waiting.get(notice);
  waiting.delete(notice);
  if (tab) await mark(tab, false);
}

/** @param {number} id @param {boolean} waits */
async function mark(id, waits) {
  try {
    const { windowId, groupId } = await chrome.tabs.get(id);
    const { title = '' } = await chrome.tabGroups.get(groupId);
    if (!title.startsWith('errand')) return;
    const plain = title.replace(SUFFIX, '');
    await chrome.tabGroups.update(groupId, { title: waits ? plain + SUFFIX : plain, color: waits ? 'red' : 'orange' });
    await chrome.windows.update(windowId, { drawAttention: waits });
  } catch (error) {
    console.debug(error); // the tab has closed or gone back meanwhile
  }
}
