// What a control meant when it was read, and whether it still does.

import { readContext } from './context.js';
import { givenName, hrefOf, isNamedByText } from './label.js';
import { Refusal, tidy } from './nodes.js';
import { piecesIn } from './pieces.js';

/** @import {Part, Source} from './context.js' */
/** @import {NameTrail} from './renaming.js' */
/**
 * @typedef {object} Meaning
 * @property {string} kind
 * @property {string} given role, type, name and destination, as the markup gives them
 * @property {string} title
 * @property {string[]} own its own text
 * @property {{source: Source, pieces: string[]}[]} context
 * @property {boolean} timeless whether clocks in the context may tick
 */

const CLOCK = '⏱';
const TICKING =
  /\b(?:\d+|an?|a few)\s?(?:s|secs?|seconds?|m|mins?|minutes?|h|hours?)\.?\s(?:ago|left)\b|\bjust now\b|^now$|\b\d+:\d\d:\d\d\b|\b\d+(?:\.\d+)?\s?(?:ms|s|secs?|seconds?)\b/gi;

/** @param {string} text */
export function withoutClocks(text) {
  return text.replace(TICKING, CLOCK);
}

/** @param {Element} el */
function givenOf(el) {
  const type = el.localName === 'input' ? '' : el.getAttribute('type');
  return [el.getAttribute('role'), type, givenName(el), hrefOf(el), el.getAttribute('formaction')].join('\n');
}

/** @param {Element} el @param {string} kind */
function ownOf(el, kind) {
  const pieces = isNamedByText(kind) ? piecesIn(el) : [];
  // A row that is itself the control shows its age beside its name.
  return pieces.map(({ all }, i) => (i > 0 && withoutClocks(all) === CLOCK ? CLOCK : all));
}

/** @param {Element} el @param {string} kind @param {Part[]} parts @param {boolean} timeless @returns {Meaning} */
export function meaningOf(el, kind, parts, timeless) {
  const text = timeless ? withoutClocks : String;
  return {
    kind,
    given: givenOf(el),
    title: tidy(el.getAttribute('title')),
    own: ownOf(el, kind).slice(0, 12),
    context: parts.map(({ source, pieces }) => ({ source, pieces: pieces.map((piece) => text(piece.all)) })),
    timeless,
  };
}

/**
 * Whether the pieces start as they did and are all still there, in order. A tooltip or a badge
 * that came up beside them changes nothing.
 * @param {string[]} then @param {string[]} now
 */
function remain(then, now) {
  let found = 0;
  for (const piece of now) if (piece === then[found]) found++;
  return found >= then.length && (then.length === 0 || then[0] === now[0]);
}

/** Refuses unless the element still means what it did. @param {Element} el @param {Meaning} meaning */
export function requireMeaning(el, meaning) {
  /** @param {string} what */
  const stale = (what) => new Refusal('stale', `${what} since it was read; observe again`);
  const own = ownOf(el, meaning.kind);
  if (!remain(meaning.own, own)) throw stale(`the control's text changed to "${tidy(own.join(' '), 80)}"`);
  // Tooltip libraries take the title away while the pointer is over it.
  const title = tidy(el.getAttribute('title'));
  const retitled = title && meaning.title && title !== meaning.title && !own.length;
  if (givenOf(el) !== meaning.given || retitled) throw stale("the control's name, role or destination changed");
  for (const { source, pieces } of meaning.context) {
    const now = readContext(el, source).map((piece) => piece.all);
    if (!remain(pieces, meaning.timeless ? now.map(withoutClocks) : now)) {
      throw stale(`the control's context changed to "${tidy(now.join(' · '), 80)}"`);
    }
  }
}

/**
 * Refuses unless a field is still the one that typing began in. Totals, counters and messages around
 * it answer to each key, so only the start of its context has to stay, and its name has to follow from the keys.
 * @param {Element} el @param {Meaning} meaning @param {NameTrail} trail
 */
export function requireSameField(el, meaning, trail) {
  const moved = meaning.context.some(({ source, pieces }) => {
    const piece = readContext(el, source)[0]?.all ?? '';
    const now = meaning.timeless ? withoutClocks(piece) : piece;
    return now !== pieces[0] && !trail.echoes(pieces[0], now);
  });
  if (moved || !trail.follows(meaning.context.length > 0)) {
    throw new Refusal('stale', "the field's name or context changed while it was typed in");
  }
}
