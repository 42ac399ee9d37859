// The first page: the task box, with routines and recent runs under it.

import { h } from '../dom.js';
import { app, go, showRun, start } from '../store.js';
import { ago, hostOf, standing } from '../words.js';
import { button, dotted, field, form, icon, iconButton, section } from './parts.js';
import { recordRow } from './record.js';
import { runAgain } from './run.js';
import { taskBox } from './taskbox.js';

/** @import {Routine, Run, State} from '../types.js' */

const PROMISES = [
  ['pointer', 'It presses only what the page offers', 'and works in its own window while you carry on.'],
  ['shield', 'It asks before anything final,', 'such as paying, sending or deleting.'],
  ['quote', 'It proves the result', 'in the page’s own words, or says that it cannot.'],
];

/** @param {State} state */
export function homePage({ runs, routines, settings }) {
  const live = runs.filter((run) => !run.ended);
  const recent = runs.filter((run) => run.ended);
  return [
    live.length > 0 && section('Now', h('ul.rows', {}, live.map(runRow))),
    taskBox(settings),
    recordRow(app.state?.recording),
    runs.length === 0 && welcome(settings.chooser === 'built-in'),
    routines.length > 0 && section('Routines', h('ul.rows', {}, routines.map(routineRow))),
    recent.length > 0 && section('Recent', h('ul.rows', {}, recent.map(runRow))),
  ];
}

/** @param {boolean} noModel */
function welcome(noModel) {
  return section(
    'How errand works',
    h(
      'ul.promises',
      {},
      PROMISES.map(([name, lead, rest]) => h('li', {}, icon(name), h('p', {}, h('strong', {}, lead), ` ${rest}`))),
    ),
    noModel &&
      h(
        'p.note',
        {},
        'With no model, name each control as the page does. For tasks in your own words, ',
        button('link', { onclick: () => go({ name: 'settings' }) }, 'add a model'),
        '.',
      ),
  );
}

/** @param {Run} run */
function runRow(run) {
  const { label, tone, icon: name } = standing(run);
  return h(
    'li.row',
    { key: run.id, 'data-tone': tone },
    h(
      'button.row-main',
      { type: 'button', onclick: () => showRun(run.id) },
      h('span.disc', {}, icon(name)),
      h('span.row-title', {}, run.task),
      h('span.hint', {}, dotted(h('span.toned', {}, label), hostOf(run.start), ago(run.ended ?? run.started))),
    ),
    run.ended && iconButton('again', `Run again: ${run.task}`, () => runAgain(run)),
  );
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
