// Joins the views of something that is being scrolled into one text, which has each line once.

import { GAP } from './notation.js';
import { arrangeRows, joinRow } from './rows.js';

/** @import {Line} from './lines.js' */
/**
 * @typedef {object} Placed a line, and where it stands in what is scrolled
 * @property {Line} line
 * @property {number} y
 * @property {boolean} [passed] whether it was scrolled past and is no longer drawn
 *
 * @typedef {{placed: Placed[], numbered: Map<Element, Map<number, Line>>}} Stitched
 */

/** @returns {Stitched} */
export function emptyStitching() {
  return { placed: [], numbered: new Map() };
}

/** Whether a line is a row that has its number and was met before. It is then added to that one. @param {Stitched} all @param {Line} line */
function absorbs({ numbered }, line) {
  const { grid, index } = line.row ?? {};
  if (!grid || !index) return false;
  const rows = numbered.get(grid) ?? new Map();
  const known = rows.get(index);
  if (!known) numbered.set(grid, rows.set(index, line));
  else if (line.row?.numbered) joinRow(known, line);
  else known.row = line.row;
  return !!known;
}

/**
 * Pairs the lines of a view with those of the last one, keeping their order. A line in the same place is the
 * same line. Between those, so is one with the same text: a sticky bar, or a footer that was pushed down.
 * @param {Placed[]} old @param {Placed[]} view @returns {number[]} for each line of the view, an index in old or -1
 */
function pair(old, view) {
  const byText = Map.groupBy(old.keys(), (i) => (old[i].passed ? '' : old[i].line.text));
  const unclaimed = Map.groupBy(old.keys(), (i) =>
    old[i].passed ? '' : `${Math.round(old[i].y / 4)} ${old[i].line.text}`,
  );
  let reached = -1;
  const pairs = view.map(({ line, y }) => {
    const near = [0, -1, 1].flatMap((step) => unclaimed.get(`${Math.round(y / 4) + step} ${line.text}`) ?? []);
    const same = near.find((i) => i > reached) ?? -1;
    reached = Math.max(reached, same);
    return same;
  });
  /** @type {number[]} */
  const limits = [];
  for (let i = view.length - 1, limit = old.length; i >= 0; i--) limits[i] = limit = pairs[i] < 0 ? limit : pairs[i];
  reached = -1;
  return pairs.map((same, at) => {
    const found = same < 0 ? (byText.get(view[at].line.text)?.find((i) => i > reached && i < limits[at]) ?? -1) : same;
    reached = Math.max(reached, found);
    return found;
  });
}

/**
 * Adds a view. A line that is gone stays if it was scrolled past; if not, the page has replaced it.
 * @param {Stitched} all @param {Line[]} lines
 * @param {number} offset what turns a height in the viewport into one in what is scrolled @param {number} top how far down in it the lines have been scrolled past
 */
export function stitch(all, lines, offset, top) {
  const view = lines
    .filter((line) => line.text !== GAP && !absorbs(all, line))
    .map((line) => ({ line, y: line.box.top + offset }));
  const old = all.placed;
  /** @type {Placed[]} */
  const joined = [];
  /** @type {Placed[]} */
  let fresh = [];
  let next = 0;
  const catchUp = (/** @type {number} */ end) => {
    for (; next < end; next++) {
      const { line, y, passed } = old[next];
      if (passed || y < top || (line.row?.grid && line.row.index)) joined.push({ line, y, passed: true });
    }
    for (const entry of fresh) joined.push(entry);
    fresh = [];
  };
  for (const [i, same] of pair(old, view).entries()) {
    if (same < 0) fresh.push(view[i]);
    else {
      catchUp(same);
      joined.push(view[i]);
      next++;
    }
  }
  catchUp(old.length);
  all.placed = joined;
}

/** @param {Stitched} all */
export function stitchedLines({ placed }) {
  // Rows that have no number were drawn at other times, so their heights say nothing of each other.
  const lines = placed.map(({ line }) => (line.row?.grid && line.row.index ? line : { ...line, row: undefined }));
  return arrangeRows(lines);
}
