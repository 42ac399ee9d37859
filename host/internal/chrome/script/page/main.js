// The functions that the host may call, and nothing else.

import { glance, inTransition, nextFrame, probe, reveal, shape } from './aim.js';
import { scrollView, viewPlace, viewport } from './box.js';
import { selectSpan } from './caret.js';
import { conceal } from './concealed.js';
import { planField, planFill, readBack, selectContents, setValue, steppedValue, takeFocus } from './field.js';
import { closeChooser, dropSoFar, endDrop, expectDrop, expectFiles, filesReceived, intakeOf } from './files.js';
import { arm, check, disarm, listen } from './guard.js';
import { handOver, takeHeld } from './handover.js';
import { holdStill } from './hold.js';
import { forgetScan, scanHolds } from './kept.js';
import { noteListeners } from './kinds.js';
import { chooseNative, findOption, findSearchBox, isChosen, isOpen, isTicked, planSelect } from './list.js';
import { lookChanges, noteLook } from './look.js';
import { atOneMoment } from './moment.js';
import { forgetLayout, layoutChange, noteLayout } from './moved.js';
import { adopt, elementOf, lookUp, Refusal } from './nodes.js';
import { fetchOwnFile, keepInTab, restoreTarget, saveOwnFile } from './own-file.js';
import { maskPasswords, notePasswords, noteTypedPassword, privateValues } from './passwords.js';
import { pointerEvent } from './pointer.js';
import { chosenFile, hearChooser, record, stopRecording } from './recorder.js';
import { scan } from './scan.js';
import { markScroll, offset, scrollEnded, scrollMarked } from './scroll.js';
import { stillSays } from './shown.js';
import { standInsFinished, tellStandIns } from './standins.js';
import { facts, structure } from './subject.js';
import { forgetSurvey } from './survey.js';
import { endSweep, forgetSweep, startSweep, sweepOn } from './sweep.js';
import { byFocus, bySelector, bySpot, nestsAtSpot, verify } from './target.js';
import { everything, inscriptions, readAll, readControl } from './text.js';
import { focusForTyping, keyTaker, planType } from './typing.js';
import { nextChange, parsed, quiet, startWatching, stopWatching } from './watch.js';
import { copySelected, heldText, markPlace, pasteText, restorePlace, weighCopy } from './whole-text.js';

/** @type {Record<string, (...args: any[]) => any>} */
const functions = {
  // Keeping the host's knowledge of the document in step with the script's.
  ...{ adopt, noteListeners, maskPasswords, viewport },
  notePasswords: (id) => notePasswords(lookUp(id)),
  // A reading that the host gave up on may still be waiting for the parser, and has to come first.
  forgetSurvey: () => parsed.then(forgetSurvey),
  // The window's own property: an element that is named "origin" cannot hide it.
  origin: () => globalThis.origin,

  // Reading.
  scan: (request) => parsed.then(() => atOneMoment(() => scan(request))),
  scanHolds,
  readAll: (characters, whole) => parsed.then(() => readAll(characters, whole)),
  ...{ inscriptions, everything, viewPlace, scrollView },
  ...{ fetchOwnFile, saveOwnFile, restoreTarget },
  contentType: () => document.contentType,
  ...{ startSweep, sweepOn, endSweep, forgetSweep },

  // Finding a control, aiming at it and guarding it.
  ...{ bySelector, byFocus, inTransition, nextFrame, pointerEvent, arm, check, disarm },

  // Typing, uploads, drags and scrolling.
  ...{ keyTaker, restorePlace },
  ...{ expectFiles, filesReceived, closeChooser, expectDrop, dropSoFar, endDrop },
  ...{ holdStill, noteLayout, layoutChange, forgetLayout },
  ...{ markScroll, scrollMarked, scrollEnded },

  // Seeing what an action did.
  ...{ tellStandIns, noteLook, lookChanges, nextChange, stopWatching },
  // The page shows what it makes of a refused permission only once it has the answer.
  quiet: async (handle, calm, cap) => {
    await standInsFinished(handle);
    return quiet(calm, cap);
  },
  watch: (id) => startWatching(lookUp(id)),

  // Recording what the person does.
  ...{ record, stopRecording, hearChooser },
};

/**
 * The host calls these with a control's number first. They get its element, and the call is refused if that is gone.
 * @type {Record<string, (el: any, ...args: any[]) => any>}
 */
const controlFunctions = {
  ...{ bySpot, nestsAtSpot, keepInTab },
  facts: (el, enter) => atOneMoment(() => facts(el, enter)),
  ...{ readControl, verify, stillSays, structure, glance, shape, probe, reveal, offset },
  ...{ planField, planFill, takeFocus, concealField: conceal, selectContents, setValue, readBack, steppedValue },
  ...{ planType, focusForTyping, heldText, copySelected, weighCopy, pasteText, selectSpan, markPlace },
  ...{ planSelect, chooseNative, isOpen, findOption, findSearchBox, isTicked, isChosen, planUpload: intakeOf },
};

/**
 * Calls a function and returns its answer as JSON. A function that returns {value, nodes} has the
 * nodes sent after the JSON, for the debugger to number.
 * @param {string} name @param {...any} args
 */
async function answerOf(name, ...args) {
  // Any other call may teach the script something that a scan goes by, such as a listener or a password.
  if (name !== 'scanHolds') forgetScan();
  try {
    const onControl = controlFunctions[name];
    const answer = await (onControl ? onControl(elementOf(args[0]), ...args.slice(1)) : functions[name](...args));
    const common = { private: privateValues() };
    return answer?.nodes
      ? handOver({ ...common, value: answer.value }, answer.nodes)
      : JSON.stringify({ ...common, value: answer });
  } catch (error) {
    if (!(error instanceof Refusal)) return JSON.stringify({ thrown: `in ${name}: ${Object(error).stack ?? error}` });
    return JSON.stringify({ private: privateValues(), error: { reason: error.reason, detail: error.message } });
  }
}

/** Makes several calls, each when the one before it has ended. @param {[string, ...any[]][]} calls */
async function answersOf(calls) {
  const answers = [];
  for (const call of calls) answers.push(await answerOf(...call));
  return answers;
}

/** @param {string} name @param {...any} args */
function errand(name, ...args) {
  return name === 'inTurn' ? answersOf(args[0]) : answerOf(name, ...args);
}

listen();
addEventListener('input', noteTypedPassword, true);
Object.assign(globalThis, { errand: Object.assign(errand, { takeHeld, chosenFile }) });
