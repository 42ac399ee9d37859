// The popup's connection to the host, through the service worker.

/** @import {Link, State} from './types.js' */

const RECONNECT_MS = 250;

/** @type {chrome.runtime.Port | undefined} */
let port;
let lastId = 0;

/** @type {Map<number, PromiseWithResolvers<any>>} */
const pending = new Map();

/**
 * Connects to the worker, and again whenever Chrome restarts it.
 * @param {(news: {state?: State, link?: Link}) => void} onNews
 */
export function connect(onNews) {
  port = chrome.runtime.connect({ name: 'popup' });
  port.onMessage.addListener(({ id, result, error, state, link }) => {
    if (state) onNews({ state });
    if (link) onNews({ link });
    if (error) pending.get(id)?.reject(new Error(error.detail));
    else pending.get(id)?.resolve(result);
    pending.delete(id);
  });
  port.onDisconnect.addListener(() => {
    port = undefined;
    onNews({ link: { status: 'connecting', detail: chrome.runtime.lastError?.message } });
    for (const { reject } of pending.values()) reject(lost());
    pending.clear();
    setTimeout(connect, RECONNECT_MS, onNews);
  });
}

/**
 * Calls one of the host's methods.
 * @param {string} method
 * @param {object} [params]
 */
export async function call(method, params = {}) {
  if (!port) throw lost();
  const reply = Promise.withResolvers();
  pending.set(++lastId, reply);
  port.postMessage({ id: lastId, method, params });
  return /** @type {Promise<any>} */ (reply.promise);
}

/** Asks the worker to start the host again. */
export function reconnect() {
  port?.postMessage({ method: 'reconnect' });
}

function lost() {
  return new Error('The connection to errand was lost. Check what happened before you try again.');
}
