// The first page: the task box, with routines and recent runs under it.

import { h } from '../dom.js';
import { showRun } from '../store.js';
import { runRow, showHistory } from './history.js';
import { button, iconButton, section } from './parts.js';
import { routinesSection } from './routines.js';
import { runAgain } from './run.js';
import { taskBox } from './taskbox.js';
import { welcome } from './welcome.js';

/** @import {Run, State} from '../types.js' */

/** @param {State} state */
export function homePage({ runs, routines, settings }) {
  const live = runs.filter((run) => !run.ended);
  const recent = runs.filter((run) => run.ended);
  return [
    live.length > 0 && section('Now', h('ul.rows', {}, live.map(row))),
    taskBox(settings),
    ...(runs.length === 0 ? welcome(settings) : []),
    routinesSection(routines),
    recent.length > 0 &&
      section(
        'Recent',
        h('ul.rows', {}, recent.map(row)),
        button('link', { id: 'history', onclick: showHistory }, 'All history'),
      ),
  ];
}

/** @param {Run} run */
function row(run) {
  const again = run.ended && iconButton('again', `Run again: ${run.task}`, () => runAgain(run));
  return runRow(run, () => showRun(run.id), again);
}
