// Chrome closes the toolbar's popup when "use this tab" takes the tab from under
// it, which is just when the person wants to watch. The worker loads this to reopen it.

/** How far apart, in milliseconds, the tab's move and the closing that it causes may be reported. */
const MOMENT = 1000;

/** @type {{tab: number, home?: number} | undefined} */
let loan;
let [moved, closed] = [0, 0];

function reopen() {
  if (!loan?.home || Date.now() - Math.min(moved, closed) > MOMENT) return;
  // This fails, as it should, if the person has gone to another window. Chrome has had it since 127.
  chrome.action.openPopup?.({ windowId: loan.home }).catch(console.debug);
  loan = undefined;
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
  if (loan?.tab !== tab || loan.home) return;
  loan.home = oldWindowId;
  moved = Date.now();
  reopen();
});
