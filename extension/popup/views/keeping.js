// The two pages that end in a new routine: one from a finished run, and one from a file.

import { h } from '../dom.js';
import { act, findRun, go, update } from '../store.js';
import { button, field, form, section } from './parts.js';
import { picker } from './picker.js';
import { outline, withBlanks } from './routines.js';

/** @import {Page} from '../store.js' */
/** @import {Routine, State} from '../types.js' */
/** @import {Picked} from './picker.js' */

/** What is saved is the file that was shown, whatever has become of it on disk. @type {WeakMap<Page, {file: Picked, routine: Routine}>} */
const shown = new WeakMap();

/** @type {(state: State, page: Page) => import('../dom.js').Child[]} */
export const savePage = (_, { id }) => [
  h('p.task-text', {}, findRun(id)?.task),
  h(
    'p.hint',
    {},
    'A routine takes the same steps again. You can change what it types, run it on a list, or schedule it.',
  ),
  naming('', 'popup.save_routine', { run: id }),
];

/**
 * @param {State} _
 * @param {Page} page
 */
export function importPage(_, page) {
  const { file, routine } = shown.get(page) ?? {};
  /** @param {Picked} picked */
  const read = (picked) => {
    shown.delete(page);
    return act('popup.read_routine', { file: picked.content }, (routine) => {
      shown.set(page, { file: picked, routine });
      update({ notice: 'Read the routine before you save it' });
    });
  };
  const choice = picker('Choose a routine’s file', '.json', file?.name, read);
  if (!file || !routine) return [choice, h('p.hint', {}, 'You will see all that it does before it is saved.')];
  const values = Object.entries(routine.values).flatMap(([key, value]) => [h('dt', {}, key), h('dd', {}, value)]);
  return [
    choice,
    section('Task', h('p', {}, withBlanks(routine.task))),
    values.length > 0 && section('Values', h('dl.facts.values', {}, values)),
    section('Steps', outline(routine.steps)),
    h(
      'ul.note.stack',
      { 'data-tone': 'ask' },
      (routine.cautions ?? []).map((line) => h('li', {}, withBlanks(line))),
    ),
    naming(routine.name || file.name.replace(/\.json$/i, ''), 'popup.import_routine', { file: file.content }),
  ];
}

/**
 * The form that names a routine and has the host save it.
 * @param {string} value the name to offer
 * @param {string} method
 * @param {object} params
 */
function naming(value, method, params) {
  return form(
    'form.stack',
    ({ name }) => act(method, { ...params, name }, ({ name }) => go({ name: 'routine', id: name })),
    field(
      'Name',
      { id: 'routine-name', name: 'name', value, required: true },
      'Letters from a to z, digits and spaces.',
    ),
    h('div.choices', {}, button('primary', { type: 'submit' }, 'Save routine')),
  );
}
