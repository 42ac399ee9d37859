// The requests that wait for the host's verdict. Chrome sends them when the debugger detaches, so they are failed first.

/** How much of a body the host gets. What a request does stands at its start. */
const MAX_BODY = 256 << 10;

/** A GET that has waited this long is at the gate. Any other is only loading a page, and may go. */
const HELD_GET = 100;

/** @typedef {{tabId: number, sessionId?: string, requestId: string, heldFrom: number}} Paused */

/** By tab and id. The list outlives the worker, as the debugger does. @type {Map<string, Paused>} */
const paused = new Map();
const restored = chrome.storage.session.get('paused').then((stored) => {
  for (const [key, request] of /** @type {[string, Paused][]} */ (stored.paused ?? [])) paused.set(key, request);
});
const store = () => restored.then(() => chrome.storage.session.set({ paused: [...paused] })).catch(console.warn);

/**
 * Notes a paused request, and returns the part of its event that the host needs. Its cookies stay here.
 * @param {number} tab @param {string | undefined} session @param {any} event
 */
export function notePaused(tab, session, event) {
  const { requestId, frameId, resourceType, request } = event;
  // One that pauses at its answer has been sent, so there is nothing to hold back.
  if (event.responseStatusCode || event.responseErrorReason) return { requestId, frameId, answer: answerOf(event) };
  const { url, method, postData = '', headers } = request;
  const [key, wait] = [`${tab} ${requestId}`, method === 'GET' ? HELD_GET : 0];
  paused.set(key, { tabId: tab, sessionId: session, requestId, heldFrom: Date.now() + wait });
  setTimeout(() => paused.has(key) && store(), wait);
  const type = Object.keys(headers).find((name) => name.toLowerCase() === 'content-type');
  const body = postData.slice(0, MAX_BODY);
  return { requestId, frameId, resourceType, url, method, body, contentType: type && headers[type] };
}

/** @param {{networkId: string, responseStatusCode?: number, responseHeaders?: {name: string}[]}} event */
function answerOf({ networkId, responseStatusCode, responseHeaders = [] }) {
  const headers = responseHeaders.filter(({ name }) => name.toLowerCase() !== 'set-cookie');
  return { loader: networkId, status: responseStatusCode, headers };
}

/** Notes that the host has let a request go, or failed it. @param {number} tab @param {unknown} requestId */
export const noteDecided = (tab, requestId) => paused.delete(`${tab} ${requestId}`);

/** Fails a tab's paused requests, and those that pause meanwhile. @param {number} tabId */
export async function failPaused(tabId) {
  await restored;
  for (const [key, { tabId: own, sessionId, requestId, heldFrom }] of paused) {
    if (own !== tabId) continue;
    const failed = { requestId, errorReason: 'Aborted' };
    if (heldFrom <= Date.now())
      await chrome.debugger.sendCommand({ tabId, sessionId }, 'Fetch.failRequest', failed).catch(() => {});
    paused.delete(key);
  }
  store();
}
