// The whole popup: a header, the page in view, and whatever waits for an answer.

import { h } from '../dom.js';
import { app, back, enter, findRun, showRun } from '../store.js';
import { inToolbar, openPanel } from '../surface.js';
import { sentence, standing } from '../words.js';
import { requestCard } from './cards.js';
import { PAGES } from './pages.js';
import { icon, iconButton, withCode } from './parts.js';
import { troublePage } from './trouble.js';

/** @import {Child} from '../dom.js' */
/** @import {Run, State} from '../types.js' */

/** The run whose page is in view. */
export function shownRun() {
  const { page } = app;
  return page?.name === 'run' ? findRun(page.id) : undefined;
}

/** Requests show one at a time: the one that a notification named, or else the oldest. */
export function shownRequest() {
  const requests = app.state?.requests ?? [];
  return requests.find((request) => `#${request.id}` === location.hash) ?? requests.at(0);
}

/** @returns {Child[]} */
export function frame() {
  const { state } = app;
  const run = shownRun();
  const request = shownRequest();
  const page = app.page ?? { name: 'home' };
  const name = state ? page.name : 'trouble';
  return [
    header(name),
    h(
      'main',
      { key: `${name} ${page.id}`, id: 'page', 'data-page': name, tabindex: run ? 0 : -1 },
      app.error && h('p.note.error', { role: 'alert', 'data-tone': 'bad' }, withCode(sentence(app.error))),
      state?.problem && h('p.note', { 'data-tone': 'bad' }, withCode(sentence(state.problem))),
      request && requestCard(request),
      state && name !== 'home' && waitingElsewhere(state, run),
      state ? PAGES[name].body(state, page) : troublePage(app.link),
    ),
    state && PAGES[name].footer?.(state, page),
    h('p.unseen', { role: 'status' }, news(run)),
  ];
}

/** @param {string} name of the page */
function header(name) {
  const inner = name !== 'home' && name !== 'trouble';
  return h(
    'header',
    {},
    inner
      ? iconButton('back', 'Back', back)
      : h('img.logo', { src: '../icons/icon.svg', alt: '', width: 22, height: 22 }),
    h('h1', {}, PAGES[name]?.title ?? 'errand'),
    inToolbar() && iconButton('panel', 'Open as a side panel', openPanel),
    (name === 'home' || name === 'run') && iconButton('settings', 'Settings', () => enter({ name: 'settings' })),
  );
}

/**
 * Points to a paused run that is not in view.
 * @param {State} state
 * @param {Run | undefined} shown
 */
function waitingElsewhere(state, shown) {
  const run = state.runs.find((r) => r.pause && r !== shown);
  return (
    run &&
    h(
      'button.note.elsewhere',
      { type: 'button', 'data-tone': 'ask', onclick: () => showRun(run.id) },
      h('span.row-title', {}, `${standing(run).label}: ${run.task}`),
      icon('run'),
    )
  );
}

/**
 * What a screen reader is told as things change.
 * @param {Run | undefined} run
 */
function news(run) {
  if (shownRequest()) return 'Needs your consent';
  if (!run) return app.notice;
  return run.pause || run.ended ? standing(run).label : (run.steps.at(-1)?.summary ?? 'Working');
}
