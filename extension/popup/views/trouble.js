// What the popup shows when it cannot reach the host: the broken leg and its fix.

import { h } from '../dom.js';
import { reconnect } from '../host.js';
import { app, update } from '../store.js';
import { sentence } from '../words.js';
import { button, icon } from './parts.js';

/** @import {Link} from '../types.js' */

/** @type {Record<string, {title: string, about: string, command: string, after: string}>} */
const TROUBLES = {
  host_missing: {
    title: 'One more step to set up',
    about: 'The extension needs the errand program, which is not registered with this browser.',
    command: 'errand install',
    after: 'This page goes on by itself once it has run.',
  },
  version: {
    title: 'errand needs an update',
    about: 'The extension and the errand program are of different versions.',
    command: 'errand install',
    after: 'Use the newest errand you have, then reload the extension.',
  },
  host_exited: {
    title: 'The errand program stopped',
    about: 'The browser started it, and it has since ended.',
    command: 'errand doctor',
    after: 'It tests each part and names the one that is broken.',
  },
};

/** @param {Link} link */
export function troublePage(link) {
  if (link.status === 'connecting' || link.status === 'connected') {
    return [h('p.waiting', { 'data-tone': 'busy' }, icon('spinner'), 'Connecting…')];
  }
  const { title, about, command, after } = TROUBLES[link.status] ?? TROUBLES.host_exited;
  return [
    h(
      'div.stack.trouble',
      { 'data-tone': 'ask' },
      h('span.disc', {}, icon('alert')),
      h('h2.question', {}, title),
      h('p', {}, about),
      link.detail && h('p.note', { 'data-tone': 'quiet' }, sentence(link.detail)),
      h('p', {}, 'Run this in a terminal:'),
      h(
        'div.command',
        {},
        h('code', {}, command),
        button('plain', { onclick: () => copy(command) }, app.notice || 'Copy'),
      ),
      h('p.hint', {}, after),
      h(
        'div.choices',
        {},
        link.status === 'version' && button('plain', { onclick: () => chrome.runtime.reload() }, 'Reload extension'),
        button('primary', { onclick: reconnect }, 'Try again'),
      ),
    ),
  ];
}

/** @param {string} command */
async function copy(command) {
  await navigator.clipboard.writeText(command);
  update({ notice: 'Copied' });
}
