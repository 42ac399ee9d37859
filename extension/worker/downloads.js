// Reports the downloads of held and recorded tabs, and no others. chrome.downloads does not
// say which tab a download is from, so it is known by its address.

import { held } from './held.js';
import { followed } from './recording.js';
import { emit } from './socket.js';

const EXPECTED_FOR = 60_000;

/** Holders by the address that may turn into a download. @type {Map<string, string>} */
const expected = new Map();
/** Holders by download. @type {Map<number, string>} */
const claimed = new Map();

/** @param {number} tab @param {string} url */
export function expectDownload(tab, url) {
  const holder = held.get(tab)?.holder ?? (followed.has(tab) && 'recording');
  if (!holder) return;
  expected.set(url, holder);
  setTimeout(() => expected.delete(url), EXPECTED_FOR);
}

/** @param {{id: number}} download */
async function report({ id }) {
  if (!expected.size && !claimed.has(id)) return;
  const [item] = await chrome.downloads.search({ id });
  const address = item && [item.url, item.finalUrl].find((url) => expected.has(url));
  const holder = claimed.get(id) ?? (address && expected.get(address));
  if (!item || !holder) return;
  const done = item.state !== 'in_progress';
  if (!claimed.has(id) && address) expected.delete(address);
  if (done) claimed.delete(id);
  else claimed.set(id, holder);
  const saved = item.state === 'complete' ? { path: item.filename, bytes: item.fileSize } : {};
  emit({ method: 'download.changed' }, { id, holder, done, url: item.finalUrl, error: item.error, ...saved });
}

chrome.downloads.onCreated.addListener(report);
chrome.downloads.onChanged.addListener(report);
// A link that opens a new tab starts its download before any debugger is there.
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, url }) => expectDownload(sourceTabId, url));
