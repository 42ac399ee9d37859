// The stored secrets: passwords that errand types by name, and that no model sees.

import { h } from '../dom.js';
import { draft, midSettings } from '../draft.js';
import { act, update } from '../store.js';
import { button, field, form, settingRow } from './parts.js';

/** @import {Secret} from '../types.js' */

/** The secret that is being added, less its value. */
export const adding = draft('secret', /** @type {Secret | undefined} */ (undefined));

/** @param {Secret[]} secrets */
export function secretList(secrets) {
  const next = adding.read();
  return h(
    'div.stack',
    {},
    secrets.length > 0 && h('ul.rows', {}, secrets.map(row)),
    next
      ? addForm(next, secrets)
      : h(
          'p.hint',
          {},
          'errand types a secret by its name, on one site only, and no model sees it. ',
          button('link', { onclick: begin }, 'Add a secret'),
        ),
  );
}

/** @param {Secret} secret */
function row({ name, origin }) {
  return settingRow('lock', name, origin, 'Delete', name, () => act('popup.delete_secret', { name }));
}

function begin() {
  change({ name: '', origin: '' });
  document.getElementById('secret-name')?.focus();
}

/** @param {Secret} next */
function change(next) {
  adding.write(next);
  midSettings.write(true);
  update();
}

function end() {
  adding.clear();
  midSettings.clear();
  update();
}

/**
 * @param {Secret} next
 * @param {Secret[]} secrets
 */
function addForm(next, secrets) {
  /** @param {'name' | 'origin'} name */
  const bound = (name) => ({
    id: `secret-${name}`,
    name,
    required: true,
    value: next[name],
    oninput: (/** @type {any} */ event) => change({ ...next, [name]: event.target.value }),
  });
  const replaces = secrets.some(({ name }) => name === next.name);
  return form(
    'form.stack',
    (values) => act('popup.set_secret', values, end),
    field('Name', { placeholder: 'shop-password', ...bound('name') }, 'A task calls it by this.'),
    field('Site', { placeholder: 'login.example.com', ...bound('origin') }, 'It is typed nowhere else.'),
    field('Value', { id: 'secret-value', name: 'value', type: 'password', required: true }),
    h(
      'div.choices',
      {},
      button('plain', { onclick: end }, 'Cancel'),
      button('primary', { type: 'submit' }, replaces ? 'Replace the secret' : 'Store the secret'),
    ),
  );
}
