// The requests that wait for the host's verdict. Chrome sends them when the debugger detaches, so they are failed first.

/** How much of a body the host gets. What a request does stands at its start. */
const MAX_BODY = 256 << 10;

/** The session of each paused request that may change state, by tab and by id. @type {Map<number, Map<string, string | undefined>>} */
const paused = new Map();

/**
 * Notes a paused request, and returns the part of its event that the host needs. Its cookies stay here.
 * @param {number} tab @param {string | undefined} session @param {any} event
 */
export function notePaused(tab, session, { requestId, frameId, resourceType, networkId, request }) {
  const { url, method, postData = '', headers } = request;
  if (method !== 'GET') paused.set(tab, (paused.get(tab) ?? new Map()).set(requestId, session));
  const type = Object.keys(headers).find((name) => name.toLowerCase() === 'content-type');
  const body = postData.slice(0, MAX_BODY);
  return { requestId, frameId, resourceType, networkId, url, method, body, contentType: type && headers[type] };
}

/** Notes that the host has let a request go, or failed it. @param {number} tab @param {unknown} requestId */
export const noteDecided = (tab, requestId) => paused.get(tab)?.delete(String(requestId));

/** Fails a tab's paused requests, and those that pause meanwhile. @param {number} tabId */
export async function failPaused(tabId) {
  for (const [requestId, sessionId] of paused.get(tabId) ?? []) {
    const failed = { requestId, errorReason: 'Aborted' };
    await chrome.debugger.sendCommand({ tabId, sessionId }, 'Fetch.failRequest', failed).catch(() => {});
  }
  paused.delete(tabId);
}
