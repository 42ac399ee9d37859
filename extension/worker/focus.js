// The browser raises a window when a page in it opens a tab. This hands the focus back.

/** @type {number} */
const NONE = chrome.windows.WINDOW_ID_NONE;
/** How far apart, in milliseconds, a new tab and the change of focus that it causes may be reported. */
const MOMENT = 1000;

/** The window with the focus, since when, and the one before it. */
let focus = { id: NONE, since: 0, before: NONE };
/** @type {{from: number, to: number, until: number} | undefined} */
let owed;

chrome.windows.getLastFocused().then(
  ({ id = NONE, focused }) => {
    if (focused && !focus.since) focus.id = id;
  },
  () => {},
);

chrome.windows.onFocusChanged.addListener((id) => {
  // Some systems report a moment without focus between two windows.
  const between = focus.id === NONE && Date.now() - focus.since < MOMENT;
  focus = { id, since: Date.now(), before: between ? focus.before : focus.id };
  repay();
});

/** Undoes it if a tab that opens now brings the window to the front. @param {number} windowId */
export function keepBehind(windowId) {
  const raised = [windowId, NONE].includes(focus.id) && Date.now() - focus.since < MOMENT;
  const to = raised ? focus.before : focus.id;
  if (to !== NONE && to !== windowId) owed = { from: windowId, to, until: Date.now() + MOMENT };
  repay();
}

function repay() {
  if (owed?.from !== focus.id || Date.now() > owed.until) return;
  chrome.windows.update(owed.to, { focused: true }).catch(console.warn);
  owed = undefined;
}

/** Puts a window in front of the person. @param {number} windowId */
export async function raise(windowId) {
  owed = undefined;
  const { state } = await chrome.windows.get(windowId);
  await chrome.windows.update(windowId, state === 'minimized' ? { state: 'normal', focused: true } : { focused: true });
}
