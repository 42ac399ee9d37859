// The functions that the host may call, and nothing else.

import { inTransition, nextFrame, probe, reveal, shape } from './aim.js';
import { planFill, readBack, selectContents, setValue, takeFocus } from './field.js';
import { arm, check, disarm, listen } from './guard.js';
import { chooseNative, findOption, isChosen, isOpen, planSelect } from './list.js';
import { adopt, lookUp, Refusal } from './nodes.js';
import { scan } from './scan.js';
import { markScroll, measureScroll, scrollMarked } from './scroll.js';
import { facts, structure, terms } from './subject.js';
import { byFocus, bySelector, verify } from './target.js';
import { inscriptions, readAll } from './text.js';
import { nextChange, quiet, startWatching, stopWatching } from './watch.js';

/** @type {Record<string, (...args: any[]) => any>} */
const functions = {
  ...{ adopt, scan, readAll, inscriptions },
  ...{ bySelector, byFocus, verify, facts, terms, structure },
  ...{ shape, probe, reveal, inTransition, nextFrame },
  ...{ arm, check, disarm },
  ...{ planFill, takeFocus, selectContents, setValue, readBack },
  ...{ planSelect, chooseNative, isOpen, findOption, isChosen },
  ...{ markScroll, scrollMarked, measureScroll },
  ...{ quiet, nextChange, stopWatching },
  watch: (id) => startWatching(lookUp(id)),
  viewport: () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }),
  parsed: () => document.readyState !== 'loading',
};

/**
 * Calls a function and returns its answer as JSON. A function that returns {value, nodes} has the
 * nodes sent after the JSON, for the debugger to number.
 * @param {string} name @param {...unknown} args
 */
async function errand(name, ...args) {
  try {
    const answer = await functions[name](...args);
    return answer?.nodes
      ? [JSON.stringify({ value: answer.value }), ...answer.nodes]
      : JSON.stringify({ value: answer });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return JSON.stringify({ error: { reason: error.reason, detail: error.message } });
  }
}

listen();
Object.assign(globalThis, { errand });
