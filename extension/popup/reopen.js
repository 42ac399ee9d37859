// Chrome closes the toolbar's popup when the tab under it changes: when "use
// this tab" takes the tab away, and again when the run gives it back. Both are
// just when the person wants to watch, so the worker loads this to reopen it.

/** How far apart, in milliseconds, the tab's move and the closing that it causes may be reported. */
const MOMENT = 1000;

/** @type {{tab: number, home?: number} | undefined} */
let loan;
let [moved, closed] = [0, 0];

function reopen() {
  if (!loan || Date.now() - Math.min(moved, closed) > MOMENT) return;
  [moved, closed] = [0, 0];
  // This fails, as it should, if the person has gone to another window. Chrome has had it since 127.
  chrome.action.openPopup?.({ windowId: loan.home }).catch(console.debug);
}

chrome.runtime.onConnect.addListener((port) => {
  if (port.sender?.tab) return;
  port.onMessage.addListener(({ method, params }) => {
    if (method === 'popup.start' && params.tab) loan = { tab: params.tab };
  });
  port.onDisconnect.addListener(() => {
    closed = Date.now();
    reopen();
  });
});

chrome.tabs.onDetached.addListener((tab, { oldWindowId }) => {
  if (loan?.tab !== tab) return;
  loan.home ??= oldWindowId;
  moved = Date.now();
  reopen();
});
