// Cards are the questions that only the person can answer.

import { h } from '../dom.js';
import { act, app } from '../store.js';
import { clock, sentence } from '../words.js';
import { button, field, form, icon } from './parts.js';

/** @import {Child, Props} from '../dom.js' */
/** @import {Pause, Request, Run} from '../types.js' */

/** @typedef {(answer: {approve: boolean, value?: string}) => unknown} Answer */

/**
 * @param {Run} run
 * @param {Pause} pause
 */
export function pauseCard(run, pause) {
  /** @type {Answer} */
  const answer = (reply) => act('answer', { run: run.id, pause: pause.id, ...reply });
  if (pause.kind === 'login') return loginCard(run, pause, answer);
  if (pause.kind === 'value') return valueCard(pause, answer);
  return approvalCard(pause, answer);
}

/**
 * @param {Pause} pause
 * @param {Answer} answer
 */
function approvalCard(pause, answer) {
  const { control, verdict, picture } = pause;
  const name = control && (control.name ? `“${control.name}”` : 'Nameless');
  return card(
    { id: pause.id, icon: 'shield', label: 'Needs your approval', question: pause.question, expires: pause.expires },
    picture &&
      h('img.picture', {
        src: `data:image/jpeg;base64,${picture.jpeg}`,
        width: picture.width,
        height: picture.height,
        alt: 'The control, as it is on the page',
      }),
    facts(
      ['Site', pause.site && h('strong', {}, pause.site)],
      ['Control', control && `${name} ${control.role}${control.context ? `, in ${control.context}` : ''}`],
      [verdict?.risk === 'uncertain' ? 'Unsure' : 'Reason', verdict && sentence(verdict.reason)],
    ),
    h(
      'div.choices',
      {},
      button('plain', { onclick: () => answer({ approve: false }) }, 'Deny'),
      button(
        'primary',
        deliberate(() => answer({ approve: true })),
        'Approve',
      ),
    ),
  );
}

/**
 * @param {Run} run
 * @param {Pause} pause
 * @param {Answer} answer
 */
function loginCard(run, pause, answer) {
  return card(
    { id: pause.id, icon: 'lock', label: 'Needs you on the page', question: pause.question, expires: pause.expires },
    facts(['Site', pause.site && h('strong', {}, pause.site)]),
    h('p.hint', {}, 'errand waits, and reads nothing, until you continue.'),
    h(
      'div.choices',
      {},
      button('plain', { onclick: () => act('show', { run: run.id }) }, 'Show the tab'),
      button(
        'primary',
        deliberate(() => answer({ approve: true })),
        'Continue',
      ),
    ),
  );
}

/**
 * @param {Pause} pause
 * @param {Answer} answer
 */
function valueCard(pause, answer) {
  return card(
    { id: pause.id, icon: 'question', label: 'Needs an answer', question: pause.question, expires: pause.expires },
    facts(['Site', pause.site && h('strong', {}, pause.site)]),
    form(
      'form.stack',
      ({ value }) => answer({ approve: true, value }),
      field(
        'Your answer',
        { id: 'answer', name: 'value', required: true },
        'It is kept with the run and a model may see it, so give no password here.',
      ),
      h('div.choices', {}, button('primary', { type: 'submit' }, 'Continue')),
    ),
  );
}

/** @param {Request} request */
export function requestCard(request) {
  const borrow = request.kind === 'borrow';
  /** @type {(allow: boolean, standing?: boolean) => unknown} */
  const answer = (allow, standing) => act('consent', { id: request.id, allow, standing });
  return card(
    {
      id: request.id,
      icon: borrow ? 'tab' : 'globe',
      label: 'Needs your consent',
      question: borrow ? 'Lend this tab?' : `Allow ${request.site}?`,
      expires: request.expires,
    },
    facts(['Tab', request.title], ['Site', h('strong', {}, request.site)], ['For', request.session]),
    h(
      'p.hint',
      {},
      borrow
        ? 'It moves to the Agent Window as it is, and comes back afterwards.'
        : 'errand would read and act on this site, signed in as you.',
    ),
    h(
      'div.choices',
      {},
      button('plain', { onclick: () => answer(false) }, 'Deny'),
      button(
        'plain',
        deliberate(() => answer(true, true)),
        'Always allow',
      ),
      button(
        'primary',
        deliberate(() => answer(true)),
        'Allow once',
      ),
    ),
  );
}

/**
 * The props of a button that says yes. It ignores input that was meant for
 * whatever was there before: a press before the card has stood still for a
 * moment, a key that is being held down, and the second click of a double one.
 * @param {() => unknown} yes
 * @returns {Props}
 */
function deliberate(yes) {
  return {
    'aria-disabled': !app.armed,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.repeat && event.key !== 'Tab') event.preventDefault();
    },
    onclick: (/** @type {MouseEvent} */ event) => {
      if (app.armed && event.detail < 2) yes();
    },
  };
}

/**
 * @param {{id: string, icon: string, label: string, question: string, expires?: string}} head
 * @param {...Child} body
 */
function card(head, ...body) {
  const id = `card-${head.id}`;
  return h(
    'div.card',
    { id, role: 'group', 'aria-labelledby': `${id}-question`, 'data-tone': 'ask', tabindex: -1 },
    h(
      'p.eyebrow',
      {},
      icon(head.icon),
      head.label,
      head.expires && h('span.aside', {}, `until ${clock(head.expires)}`),
    ),
    h('h2.question', { id: `${id}-question` }, sentence(head.question)),
    ...body,
  );
}

/** @param {...[string, Child]} rows those without a value are left out */
function facts(...rows) {
  const known = rows.filter(([, value]) => value);
  return (
    known.length > 0 &&
    h(
      'dl.facts',
      {},
      known.flatMap(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
    )
  );
}
