// Passes CDP between the host and chrome.debugger.

import { EVENTS, READS, WRITES } from './allowed.js';
import { isMessage, ration } from './console.js';
import { expectDownload } from './downloads.js';
import { notePress } from './focus.js';
import { held, inAgentWindow } from './held.js';
import { dislodge, isForeignFrame } from './neighbours.js';
import { failPaused, noteDecided, notePaused } from './paused.js';
import { queue, retry } from './queue.js';
import { emit, faultOf, Refusal } from './socket.js';

/** Chrome's error while a tab shows a security warning. */
const WARNING = /Cannot attach to this target/;

/** The tabs that the host is debugging. @type {Set<number>} */
const attached = new Set();
/** Held tabs from which the browser detached the debugger. @type {Set<number>} */
const ousted = new Set();
const inTurn = queue();
let cancelledAt = 0;

/** @type {Record<string, (params: {tab: number}) => Promise<unknown>>} */
export const methods = {
  'debugger.attach': ({ tab }) => inTurn(() => attach(tab)),
  'debugger.detach': ({ tab }) => detach(tab),
};

/**
 * Nothing is awaited before the command is sent, which keeps commands in the host's order.
 * @param {import('./socket.js').Header} header @param {Record<string, unknown>} params
 */
export async function command({ method = '', tab: tabId = 0, session: sessionId }, params) {
  if (!READS.has(method)) {
    if (!WRITES.has(method)) throw new Refusal('out_of_scope', `the extension does not relay ${method}`);
    if (!inAgentWindow(tabId)) throw new Refusal('out_of_scope', `tab ${tabId} is not in an Agent Window`);
    // The release too, since a busy page is slow to take the press.
    if (params.clickCount) notePress(held.get(tabId)?.windowId ?? 0);
  }
  const send = () => chrome.debugger.sendCommand({ tabId, sessionId }, method, params);
  if (method === 'Fetch.continueRequest' || method === 'Fetch.failRequest') noteDecided(tabId, params.requestId);
  try {
    return await send().catch(async (error) => {
      if (method !== 'Page.navigate' || !WARNING.test(error.message)) throw error;
      // The debugger cannot even leave a warning, and never gets past one.
      await chrome.tabs.update(tabId, { url: 'about:blank' });
      return retry(WARNING, 50, send);
    });
  } catch (error) {
    if (WARNING.test(faultOf(error).detail)) throw keptOut(tabId, error);
    // An error from CDP comes as JSON, and one from chrome.debugger itself as plain text.
    const { detail } = faultOf(error);
    throw detail.startsWith('{') ? new Error(JSON.parse(detail).message) : error;
  }
}

/**
 * Sends one command for each of several parameters. Each is checked as if it had come alone.
 * @param {import('./socket.js').Header} header @param {{method: string, each: Record<string, unknown>[]}} params
 */
export function commands(header, { method, each }) {
  return Promise.all(
    each.map((params) =>
      command({ ...header, method }, params).then(
        (result) => ({ result }),
        (error) => ({ error: faultOf(error) }),
      ),
    ),
  );
}

/** @param {number} tabId */
async function attach(tabId) {
  const tab = await chrome.tabs.get(tabId).catch(() => {
    throw new Refusal('not_found', `tab ${tabId} is closed`);
  });
  // A discarded tab lets the debugger attach, and then answers no command.
  if (tab.discarded) {
    if (!inAgentWindow(tabId)) {
      throw new Refusal('unavailable', `the browser put tab ${tabId} to sleep to save memory; click it or borrow it`);
    }
    await chrome.tabs.reload(tabId);
  }
  try {
    await enter(tabId, tab.windowId);
  } catch (error) {
    throw keptOut(tabId, error);
  }
  attached.add(tabId);
}

