// The small pieces that every page uses.

import { h } from '../dom.js';

/** @import {Child, Props} from '../dom.js' */

/**
 * Strokes on a 16 by 16 grid.
 * @type {Record<string, string>}
 */
const ICONS = {
  again: 'M13.3 8a5.3 5.3 0 1 1-1.7-3.9L13.3 5.7M13.3 2.5v3.2h-3.2',
  alert: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5M8 5v3.4M8 11v.01',
  back: 'M13 8H3M7 4 3 8l4 4',
  check: 'm3.5 8.5 3 3 6-7',
  clip: 'M13.2 7.6 8.3 12.5a3.2 3.2 0 0 1-4.55-4.55l5-5a2.15 2.15 0 0 1 3.05 3.05l-4.9 4.9a1.07 1.07 0 0 1-1.5-1.5l4.4-4.4',
  clock: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5M8 4.75V8l2.25 1.5',
  cross: 'm4.5 4.5 7 7M11.5 4.5l-7 7',
  export: 'M8 10V2.5M5 5.25l3-3 3 3M2.75 10v3.25h10.5V10',
  globe:
    'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5M2 8h12M8 1.75c-3.4 3.5-3.4 9 0 12.5 3.4-3.5 3.4-9 0-12.5',
  import: 'M8 2.5V10M5 7.25l3 3 3-3M2.75 10v3.25h10.5V10',
  lock: 'M4.5 7h7a1.5 1.5 0 0 1 1.5 1.5v4a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 3 12.5v-4A1.5 1.5 0 0 1 4.5 7M5.25 7V4.75a2.75 2.75 0 0 1 5.5 0V7',
  out: 'M5 11l6-6M6 5h5v5',
  panel:
    'M3.5 2.75h9A1.75 1.75 0 0 1 14.25 4.5v7a1.75 1.75 0 0 1-1.75 1.75h-9a1.75 1.75 0 0 1-1.75-1.75v-7A1.75 1.75 0 0 1 3.5 2.75M10 3v10',
  play: 'M5 3.25v9.5L12.5 8z',
  pointer: 'M3 2.5l3.8 11 1.9-4.5 4.6-1.9z',
  question:
    'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5M6.25 6.4a1.75 1.75 0 1 1 2.6 1.5c-.5.3-.85.6-.85 1.1M8 11.2v.01',
  quote: 'M2.5 4h4v4h-4zM6.5 8c0 2.4-1 3.6-3 4M9.5 4h4v4h-4zM13.5 8c0 2.4-1 3.6-3 4',
  run: 'M3 8h10M9 4l4 4-4 4',
  settings:
    'M2 4.75h6.25M12.25 4.75H14M2 11.25h1.75M7.75 11.25H14M10.25 2.75a2 2 0 1 0 0 4 2 2 0 0 0 0-4M5.75 9.25a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  shield: 'M8 1.75 2.75 3.75v4c0 3.1 2.1 5.3 5.25 6.5 3.15-1.2 5.25-3.4 5.25-6.5v-4zM8 5.2v3M8 10.6v.01',
  spinner: 'M8 2.5A5.5 5.5 0 1 1 2.5 8',
  stop: 'M5 4h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1',
  tab: 'M3.5 2.75h9A1.75 1.75 0 0 1 14.25 4.5v7a1.75 1.75 0 0 1-1.75 1.75h-9a1.75 1.75 0 0 1-1.75-1.75v-7A1.75 1.75 0 0 1 3.5 2.75M2 6.25h12',
  table: 'M2.25 3h11.5v10H2.25zM2.25 6.4h11.5M2.25 9.7h11.5M6.25 3v10',
  ticked:
    'M4.5 2.75h7a1.75 1.75 0 0 1 1.75 1.75v7a1.75 1.75 0 0 1-1.75 1.75h-7a1.75 1.75 0 0 1-1.75-1.75v-7A1.75 1.75 0 0 1 4.5 2.75M5.5 8.2l1.8 1.8 3.2-3.8',
  unticked:
    'M4.5 2.75h7a1.75 1.75 0 0 1 1.75 1.75v7a1.75 1.75 0 0 1-1.75 1.75h-7a1.75 1.75 0 0 1-1.75-1.75v-7A1.75 1.75 0 0 1 4.5 2.75',
};

/** @param {string} name */
export function icon(name) {
  return h(`svg.icon.icon-${name}`, { viewBox: '0 0 16 16', 'aria-hidden': true }, h('path', { d: ICONS[name] }));
}

/**
 * @param {'primary' | 'plain' | 'link'} look
 * @param {Props} props
 * @param {...Child} children
 */
export function button(look, props, ...children) {
  return h(`button.${look}`, { type: 'button', ...props }, ...children);
}

/**
 * @param {string} name of the icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h('button.square', { type: 'button', key: name, 'aria-label': label, title: label, onclick }, icon(name));
}

/**
 * A labelled text field.
 * @param {string} label
 * @param {Props & {id: string}} props
 * @param {Child} [hint]
 */
export function field(label, props, hint) {
  const hintId = hint ? `${props.id}-hint` : undefined;
  return h(
    'div.field',
    { key: props.id },
    h('label', { for: props.id }, label),
    h('input', { type: 'text', autocomplete: 'off', spellcheck: 'false', 'aria-describedby': hintId, ...props }),
    hint && h('p.hint', { id: hintId }, hint),
  );
}

/**
 * A form that hands its values to onSubmit.
 * @param {string} selector
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} onSubmit
 * @param {...(Child | Child[])} children
 */
export function form(selector, onSubmit, ...children) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(event.target))), event.target);
  };
  return h(selector, { onsubmit }, ...children);
}

/**
 * A part of a page under a heading.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
  return h('section', { key: title }, h('h2.label', {}, title), ...children);
}

/**
 * A row for something that is stored, with the button that does away with it.
 * @param {string} sign the name of an icon
 * @param {string} title
 * @param {string} hint
 * @param {string} verb on the button
 * @param {string} name tells it from every other row
 * @param {() => unknown} onclick
 */
export function settingRow(sign, title, hint, verb, name, onclick) {
  return h(
    'li.row',
    { key: name, 'data-tone': 'quiet' },
    h('div.row-main', {}, h('span.disc', {}, icon(sign)), h('span.row-title', {}, title), h('span.hint', {}, hint)),
    button('plain', { 'aria-label': `${verb} ${name}`, onclick }, verb),
  );
}

/** Sets the commands in one of the host's messages as code. @param {string} text */
export function withCode(text) {
  return text.split(/`(errand [^`]*)`/).map((part, i) => (i % 2 ? h('code', {}, part) : part));
}

/** @param {...Child} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).flatMap((part, i) => (i ? [' · ', part] : [part]));
}
