// Holds the messages of a page's WebSockets for the host's verdict, since the debugger cannot pause them.

import { hostDeclines, later, now, offer, standInFor, tellMessage } from './host.js';

/** How long messages are held once the host has asked for it: a verdict on the action, the action, and what comes late. */
const HOLDING_SPELL = 150_000;
/** How often the host is asked whether it is still there, while a message waits. */
const HOST_CHECK = 1000;
const LONGEST_TOLD = 64 << 10;

/** What waits to be done, in the page's order. @type {{id: number, real: () => void, goes: boolean | undefined}[]} */
const waiting = [];
let holdUntil = 0;
let lastId = 0;
let watching = false;

/** The page may change its data once send has returned. @param {unknown} data */
function snapshot(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (data instanceof ArrayBuffer) return data.slice(0);
  return data instanceof Blob ? data : `${data}`;
}

/** Takes a verdict, and sends what no longer waits for any. @param {number} id @param {boolean} goes */
function release(id, goes) {
  const message = waiting.find((one) => one.id === id);
  if (message) message.goes = goes;
  while (waiting[0]?.goes !== undefined) {
    const next = waiting.shift();
    try {
      if (next?.goes) next.real();
    } catch (error) {
      reportError(error);
    }
  }
}

/** Drops the messages that wait if the host goes, as its held requests are failed. */
async function watchHost() {
  if (watching) return;
  watching = true;
  while (waiting.length) {
    await new Promise((done) => later(done, HOST_CHECK));
    if (waiting.length && !(await hostDeclines('message'))) {
      for (const { id, goes } of [...waiting]) release(id, goes ?? false);
    }
  }
  watching = false;
}

export function standInForSockets() {
  // A page that was there before errand may have kept the browser's own function.
  let complete = document.readyState === 'loading' && !document.scripts.length;
  standInFor(window, 'WebSocketStream', (real) => {
    complete = false;
    return real();
  });
  offer('holdMessages', () => {
    holdUntil = now() + HOLDING_SPELL;
    return complete || !document.scripts.length;
  });
  offer('release', release);
  const anyWaits = () => waiting.length > 0;
  /** @type {Parameters<typeof standInFor>[2]} */
  const send = (real, args, socket) => {
    // A page that is being left would never hear the verdict.
    const holds = anyWaits() || (now() < holdUntil && !/^(pagehide|unload)$/.test(window.event?.type ?? ''));
    if (!holds || !args.length || socket.readyState !== WebSocket.OPEN) return real();
    const data = snapshot(args[0]);
    args[0] = data;
    waiting.push({ id: ++lastId, real, goes: undefined });
    tellMessage(lastId, socket.url, typeof data === 'string' ? data.slice(0, LONGEST_TOLD) : '');
    void watchHost();
  };
  standInFor(WebSocket.prototype, 'send', send, anyWaits);
  standInFor(
    WebSocket.prototype,
    'close',
    (real) => (anyWaits() ? void waiting.push({ id: ++lastId, real, goes: true }) : real()),
    anyWaits,
  );
}
