// What a person is shown of the page when they approve an action, and whether the page still says it.

import { headingOf } from './context.js';
import { DIALOG, declaredKind, ROW } from './kinds.js';
import { closest, holds, lineage, parentOf, siblingsOf, tidy } from './nodes.js';
import { isShown, piecesIn, piecesOf, shownOf, shownText } from './pieces.js';

const MOST_AROUND = 24;
const FEWEST_AROUND = 3;
const MOST_TICKED = 200;
const BESIDE_THE_POINT = `button,nav,marquee,body>header,body>footer,[aria-roledescription=carousel],${[
  'button',
  'navigation',
  'menu',
  'tooltip',
  'alert',
  'log',
  'timer',
  'marquee',
  'progressbar',
].map((role) => `[role=${role}]`)}`;
const TICKED = 'input[type=checkbox]:checked,[role=checkbox][aria-checked=true],:is(tr,[role=row])[aria-selected=true]';

/** The lines around a control, nearest first, as far as its row, its dialog or the part that its heading heads. @param {Element} el */
export function linesAround(el) {
  const heading = headingOf(el);
  /** @type {string[]} */
  const lines = [];
  for (const at of lineage(el)) {
    const parent = parentOf(at);
    if (!parent || at === document.body) break;
    for (const before of [true, false]) {
      const siblings = siblingsOf(at, before, 2 * MOST_AROUND);
      for (const node of before ? siblings.toReversed() : siblings) {
        if (lines.length >= MOST_AROUND) return lines.slice(0, MOST_AROUND);
        const found = piecesOf([node], parent, (inner) => inner.matches(BESIDE_THE_POINT)).flatMap(
          (p) => p.shown || [],
        );
        lines.push(...(before ? found.reverse() : found));
      }
    }
    const headed = heading && holds(parent, heading) && lines.length >= FEWEST_AROUND;
    if (headed || parent.matches(`${DIALOG},main`) || (parent.matches(ROW) && lines.length)) break;
  }
  return lines.slice(0, MOST_AROUND);
}

/** The page's main heading. */
export function topic() {
  const heading = [...document.querySelectorAll('h1')].find((h1) => isShown(h1) && !closest(h1, 'nav,body>header'));
  return heading ? shownText(heading, 120) : '';
}

/** The rows that are ticked, for a control that may act on them all. @param {Element} el */
export function tickedRows(el) {
  if (declaredKind(el) === 'toggle' || closest(el, ROW)?.querySelector('[type=checkbox],[role=checkbox]')) return [];
  const rows = [...document.querySelectorAll(TICKED)].slice(0, MOST_TICKED).flatMap((box) => closest(box, ROW) ?? []);
  return [...new Set(rows)]
    .filter((row) => isShown(row) && !closest(row, 'thead,nav'))
    .map((row) => tidy(shownOf(piecesIn(row, (inner) => inner.matches(BESIDE_THE_POINT))), 120));
}

/** A pattern for the names of a unit of time, in the page's language and in English. @param {string} unit */
function namesOfUnit(unit) {
  const names = new Set();
  for (const language of [document.documentElement.lang.match(/^[a-z]{2,3}\b/i)?.[0] ?? 'en', 'en']) {
    for (const unitDisplay of /** @type {const} */ (['long', 'short', 'narrow'])) {
      const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay });
      const name = format.format(5).replace(/[^\p{L}\p{M}]/gu, '');
      // A long name's ending changes with the number and the case.
      if (name) names.add(name.length > 4 ? String.raw`${name.slice(0, 4)}\p{L}{0,5}` : `${name}s?`);
    }
  }
  return String.raw`(?:${[...names].join('|')})(?![\p{sc=Latin}\p{sc=Cyrillic}])`;
}

/** Parts a line into its times of day, the length of time that it gives, and the rest. @param {string} line @param {RegExp} spans */
function timesIn(line, spans) {
  /** @type {number[]} */
  const clocks = [];
  let seconds = 0;
  const rest = line
    .replace(/\d+(?::\d\d){1,2}/g, (clock) => {
      clocks.push(clock.split(':').reduce((sum, part) => sum * 60 + Number(part), 0));
      return '';
    })
    .replace(spans, (_, count, minutes) => {
      seconds += count * (minutes ? 60 : 1);
      return '';
    });
  return { clocks, seconds, rest: tidy(rest) };
}

/**
 * Whether lines say what they did so many seconds ago. A time that has moved as far as that is a clock, and no change.
 * @param {Element} _el @param {string[]} was @param {string[]} now @param {number} elapsed
 * @param {boolean} mayComplain the page has had a request stopped since, so new lines are taken for its complaint
 */
export function stillSays(_el, was, now, elapsed, mayComplain) {
  const spans = new RegExp(String.raw`(\d+)\s?(?:(${namesOfUnit('minute')})|${namesOfUnit('second')})`, 'giu');
  // 19:00 may count seconds or minutes.
  const ticked = (/** @type {number} */ moved) =>
    !moved || Math.abs(moved - elapsed) <= 3 + elapsed / 10 || Math.abs(moved * 60 - elapsed) <= 61;
  const same = (/** @type {string} */ a, /** @type {string} */ b) => {
    const [x, y] = [timesIn(a, spans), timesIn(b, spans)];
    const clocksTicked =
      x.clocks.length === y.clocks.length && x.clocks.every((c, i) => ticked(Math.abs(c - y.clocks[i])));
    return x.rest === y.rest && clocksTicked && Math.abs(x.seconds - y.seconds) <= elapsed + 61;
  };
  if (!mayComplain) return was.length === now.length && was.every((line, i) => same(line, now[i]));
  // Where the list is full, new lines push the farthest ones out.
  const kept = now.length < MOST_AROUND ? was : was.slice(0, -FEWEST_AROUND);
  return kept.every((line) => now.some((other) => same(line, other)));
}
