// Stands in for the browser's functions that would wait for a person, in the tabs that errand acts in.

import { standInForCopy } from './copy.js';
import { connect } from './host.js';
import { standInForPermissions } from './permissions.js';
import { standInForPrint } from './print.js';
import { standInForTimers } from './timers.js';

/** @param {string} binding @param {string} handle */
export function install(binding, handle) {
  if (!connect(binding, handle)) return;
  standInForPrint();
  standInForPermissions();
  standInForCopy();
  standInForTimers();
}
