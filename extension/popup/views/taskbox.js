// The box where a task is typed and given a place to start.

import { h } from '../dom.js';
import { app, enter, setLookOnly, start, update } from '../store.js';
import { chooserName, hostOf } from '../words.js';
import { attachButton, attached, attachedRows, attaching, takesFiles } from './attach.js';
import { button, form, icon } from './parts.js';

/** @import {Tab} from '../tab.js' */
/** @import {Settings} from '../types.js' */

// Chrome closes the popup at any click outside it, so the draft has to outlive the page.
const DRAFT = 'draft';

const EXAMPLES = {
  steps: 'Open Billing, cancel the subscription and confirm the page says cancelled',
  ownWords: 'How much was my last invoice?',
};

/** @param {Settings} settings */
export function taskBox(settings) {
  const tab = app.useTab ? app.tab : undefined;
  return form(
    'form.taskbox',
    ({ task, address }) => submit(task, tab, address),
    h('label.prompt', { for: 'task' }, 'What should errand do?'),
    h(
      'div.box',
      takesFiles,
      h(
        'textarea',
        {
          id: 'task',
          name: 'task',
          rows: 3,
          placeholder: settings.chooser === 'built-in' ? EXAMPLES.steps : EXAMPLES.ownWords,
          oninput: (event) => localStorage.setItem(DRAFT, event.target.value),
          onkeydown: submitOnEnter,
        },
        localStorage.getItem(DRAFT),
      ),
      app.tab && tabChoice(app.tab),
      !tab && startField(),
      lookOnlyChoice(),
      attachedRows(),
    ),
    h(
      'div.bar',
      {},
      button(
        'link',
        { title: 'Change the model', onclick: () => enter({ name: 'settings' }) },
        settings.problem ? 'The model needs attention' : chooserName(settings.chooser),
      ),
      attachButton(),
      button('primary', { type: 'submit', 'aria-disabled': app.busy.has('popup.start') }, 'Run', icon('run')),
    ),
  );
}

/**
 * @param {string} task
 * @param {Tab | undefined} tab
 * @param {string | undefined} address
 */
async function submit(task, tab, address) {
  if (!task.trim()) {
    update({ error: 'Type a task first.' });
    document.getElementById('task')?.focus();
    return;
  }
  await attaching;
  const files = attached.read();
  // The address goes with the tab, so that the host borrows only what the person was shown.
  const starting = start({ task, tab: tab?.id, start: tab?.url ?? address, files: files.map(({ id }) => id) });
  // The popup may close before the reply, when its tab is borrowed.
  localStorage.removeItem(DRAFT);
  attached.clear();
  await starting;
  if (app.error) {
    localStorage.setItem(DRAFT, task);
    attached.write(files);
    update();
  }
}

/** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
function submitOnEnter(event) {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat) event.target.form?.requestSubmit();
}

/** @param {Tab} tab */
function tabChoice(tab) {
  return h(
    'label.place',
    {},
    h('input', {
      id: 'use-tab',
      type: 'checkbox',
      checked: app.useTab,
      onchange: (event) => update({ useTab: event.target.checked }),
    }),
    h('strong', {}, 'Use this tab'),
    h('span.hint', { title: tab.title }, hostOf(tab.url), tab.title && ` · ${tab.title}`),
  );
}

function lookOnlyChoice() {
  return h(
    'label.place',
    { key: 'look-only' },
    h('input', {
      id: 'look-only',
      type: 'checkbox',
      checked: app.lookOnly,
      onchange: (event) => setLookOnly(event.target.checked),
    }),
    h('strong', {}, 'Look only'),
    h('span.hint', {}, 'send nothing that changes anything'),
  );
}

function startField() {
  return h(
    'label.place',
    { key: 'start' },
    icon('globe'),
    h('strong', {}, 'Start at'),
    h('input', {
      id: 'start',
      name: 'address',
      type: 'text',
      inputmode: 'url',
      autocomplete: 'off',
      spellcheck: 'false',
      placeholder: 'an address, unless the task names one',
    }),
  );
}
