// The line under a result where the person says what to do next.

import { h } from '../dom.js';
import { draft } from '../draft.js';
import { act, app, showRun, update } from '../store.js';
import { form, icon } from './parts.js';

/** @import {Run} from '../types.js' */

const typed = draft('follow-up', { run: '', task: '' });

/** @param {Run} run */
export function followUp(run) {
  const last = typed.read();
  return form(
    'form.follow-up',
    ({ task }) => submit(run, task),
    h(
      'div.box',
      { key: run.id },
      h('input', {
        id: 'follow-up',
        name: 'task',
        type: 'text',
        required: true,
        autocomplete: 'off',
        'aria-label': 'Follow up',
        placeholder: app.lookOnly ? 'Follow up, looking only' : 'Follow up from here',
        value: last.run === run.id ? last.task : '',
        oninput: (event) => typed.write({ run: run.id, task: event.target.value }),
      }),
      h('button.square', { type: 'submit', 'aria-label': 'Run the follow-up', title: 'Run' }, icon('run')),
    ),
  );
}

/**
 * @param {Run} run
 * @param {string} task
 */
async function submit({ id }, task) {
  const starting = act('popup.follow_up', { run: id, task, read_only: app.lookOnly }, ({ run }) => showRun(run));
  // The popup may close before the reply, when its tab is borrowed.
  typed.clear();
  await starting;
  if (app.error) {
    typed.write({ run: id, task });
    update();
  }
}
