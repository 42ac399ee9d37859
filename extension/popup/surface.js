// The same page is the toolbar's popup, the side panel, and a window of its own.

export const inToolbar = () => document.documentElement.dataset.surface === 'popup';

/** Moves from the toolbar's popup to the side panel. */
export async function openPanel() {
  const { id = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
  await chrome.sidePanel.open({ windowId: id });
  window.close();
}