/** Says why the browser refuses the debugger. @param {number} tabId @param {unknown} error */
function keptOut(tabId, error) {
  let cause = faultOf(error).detail;
  if (isForeignFrame(error)) {
    cause = 'another extension, such as a password manager, has a frame in it; turn its menus off for this site';
  } else if (WARNING.test(cause)) {
    cause = `it shows a page of its own, such as a warning about the site's certificate, which only the person can pass; go elsewhere in a new tab`;
  } else if (/by policy/.test(cause)) {
    cause = `${cause} An administrator has set that; see chrome://policy`;
  }
  return new Refusal('restricted', `the browser keeps errand off tab ${tabId}: ${cause}`);
}

/** Connects, past another extension's frame if the tab is errand's to handle. @param {number} tabId @param {number} windowId */
async function enter(tabId, windowId) {
  const pastFrame = () => dislodge(tabId, windowId, () => connect(tabId));
  // Such a frame detaches the debugger as it starts to load, but blocks attaching only once it has loaded.
  // A debugger that attached in between could neither send nor detach, and would hold the page in focus for good.
  if (ousted.delete(tabId) && inAgentWindow(tabId)) return pastFrame();
  try {
    await connect(tabId);
  } catch (error) {
    if (!isForeignFrame(error) || !inAgentWindow(tabId)) throw error;
    await pastFrame();
  }
}

/** Attaches afresh, since an earlier worker may have left the tab attached. @param {number} tabId */
async function connect(tabId) {
  await leave(tabId);
  await chrome.debugger.attach({ tabId }, '1.3');
}

/** @param {number} tabId */
async function leave(tabId) {
  await failPaused(tabId);
  await chrome.debugger.detach({ tabId }).catch(() => {});
}

/** @param {number} tabId */
export const detach = (tabId) =>
  inTurn(async () => {
    await leave(tabId);
    lost(tabId, 'target_closed');
  });

/** Detaches from every tab, those of an earlier worker too. */
export const detachAll = () =>
  inTurn(async () => {
    attached.clear();
    const targets = (await chrome.debugger.getTargets()).filter((target) => target.attached && target.tabId);
    await Promise.allSettled(targets.map(({ tabId = 0 }) => leave(tabId)));
  });

/** Closes a tab. chrome.tabs.remove alone would wait for ever on "Leave site?". @param {number} tabId */
export async function closeTab(tabId) {
  await detach(tabId);
  ousted.delete(tabId);
  // The person has just pressed Cancel on the debugging bar, and can answer the page's question.
  if (Date.now() - cancelledAt < 5000) return void chrome.tabs.remove(tabId).catch(console.warn);
  try {
    const target = (await chrome.debugger.getTargets()).find((target) => target.tabId === tabId);
    await connect(tabId);
    await chrome.debugger.sendCommand({ tabId }, 'Target.closeTarget', { targetId: target?.id });
  } catch {
    await chrome.tabs.remove(tabId).catch(() => {});
  }
}

/** @param {number} tab @param {string} reason */
function lost(tab, reason) {
  if (attached.delete(tab)) emit({ method: 'Inspector.detached', tab }, { reason });
}

chrome.debugger.onDetach.addListener(({ tabId = 0 }, reason) => {
  if (reason === 'canceled_by_user') {
    cancelledAt = Date.now();
    emit({ method: 'debugger.cancelled' }, tabId);
  } else if (inAgentWindow(tabId)) ousted.add(tabId);
  lost(tabId, reason);
});

chrome.debugger.onEvent.addListener(({ tabId: tab = 0, sessionId: session }, method, params) => {
  // A request is noted even once the host is gone, so that it is failed before the debugger lets go.
  const body = method === 'Fetch.requestPaused' ? notePaused(tab, session, params) : params;
  if (!EVENTS.has(method) || !attached.has(tab)) return;
  if (method === 'Page.downloadWillBegin') expectDownload(tab, String(Reflect.get(params ?? {}, 'url')));
  const event = isMessage(method) ? ration(tab, method, params) : { method, params: body };
  if (event) emit({ method: event.method, tab, session }, event.params);
});
