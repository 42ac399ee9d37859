// The functions that the host may call, and nothing else.

import { inTransition, nextFrame, probe, reveal, shape } from './aim.js';
import { viewport } from './box.js';
import { DOCUMENT_CALLS } from './calls-document.js';
import { EDITING_CALLS } from './calls-editing.js';
import { WIDGET_CALLS } from './calls-widgets.js';
import { arm, check, disarm, listen } from './guard.js';
import { handOver, takeHeld } from './handover.js';
import { Refusal } from './nodes.js';
import { scan } from './scan.js';
import { markScroll, offset, scrollEnded, scrollMarked } from './scroll.js';
import { facts, structure } from './subject.js';
import { endSweep, forgetSweep, startSweep, sweepOn } from './sweep.js';
import { byFocus, bySelector, verify } from './target.js';
import { inscriptions, readAll } from './text.js';
import { parsed } from './watch.js';

/** @type {Record<string, (...args: any[]) => any>} */
const functions = {
  ...DOCUMENT_CALLS,
  ...EDITING_CALLS,
  ...WIDGET_CALLS,
  inscriptions,
  scan: (request) => parsed.then(() => scan(request)),
  readAll: (characters, whole) => parsed.then(() => readAll(characters, whole)),
  ...{ startSweep, sweepOn, endSweep, forgetSweep },
  ...{ bySelector, byFocus, verify, facts, structure },
  ...{ shape, probe, reveal, inTransition, nextFrame },
  ...{ arm, check, disarm },
  ...{ markScroll, scrollMarked, scrollEnded, offset },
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
