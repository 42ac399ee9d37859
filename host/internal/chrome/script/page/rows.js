// The rows of tables and grids: each is one line, with every cell in its column.

import { around, hasSize, overlap } from './box.js';
import { CELL } from './kinds.js';
import { flow, gapLine } from './lines.js';
import { SPANNED } from './notation.js';
import { wordlessCellText } from './pictures.js';

/** @import {Box} from './box.js' */
/** @import {Line} from './lines.js' */
/** @import {Seen} from './walk.js' */
/**
 * @typedef {object} Row
 * @property {Map<number, string>} cells by column
 * @property {Map<number, string>} sides where each numbered cell's sides are, until the headings have been placed by them
 * @property {boolean} numbered whether the page numbers its columns, so that some may be left undrawn
 * @property {boolean} heading whether it names the columns
 * @property {number} index the number that the page gives it, or 0
 * @property {Element | undefined} grid the ARIA grid or table that it belongs to
 * @property {Table} table
 * @property {Box} frame its box, cut to the sides of its pane
 *
 * @typedef {object} Table what one reading knows of a table or grid
 * @property {boolean} headed whether it has header cells, as a table that only lays out a page has not
 * @property {{column: number, text: string, bottom: number}[]} tall the cells that reach into later rows
 */

export const GRID = '[role=grid],[role=treegrid],[role=table]';
const HEADER_CELL = 'th,[role=columnheader],[role=rowheader]';
// A taller row lays out a page and is no record, unless its table has headers.
const [TALLEST_ROW, TALLEST_HEADED_ROW] = [100, 300];
const WIDEST_SPAN = 100;

/** @type {WeakMap<Seen, Table>} */
const tables = new WeakMap();

/** @param {Seen} seen */
export function isCell({ el, display }) {
  return display === 'table-cell' || /^(grid)?cell$|^(column|row)header$/.test(el.getAttribute('role') ?? '');
}

/** @param {Seen} seen */
function isRow({ el, display }) {
  return display === 'table-row' || el.localName === 'tr' || el.getAttribute('role') === 'row';
}

/** The cells of a row, through any wrappers, or undefined if it holds text or rows beside them. @param {Seen} row @returns {Seen[] | undefined} */
function cellsOf(row) {
  const cells = [];
  for (const part of row.inside) {
    if (part === ' ' || 'skipped' in part) continue;
    if (!('el' in part) || isRow(part)) return undefined;
    const inner = isCell(part) || part.el.matches('td,th') ? [part] : cellsOf(part);
    // What stands beside the cells, such as a row's own menu, reads as one more.
    cells.push(...(inner ?? [part]).slice(0, 1000));
  }
  return cells;
}

/** @param {Element} el @param {string} name @param {number} otherwise */
function countIn(el, name, otherwise) {
  return Math.max(0, Math.trunc(Number(el.getAttribute(name) ?? el.getAttribute(`aria-${name}`)))) || otherwise;
}

/** The table that a row is in, and the ARIA grid, which may be made of several tables. @param {Seen} row */
function homeOf(row) {
  let table = row.parent ?? row;
  while (table.parent && table.display !== 'table' && !table.el.matches(`table,${GRID}`)) table = table.parent;
  let known = tables.get(table);
  if (!known) {
    known = { headed: table.el.matches(GRID) || !!table.el.querySelector(HEADER_CELL), tall: [] };
    tables.set(table, known);
  }
  // A plain table in a grid's cell is no part of the grid.
  const outer = row.el.parentElement?.closest(`${GRID},${CELL}`);
  const grid = table.el.matches(GRID) ? table.el : outer?.matches(GRID) ? outer : undefined;
  return { table: known, grid };
}

