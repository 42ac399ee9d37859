// On some desktops the browser raises a window when a page in it is pressed or opens a tab, and the
// person's keys would then go to that page. Minimizing the window gives the focus back to whoever had
// it, and a press does not raise a minimized window.

/** How far apart, in milliseconds, an event and the change of focus that it causes may be reported. */
const MOMENT = 700;

let focus = { windowId: 0, since: 0 };
/** By window: if it is raised before this time, errand's input raised it. @type {Map<number, number>} */
const suspect = new Map();
/** Only the person brings these back, unless a page opens a tab. @type {Set<number>} */
const minimized = new Set();

chrome.windows.onFocusChanged.addListener((windowId) => {
  focus = { windowId, since: Date.now() };
  minimized.delete(windowId);
  if (Date.now() < (suspect.get(windowId) ?? 0)) lower(windowId).catch(console.warn);
});

chrome.windows.onRemoved.addListener((windowId) => {
  suspect.delete(windowId);
  minimized.delete(windowId);
});

/** @param {number} windowId */
export function notePress(windowId) {
  if (focus.windowId !== windowId && !minimized.has(windowId)) suspect.set(windowId, Date.now() + MOMENT);
}

/** @param {number} windowId */
export function noteNewTab(windowId) {
  if (focus.windowId !== windowId) suspect.set(windowId, Date.now() + MOMENT);
  else if (Date.now() - focus.since < MOMENT) lower(windowId).catch(console.warn);
}

/** @param {number} windowId */
async function lower(windowId) {
  suspect.delete(windowId);
  // A browser with no page of the person's, such as errand's own, is there to be watched.
  const tabs = await chrome.tabs.query({});
  const inUse = tabs.some((tab) => tab.windowId !== windowId && tab.url !== 'about:blank');
  if (!inUse || navigator.userAgent.includes('Headless')) return;
  await chrome.windows.update(windowId, { state: 'minimized' });
  minimized.add(windowId);
}

/** Puts a window in front of the person. @param {number} windowId */
export async function raise(windowId) {
  suspect.delete(windowId);
  const { state } = await chrome.windows.get(windowId);
  await chrome.windows.update(windowId, state === 'minimized' ? { state: 'normal', focused: true } : { focused: true });
}
