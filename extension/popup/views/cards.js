// Cards are the questions that only the person can answer.

import { h } from '../dom.js';
import { act, app, update } from '../store.js';
import { clock, sentence, splitQuestion, standing } from '../words.js';
import { button, field, form, icon } from './parts.js';

/** @import {Child} from '../dom.js' */
/** @import {Pause, Request, Run} from '../types.js' */

/** @typedef {(verb: 'approve' | 'resume' | 'deny', value?: string) => unknown} Answer */

/**
 * @param {Run} run
 * @param {Pause} pause
 */
export function pauseCard(run, pause) {
  /** @type {Answer} */
  const answer = (verb, value) => act('run.answer', { run: run.id, pause: pause.id, verb, value });
  const show = button('plain', { onclick: () => act('popup.show', { run: run.id }) }, 'Show the tab');
  const head = { ...standing(run), ...pause, question: questionOf(pause) };
  switch (pause.need) {
    case 'login':
    case 'code':
    case 'bot_check':
      return card(
        head,
        pause.again && h('p.hint', {}, 'errand looked again, and the page still asks for it.'),
        choices(
          show,
          yesButton('primary', 'Resume', () => answer('resume')),
        ),
      );
    case 'site':
      return card(
        head,
        facts(siteFact(pause), ['Details', list(pause.details)]),
        consentChoices(
          () => answer('deny'),
          () => answer('approve'),
          () => act('popup.always', { run: run.id, pause: pause.id }),
        ),
      );
    case 'value':
      return card(head, facts(siteFact(pause)), valueForm(answer, show));
    default:
      return card(
        head,
        ...approval(pause, answer),
        pause.standing &&
          yesButton('link', 'Approve, and don’t ask again for this on this site', () =>
            act('run.answer', { run: run.id, pause: pause.id, verb: 'approve', always: true }),
          ),
      );
  }
}

/** The site has a line of its own. @param {Pause} pause */
const questionOf = ({ question, site }) => question.replace(` on ${site}?`, '?');

/**
 * @param {Pause} pause
 * @param {Answer} answer
 * @param {string} [asker]
 */
function approval(pause, answer, asker) {
  const { control, verdict, picture, details } = pause;
  return [
    picture &&
      h('img.picture', {
        src: `data:image/jpeg;base64,${picture.jpeg}`,
        width: picture.width,
        height: picture.height,
        alt: 'The control, as it is on the page',
      }),
    facts(
      siteFact(pause),
      ['Control', control && describe(control)],
      ['Details', list(details)],
      ['Reason', verdict && sentence(verdict.reason)],
      ['Asked by', asker],
    ),
    choices(
      button('plain', { onclick: () => answer('deny') }, 'Deny'),
      yesButton('primary', 'Approve', () => answer('approve')),
    ),
  ];
}

/** @param {NonNullable<Pause['control']>} control */
function describe({ role, name, context }) {
  return h(
    'span',
    {},
    name ? ['“', h('bdi', {}, name), '” '] : 'Nameless ',
    role,
    context && h('span.context', {}, context),
  );
}

/**
 * @param {Answer} answer
 * @param {Child} show
 */
function valueForm(answer, show) {
  return form(
    'form.stack',
    ({ value }) => answer('resume', value),
    field(
      'Your answer',
      { id: 'answer', name: 'value', required: true },
      'A model may see it, so give no password here.',
    ),
    choices(show, button('primary', { type: 'submit' }, 'Resume')),
  );
}

/** @param {Request} request */
export function requestCard(request) {
  const borrow = request.kind === 'borrow';
  /** @param {'no' | 'once' | 'always'} answer */
  const reply = (answer) => () => act('popup.consent', { id: request.id, answer });
  const asker = `${request.remote ? 'Another program' : 'Your shell'}, as “${request.session}”`;
  if (request.pause) {
    const head = { ...request, icon: 'shield', label: 'Needs your approval', question: questionOf(request.pause) };
    return card(head, ...approval(request.pause, (verb) => reply(verb === 'approve' ? 'once' : 'no')(), asker));
  }
  return card(
    {
      ...request,
      icon: borrow ? 'tab' : 'globe',
      label: 'Needs your consent',
      question: borrow ? 'Lend this tab?' : 'Allow this site?',
    },
    facts(['Tab', request.title], siteFact(request), ['Asked by', asker]),
    h(
      'p.hint',
      {},
      borrow
        ? 'It moves to the Agent Window, and comes back after.'
        : 'errand would read and act on it, signed in as you.',
    ),
    consentChoices(reply('no'), reply('once'), reply('always')),
  );
}

/** @type {(no: () => unknown, once: () => unknown, always: () => unknown) => Child} */
const consentChoices = (no, once, always) =>
  choices(
    button('plain', { onclick: no }, 'Deny'),
    yesButton('plain', 'Always allow', always),
    yesButton('primary', 'Allow once', once),
  );

/**
 * A button that says yes. It ignores input that was meant for whatever was
 * there before: a press before the card has stood still for a moment, a key
 * that is being held down, and the second click of a double one.
 * @param {'primary' | 'plain' | 'link'} look
 * @param {string} label
 * @param {() => unknown} yes
 */
function yesButton(look, label, yes) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.repeat && event.key !== 'Tab') event.preventDefault();
  };
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = (event) => {
    if (app.armed && event.detail < 2) yes();
    else if (!app.armed) update({ tooSoon: event.currentTarget.closest('.card')?.id });
  };
  return button(look, { 'aria-disabled': !app.armed, onkeydown, onclick }, label);
}

/**
 * @param {{id: string, icon: string, label: string, question: string, expires?: string}} head
 * @param {...Child} body
 */
function card(head, ...body) {
  const id = `card-${head.id}`;
  const [question, more] = splitQuestion(sentence(head.question));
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
    h('h2.question', { id: `${id}-question` }, question),
    more && h('p', {}, more),
    ...body,
    app.tooSoon === id &&
      h('p.hint', { role: 'alert' }, 'That press did not count, since this had only just come into view. Press again.'),
  );
}

/** @param {string[]} [lines] */
function list(lines) {
  return (
    lines &&
    h(
      'ul',
      {},
      lines.map((line) => h('li', {}, line)),
    )
  );
}

/** @param {...Child} buttons */
function choices(...buttons) {
  return h('div.choices', {}, buttons);
}

/**
 * @param {{site?: string}} about
 * @returns {[string, Child]}
 */
function siteFact({ site }) {
  return ['Site', site && h('strong', {}, site)];
}

/** @param {...[string, Child]} rows those without a value are left out */
function facts(...rows) {
  const terms = rows.flatMap(([name, value]) => (value ? [h('dt', {}, name), h('dd', {}, value)] : []));
  return terms.length > 0 && h('dl.facts', {}, terms);
}
