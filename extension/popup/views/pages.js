// The pages that the popup can turn to, with go({name, id}).

import { findRun } from '../store.js';
import { historyPage } from './history.js';
import { homePage } from './home.js';
import { importPage, savePage } from './keeping.js';
import { listPage } from './list.js';
import { recordFooter, recordPage } from './record.js';
import { routinePage } from './routines.js';
import { runFooter, runPage } from './run.js';
import { schedulePage } from './schedule.js';
import { settingsPage } from './settings.js';

/** @import {Child} from '../dom.js' */
/** @import {Page} from '../store.js' */
/** @import {Run, State} from '../types.js' */

/**
 * @typedef {object} PageView
 * @property {string} [title] in the header, if not "errand"
 * @property {(state: State, page: Page) => Child[]} body
 * @property {(state: State, page: Page) => Child} [footer] a bar that stays in reach under the body
 */

/** @type {Record<string, PageView>} */
export const PAGES = {
  history: { title: 'History', body: historyPage },
  home: { body: homePage },
  import: { title: 'Import a routine', body: importPage },
  list: { title: 'Run on a list', body: listPage },
  record: { title: 'Record a routine', body: recordPage, footer: recordFooter },
  routine: { title: 'Routine', body: routinePage },
  run: {
    body: (state, page) => withRun(page, runPage) ?? homePage(state),
    footer: (_, page) => withRun(page, runFooter),
  },
  save: { title: 'Save as routine', body: savePage },
  schedule: { title: 'Schedule', body: schedulePage },
  settings: { title: 'Settings', body: settingsPage },
};

/**
 * @template T
 * @param {Page} page
 * @param {(run: Run) => T} view
 */
function withRun({ id }, view) {
  const run = findRun(id);
  return run && view(run);
}
