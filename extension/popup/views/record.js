// Teaching a routine by doing it once: before the recording, during it, and its review.

import { h } from '../dom.js';
import { act, app, enter, go, update } from '../store.js';
import { hostOf } from '../words.js';
import { button, field, form, icon, iconButton, section } from './parts.js';

/** @import {Child} from '../dom.js' */
/** @import {Recording, State} from '../types.js' */

const ADVICE = [
  ['pointer', 'Do the chore once,', 'as you always do. Only that tab is recorded, and those that it opens.'],
  ['quote', 'Point at the words', 'that prove it worked, or at a value that you want.'],
  ['again', 'errand replays it', 'with other values and with no model. It still asks before anything final.'],
];

/** Where to record if not in the tab on offer, and the routine that was just saved. */
const view = { elsewhere: false, saved: '' };

/** The way in from the home page, which also says that a recording is on. @param {Recording} [recording] */
export function recordRow(recording) {
  const [title, hint] = !recording
    ? ['Record a routine', 'Do a chore once, and errand can repeat it']
    : recording.stopped
      ? ['Save your recording', count(recording)]
      : [`Recording on ${hostOf(recording.start)}`, count(recording)];
  const onclick = () => {
    view.saved = '';
    enter({ name: 'record' });
  };
  return h(
    'li.row',
    { 'data-tone': recording ? 'bad' : 'quiet' },
    h(
      'button.row-main',
      { type: 'button', id: 'record', onclick },
      h('span.disc', {}, h('span.dot')),
      h('span.row-title', {}, title),
      h('span.hint', {}, hint),
    ),
  );
}

/** @param {Recording} recording */
const count = ({ steps }) => `${steps.length} ${steps.length === 1 ? 'step' : 'steps'}`;

/** @param {State} state @returns {Child[]} */
export function recordPage({ recording }) {
  if (!recording) return view.saved ? savedPage() : startPage();
  const cautions = recording.cautions.map((text) => h('p.note', { 'data-tone': 'ask' }, text));
  return recording.stopped ? [...cautions, reviewForm(recording), steps(recording)] : livePage(recording, cautions);
}

function startPage() {
  const tab = view.elsewhere ? undefined : app.tab;
  const toggle = () => {
    view.elsewhere = !view.elsewhere;
    update();
  };
  return [
    h(
      'ul.promises',
      {},
      ADVICE.map(([name, lead, rest]) => h('li', {}, icon(name), h('p', {}, h('strong', {}, lead), ` ${rest}`))),
    ),
    form(
      'form.stack',
      ({ start }) => act('record.start', tab ? { tab: tab.id } : { start }, makeWay),
      tab
        ? h('p.note', {}, 'In this tab: ', h('strong', {}, hostOf(tab.url)), tab.title && ` · ${tab.title}`)
        : field('Start at', { id: 'record-start', name: 'start', required: true, placeholder: 'example.com/account' }),
      h(
        'div.bar',
        {},
        app.tab ? button('link', { onclick: toggle }, tab ? 'Start at another address' : 'Use this tab') : h('span'),
        button('primary', { type: 'submit' }, h('span.dot'), 'Record'),
      ),
    ),
  ];
}

/** The toolbar's popup lies over the page, and would take the person's first click to close. */
function makeWay() {
  if (document.documentElement.dataset.surface === 'popup') window.close();
}

/** @param {Recording} recording @param {Child[]} cautions */
function livePage(recording, cautions) {
  const { pointing } = recording;
  const pointer = (/** @type {string} */ at, /** @type {string} */ label) =>
    button(
      'plain',
      {
        'aria-pressed': String(pointing === at),
        onclick: () => act('record.point', { at: pointing === at ? '' : at }, makeWay),
      },
      label,
    );
  const words = pointing
    ? `Click or select the ${pointing === 'proof' ? 'words that prove it worked' : 'value that you want'} in the page.`
    : `Recording on ${hostOf(recording.start)}. Do the chore in the tab with the red edge.`;
  return [
    h('p.note.recording', { role: 'status', 'data-tone': pointing ? 'ask' : 'bad' }, h('span.dot'), words),
    h('div.choices', {}, pointer('proof', 'Point at the proof'), pointer('value', 'Point at a value')),
    ...cautions,
    steps(recording),
  ];
}

