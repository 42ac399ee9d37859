// The functions that the host calls to work lists, drags and uploads, and to see what an action did.

import { closeChooser, dropSoFar, endDrop, expectDrop, expectFiles, filesReceived, planUpload } from './files.js';
import { holdStill } from './hold.js';
import { chooseNative, findOption, findSearchBox, isChosen, isOpen, isTicked, planSelect } from './list.js';
import { lookChanges, noteLook } from './look.js';
import { forgetLayout, layoutChange, noteLayout } from './moved.js';
import { lookUp } from './nodes.js';
import { nextChange, quiet, startWatching, stopWatching } from './watch.js';

export const WIDGET_CALLS = {
  ...{ planSelect, chooseNative, isOpen, findOption, findSearchBox, isTicked, isChosen },
  ...{ planUpload, expectFiles, filesReceived, closeChooser, expectDrop, dropSoFar, endDrop },
  ...{ holdStill, noteLayout, layoutChange, forgetLayout },
  ...{ noteLook, lookChanges },
  ...{ quiet, nextChange, stopWatching },
  watch: (/** @type {number} */ id) => startWatching(lookUp(id)),
};
