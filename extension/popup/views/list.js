// The page that runs a routine for each row of a CSV file.

import { h } from '../dom.js';
import { act, app, showRun, update } from '../store.js';
import { button, field, form } from './parts.js';
import { picker } from './picker.js';
import { aboutRoutine, isTicked, tick } from './routines.js';

/** @import {Page} from '../store.js' */
/** @import {Picked} from './picker.js' */

/** @type {WeakMap<Page, Picked>} */
const files = new WeakMap();

export const listPage = aboutRoutine(({ name, values }, page) => {
  const keys = Object.keys(values);
  const file = files.get(page);
  return [
    form(
      'form.stack',
      (typed) => run(name, file, typed),
      h(
        'p',
        {},
        'Give a CSV file with the ',
        keys.length > 1 ? 'columns ' : 'column ',
        h('strong', {}, keys.join(', ')),
        '.',
      ),
      picker('Choose a CSV file', '.csv,.tsv,.txt', file?.name, (picked) => {
        files.set(page, picked);
        update({ error: '' });
      }),
      h(
        'details.more',
        {},
        h('summary', {}, 'More choices'),
        h(
          'div.stack',
          {},
          keys.length > 1 &&
            keys.map((key, i) =>
              field(`${key}, for every row`, { id: `value-${i}`, name: key, placeholder: 'from the file' }),
            ),
          tick('again', 'Also run the rows that were sent before'),
        ),
      ),
      h(
        'p.hint',
        {},
        'errand asks once for the whole list, and shows you its rows. A row that fails does not stop the rest.',
      ),
      h('div.choices', {}, button('primary', { type: 'submit' }, 'Run the list')),
    ),
  ];
});

/**
 * @param {string} routine
 * @param {Picked | undefined} file
 * @param {Record<string, string>} typed
 */
function run(routine, file, typed) {
  if (!file) return update({ error: 'Choose a file first.' });
  const values = Object.fromEntries(Object.entries(typed).filter(([, value]) => value));
  const params = { routine, values, file: file.content, file_name: file.name, again: isTicked('again') };
  return act('popup.run_list', { ...params, read_only: app.lookOnly }, ({ run }) => showRun(run));
}
