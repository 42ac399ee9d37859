// The functions that the host calls to work lists and uploads, and to see what an action did.

import { expectFiles, filesReceived, planUpload } from './files.js';
import { chooseNative, findOption, findSearchBox, isChosen, isOpen, isTicked, planSelect } from './list.js';
import { lookUp } from './nodes.js';
import { nextChange, quiet, startWatching, stopWatching } from './watch.js';

export const WIDGET_CALLS = {
  ...{ planSelect, chooseNative, isOpen, findOption, findSearchBox, isTicked, isChosen },
  ...{ planUpload, expectFiles, filesReceived },
  ...{ quiet, nextChange, stopWatching },
  watch: (/** @type {number} */ id) => startWatching(lookUp(id)),
};
