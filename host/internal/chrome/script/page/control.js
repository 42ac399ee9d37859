// Describes controls for the host.

import { isCellControl } from './cells.js';
import { contextsOf, withColumn } from './context.js';
import { iconOf, purposeOf } from './icons.js';
import { declaredKind, plainRole } from './kinds.js';
import { givenName, hintedName, hrefOf, isNamedByText, plainStates, shownPlaceholder } from './label.js';
import { meaningOf, withoutClocks } from './meaning.js';
import { drawnAfter, drawnBefore } from './moment.js';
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
const LONGEST_CONTEXT = 120;

/**
 * Names controls, and gives each the context that tells it from its twins among them.
 * @template {{el: Element, kind: string}} T
 * @param {T[]} controls
 * @param {boolean} recorded whether to name them as a recording does, in ways that depend neither on the pointer nor on how many rows there are
 * @returns {(T & Named)[]}
 */
export function named(controls, recorded = false) {
  const offered = new Set(controls.map(({ el }) => el));
  const all = controls.map((control) => {
    const { el, kind } = control;
    // The controls inside a card are offered themselves, and do not name it.
    const isControl = (/** @type {Element} */ inner) =>
      !!declaredKind(inner) || (offered.has(inner) && !isCellControl(inner));
    const text = isNamedByText(kind) ? tidy(shownOf(piecesIn(el, declaredKind(el) ? undefined : isControl))) : '';
    // Some icons show their label only under the pointer.
    const folded = recorded && !text && declaredKind(el) === 'button' && piecesIn(el).map((piece) => piece.all);
    const name =
      givenName(el) || text || (folded && tidy(folded.join(' '))) || (kind === 'pane' ? '' : hintedName(el, isControl));
    /** @type {Part[]} */
    const parts = [];
    return { ...control, name, text: text || shownPlaceholder(el), context: '', parts, timeless: true };
  });
  for (const twins of Map.groupBy(all, ({ el, kind, name }) => `${plainRole(el) || kind} ${name}`).values()) {
    // What a pane holds changes as it scrolls, and it stays the same pane.
    const panes = twins[0].kind === 'pane';
    const elements = twins.map(({ el }) => el);
    const contexts = panes ? [] : contextsOf(elements, !twins[0].name, recorded);
    for (const [i, twin] of twins.entries()) {
      twin.parts = isCellControl(twin.el) ? withColumn(twin.el, contexts[i] ?? []) : (contexts[i] ?? []);
      twin.context = panes ? shownText(twin.el, 40) : contextText(twin);
    }
    // A clock may tick in a row, unless the time is what tells the rows apart.
    const timeless = new Set(twins.map((twin) => withoutClocks(twin.context))).size === twins.length;
    for (const twin of twins) twin.timeless = timeless;
  }
  return all;
}

/** A control's icon and the pieces around it, in a few words. The later parts tell twins apart, so they are never cut off. @param {Named} control */
function contextText({ el, kind, name, parts }) {
  const wordless = !/[\p{L}\p{N}]/u.test(name) && !isCellControl(el);
  const icon = wordless && (kind === 'button' ? purposeOf : iconOf)(el);
  const said = new Set([name, '']);
  const [first = '', ...later] = parts.map(({ pieces }, i) => {
    const fresh = pieces.map((piece) => piece.shown).filter((piece) => !said.has(piece) && said.add(piece));
    // A twin in the same row is told by which of the row's words it stands beside.
    const beside = i > 0 && !fresh.length && pieces[0].shown !== name && `beside ${pieces[0].shown}`;
    return beside || fresh.join(' · ');
  });
  const join = (/** @type {(string | false)[]} */ texts) => texts.filter(Boolean).join(' · ');
  const head = join([icon && `icon ${icon}`, first]);
  const tail = tidy(join(later), LONGEST_CONTEXT - Math.min(first.length, 60));
  return join([tidy(head, LONGEST_CONTEXT - (tail ? 3 : 0) - tail.length), tail]);
}

/** @param {Named} control */
export function report({ el, kind, name, text, context, parts, timeless }) {
  const states = plainStates(el);
  const drawn = [drawnBefore(el), drawnAfter(el)];
  const options = el instanceof HTMLSelectElement ? [...el.options].filter((o) => !o.disabled && !o.hidden) : [];
  const labels = options.slice(0, MOST_OPTIONS).map((option) => tidy(option.label, 60));
  if (options.length > MOST_OPTIONS) labels.push(`… ${options.length - MOST_OPTIONS} more`);
  const oversized = (el.getAttribute('aria-label')?.length ?? 0) > LONGEST_NAME;
  return withoutEmpty({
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
  });
}

/** What is empty need not travel. @param {Record<string, unknown>} fields */
function withoutEmpty(fields) {
  for (const name in fields) {
    const value = fields[name];
    if (!value || (Array.isArray(value) && !value.length)) fields[name] = undefined;
  }
  return fields;
}
