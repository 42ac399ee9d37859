// Describes controls for the host.

import { contextsOf } from './context.js';
import { declaredKind, plainRole } from './kinds.js';
import { givenName, hintedName, hrefOf, iconOf, isNamedByText, plainStates, shownPlaceholder } from './label.js';
import { meaningOf, withoutClocks } from './meaning.js';
import { idOf, tidy } from './nodes.js';
import { piecesIn, shownOf, shownText } from './pieces.js';
import { shownValue } from './value.js';

/** @import {Part} from './context.js' */
/**
 * @typedef {object} Named
 * @property {Element} el
 * @property {string} kind
 * @property {string} name as far as the markup tells
 * @property {string} text
 * @property {string} context
 * @property {Part[]} parts
 * @property {boolean} timeless
 */

const MOST_OPTIONS = 25;
const LONGEST_NAME = 10_000;

/**
 * Names controls, and gives each the context that tells it from its twins among them.
 * @template {{el: Element, kind: string}} T
 * @param {T[]} controls
 * @returns {(T & Named)[]}
 */
export function named(controls) {
  const all = controls.map((control) => {
    const { el, kind } = control;
    // The controls inside a card are offered themselves, and do not name it.
    const others = declaredKind(el) ? undefined : (/** @type {Element} */ inner) => !!declaredKind(inner);
    const text = isNamedByText(kind) ? tidy(shownOf(piecesIn(el, others))) : '';
    const name = givenName(el) || text || (kind === 'pane' ? '' : hintedName(el));
    return {
      ...control,
      name,
      text: text || shownPlaceholder(el),
      context: '',
      parts: /** @type {Part[]} */ ([]),
      timeless: true,
    };
  });
  for (const twins of Map.groupBy(all, ({ el, kind, name }) => `${plainRole(el) || kind} ${name}`).values()) {
    // What a pane holds changes as it scrolls, and it stays the same pane.
    const panes = twins[0].kind === 'pane';
    const contexts = panes
      ? []
      : contextsOf(
          twins.map(({ el }) => el),
          !twins[0].name,
        );
    for (const [i, twin] of twins.entries()) {
      twin.parts = contexts[i] ?? [];
      const icon = twin.name || panes ? '' : iconOf(twin.el);
      const words = panes
        ? shownText(twin.el, 40)
        : [...new Set(twin.parts.flatMap((part) => part.pieces.map((piece) => piece.shown)))]
            .filter((piece) => piece && piece !== twin.name)
            .join(' · ');
      twin.context = tidy([icon && `icon ${icon}`, words].filter(Boolean).join(' · '), 120);
    }
    // A clock may tick in a row, unless the time is what tells the rows apart.
    const timeless = new Set(twins.map((twin) => withoutClocks(twin.context))).size === twins.length;
    for (const twin of twins) twin.timeless = timeless;
  }
  return all;
}

/** @param {Named} control */
export function report({ el, kind, name, text, context, parts, timeless }) {
  const states = plainStates(el);
  const drawn = ['::before', '::after'].map((pseudo) => getComputedStyle(el, pseudo).content);
  const options = el instanceof HTMLSelectElement ? [...el.options].filter((o) => !o.disabled && !o.hidden) : [];
  const labels = options.slice(0, MOST_OPTIONS).map((option) => tidy(option.label, 60));
  if (options.length > MOST_OPTIONS) labels.push(`… ${options.length - MOST_OPTIONS} more`);
  const oversized = (el.getAttribute('aria-label')?.length ?? 0) > LONGEST_NAME;
  return {
    id: idOf(el),
    kind,
    role: plainRole(el),
    name,
    text: declaredKind(el) === 'button' && el instanceof HTMLInputElement ? tidy(el.value) : text,
    context,
    value: shownValue(el),
    href: hrefOf(el),
    options: labels,
    states,
    oversized: oversized || (isNamedByText(kind) && (el.textContent?.length ?? 0) > LONGEST_NAME),
    // Chrome's answer about a control is kept for as long as this stays the same.
    print: tidy([el.getAttribute('role'), name, text, hintedName(el), states, drawn].join('|'), 1500),
    meaning: meaningOf(el, kind, parts, timeless),
  };
}
