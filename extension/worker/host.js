// Keeps a host running: starts it, shakes hands, and connects again after every fault.

import { pause } from './queue.js';
import { converse, hangUp } from './socket.js';

const HOST_NAME = 'errand.host';
const PROTOCOL = 2;
/** Websockets that may fail in a row before the host is given up. */
const MAX_FAILURES = 5;

/** @typedef {{status: 'connecting' | 'connected' | 'host_missing' | 'host_exited' | 'version', detail: string}} Status */
/** @typedef {{protocol: number, version: string, port: number, secret: string, refusal?: string}} Welcome */
/**
 * @typedef {object} Handlers
 * @property {Parameters<typeof converse>[2]} serve answers the host
 * @property {(status: Status) => void} report
 * @property {() => void} opened the websocket came up
 * @property {() => void} dropped the websocket went down
 * @property {() => void} exited the host is gone
 */

/** Cuts the wait before the next host short. */
export let retryNow = () => {};

/** @param {Handlers} on */
export async function keepHost(on) {
  const hello = await introduce();
  for (let delay = 0; ; ) {
    const started = Date.now();
    on.report(await runHost(hello, on));
    on.exited();
    delay = Date.now() - started > 3000 ? 50 : Math.min(delay * 2 + 50, 10_000);
    await new Promise((resolve) => {
      retryNow = () => resolve(undefined);
      setTimeout(resolve, delay);
    });
  }
}

async function introduce() {
  let { profile } = await chrome.storage.local.get('profile');
  if (!profile) {
    profile = crypto.randomUUID();
    chrome.storage.local.set({ profile });
  }
  /** @type {{brand: string}[]} */
  const brands = Reflect.get(navigator, 'userAgentData')?.brands ?? [];
  // Every list has Chromium and a made-up brand in it.
  const browser = brands.find(({ brand }) => !/Chromium|Not.*Brand/.test(brand))?.brand ?? 'Chromium';
  return { protocol: PROTOCOL, version: chrome.runtime.getManifest().version, browser, profile };
}

/** Runs one host, and resolves with why it ended. @param {object} hello @param {Handlers} on @returns {Promise<Status>} */
async function runHost(hello, on) {
  const port = chrome.runtime.connectNative(HOST_NAME);
  /** @type {Status | undefined} */
  let ending;
  /** @type {Welcome | undefined} */
  const welcome = await new Promise((resolve) => {
    port.onMessage.addListener(resolve);
    port.onDisconnect.addListener(() => {
      const detail = chrome.runtime.lastError?.message ?? 'The errand program ended.';
      ending = { status: /not found|forbidden/i.test(detail) ? 'host_missing' : 'host_exited', detail };
      hangUp();
      resolve(undefined);
    });
    port.postMessage(hello);
    setTimeout(resolve, 30_000);
  });
  if (welcome && welcome.protocol !== PROTOCOL) ending = { status: 'version', detail: welcome.refusal ?? '' };

  for (let failures = 0; welcome && !ending && failures < MAX_FAILURES; failures++) {
    const opened = () => {
      failures = -1;
      on.opened();
      on.report({ status: 'connected', detail: welcome.version });
    };
    await converse(welcome, opened, on.serve);
    on.dropped();
    on.report({ status: 'connecting', detail: '' });
    await pause(50 << (failures + 1));
  }
  port.disconnect();
  const detail = welcome ? 'The websocket to the errand program does not open.' : 'The errand program does not answer.';
  return ending ?? { status: 'host_exited', detail };
}
