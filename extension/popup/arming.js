// A yes counts only once the person can have read the card: it has stood still for a moment, in a window that was in front.

import { app, update } from './store.js';

const ARM_MS = 600;

let timer = 0;

export function disarm() {
  app.armed = false;
  clearTimeout(timer);
  timer = setTimeout(() => update({ armed: true }), ARM_MS);
}

/** Sees to it that the click or the key that brings the page forward does not answer a card too. */
export async function watchFocus() {
  // A side panel is in plain view while the person works in the page beside it.
  const besidePage = location.search === '?panel';
  let windowInFront = false;
  const cameForward = () => {
    disarm();
    update();
  };
  addEventListener('focus', () => windowInFront || cameForward());
  if (!besidePage) return;
  const own = await chrome.windows.getCurrent();
  windowInFront = own.focused;
  // No event tells of a window that gets the focus back from the toolbar's popup.
  addEventListener('blur', async () => {
    windowInFront = (await chrome.windows.getCurrent()).focused;
  });
  chrome.windows.onFocusChanged.addListener((id) => {
    if (id === own.id && !windowInFront) cameForward();
    windowInFront = id === own.id;
  });
}
