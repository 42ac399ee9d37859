// The saved routines: their rows on the first page, and the page of each.

import { h } from '../dom.js';
import { saveFile } from '../files.js';
import { act, app, enter, go, start, update } from '../store.js';
import { inWords } from '../times.js';
import { count, hostOf } from '../words.js';
import { button, field, form, icon, section } from './parts.js';
import { enterForFile } from './picker.js';
import { recordRow } from './record.js';

/** @import {Child} from '../dom.js' */
/** @import {Page} from '../store.js' */
/** @import {Routine, State} from '../types.js' */

/** The page on which the person has pressed Delete once. @type {Page | undefined} */
let deleting;

/** @param {Routine[]} routines */
export function routinesSection(routines) {
  return section(
    'Routines',
    h(
      'ul.rows',
      {},
      routines.map(({ name, task, schedule }) =>
        row(schedule ? 'clock' : 'play', name, schedule ? inWords(schedule.cron) : withBlanks(task), () =>
          enter({ name: 'routine', id: name }),
        ),
      ),
      recordRow(app.state?.recording),
      row('import', 'Import a routine', 'from a file that someone exported', () => enterForFile({ name: 'import' })),
    ),
  );
}

/**
 * Makes the body of a page that is about the routine that its id names.
 * @param {(routine: Routine, page: Page) => Child[]} view
 * @returns {(state: State, page: Page) => Child[]}
 */
export function aboutRoutine(view) {
  return ({ routines }, page) => {
    const routine = routines.find(({ name }) => name === page.id);
    return routine ? [heading(routine), ...view(routine, page)] : [h('p.note', {}, 'This routine has been deleted.')];
  };
}

export const routinePage = aboutRoutine((routine) => {
  const { name, values, schedule, steps } = routine;
  const hasValues = Object.keys(values).length > 0;
  return [
    form(
      'form.stack',
      (typed) => start({ routine: name, values: changed(routine, typed) }),
      valueFields(values),
      h(
        'div.bar',
        {},
        notice(),
        hasValues && button('plain', { onclick: (event) => keepValues(name, event.currentTarget.form) }, 'Keep values'),
        button('primary', { type: 'submit' }, 'Run routine'),
      ),
    ),
    h(
      'ul.rows',
      {},
      row('clock', 'Schedule', schedule ? inWords(schedule.cron) : 'run it at set times', () =>
        enter({ name: 'schedule', id: name }),
      ),
      hasValues &&
        row('table', 'Run on a list', 'once for each row of a CSV file', () =>
          enterForFile({ name: 'list', id: name }),
        ),
      row('export', 'Export', 'a file with its steps and values, and no secret', () =>
        act('popup.export_routine', { name }, saveFile),
      ),
    ),
    h('div', {}, h('details.more', {}, h('summary', {}, count(steps.length, 'step')), outline(steps)), newValue(name)),
    deletion(routine),
  ];
});

/** @param {Pick<Routine, 'name' | 'task' | 'start'>} routine */
function heading({ name, task, start }) {
  return h(
    'div.task',
    {},
    h('h2.question', {}, name),
    h('p.task-text', {}, withBlanks(task)),
    h('p.hint', {}, hostOf(start)),
  );
}

/**
 * @param {string} name
 * @param {HTMLFormElement} fields
 */
function keepValues(name, fields) {
  if (!fields.reportValidity()) return;
  const values = Object.fromEntries(new FormData(fields));
  act('popup.keep_values', { name, values }, () => update({ notice: 'Kept' }));
}

/** @param {string} name of the routine */
function newValue(name) {
  return h(
    'details.more',
    {},
    h('summary', {}, 'Add a value'),
    form(
      'form.stack',
      ({ key, words }, fields) => act('popup.add_value', { name, key, words }, () => fields.reset()),
      field('Words of the task that can change', { id: 'new-words', name: 'words', required: true }),
      field('What to call them', { id: 'new-key', name: 'key', required: true }),
      h('div.choices', {}, button('plain', { type: 'submit' }, 'Add value')),
    ),
  );
}

/** @param {Routine} routine */
function deletion({ name, schedule }) {
  /** @param {Page | undefined} page */
  const ask = (page) => () => {
    deleting = page;
    update();
    // The question takes the focus, and never its Delete button, which a held key would press.
    document.getElementById('deletion')?.focus();
  };
  if (deleting !== app.page)
    return h('p', {}, button('link', { id: 'deletion', onclick: ask(app.page) }, 'Delete routine'));
  return h(
    'div.note.stack',
    { id: 'deletion', role: 'group', 'aria-label': 'Delete the routine', tabindex: -1 },
    h('p', {}, `Delete ${name}${schedule ? ' and its schedule' : ''}? This cannot be undone.`),
    h(
      'div.choices',
      {},
      button('plain', { onclick: ask(undefined) }, 'Keep it'),
      button(
        'plain',
        { onclick: (event) => event.detail < 2 && act('popup.delete_routine', { name }, () => go({ name: 'home' })) },
        'Delete',
      ),
    ),
  );
}

/** A text field would drop the line breaks of a value. @param {Record<string, string>} values */
export function valueFields(values) {
  return Object.entries(values).map(([name, value]) => {
    const props = { id: `value-${encodeURIComponent(name)}`, name, required: true };
    if (!value.includes('\n')) return field(name, { ...props, value });
    return h(
      'div.field',
      { key: props.id },
      h('label', { for: props.id }, name),
      h('textarea', { ...props, rows: 3 }, value),
    );
  });
}

/**
 * Returns the typed values that are not the routine's own.
 * @param {Routine} routine
 * @param {Record<string, string>} typed
 */
export function changed({ values }, typed) {
  return Object.fromEntries(
    Object.keys(values).flatMap((key) => (typed[key] === values[key] ? [] : [[key, typed[key]]])),
  );
}

/** @param {string[]} steps */
export function outline(steps) {
  return h(
    'ol.numbered',
    {},
    steps.map((step) => h('li', {}, withBlanks(step))),
  );
}

/** @param {string} text */
export function withBlanks(text) {
  return text.replace(/\{\{(.+?)\}\}/g, '‹$1›');
}

/**
 * A checkbox. It has no name, which a routine's value might share.
 * @param {string} id
 * @param {string} label
 * @param {boolean} [checked]
 */
export function tick(id, label, checked) {
  return h('label.tick', {}, h('input', { id, type: 'checkbox', checked }), label);
}

/** @param {string} id */
export function isTicked(id) {
  return document.querySelector(`#${id}:checked`) !== null;
}

/** What the last button did, beside it. */
export function notice() {
  return h('p.saved', { 'data-tone': 'good' }, app.notice && [icon('check'), app.notice]);
}

/** @type {(name: string, title: string, hint: string, onclick: () => unknown) => Child} */
const row = (name, title, hint, onclick) =>
  h(
    'li.row',
    { key: title, 'data-tone': 'quiet' },
    h(
      'button.row-main',
      { type: 'button', onclick },
      h('span.disc', {}, icon(name)),
      h('span.row-title', {}, title),
      h('span.hint', {}, hint),
    ),
  );
