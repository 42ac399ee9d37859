// Sets what a walk found into lines, as a person reads them.

import { around, distance, overlap, plain } from './box.js';
import { FRAME } from './kinds.js';
import { tidy } from './nodes.js';
import { GAP, RAISED, STRUCK, withoutRepeatedPictures, withRaisedDigits } from './notation.js';
import { pictureRun } from './pictures.js';
import { arrangeRows, isCell, rowLine } from './rows.js';
import { isElementPart } from './walk.js';

/** @import {Box} from './box.js' */
/** @import {Row} from './rows.js' */
/** @import {Run, Seen} from './walk.js' */
/**
 * @typedef {object} Line
 * @property {string} text
 * @property {Box} box
 * @property {number} distance from the view
 * @property {{holder: Element, box: Box}} first where its first words in view stand
 * @property {number} order
 * @property {Row} [row] its cells, if it is a row of a table or a grid
 */

const LONGEST_LINE = 20_000;
// What stands between two runs in the markup, from the weakest to the strongest.
const [NOTHING, SPACE, INLINE_EDGE, BLOCK_EDGE, CELL_EDGE, BREAK] = [0, 1, 2, 3, 4, 5];

/** A line that says that others are left out. @param {Seen | Line} near @param {number} order @returns {Line} */
export function gapLine(near, order) {
  const { box } = near;
  return { text: GAP, box, distance: 0, first: 'el' in near ? { holder: near.el, box } : near.first, order };
}

/** @param {Seen} root @returns {Line[]} */
export function linesOf(root) {
  const lines = arrangeRows(flow(root, false));
  // The host merges lines and frames by their order, which has to follow what was rearranged.
  const orders = lines.map((line) => line.order).sort((a, b) => a - b);
  for (const [i, line] of lines.entries()) line.order = Math.max(orders[i], i && lines[i - 1].order + 1);
  return lines;
}

/** The lines in an element. @param {Seen} root @param {boolean} inCell @returns {Line[]} */
export function flow(root, inCell) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Line | undefined} */
  let line;
  /** @type {Run | undefined} */
  let last;
  let between = NOTHING;
  let striking = false;
  let written = 0;

  const endLine = () => {
    if (!line) return;
    const cells = (line.text + (striking ? STRUCK : '')).split('\t').map((cell) => tidy(cell, LONGEST_LINE));
    line.text = withoutRepeatedPictures(withRaisedDigits(cells.join('\t')));
    [line, striking] = [undefined, false];
  };

  /** @param {Run} run @param {Seen} holder @param {boolean} struck */
  const addRun = (run, holder, struck) => {
    const away = distance(run.box, run.place.bounds.view);
    const first = { holder: holder.el, box: overlap(run.box, run.place.bounds.view) };
    const kept = run.text.includes('\n') && (run.style ?? holder.style).whiteSpaceCollapse !== 'collapse';
    for (const [i, text] of (kept ? run.text.split('\n') : [run.text]).entries()) {
      if (i > 0) between = BREAK;
      const words = text.trim().replaceAll('\t', ' ');
      if (text[0] !== words[0]) between ||= SPACE;
      if (!words) continue;
      const joint = line && last ? jointOf(last, run, between) : '\n';
      if (joint === '\n') endLine();
      if (line) {
        const [close, open] = striking === struck ? ['', ''] : struck ? ['', STRUCK] : [STRUCK, ''];
        if (away < line.distance) Object.assign(line, { distance: away, first });
        line.text += close + joint + open + words;
        line.box = around(line.box, run.box);
      } else {
        line = { text: (struck ? STRUCK : '') + words, box: run.box, distance: away, first, order: run.order };
        lines.push(line);
      }
      [last, striking, between] = [run, struck, /\s$/.test(text) ? SPACE : NOTHING];
      written++;
    }
  };

  /** @param {Line} whole */
  const addLine = (whole) => {
    endLine();
    if (whole.text !== GAP || lines.at(-1)?.text !== GAP) lines.push(whole);
    written++;
  };

  /** @param {Seen} seen */
  const addInside = (seen) => {
    const before = written;
    for (const part of inScreenOrder(seen)) {
      if (part === ' ') between ||= SPACE;
      else if ('el' in part) addElement(part);
      else if ('text' in part) addRun(part, seen, isStruck(seen));
      else if (!inCell && part.skipped.hasChildNodes()) addLine(gapLine(seen, part.order));
    }
    const picture = written === before && pictureRun(seen, inCell);
    if (picture) addRun(picture, seen, false);
  };

  /** @param {Seen} seen */
  const addElement = (seen) => {
    const row = rowLine(seen);
    if (row) return addLine(row);
    const edge = edgeOf(seen);
    between = Math.max(between, edge);
    addInside(seen);
    between = Math.max(between, edge);
  };

  if (inCell) addInside(root);
  else addElement(root);
  endLine();
  return lines;
}