/** The line for an element that is a record's row. Its text is written once the rows are arranged. @param {Seen} seen @returns {Line | undefined} */
export function rowLine(seen) {
  const cells = isRow(seen) ? cellsOf(seen) : undefined;
  if (!cells?.some((cell) => isCell(cell) || cell.el.matches('td,th'))) return undefined;
  const { table, grid } = homeOf(seen);
  const box = hasSize(seen.box) ? seen.box : cells.map((cell) => cell.box).reduce(around);
  const tallest = table.headed ? TALLEST_HEADED_ROW : TALLEST_ROW;
  if (box.bottom - box.top >= tallest || seen.el.querySelector('tr,[role=row]')) return undefined;

  const numbered = cells.every(({ el }) => el.hasAttribute('aria-colindex'));
  if (!numbered && cells.every(({ style }) => style.position === 'absolute'))
    cells.sort((a, b) => a.box.left - b.box.left);
  const middle = (box.top + box.bottom) / 2;
  table.tall = table.tall.filter(({ bottom }) => bottom > middle);
  const texts = new Map(table.tall.map(({ column, text }) => [column, text]));
  /** @type {Line[]} */
  const parts = [];
  /** @type {Map<number, string>} */
  const sides = new Map();
  let column = 1;
  for (const cell of cells) {
    if (numbered) column = countIn(cell.el, 'colindex', column);
    else while (texts.has(column)) column++;
    if (numbered) sides.set(column, `${Math.round(cell.box.left)} ${Math.round(cell.box.right)}`);
    const lines = arrangeRows(flow(cell, true));
    const text = lines.map((line) => line.text.replaceAll('\t', ' ')).join(' ') || wordlessCellText(cell);
    parts.push(...lines.slice(0, 50));
    const reaches = cell.box.bottom > box.bottom + 4 && cell.el.matches('[rowspan],[aria-rowspan]');
    for (let i = 0, span = Math.min(countIn(cell.el, 'colspan', 1), WIDEST_SPAN); i < span; i++, column++) {
      texts.set(column, i ? SPANNED : text);
      if (reaches) table.tall.push({ column, text: i ? SPANNED : text, bottom: cell.box.bottom });
    }
  }

  const { view } = seen.place.bounds;
  const nearest = parts.reduce((best, part) => (part.distance < best.distance ? part : best), parts[0]);
  const { distance, first } = nearest ?? { ...gapLine(seen, 0), distance: 1 };
  const { left, right } = overlap(box, view);
  const heading = cells.every(({ el }) => el.matches('th:not([scope=row],[role=rowheader]),[role=columnheader]'));
  const index = countIn(seen.el, 'rowindex', 0);
  const row = { cells: texts, sides, numbered, heading, index, grid, table, frame: { ...box, left, right } };
  const written = parts.length ? parts.map((part) => part.box).reduce(around) : box;
  return { text: '', box: written, distance, first, order: seen.order, row };
}

/**
 * Gives each heading the number of the column that stands under it. Some grids number their headings
 * from the first that is drawn, and their other cells from the first that there is.
 * @param {Line[]} lines
 */
function placeHeadings(lines) {
  const rows = lines.flatMap(({ row }) => (row?.grid && row.sides.size ? row : []));
  for (const own of Map.groupBy(rows, (row) => row.grid).values()) {
    const under = own.filter((row) => !row.heading).flatMap((row) => [...row.sides]);
    for (const row of own.filter((row) => row.heading)) {
      const moves = [...row.sides].flatMap(([column, sides]) => {
        const columns = under.filter(([, other]) => other === sides).map(([number]) => number);
        if (!columns.length || columns.includes(column)) return [];
        return { column, to: columns[0], text: row.cells.get(column) };
      });
      for (const { column } of moves) row.cells.delete(column);
      for (const { to, text } of moves) row.cells.set(to, text ?? '');
    }
  }
  for (const row of rows) row.sides.clear();
}

/** Adds to a row the cells of another part of it: one in a pinned pane, or one that was drawn later. @param {Line} line @param {Line} part */
export function joinRow(line, part) {
  const [row, more] = /** @type {Row[]} */ ([line.row, part.row]);
  if (row.numbered && more.numbered) {
    for (const [column, text] of more.cells) if (text || !row.cells.has(column)) row.cells.set(column, text);
  } else {
    // A pane that is pinned over the row's start repeats its first cells.
    const [before, after] = [row, more].sort((a, b) => a.frame.left - b.frame.left || a.cells.size - b.cells.size);
    const [head, tail] = [before, after].map(({ cells }) =>
      [...cells].sort(([a], [b]) => a - b).map(([, text]) => text),
    );
    const covers = after.frame.left < before.frame.left + 4;
    const texts = covers ? tail.map((text, i) => text || (head[i] ?? '')) : [...head, ...tail];
    Object.assign(row, { cells: new Map(texts.map((text, i) => [i + 1, text])), numbered: false });
  }
  row.frame = around(row.frame, more.frame);
  if (part.distance < line.distance) Object.assign(line, { distance: part.distance, first: part.first });
  line.box = around(line.box, part.box);
}

