// What a person needs on the way to a first finished task.

import { h } from '../dom.js';
import { app, enter } from '../store.js';
import { chooserName } from '../words.js';
import { button, icon, section } from './parts.js';

/** @import {Child} from '../dom.js' */
/** @import {Settings} from '../types.js' */

const PROMISES = [
  ['pointer', 'It presses only what the page offers', 'and works in its own window while you carry on.'],
  ['shield', 'It asks before anything final,', 'such as paying, sending or deleting.'],
  ['quote', 'It proves the result', 'in the page’s own words, or says that it cannot.'],
];

const HOW_TO_PIN = 'Click the puzzle piece in the toolbar, then the pin beside errand.';

/** @param {Settings} settings */
export function welcome({ chooser }) {
  const hasModel = !!chooser && chooser !== 'built-in';
  return [
    section(
      'Get started',
      h(
        'ul.start',
        {},
        item(app.pinned, 'Pin errand', !app.pinned && `${HOW_TO_PIN} Its icon then shows when errand needs you.`),
        hasModel
          ? item(true, 'Choose a model', chooserName(chooser))
          : item(false, button('link', { onclick: toSettings }, 'Choose a model'), withoutModel()),
      ),
    ),
    section(
      'How errand works',
      h(
        'ul.promises',
        {},
        PROMISES.map(([name, lead, rest]) => h('li', {}, icon(name), h('p', {}, h('strong', {}, lead), ` ${rest}`))),
      ),
    ),
  ];
}

const toSettings = () => enter({ name: 'settings' });

/** @type {(done: boolean, what: Child, hint: Child) => Child} */
const item = (done, what, hint) =>
  h(
    'li.step',
    { 'data-tone': done ? 'good' : 'quiet' },
    icon(done ? 'ticked' : 'unticked'),
    h('p', {}, what, done && h('span.unseen', {}, ' (done)')),
    hint && h('p.hint', {}, hint),
  );

function withoutModel() {
  return h(
    'span',
    {},
    'With none, errand follows only steps that name their controls, as in “click Billing”.',
    ' Or show it once: ',
    button('link', { onclick: () => enter({ name: 'record' }) }, 'record a task'),
    '.',
  );
}

export function noModelAdvice() {
  return h(
    'p.hint',
    {},
    'Tasks in your own words need a model: ',
    button('link', { onclick: toSettings }, 'add one'),
    '. ',
    withoutModel(),
  );
}

/** For a run under way, since an icon that is not pinned shows no badge. */
export function pinAdvice() {
  return !app.pinned && h('p.hint.pin', {}, `Pin errand to see when it needs you. ${HOW_TO_PIN}`);
}
