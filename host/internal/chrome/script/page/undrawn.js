// Tells from one reading whether a page holds more than it has drawn.

import { isPane } from './candidates.js';
import { declaredRows } from './rows.js';
import { pageScroller } from './scroll.js';

/** @import {Line} from './lines.js' */
/** @import {Seen, Walk} from './walk.js' */

const FEWEST_ITEMS = 4;

/** The most rows that a grid among some lines says it has, headers aside, and how many of them the lines hold. @param {Line[]} lines */
export function largestGrid(lines) {
  const rows = lines.flatMap((line) => (line.row?.grid ? line.row : []));
  const grids = [...Map.groupBy(rows, (row) => /** @type {Element} */ (row.grid))].map(([grid, own]) => {
    const headings = own.filter((row) => row.heading).length;
    return { declared: Math.max(0, declaredRows(grid) - headings), drawn: own.length - headings };
  });
  return grids.reduce((a, b) => (b.declared > a.declared ? b : a), { declared: 0, drawn: 0 });
}

/** Whether an element keeps room, of more than so many pixels, for items like those that it has drawn. @param {Seen} seen @param {number} height @param {number} most */
function keepsRoom(seen, height, most) {
  let [top, bottom, items] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0];
  for (const pending = [seen]; pending.length; ) {
    for (const part of /** @type {Seen} */ (pending.pop()).inside) {
      if (part === ' ' || 'skipped' in part) continue;
      if ('el' in part && !part.el.matches('img,canvas,video,iframe,svg')) pending.push(part);
      else [top, bottom, items] = [Math.min(top, part.box.top), Math.max(bottom, part.box.bottom), items + 1];
    }
  }
  return items >= FEWEST_ITEMS && height - (bottom - top) > most;
}

/** Whether scrolling would bring in text that a whole walk did not find. @param {Walk} walked */
export function drawsAsItScrolls({ elements, lines, faded }) {
  const { declared, drawn } = largestGrid(lines);
  const panes = elements.filter(({ el, style }) => isPane(el, style));
  const { scrollHeight } = pageScroller();
  const scrolls = panes.length > 0 || scrollHeight > innerHeight;
  return (
    faded.length > 0 ||
    (scrolls && declared > drawn) ||
    panes.slice(0, 50).some((pane) => keepsRoom(pane, pane.el.scrollHeight, Math.max(pane.el.clientHeight, 200))) ||
    (elements.length > 0 && keepsRoom(elements[0], scrollHeight, 3 * innerHeight))
  );
}
