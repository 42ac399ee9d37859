// The functions that the host may call, and nothing else.

import { inTransition, nextFrame, probe, reveal, shape } from './aim.js';
import { viewport } from './box.js';
import { planFill, readBack, selectContents, setValue, takeFocus } from './field.js';
import { expectFiles, filesReceived, planUpload } from './files.js';
import { arm, check, disarm, listen } from './guard.js';
import { handOver, takeHeld } from './handover.js';
import { chooseNative, findOption, findSearchBox, isChosen, isOpen, isTicked, planSelect } from './list.js';
import { adopt, lookUp, Refusal } from './nodes.js';
import { noteListeners, scan } from './scan.js';
import { markScroll, offset, scrollEnded, scrollMarked } from './scroll.js';
import { facts, structure } from './subject.js';
import { byFocus, bySelector, verify } from './target.js';
import { inscriptions, readAll, readControl } from './text.js';
import { nextChange, parsed, quiet, startWatching, stopWatching } from './watch.js';

/** @type {Record<string, (...args: any[]) => any>} */
const functions = {
  ...{ adopt, noteListeners, readControl, inscriptions },
  scan: (request) => parsed.then(() => scan(request)),
  readAll: (characters) => parsed.then(() => readAll(characters)),
  ...{ bySelector, byFocus, verify, facts, structure },
  ...{ shape, probe, reveal, inTransition, nextFrame },
  ...{ arm, check, disarm },
  ...{ planFill, takeFocus, selectContents, setValue, readBack },
  ...{ planSelect, chooseNative, isOpen, findOption, findSearchBox, isTicked, isChosen },
  ...{ markScroll, scrollMarked, scrollEnded, offset },
  ...{ planUpload, expectFiles, filesReceived },
  ...{ quiet, nextChange, stopWatching },
  watch: (id) => startWatching(lookUp(id)),
  viewport,
  // The window's own property: an element that is named "origin" cannot hide it.
  origin: () => globalThis.origin,
};

/**
 * Calls a function and returns its answer as JSON. A function that returns {value, nodes} has the
 * nodes sent after the JSON, for the debugger to number.
 * @param {string} name @param {...unknown} args
 */
async function errand(name, ...args) {
  try {
    const answer = await functions[name](...args);
    return answer?.nodes ? handOver(answer.value, answer.nodes) : JSON.stringify({ value: answer });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return JSON.stringify({ error: { reason: error.reason, detail: error.message } });
  }
}

listen();
Object.assign(globalThis, { errand: Object.assign(errand, { takeHeld }) });
