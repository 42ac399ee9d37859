// The settings page: the model, standing consents and the shortcut.

import { h } from '../dom.js';
import { act, app, update } from '../store.js';
import { sentence } from '../words.js';
import { button, field, form, icon, section, withCode } from './parts.js';

/** @import {Consent, Settings, State} from '../types.js' */

/** @param {string} where */
const goesTo = (where) => `The text of the pages that a run reads, and at times a picture, goes to ${where}.`;

/** Each provider, with whether it needs a key, and what its empty fields stand for if not the default. */
const PROVIDERS = [
  {
    id: 'none',
    name: 'No model',
    about: 'The built-in chooser follows tasks that name their controls. Nothing goes to a model.',
  },
  { id: 'gemini', name: 'Gemini', about: goesTo('Google'), needsKey: true },
  { id: 'anthropic', name: 'Anthropic', about: goesTo('Anthropic'), needsKey: true },
  {
    id: 'openai',
    name: 'OpenAI-style',
    about: goesTo('OpenAI, or to the compatible server that you name'),
    model: 'As the server names it',
    url: 'OpenAI, or http://localhost:8080/v1',
  },
  { id: 'openrouter', name: 'OpenRouter', about: goesTo('OpenRouter and the model’s host'), needsKey: true },
  {
    id: 'azure',
    name: 'Azure',
    about: goesTo('your Azure resource'),
    needsKey: true,
    model: 'The deployment’s name',
    url: 'https://NAME.openai.azure.com',
  },
  { id: 'ollama', name: 'Ollama', about: goesTo('Ollama'), model: 'The only one that it has' },
  { id: 'lmstudio', name: 'LM Studio', about: goesTo('LM Studio'), model: 'The one that is loaded' },
];

/** @param {State} state */
export function settingsPage({ settings, consents, version }) {
  return [
    section('Model', modelForm(settings)),
    section(
      'Always allowed',
      consents.length > 0
        ? h('ul.rows', {}, consentRows(consents))
        : h('p.hint', {}, 'No sites. errand asks each time it wants a new site or one of your tabs.'),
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

/** @param {Settings} settings */
function modelForm(settings) {
  const provider = app.provider ?? settings.provider;
  // What is saved for one provider means nothing to another, least of all its key.
  const saved = provider === settings.provider ? settings : undefined;
  const chosen = PROVIDERS.find(({ id }) => id === provider);
  const keyHint = chosen?.needsKey ? '' : 'If the server needs one';
  return form(
    'form.stack',
    save,
    settings.problem && h('p.note', { 'data-tone': 'bad' }, withCode(sentence(settings.problem))),
    h(
      'div.segments',
      { role: 'radiogroup', 'aria-label': 'Provider' },
      PROVIDERS.map(({ id, name }) =>
        h(
          'label',
          {},
          h('input', {
            type: 'radio',
            name: 'provider',
            value: id,
            checked: id === provider,
            onchange: () => update({ provider: id, notice: '' }),
          }),
          name,
        ),
      ),
    ),
    h('p.hint', {}, chosen?.about),
    provider !== 'none' &&
      h(
        'div.stack',
        { key: provider, oninput: () => update({ notice: '' }) },
        field('Model', {
          id: 'model',
          name: 'model',
          value: saved?.model,
          placeholder: chosen?.model ?? 'The default',
        }),
        field('Base URL', {
          id: 'base-url',
          name: 'base_url',
          value: saved?.base_url,
          placeholder: chosen?.url ?? 'The default',
        }),
        field(
          'API key',
          {
            id: 'key',
            name: 'key',
            type: 'password',
            required: chosen?.needsKey && !saved?.has_key,
            placeholder: saved?.has_key ? 'Saved. Type here to replace it' : keyHint,
          },
          'Kept outside the browser, and sent to this server alone.',
        ),
      ),
    h(
      'div.bar',
      {},
      h('p.saved', { 'data-tone': 'good' }, app.notice && [icon('check'), app.notice]),
      saved?.has_key && button('plain', { onclick: forgetKey }, 'Remove key'),
      button('primary', { type: 'submit', 'aria-disabled': app.busy.has('popup.configure') }, 'Save'),
    ),
  );
}

/**
 * @param {Record<string, string>} values
 * @param {HTMLFormElement} form
 */
function save(values, form) {
  act('popup.configure', values, () => {
    const key = form.elements.namedItem('key');
    if (key instanceof HTMLInputElement) key.value = '';
    update({ notice: 'Saved' });
  });
}

function forgetKey() {
  act('popup.forget_key', {}, () => update({ notice: 'Key removed' }));
}

/** A row for each site that may be used, and one for each action that is approved for good. @param {Consent[]} consents */
function consentRows(consents) {
  const { sites = [], approvals = [] } = Object.groupBy(consents, ({ action }) => (action ? 'approvals' : 'sites'));
  return [
    ...Object.entries(Object.groupBy(sites, ({ site }) => site)).map(([site, grants = []]) => {
      const may = grants.map(({ kind }) => (kind === 'borrow' ? 'borrow its tabs' : 'open it'));
      return consentRow('globe', `May ${may.join(' and ')}`, site);
    }),
    ...approvals.map(({ site, action }) => consentRow('shield', `No question for “${action}”`, site, action)),
  ];
}

/**
 * @param {string} sign the name of an icon
 * @param {string} hint
 * @param {string} site
 * @param {string} [action]
 */
function consentRow(sign, hint, site, action) {
  const name = action ? `${action} on ${site}` : site;
  return h(
    'li.row',
    { key: name, 'data-tone': 'quiet' },
    h('div.row-main', {}, h('span.disc', {}, icon(sign)), h('span.row-title', {}, site), h('span.hint', {}, hint)),
    button(
      'plain',
      { 'aria-label': `Take back ${name}`, onclick: () => act('popup.revoke', { site, action }) },
      'Take back',
    ),
  );
}
