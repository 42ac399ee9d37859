// What the person sees: the popup's ports, the badge and notifications.

import { retryNow } from './host.js';
import { request } from './socket.js';
import { markWaiting, unmarkWaiting } from './waiting.js';

/** @type {Set<chrome.runtime.Port>} */
const ports = new Set();
/** @type {import('./host.js').Status} */
let link = { status: 'connecting', detail: '' };
/** @type {unknown} */
let state;

/** @param {object} message */
function broadcast(message) {
  for (const port of ports) port.postMessage(message);
}

/** @param {import('./host.js').Status} status */
export function report(status) {
  link = status;
  broadcast({ link });
}

/** Clears what a host that is gone had put up. */
export function forgetHost() {
  state = undefined;
  setBadge({ text: '', title: '' });
  chrome.notifications.getAll().then((all) => {
    for (const id of Object.keys(all)) chrome.notifications.clear(id);
  });
}

/** @param {{text: string, title: string}} badge */
const setBadge = ({ text, title }) =>
  Promise.all([
    chrome.action.setBadgeBackgroundColor({ color: '#c2410c' }),
    chrome.action.setBadgeText({ text }),
    chrome.action.setTitle({ title }),
  ]);

/** @type {Record<string, (params: any) => unknown>} */
export const methods = {
  'popup.state': (next) => {
    state = next;
    broadcast({ state });
  },
  'badge.set': setBadge,
  'notice.show': async ({ id, title, message, waits = false, tab }) => {
    if (tab) await markWaiting(id, tab);
    const iconUrl = '/icons/icon-128.png';
    await chrome.notifications.create(id, { type: 'basic', iconUrl, title, message, requireInteraction: waits });
  },
  'notice.dismiss': ({ id }) => unmarkWaiting(id).then(() => chrome.notifications.clear(id)),
};

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== 'popup' || port.sender?.origin !== location.origin) return port.disconnect();
  ports.add(port);
  port.onDisconnect.addListener(() => ports.delete(port));
  port.onMessage.addListener(async ({ id, method, params }) => {
    const answer = method === 'reconnect' ? { result: retryNow() } : await request(String(method), params);
    if (id !== undefined && ports.has(port)) port.postMessage({ id, ...answer });
  });
  port.postMessage({ link });
  if (state) port.postMessage({ state });
});

// The toolbar's popup cannot be opened on a card, nor while the browser is in the background.
chrome.notifications.onClicked.addListener((id) => {
  chrome.notifications.clear(id);
  chrome.windows.create({ url: `/popup/popup.html#${encodeURIComponent(id)}`, type: 'popup', width: 420, height: 640 });
});
