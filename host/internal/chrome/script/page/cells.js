// The cells of grids and calendars, which take input although few of them say so.

import { CELL, declaredKind, listens } from './kinds.js';
import { closest, lineage } from './nodes.js';
import { isShown } from './pieces.js';
import { GRID } from './rows.js';

/** @import {Seen} from './walk.js' */

const FEWEST_DAYS = 28;

/** Whether a table counts the days of a month. @param {HTMLTableElement} table */
function isCalendar(table) {
  if (table.rows.length > 10) return false;
  const numbers = [...table.querySelectorAll('td')].map((cell) => Number.parseInt(cell.textContent ?? '', 10));
  const first = numbers.indexOf(1);
  const days = numbers.slice(first, first + FEWEST_DAYS);
  return first >= 0 && days.length === FEWEST_DAYS && days.every((day, i) => day === i + 1);
}

/** Returns the test for a cell that takes input, which remembers what it learns of each table. */
export function cellTest() {
  /** @type {Map<Element, boolean>} */
  const calendars = new Map();
  /** @param {HTMLTableElement} table */
  const picksDays = (table) => {
    if (!calendars.has(table)) calendars.set(table, isCalendar(table) && lineage(table).slice(0, 5).some(listens));
    return calendars.get(table);
  };
  return (/** @type {Seen} */ { el }) => {
    const role = el.getAttribute('role');
    if (role === 'gridcell') return true;
    if (el.localName !== 'td' && role !== 'cell') return false;
    if (el.hasAttribute('tabindex')) return true;
    const table = el.closest('table');
    if (!table || role) return false;
    return table.matches('[role=grid],[role=treegrid]') || (!!picksDays(table) && /\d/.test(el.textContent ?? ''));
  };
}

/** @param {Element} el */
export function isCellControl(el) {
  return el.matches(CELL) && !declaredKind(el);
}

/** The header of the column that an element stands in. @param {Element} el */
export function columnHeaderOf(el) {
  const cell = closest(el, CELL);
  if (!cell) return undefined;
  const table = closest(cell, 'table:not([role=presentation])');
  const grid = closest(cell, GRID);
  const first = table instanceof HTMLTableElement ? table.rows[0] : undefined;
  if (first === cell.parentElement) return undefined;
  if (first && !grid && cell instanceof HTMLTableCellElement) {
    const sameCount = first.childElementCount === cell.parentElement?.childElementCount;
    if (sameCount && !first.querySelector('[colspan],[rowspan]')) return first.cells[cell.cellIndex];
  }
  const declared =
    grid?.querySelectorAll('[role=columnheader],thead th') ?? table?.querySelectorAll(':scope > thead th');
  const headers = [...(declared?.length ? declared : (first?.cells ?? []))].slice(0, 200).filter(isShown);
  const index = cell.getAttribute('aria-colindex');
  const { left, right } = cell.getBoundingClientRect();
  const above = (/** @type {Element} */ header) => {
    const box = header.getBoundingClientRect();
    return box.left <= (left + right) / 2 && (left + right) / 2 < box.right;
  };
  return (
    headers.findLast((header) => index && header.getAttribute('aria-colindex') === index) ?? headers.findLast(above)
  );
}

/** A row and the other parts of it, which a grid keeps in the panes of its pinned columns. @param {Element} row */
export function partsOfRow(row) {
  const index = Number(row.getAttribute('aria-rowindex'));
  const parts = index ? row.closest(GRID)?.querySelectorAll(`[role=row][aria-rowindex="${index}"]`) : undefined;
  return parts?.length ? [...parts] : [row];
}