/** @param {Seen} seen */
function edgeOf(seen) {
  const { el, display } = seen;
  if (isCell(seen)) return CELL_EDGE;
  if (el.matches(FRAME)) return BREAK;
  if (display === 'inline') return el.localName === 'br' ? BREAK : NOTHING;
  if (display === 'contents') return NOTHING;
  if (display.startsWith('inline') || display === 'ruby') return INLINE_EDGE;
  return display === 'table-row' ? BREAK : BLOCK_EDGE;
}

/** @type {WeakMap<Seen, boolean>} */
const struckOut = new WeakMap();

/** Whether a line runs through an element's text. An ancestor's does not reach into a box of its own. @param {Seen} seen @returns {boolean} */
function isStruck(seen) {
  let struck = struckOut.get(seen);
  if (struck === undefined) {
    const { style, display, parent } = seen;
    const inherits = !!parent && isStruck(parent) && !display.startsWith('inline-') && style.position !== 'absolute';
    struck = inherits || style.textDecorationLine.includes('line-through');
    struckOut.set(seen, struck);
  }
  return struck;
}

/** The box of a run's first or last line, without the white space around it. @param {Run} run @param {0 | -1} end */
function endOf({ node, box, text }, end) {
  if (!node) return box;
  const range = document.createRange();
  range.setStart(node, text.length - text.trimStart().length);
  range.setEnd(node, text.trimEnd().length);
  return plain([...range.getClientRects()].at(end) ?? box);
}

/**
 * What to write between two runs. The markup says little: the letters of one word may each be a block, and
 * the cents of a price a plain span. So where two runs stand side by side, their boxes decide.
 * @param {Run} a @param {Run} b @param {number} between
 */
function jointOf(a, b, between) {
  if (a.marker) return ' ';
  const byMarkup = ['', ' ', ' ', '\n', '\t', '\n'][between];
  const digitFollows = /^\s*\d/.test(b.text);
  if (between >= CELL_EDGE || b.box.top >= a.box.bottom - 2 || (between === SPACE && !digitFollows)) return byMarkup;
  const digitsMeet = digitFollows && /\d\s*$/.test(a.text);
  if (!a.node || !b.node) {
    if (digitFollows && !between && /super|top/.test(b.style?.verticalAlign ?? '')) return RAISED;
    return byMarkup || (digitsMeet ? ' ' : '');
  }

  const [x, y] = [endOf(a, -1), endOf(b, 0)];
  const [height, heightAfter] = [x.bottom - x.top, y.bottom - y.top];
  if (y.top >= x.bottom - 2 || x.top >= y.bottom - 2) return byMarkup;
  const apart = Math.max(y.left - x.right, x.left - y.right) / Math.max(height, heightAfter);
  const rise = (x.top + x.bottom - y.top - y.bottom) / 2 / height;
  if (digitFollows && rise > 0.1 && heightAfter < height * 1.05 && Math.abs(apart) < 0.5) return RAISED;
  const resized = Math.abs(height - heightAfter) > height * 0.1 || Math.abs(rise) > 0.1;
  if (between === SPACE || (digitsMeet && resized && between < BLOCK_EDGE)) return ' ';
  if (between === NOTHING) return apart > 0.35 ? ' ' : '';
  if (Math.abs(apart) < 0.12) return digitsMeet && resized ? ' ' : '';
  const letters = apart < 1 && [a, b].every((run) => /^\s*\p{L}\s*$/u.test(run.text));
  return letters ? ' ' : byMarkup;
}

/**
 * What an element shows, from top to bottom where a style has set its children in another order than the
 * markup's: rows that a virtual list reuses, a reversed column, a list that is sorted by `order`.
 * @param {Seen} seen
 */
function inScreenOrder({ inside, display, style }) {
  if (inside.length < 2 || inside.some((part) => part !== ' ' && !('el' in part))) return inside;
  const children = inside.filter(isElementPart);
  if (!children.some((child, i) => i > 0 && child.box.bottom <= children[i - 1].box.top + 1)) return inside;
  const placed = (/** @type {Seen} */ child) => child.style.position === 'absolute' || child.style.transform !== 'none';
  const rows = children.filter(placed);
  const reordered = display.includes('flex') && style.flexDirection === 'column-reverse';
  const sorted = /flex|grid/.test(display) && children.some((child) => child.style.order !== '0');
  const listed =
    rows.length > 1 &&
    rows.length >= children.length - 1 &&
    rows.every(({ el }) => el.localName === rows[0].el.localName);
  if (!reordered && !sorted && !listed) return inside;
  return children.sort((a, b) => Math.round(a.box.top - b.box.top) || a.box.left - b.box.left);
}
