// Every run that errand has a record of, with a search.

import { h } from '../dom.js';
import { act, app, enter, update } from '../store.js';
import { ago, count, hostOf, standing } from '../words.js';
import { button, dotted, field, icon, iconButton } from './parts.js';

/** @import {Child} from '../dom.js' */
/** @import {PastRun} from '../types.js' */

const PAGE_SIZE = 50;

/** Each run with the text that a search looks in. @type {{run: PastRun, text: string}[]} */
let past = [];
let query = '';
let listed = PAGE_SIZE;

export function showHistory() {
  act('popup.history', {}, (/** @type {PastRun[]} */ runs) => {
    past = runs.map((run) => ({
      run,
      text: folded([run.task, run.answer, run.reason, hostOf(run.start), standing(run).label].join('\n')),
    }));
    search('');
    enter({ name: 'history' });
  });
}

/** @param {string} run */
export function openReport(run) {
  return chrome.tabs.create({ url: `/popup/report.html?${new URLSearchParams({ run })}` });
}

export function historyPage() {
  const words = folded(query).split(/\s+/);
  const matches = past.filter(({ text }) => words.every((word) => text.includes(word))).map(({ run }) => run);
  return [
    field('Search', {
      id: 'search',
      type: 'search',
      value: query,
      placeholder: 'Words of a task, an answer or a site',
      oninput: (event) => search(event.target.value),
    }),
    h(
      'section',
      {},
      h('h2.label', { 'aria-live': 'polite' }, matches.length > 0 ? count(matches.length, 'run') : 'No run matches'),
      h('ul.rows', {}, matches.slice(0, listed).map(pastRow)),
    ),
    matches.length > listed && button('plain', { onclick: listMore }, 'Show more'),
  ];
}

/** Leaves out case and accents. @param {string} text */
const folded = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** @param {string} text */
function search(text) {
  query = text;
  listed = PAGE_SIZE;
  update();
}

function listMore() {
  listed += PAGE_SIZE;
  update();
}

/** @param {PastRun} run */
function pastRow(run) {
  const report = iconButton('out', `Open report: ${run.task}`, () => openReport(run.id));
  return runRow(run, () => openRun(run.id), report);
}

/** Turns to a run, even one that is too old to be in the state. @param {string} id */
export function openRun(id) {
  act('popup.run', { run: id }, (run) => {
    app.older.set(id, run);
    enter({ name: 'run', id });
  });
}

/**
 * @param {PastRun} run
 * @param {() => unknown} open
 * @param {Child} beside
 */
export function runRow(run, open, beside) {
  const { label, tone, icon: name } = standing(run);
  return h(
    'li.row',
    { key: run.id, 'data-tone': tone },
    h(
      'button.row-main',
      { type: 'button', onclick: open },
      h('span.disc', {}, icon(name)),
      h('span.row-title', {}, run.task),
      h(
        'span.hint',
        {},
        dotted(
          h('span.toned', {}, label),
          run.scheduled && 'scheduled',
          hostOf(run.start),
          ago(run.ended ?? run.started),
        ),
      ),
    ),
    beside,
  );
}
