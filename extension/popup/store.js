// All that the popup knows, and the ways to change it.

import { midSettings } from './draft.js';
import { call } from './host.js';

/** @import {Tab} from './tab.js' */
/** @import {Link, Run, State} from './types.js' */

/**
 * @typedef {object} Page
 * @property {string} name a key of PAGES in views/pages.js
 * @property {string} [id] what it shows, such as a run
 * @property {Page} [from] where Back leads, if not home
 */

export const app = {
  link: /** @type {Link} */ ({ status: 'connecting' }),
  state: /** @type {State | undefined} */ (undefined),
  tab: /** @type {Tab | undefined} */ (undefined),
  /** Undefined until the first state says where to open. */
  page: /** @type {Page | undefined} */ (undefined),
  useTab: true,
  /** It outlives the popup, which closes at any click outside it. */
  lookOnly: localStorage.getItem('look-only') === 'true',
  /** The runs that were opened from the history, and that the state may lack. @type {Map<string, Run>} */
  older: new Map(),
  /** Whether the icon is in the toolbar. */
  pinned: true,
  /** The keyboard shortcut that opens the popup. */
  shortcut: '',
  /** The methods whose replies are awaited. */
  busy: /** @type {Set<string>} */ (new Set()),
  /** Whether the cards on show have stood still long enough to be answered. */
  armed: false,
  /** The card that was given a yes too soon. */
  tooSoon: '',
  error: '',
  notice: '',
};

let render = () => {};

/** @param {() => void} listener */
export function onUpdate(listener) {
  render = listener;
}

/** @param {Partial<typeof app>} [change] */
export function update(change) {
  Object.assign(app, change);
  render();
}

/** @param {Page} page */
export function go(page) {
  midSettings.clear();
  update({ page, error: '', notice: '' });
}

/** Turns to a page from which Back leads to this one. @param {Page} page */
export function enter(page) {
  go({ ...page, from: app.page });
}

export function back() {
  go(app.page?.from ?? { name: 'home' });
}

/**
 * Calls the host for the person: not twice at once, and showing any error.
 * @param {string} method
 * @param {object} params
 * @param {(result: any) => void} [then] what to do if it worked
 */
export async function act(method, params, then) {
  if (app.busy.has(method)) return;
  app.busy.add(method);
  update({ error: '', notice: '' });
  try {
    const result = await call(method, params);
    then?.(result);
  } catch (error) {
    app.error = /** @type {Error} */ (error).message;
  }
  app.busy.delete(method);
  update();
}

/** @param {string | undefined} id */
export function findRun(id = '') {
  return app.state?.runs.find((run) => run.id === id) ?? app.older.get(id);
}

/** @param {string} id */
export function showRun(id) {
  go({ name: 'run', id });
}

/**
 * Starts a task or a routine, and turns to its page.
 * @param {object} params
 */
export function start(params) {
  return act('popup.start', { ...params, read_only: app.lookOnly }, ({ run }) => showRun(run));
}

/** @param {boolean} lookOnly */
export function setLookOnly(lookOnly) {
  localStorage.setItem('look-only', String(lookOnly));
  update({ lookOnly });
}
