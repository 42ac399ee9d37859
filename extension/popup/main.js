// The popup: it draws the host's state and passes on what the person decides.
// The same page is the toolbar popup, the side panel, and a window of its own.

import { disarm, watchFocus } from './arming.js';
import { patch } from './dom.js';
import { midSettings } from './draft.js';
import { call, connect } from './host.js';
import { app, onUpdate, update } from './store.js';
import { watchTab } from './tab.js';
import { frame, shownRequest, shownRun } from './views/frame.js';
import { pageForFile } from './views/picker.js';

/** @import {Page} from './store.js' */
/** @import {Run, State} from './types.js' */

/** The page and the cards that the last render showed. */
let scene = '';

function render() {
  const { state } = app;
  if (state) app.page ??= pageForFile() ?? openingPage(state);
  const run = shownRun();
  const next = JSON.stringify([app.link.status, app.page, app.error, shownRequest()?.id, run?.pause?.id]);
  const changed = next !== scene;
  scene = next;
  if (changed) disarm();

  patch(document.body, frame());

  if (document.activeElement === document.body || (changed && document.activeElement?.id === 'page')) placeFocus();
  if (changed) document.querySelector('.card')?.scrollIntoView({ block: 'nearest' });
  else if (!run?.pause && document.activeElement?.id === 'page') followSteps();
  if (run) markSeen([run]);
  else if (state && app.page?.name === 'home') markSeen(state.runs);
}

/**
 * Clears the alerts of the ended runs that the person is looking at. A side
 * panel without the focus does not count, though it may be visible.
 * @param {Run[]} shown
 */
function markSeen(shown) {
  const runs = shown.filter((run) => run.unseen).map((run) => run.id);
  // If this fails the badge stays up, and the next render tries again.
  if (runs.length > 0 && document.hasFocus()) call('popup.seen', { runs }).catch(console.debug);
}

/** Asks for the state, with whatever the shell has changed meanwhile. */
function refresh() {
  if (app.link.status !== 'connected') return;
  call('popup.refresh').catch((error) => update({ error: error.message }));
}

/**
 * The popup opens on what a notification named, or else in the settings where the person left off, or else on the run that most needs them.
 * @param {State} state
 * @returns {Page}
 */
function openingPage({ runs, recording }) {
  const urgent = runs.find((r) => `#${r.id}` === location.hash) ?? runs.find((r) => r.pause);
  if (recording && !urgent && !location.hash) return { name: 'record' };
  if (!location.hash && midSettings.read()) return { name: 'settings' };
  const run = urgent ?? runs.find((r) => !r.ended) ?? runs.find((r) => r.unseen);
  return run ? { name: 'run', id: run.id } : { name: 'home' };
}

async function lookAtToolbar() {
  update({ pinned: (await chrome.action.getUserSettings()).isOnToolbar });
}

/** Gives the focus a place when it has none. That is never a button, which a stray key would press. */
function placeFocus() {
  const target = ['#answer', '.card', '#task', '#search', '#routine-name', '#page']
    .map((selector) => document.querySelector(selector))
    .find(Boolean);
  if (!(target instanceof HTMLElement)) return;
  target.focus({ preventScroll: true });
  if (target instanceof HTMLTextAreaElement) target.setSelectionRange(target.value.length, target.value.length);
}

/** Keeps the newest step in view, unless the person has scrolled back to read. */
function followSteps() {
  const next = document.querySelector('.step.next');
  const page = document.getElementById('page');
  if (!next || !page) return;
  const below = next.getBoundingClientRect().top - page.getBoundingClientRect().bottom;
  if (below < 3 * next.clientHeight) next.scrollIntoView({ block: 'nearest' });
}

document.documentElement.dataset.surface = chrome.extension.getViews({ type: 'popup' }).includes(window)
  ? 'popup'
  : 'page';
onUpdate(render);
watchFocus();
addEventListener('focus', () => {
  lookAtToolbar();
  refresh();
});
lookAtToolbar();
chrome.action.onUserSettingsChanged?.addListener(lookAtToolbar); // older browsers lack the event
addEventListener('hashchange', () => update({ page: undefined }));
chrome.commands.getAll((commands) => {
  update({ shortcut: commands.find((c) => c.name === '_execute_action')?.shortcut ?? '' });
});
// The tab is known before the task box is drawn, so that an early Enter means what the box will show.
await watchTab((tab) => update({ tab }));
connect(({ state = app.state, link }) => {
  if (!link) return update({ state });
  // A link that is only reconnecting leaves the page, and what is typed in it, alone.
  const lost = link.status !== 'connected' && link.status !== 'connecting';
  update({ link, state: lost ? undefined : state, notice: '' });
  refresh();
});
