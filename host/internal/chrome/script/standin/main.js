// Stands in for the browser's functions that would wait for a person, in the tabs that errand acts in.

import { standInForBodies } from './bodies.js';
import { standInForCopy } from './copy.js';
import { connect } from './host.js';
import { standInForPermissions } from './permissions.js';
import { standInForPrint } from './print.js';
import { standInForSockets } from './sockets.js';
import { standInForTabs } from './tabs.js';
import { standInForTimers } from './timers.js';

/** @param {string} binding @param {string} handle @param {boolean} confined whether the tab is kept to some sites */
export function install(binding, handle, confined) {
  if (!connect(binding, handle)) return;
  if (confined) standInForTabs();
  standInForPrint();
  standInForPermissions();
  standInForCopy();
  standInForTimers();
  standInForBodies();
  standInForSockets();
}