/** Joins the parts of each row: those of one grid that have its number or its height, and tables that touch side by side. @param {Line[]} lines */
function joinParts(lines) {
  /** @type {Map<Element | undefined, Map<string, Line>>} */
  const known = new Map();
  return lines.filter((line) => {
    const { row } = line;
    if (!row) return true;
    const rows = known.get(row.grid) ?? new Map();
    known.set(row.grid, rows);
    const key = row.grid && row.index ? `#${row.index}` : `${row.heading} ${Math.round(row.frame.top / 2)}`;
    const other = rows.get(key)?.row;
    const touches = other && other.table !== row.table && Math.abs(other.frame.right - row.frame.left) < 4;
    const joins = other && (row.grid || (touches && Math.abs(other.frame.bottom - row.frame.bottom) < 2));
    if (joins) joinRow(rows.get(key), line);
    else rows.set(key, line);
    return !joins;
  });
}

/** How many rows a grid says it has: 0 if it does not say, and Infinity if it does not know. @param {Element} grid */
export function declaredRows(grid) {
  return grid.getAttribute('aria-rowcount') === '-1' ? Number.POSITIVE_INFINITY : countIn(grid, 'rowcount', 0);
}

/** @param {Row} row @param {number[]} columns */
function rowText({ cells, table }, columns) {
  const texts = columns.map((column) => cells.get(column) ?? '');
  if (texts.every((text) => !text || text === SPANNED)) return '';
  // A cell that spans the whole row is a heading or a message, and no record.
  if (texts.slice(1).every((text) => text === SPANNED)) return texts[0];
  const text = texts.join('\t');
  return table.headed ? text : text.replace(new RegExp(`^\t+|[\t${SPANNED}]*\t${SPANNED}?$`, 'g'), '');
}

/** @param {Row[]} rows */
function columnsOf(rows) {
  return [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
}

/** The lines of one grid from top to bottom, with a mark wherever rows are not drawn. @param {Element} grid @param {(Line & {row: Row})[]} lines */
function gridLines(grid, lines) {
  const counted = lines.every(({ row }) => row.index || row.heading);
  // A header that sticks lies among the rows that have scrolled under it.
  const rises = (/** @type {Row} */ row, /** @type {Row} */ last) =>
    !row.heading && !last.heading && row.frame.top < last.frame.top;
  if (counted) lines.sort((a, b) => a.row.index - b.row.index);
  else if (lines.some(({ row }, i) => i > 0 && rises(row, lines[i - 1].row))) {
    lines.sort((a, b) => +b.row.heading - +a.row.heading || a.row.frame.top - b.row.frame.top);
  }
  const columns = columnsOf(lines.flatMap(({ row }) => (row.numbered ? row : [])));
  const declared = declaredRows(grid);
  let reached = 0;
  return lines.map((line, i) => {
    const { row, order } = line;
    line.text = rowText(row, row.numbered ? columns : columnsOf([row]));
    const leaps = counted && declared > lines.length && row.index > reached + 1;
    reached = (counted && row.index) || reached + 1;
    const stops = i === lines.length - 1 && declared > reached;
    return [...(leaps ? [gapLine(line, order)] : []), line, ...(stops ? [gapLine(line, order)] : [])];
  });
}

/** Writes the text of the rows among some lines, and puts those of each grid in the order that a person sees. @param {Line[]} all */
export function arrangeRows(all) {
  placeHeadings(all);
  const lines = joinParts(all);
  const rows = /** @type {(Line & {row: Row})[]} */ (lines.filter((line) => line.row?.grid));
  const grids = Map.groupBy(rows, ({ row }) => /** @type {Element} */ (row.grid));
  const arranged = new Map([...grids].map(([grid, own]) => [grid, gridLines(grid, own).values()]));
  return lines
    .flatMap((line) => {
      const { row } = line;
      if (row?.grid) return arranged.get(row.grid)?.next().value ?? [];
      if (row) line.text = rowText(row, columnsOf([row]));
      return line;
    })
    .filter((line) => line.text);
}
