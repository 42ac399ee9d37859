// The form that sets the model: a provider, its key, and a way to try them.

import { h } from '../dom.js';
import { draft, midSettings } from '../draft.js';
import { act, app, go, update } from '../store.js';
import { hostOf, sentence } from '../words.js';
import { button, field, form, icon, withCode } from './parts.js';
import { PROVIDERS } from './providers.js';

/** @import {LocalModel, Settings} from '../types.js' */
/** @import {Provider} from './providers.js' */

/** @typedef {{provider: string, model: string, base_url: string}} Choice */

/** The provider that is picked and not yet saved. */
export const picked = draft('provider', '');
/** What was last typed or saved for each provider, so that trying another loses nothing. */
const typed = draft('providers', /** @type {Record<string, Choice>} */ ({}));
/** What the last search of this machine found. @type {LocalModel[] | undefined} */
let found;

/** @param {Settings} settings */
export function modelForm(settings) {
  const choice = choiceOf(settings);
  const provider = PROVIDERS.find(({ id }) => id === choice.provider) ?? PROVIDERS[0];
  const testing = app.busy.has('popup.try_model');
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
            checked: id === provider.id,
            onchange: () => change(settings, choiceOf(settings, id)),
          }),
          name,
        ),
      ),
    ),
    h('p.hint', {}, provider.about),
    provider.id !== 'none' && fields(settings, provider, choice),
    (provider.id === 'none' || !provider.needsKey) && search(settings),
    h(
      'div.bar',
      {},
      h('p.saved', { 'data-tone': 'good' }, app.notice && [icon('check'), app.notice]),
      provider.id !== 'none' &&
        button('plain', { id: 'test', 'aria-disabled': testing, onclick: test }, testing && icon('spinner'), 'Test'),
      button('primary', { type: 'submit', 'aria-disabled': app.busy.has('popup.configure') }, 'Save'),
    ),
  );
}

/**
 * What the form shows for a provider. What is saved comes before what is remembered, until the person changes something.
 * @param {Settings} settings
 * @param {string} [provider]
 * @returns {Choice}
 */
function choiceOf(settings, provider = picked.read() || settings.provider) {
  const { model, base_url } = settings;
  if (provider === settings.provider && !picked.read()) return { provider, model, base_url };
  return typed.read()[provider] ?? { provider, model: '', base_url: '' };
}

/**
 * @param {Settings} settings
 * @param {Choice} choice
 */
function change(settings, choice) {
  const before = choiceOf(settings);
  typed.write({ ...typed.read(), [before.provider]: before, [choice.provider]: choice });
  picked.write(choice.provider);
  midSettings.write(true);
  update({ notice: '', error: '' });
}

/** The name under which the host keeps a key. @param {Choice} choice */
const serverOf = ({ provider, base_url }) => base_url.trim().replace(/\/+$/, '') || provider;

/**
 * @param {Settings} settings
 * @param {Provider} provider
 * @param {Choice} choice
 */
function fields(settings, provider, choice) {
  const hasKey = settings.keyed.includes(serverOf(choice));
  const keyLeftBehind = !hasKey && settings.has_key && provider.id === settings.provider;
  /** @param {'model' | 'base_url'} name */
  const bound = (name) => ({
    name,
    value: choice[name],
    oninput: (/** @type {any} */ event) => change(settings, { ...choice, [name]: event.target.value }),
  });
  return h(
    'div.stack',
    { key: provider.id },
    field(
      'API key',
      {
        id: 'key',
        name: 'key',
        type: 'password',
        oninput: () => update({ notice: '' }),
        placeholder: hasKey ? 'Saved. Type here to replace it' : !provider.needsKey && 'If the server needs one',
      },
      h(
        'span',
        {},
        'Kept outside the browser, and sent to this server alone. ',
        hasKey ? button('link', { onclick: () => forgetKey(choice) }, 'Remove key') : keyLink(provider),
      ),
    ),
    field('Model', { id: 'model', placeholder: provider.model ?? 'The default', ...bound('model') }),
    field('Base URL', { id: 'base-url', placeholder: provider.url ?? 'The default', ...bound('base_url') }),
    keyLeftBehind &&
      h(
        'p.note',
        { 'data-tone': 'ask', role: 'alert' },
        `The saved key goes only to ${settings.base_url || provider.name}. If this address needs one, type it again.`,
      ),
  );
}

/** @param {Provider} provider */
function keyLink({ keyPage }) {
  const onclick = () => midSettings.write(true);
  return keyPage && h('a', { href: keyPage, target: '_blank', rel: 'noreferrer', onclick }, 'Get a key');
}

/** @param {Settings} settings */
function search(settings) {
  const look = () =>
    act('popup.find_models', {}, (models) => {
      found = models;
    });
  /** @param {LocalModel} model */
  const use = (model) => {
    found = undefined;
    change(settings, model);
    document.getElementById('model')?.focus();
  };
  const places = settings.local.map(({ base_url }) => hostOf(base_url)).join(', ');
  /** @param {LocalModel} model */
  const row = (model) =>
    h(
      'li.row',
      { 'data-tone': 'quiet' },
      h(
        'button.row-main',
        { type: 'button', onclick: () => use(model) },
        h('span.disc', {}, icon('play')),
        h('span.row-title', {}, model.model),
        h('span.hint', {}, `${PROVIDERS.find(({ id }) => id === model.provider)?.name} at ${hostOf(model.base_url)}`),
      ),
    );
  return (
    places &&
    h(
      'div.local',
      { 'aria-live': 'polite' },
      button('link', { onclick: look }, 'Look for a model on this computer'),
      found?.length
        ? h('ul.rows', {}, found.map(row))
        : h('p.hint', {}, found ? `None answers at ${places}. Start one, and look again.` : `It asks ${places}.`),
    )
  );
}

/** @param {MouseEvent & {currentTarget: HTMLButtonElement}} event */
function test({ currentTarget: { form } }) {
  const values = () => Object.fromEntries(new FormData(form ?? undefined));
  const tried = values();
  act('popup.try_model', tried, ({ ms }) => {
    if (JSON.stringify(tried) !== JSON.stringify(values())) return;
    const unsaved = picked.read() || tried.key ? ' Save to use it.' : '';
    update({ notice: `It answered in ${(ms / 1000).toFixed(1)} s.${unsaved}` });
  });
}

/**
 * @param {Record<string, string>} values
 * @param {HTMLFormElement} form
 */
function save(values, form) {
  act('popup.configure', values, () => {
    const key = form.elements.namedItem('key');
    if (key instanceof HTMLInputElement) key.value = '';
    picked.clear();
    midSettings.clear();
    // On a first start, the next thing is the first task.
    if (app.state?.runs.length === 0) go({ name: 'home' });
    update({ notice: 'Saved' });
  });
}

/** @param {Choice} choice */
function forgetKey(choice) {
  act('popup.forget_key', choice, () => update({ notice: 'Key removed' }));
}
