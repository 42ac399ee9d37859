// What a run's page shows of routines, lists and data.

import { h } from '../dom.js';
import { saveFile } from '../files.js';
import { call } from '../host.js';
import { app, enter, update } from '../store.js';
import { count, sentence } from '../words.js';
import { button, dotted, section } from './parts.js';
import { notice } from './routines.js';

/** @import {Run, Table} from '../types.js' */

/** The last run whose table was asked for. It is too large to be in the state. @type {{run?: string, table?: Table, problem?: string}} */
let loaded = {};

/** How far a list has come. @param {Run} run */
export function listProgress({ list, ended }) {
  if (!list) return undefined;
  const { rows, done, failed, earlier } = list;
  return h(
    'div.tally',
    {},
    !ended && h('progress', { max: rows, value: done, 'aria-label': 'Rows that are over' }),
    h(
      'p',
      {},
      dotted(
        `${done - failed} of ${count(rows, 'row')} done`,
        failed > 0 && `${failed} not done`,
        earlier > 0 && `${earlier} from before, not run again`,
      ),
    ),
  );
}

/** Leads from a finished run to its routine, or to saving it as one. @param {Run} run */
export function routineLink({ id, status, routine }) {
  /** @type {(label: string, page: import('../store.js').Page) => import('../dom.js').View} */
  const link = (label, page) => h('p', { key: 'routine' }, button('link', { onclick: () => enter(page) }, label));
  if (app.state?.routines.some(({ name }) => name === routine))
    return link('Open routine', { name: 'routine', id: routine });
  return status === 'complete' && routine && link('Save as routine', { name: 'save', id });
}

/**
 * Data has a quote for each row, which would push its table out of sight.
 * @param {Run} run
 * @param {import('../dom.js').Child[]} grounds
 */
export function foldedForTable(run, grounds) {
  if (!run.has_table || run.status !== 'complete' || run.evidence.length === 0) return grounds;
  return h('details.more', {}, h('summary', {}, `Evidence (${run.evidence.length})`), h('div.stack', {}, grounds));
}

/** @param {Run} run */
export function dataTable(run) {
  if (!run.has_table || !run.ended) return undefined;
  if (loaded.run !== run.id) load(run.id);
  const { table, problem } = loaded;
  const title = run.list ? 'Results' : 'Data';
  if (!table) return problem && section(title, h('p.hint', {}, sentence(problem)));
  if (table.total === 0) return section(title, h('p.hint', {}, 'There are no rows.'));
  const [head, ...rows] = table.rows;
  /** @type {(tag: string, cells: string[]) => import('../dom.js').View} */
  const line = (tag, cells) =>
    h(
      'tr',
      {},
      cells.map((cell) => h(cell ? tag : 'td', { title: cell }, cell)),
    );
  return section(
    rows.length < table.total
      ? `${title}: the first ${rows.length} of ${table.total} rows`
      : `${title}: ${count(table.total, 'row')}`,
    table.lacks && h('p.note.lacks', { 'data-tone': 'ask' }, sentence(table.lacks)),
    h(
      'div.sheet',
      { role: 'region', 'aria-label': title, tabindex: 0 },
      h(
        'table',
        {},
        h('thead', {}, line('th', head)),
        h(
          'tbody',
          {},
          rows.map((cells) => line('td', cells)),
        ),
      ),
    ),
    h(
      'div.bar',
      {},
      notice(),
      button('plain', { onclick: () => copy(table.copy) }, 'Copy'),
      button('plain', { onclick: () => saveFile(table.csv) }, 'Save as CSV'),
    ),
  );
}

/** @param {string} run */
async function load(run) {
  /** @type {typeof loaded} */
  const mine = { run };
  loaded = mine;
  try {
    mine.table = await call('popup.table', { run });
  } catch (error) {
    mine.problem = /** @type {Error} */ (error).message;
  }
  update();
}

/** @param {string} text */
function copy(text) {
  navigator.clipboard.writeText(text).then(
    () => update({ notice: 'Copied' }),
    (error) => update({ error: error.message }),
  );
}
