// The page that sets when a routine runs.

import { h } from '../dom.js';
import { act, back, update } from '../store.js';
import { DAYS, fromCron, inWords, REPEATS, toCron, WEEKDAYS } from '../times.js';
import { button, field, form } from './parts.js';
import { aboutRoutine, changed, isTicked, tick, valueFields } from './routines.js';

/** @import {Page} from '../store.js' */
/** @import {Times} from '../times.js' */
/** @import {Routine, Schedule} from '../types.js' */

/** What the person has picked on each visit to the page. @type {WeakMap<Page, Times>} */
const picked = new WeakMap();

export const schedulePage = aboutRoutine((routine, page) => {
  const { name, schedule } = routine;
  const times = picked.get(page) ?? fromCron(schedule?.cron);
  picked.set(page, times);
  /** @param {keyof Times} part */
  const bind = (part) => ({
    id: `times-${part}`,
    /** @param {{target: HTMLInputElement}} event */
    oninput: (event) => {
      times[part] = event.target.value;
      update();
    },
  });
  const repeats = Object.entries(REPEATS).map(([key, { label }]) => [key, label]);
  return [
    schedule && standing(schedule),
    form(
      'form.stack',
      (typed) => save(routine, times, typed),
      menu('Repeat', bind('every'), repeats, times.every),
      h(
        'div.pair',
        {},
        times.every === 'week' && menu('On', bind('weekday'), WEEKDAYS, times.weekday),
        times.every === 'month' && menu('On', bind('day'), DAYS, times.day),
        REPEATS[times.every].days && field('At', { ...bind('at'), type: 'time', required: true, value: times.at }),
        times.every === 'cron' &&
          field(
            'Cron line',
            { ...bind('cron'), required: true, value: times.cron },
            'Minute, hour, day, month and weekday.',
          ),
      ),
      valueFields({ ...routine.values, ...schedule?.values }),
      routine.look_up && tick('when-changed', 'Tell me only when the result has changed', schedule?.when_changed),
      h(
        'p.hint',
        {},
        'It runs while this browser is open, and makes up a missed run at the next start. ',
        'Anything that cannot be undone waits for your approval.',
      ),
      h(
        'div.choices',
        {},
        schedule && button('plain', { onclick: () => act('popup.unschedule', { name }, back) }, 'Remove schedule'),
        button('primary', { type: 'submit' }, 'Save schedule'),
      ),
    ),
  ];
});

/**
 * @param {Routine} routine
 * @param {Times} times
 * @param {Record<string, string>} typed
 */
function save(routine, times, typed) {
  const when_changed = isTicked('when-changed');
  act(
    'popup.schedule',
    { name: routine.name, cron: toCron(times), values: changed(routine, typed), when_changed },
    back,
  );
}

/** @param {Schedule} schedule */
function standing({ cron, next, running, elsewhere }) {
  const time = new Date(next).toLocaleString([], { dateStyle: 'full', timeStyle: 'short' });
  return h(
    'p.note',
    {},
    `${inWords(cron)}. `,
    running ? 'A run has begun.' : `The next run is on ${time}.`,
    elsewhere && ` It runs in another browser, ${elsewhere}. Saving moves it to this one.`,
  );
}

/**
 * @param {string} label
 * @param {import('../dom.js').Props & {id: string}} props
 * @param {string[][]} options each a value and its name
 * @param {string} chosen
 */
function menu(label, props, options, chosen) {
  return h(
    'div.field',
    { key: props.id },
    h('label', { for: props.id }, label),
    h(
      'select',
      props,
      options.map(([value, name]) => h('option', { value, selected: value === chosen }, name)),
    ),
  );
}
