// The first page: the task box, with routines and recent runs under it.

import { h } from '../dom.js';
import { app, showRun, start } from '../store.js';
import { runRow, showHistory } from './history.js';
import { button, field, form, icon, iconButton, section } from './parts.js';
import { recordRow } from './record.js';
import { runAgain } from './run.js';
import { taskBox } from './taskbox.js';
import { welcome } from './welcome.js';

/** @import {Routine, Run, State} from '../types.js' */

/** @param {State} state */
export function homePage({ runs, routines, settings }) {
  const live = runs.filter((run) => !run.ended);
  const recent = runs.filter((run) => run.ended);
  return [
    live.length > 0 && section('Now', h('ul.rows', {}, live.map(row))),
    taskBox(settings),
    ...(runs.length === 0 ? welcome(settings) : []),
    recordRow(app.state?.recording),
    routines.length > 0 && section('Routines', h('ul.rows', {}, routines.map(routineRow))),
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

/**
 * @param {Routine} routine
 * @param {number} n
 */
function routineRow({ name, task, values: defaults }, n) {
  return h(
    'li',
    { key: name },
    h(
      'details.routine',
      { name: 'routine', 'data-tone': 'quiet' },
      h(
        'summary.row-main',
        {},
        h('span.disc', {}, icon('play')),
        h('span.row-title', {}, name),
        h('span.hint', {}, task.replace(/\{\{(.+?)\}\}/g, '‹$1›')),
      ),
      form(
        'form.stack',
        (values) => start({ routine: name, values }),
        Object.entries(defaults).map(([name, value], i) => field(name, { id: `routine-${n}-${i}`, name, value })),
        button('primary', { type: 'submit' }, 'Run routine'),
      ),
    ),
  );
}
