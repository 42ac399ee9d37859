// The settings page: the model, secrets, what errand no longer asks about, and the shortcut.

import { h } from '../dom.js';
import { act, app } from '../store.js';
import { modelForm } from './model.js';
import { button, section, settingRow } from './parts.js';
import { secretList } from './secrets.js';

/** @import {Consent, State} from '../types.js' */

/** @param {State} state */
export function settingsPage({ settings, secrets, consents, version }) {
  const { sites = [], approvals = [] } = Object.groupBy(consents, ({ action }) => (action ? 'approvals' : 'sites'));
  return [
    section('Model', modelForm(settings)),
    section('Secrets', secretList(secrets)),
    section(
      'Always allowed',
      sites.length > 0
        ? h('ul.rows', {}, siteRows(sites))
        : h('p.hint', {}, 'No sites. errand asks each time it wants a new site or one of your tabs.'),
    ),
    section(
      'Don’t ask again',
      approvals.length > 0
        ? h('ul.rows', {}, approvals.map(approvalRow))
        : h('p.hint', {}, 'No actions. errand asks before each that cannot be undone.'),
    ),
    section(
      'Shortcut',
      h(
        'div.bar',
        {},
        h('p', {}, app.shortcut ? [h('kbd', {}, app.shortcut), ' opens errand'] : 'None is set'),
        button('link', { onclick: () => chrome.tabs.create({ url: 'chrome://extensions/shortcuts' }) }, 'Change'),
      ),
    ),
    h('p.hint', {}, `errand ${version}`),
  ];
}

/** @param {Consent[]} consents */
function siteRows(consents) {
  return Object.entries(Object.groupBy(consents, ({ site }) => site)).map(([site, grants = []]) => {
    const may = grants.map(({ kind }) => (kind === 'borrow' ? 'borrow its tabs' : 'open it'));
    return settingRow('globe', site, `May ${may.join(' and ')}`, 'Take back', site, () =>
      act('popup.revoke', { site }),
    );
  });
}

/** @param {Consent} consent */
function approvalRow({ site, action }) {
  return settingRow('shield', site, `No question for “${action}”`, 'Take back', `${action} on ${site}`, () =>
    act('popup.revoke', { site, action }),
  );
}
