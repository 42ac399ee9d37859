// The service worker. It decides nothing: it does what the host asks, within fixed bounds,
// and when the host is gone it leaves the browser as the person had it.

import * as debug from './debugger.js';
import { publish } from './held.js';
import { keepHost } from './host.js';
import * as popups from './popups.js';
import * as recording from './recording.js';
import { Refusal } from './socket.js';
import * as windows from './windows.js';

/** @type {Map<string | undefined, (params: any) => unknown>} */
const methods = new Map(
  Object.entries({ ...debug.methods, ...windows.methods, ...popups.methods, ...recording.methods }),
);

/** @param {import('./socket.js').Header} header @param {any} params */
function serve(header, params) {
  if (header.tab) return (header.method === 'Relay.each' ? debug.commands : debug.command)(header, params);
  const method = methods.get(header.method);
  if (!method) throw new Refusal('invalid', `the extension has no method ${header.method}`);
  return method(params);
}

function tidy() {
  popups.forgetHost();
  recording.unfollowAll();
  debug.detachAll();
  windows.closeAll();
}

// These wake a worker that is not running, which is all they need to do.
chrome.runtime.onStartup.addListener(() => {});
chrome.alarms.onAlarm.addListener(() => {});

tidy();
keepHost({ serve, report: popups.report, opened: publish, dropped: debug.detachAll, exited: tidy });
