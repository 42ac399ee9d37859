// The browser allows no debugger on a tab while another extension has a frame in it. Password managers
// show such a frame for as long as a field has the focus, so hiding the focus from them lets errand back in.

import { pause, retry } from './queue.js';
import { faultOf } from './socket.js';

const FOREIGN_FRAME = /different extension/;

/** @param {unknown} error */
export const isForeignFrame = (error) => FOREIGN_FRAME.test(faultOf(error).detail);

/**
 * Hides a tab behind a blank one, which blurs its page, until it can be connected to.
 * @param {number} id @param {number} windowId @param {() => Promise<void>} connect
 */
export async function dislodge(id, windowId, connect) {
  const blank = await chrome.tabs.create({ url: 'about:blank', windowId, active: false });
  try {
    // A tab that is created active raises its window.
    await chrome.tabs.update(blank.id ?? 0, { active: true });
    await pause(100);
    await retry(FOREIGN_FRAME, 10, () => connect().then(() => keepAway(id)));
  } finally {
    await chrome.tabs.update(id, { active: true }).finally(() => chrome.tabs.remove(blank.id ?? 0));
  }
}

/** Runs in the page. The focused field keeps the focus, but nobody hears of it when the page gets the focus back. */
function muteFocus() {
  const field = document.activeElement;
  const options = { capture: true, signal: AbortSignal.timeout(3000) };
  for (const type of ['focus', 'focusin']) {
    addEventListener(type, (event) => event.target === field && event.stopImmediatePropagation(), options);
  }
}

let last = { tabId: 0, at: 0 };

/**
 * Keeps the frame from coming straight back. Leaving the focus in the field lets a second try type
 * there; if the frame came back all the same, the field is left.
 * @param {number} tabId
 */
async function keepAway(tabId) {
  const again = last.tabId === tabId && Date.now() - last.at < 3000;
  last = { tabId, at: again ? 0 : Date.now() };
  const expression = again ? 'document.activeElement?.blur()' : `(${muteFocus})()`;
  // A page that is busy, or shows a dialog, does not answer.
  await Promise.race([chrome.debugger.sendCommand({ tabId }, 'Runtime.evaluate', { expression }), pause(1000)]);
}