/** @param {Recording} recording */
function steps({ steps }) {
  const rows = steps.map(({ id, summary, note }) =>
    h(
      'li',
      { key: id },
      h('p', {}, summary, note && h('span.hint', {}, note)),
      iconButton('cross', `Remove: ${summary}`, () => act('record.remove', { id })),
    ),
  );
  return section('Steps', rows.length > 0 ? h('ol.taught', {}, rows) : h('p.hint', {}, 'None so far.'));
}

/** @param {Recording} recording */
function reviewForm(recording) {
  const { name = '', values, secrets, suggestions } = recording;
  const hint = 'Small letters, digits, - and _';
  return h(
    'form.stack.review',
    { id: 'review', onsubmit: (/** @type {SubmitEvent} */ event) => save(event, recording) },
    field(
      'Name',
      { id: 'routine-name', name: 'name', value: name, required: true, pattern: '[a-z0-9_\\-]{1,64}' },
      hint,
    ),
    values.length > 0 && group('What may be different each time?', values.map(valueRow)),
    suggestions.length > 0 &&
      group('Which words prove that it worked?', [
        ...suggestions.map((line, i) => choice({ type: 'radio', name: 'proof', value: line, checked: i === 0 }, line)),
        choice({ type: 'radio', name: 'proof', value: '' }, 'None of these'),
      ]),
    secrets.length > 0 &&
      group('Passwords', [
        choice(
          { type: 'checkbox', name: 'secrets', checked: true },
          `Store as ${secrets.map((secret) => secret.name).join(' and ')}`,
        ),
        h('p.hint', {}, 'The routine holds only the name. Unless it is stored, a replay asks you to sign in.'),
      ]),
  );
}

/** @type {(legend: string, rows: Child[]) => Child} */
const group = (legend, rows) => h('fieldset', { key: legend }, h('legend', {}, legend), rows);

/** @type {(props: import('../dom.js').Props, label: string) => Child} */
const choice = (props, label) => h('label.option', { key: label }, h('input', props), h('span', {}, label));

/** @param {Recording['values'][number]} value */
function valueRow({ key, text, usual }) {
  return h(
    'div.value.field',
    { key: `${key} ${text}` },
    choice({ type: 'checkbox', name: `vary ${key}`, checked: usual }, text),
    h('input', {
      type: 'text',
      name: `name ${key}`,
      value: key,
      'aria-label': `Name for ${text}`,
      spellcheck: 'false',
    }),
  );
}

/** @param {SubmitEvent} event @param {Recording} recording */
function save(event, { values, suggestions }) {
  event.preventDefault();
  const given = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  const { name, proof } = given;
  if (app.state?.routines.some((routine) => routine.name === name))
    return update({
      error: `There is already a routine called ${name}. Choose another name, or delete that one first.`,
    });
  const keys = Object.fromEntries(values.map(({ key }) => [key, given[`vary ${key}`] ? given[`name ${key}`] : '']));
  const choices = { name, keys, proof, no_proof: suggestions.length > 0 && !proof, no_secrets: !given.secrets };
  return act('record.save', choices, (routine) => {
    view.saved = routine.name;
    act('popup.refresh', {});
  });
}

function savedPage() {
  const done = () => {
    view.saved = '';
    go({ name: 'home' });
  };
  return [
    h('p.note', { role: 'status', 'data-tone': 'good' }, 'Saved as ', h('strong', {}, view.saved), '.'),
    h('div.choices', {}, button('primary', { onclick: done }, 'Show my routines')),
  ];
}

/** @param {State} state */
export function recordFooter({ recording }) {
  if (!recording) return undefined;
  return h(
    'footer',
    {},
    h('p.hint', {}, count(recording)),
    button('plain', { key: 'discard', onclick: () => act('record.discard', {}) }, 'Discard'),
    recording.stopped
      ? button('primary', { key: 'save', type: 'submit', form: 'review' }, 'Save routine')
      : button('primary', { key: 'stop', onclick: () => act('record.stop', {}) }, icon('stop'), 'Stop'),
  );
}
