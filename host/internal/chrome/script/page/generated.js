// Text that a style draws and no node holds: ::before and ::after, counters, and the numbers of a list.

import { isLegible } from './legible.js';
import { drawnAfter, drawnBefore } from './moment.js';
import { childElementsOf } from './nodes.js';
import { placeOf } from './place.js';

/** @import {Place} from './place.js' */
/** @import {Seen} from './walk.js' */
/**
 * What one reading has worked out so far.
 * @typedef {{items?: Map<Element, number>, counters?: Map<Element, Record<string, Map<string, number[]>>>}} Numbering
 */

const CONTENT_PART = /url\("(?:[^"\\]|\\.)*"\)|"((?:[^"\\]|\\.)*)"|(counters?)\(((?:"[^"]*"|[^)])*)\)|[\w-]+|\//gs;
/** @type {Record<string, string>} */
const QUOTES = { 'open-quote': '“', 'close-quote': '”' };
const MOST_COUNTED = 20_000;
// A pseudo-element has no box that a script can ask for. One that is placed farther than this is taken to be put away.
const FARTHEST_OFFSET = 500;

/** The text of a computed `content`, without the glyphs of icon fonts. @param {string} content @param {(name: string) => number[]} valuesOf */
export function contentText(content, valuesOf = () => []) {
  let text = '';
  for (const [part, quoted, counter, inner] of content.matchAll(CONTENT_PART)) {
    // What follows a slash is for screen readers.
    if (part === '/') break;
    if (quoted) text += unescaped(quoted);
    else if (counter) {
      const [name, ...rest] = inner.match(/"[^"]*"|[^,\s]+/g) ?? [''];
      const separator = counter === 'counters' ? rest.shift()?.slice(1, -1) : undefined;
      const values = separator === undefined ? valuesOf(name).slice(-1) : valuesOf(name);
      text += values.map((value) => numeral(value, rest[0] ?? 'decimal')).join(separator);
    } else text += QUOTES[part] ?? '';
  }
  return text.replace(/[\p{Co}\u200b]/gu, '');
}

/** @param {string} text */
function unescaped(text) {
  return text.replace(
    /\\(?:([\da-f]{1,6}) ?|(.))/gis,
    (_, hex, plain) => plain ?? String.fromCodePoint(Number(`0x${hex}`)),
  );
}

/** A number in a list's style, or '' for a style that is no numbering known here. @param {number} value @param {string} style */
function numeral(value, style) {
  if (style.startsWith('decimal')) return String(value).padStart(style === 'decimal' ? 1 : 2, '0');
  let text = '';
  if (/alpha$|latin$/.test(style)) {
    for (let rest = value; rest > 0; rest = Math.floor((rest - 1) / 26)) {
      text = String.fromCharCode(97 + ((rest - 1) % 26)) + text;
    }
  } else if (style.endsWith('roman') && value > 0 && value < 4000) {
    const shapes = ['', '0', '00', '000', '01', '1', '10', '100', '1000', '02'];
    for (const [power, digit] of [...String(value)].reverse().entries()) {
      text = shapes[Number(digit)].replace(/\d/g, (step) => 'ivxlcdm'[2 * power + Number(step)]) + text;
    }
  }
  return style.startsWith('upper') ? text.toUpperCase() : text;
}

/** The counters as they stand at each pseudo-element that shows one. They depend on all that comes before. */
function countDocument() {
  /** @type {NonNullable<Numbering['counters']>} */
  const shown = new Map();
  /** @typedef {Map<string, {value: number, scope: Element}[]>} Counters */
  /** @param {CSSStyleDeclaration} style @param {Counters} counters @param {Element} scope */
  const apply = (style, counters, scope) => {
    for (const property of /** @type {const} */ (['counterReset', 'counterIncrement', 'counterSet'])) {
      for (const [, name, amount] of style[property].matchAll(/(\S+) (-?\d+)/g)) {
        const nested = counters.get(name) ?? [];
        if (property === 'counterReset' || !nested.length) {
          counters.set(name, [...nested.filter((counter) => counter.scope !== scope), { value: 0, scope }]);
        }
        const innermost = /** @type {{value: number}} */ (counters.get(name)?.at(-1));
        innermost.value = Number(amount) + (property === 'counterIncrement' ? innermost.value : 0);
      }
    }
  };
  let budget = MOST_COUNTED;
  /** @param {Element} el @param {Counters} outer those that it shares with its later siblings @param {Element} parent @param {number} depth */
  const count = (el, outer, parent, depth) => {
    if (budget-- < 0 || depth > 200) return;
    const style = getComputedStyle(el);
    if (style.display === 'none') return;
    apply(style, outer, parent);
    const inner = new Map(outer);
    const note = (/** @type {string} */ pseudo) => {
      const drawn = getComputedStyle(el, pseudo);
      if (drawn.content === 'none') return;
      apply(drawn, inner, el);
      const values = new Map([...inner].map(([name, nested]) => [name, nested.map(({ value }) => value)]));
      shown.set(el, { ...shown.get(el), [pseudo]: values });
    };
    note('::before');
    for (const child of childElementsOf(el)) count(child, inner, el, depth + 1);
    note('::after');
  };
  count(document.documentElement, new Map(), document.documentElement, 0);
  return shown;
}

/** @param {CSSStyleDeclaration} style that of a pseudo-element */
function isPutAway(style) {
  const far = (/** @type {string} */ length) => Math.abs(Number.parseFloat(length)) > FARTHEST_OFFSET;
  const floats = style.position !== 'static';
  const flattened = /^matrix\((0, 0|[^,]+, [^,]+, 0, 0),/.test(style.transform) || /^0\b(?!\.)/.test(style.scale);
  const clipped =
    style.overflow !== 'visible' && [style.width, style.height].some((side) => Number.parseFloat(side) < 2);
  const offside =
    far(style.textIndent) || (floats && [style.left, style.top].some((side) => side[0] === '-' && far(side)));
  return style.display === 'none' || flattened || clipped || offside || style.clipPath.startsWith('inset(50%');
}

/**
 * The legible text of one of an element's pseudo-elements, if it has any.
 * @param {Seen} seen @param {'::before' | '::after'} pseudo @param {Place} within @param {Numbering} numbering
 */
export function generatedRun({ el, box }, pseudo, within, numbering) {
  const content = pseudo === '::before' ? drawnBefore(el) : drawnAfter(el);
  if (content === 'none' || content === '""') return undefined;
  const style = getComputedStyle(el, pseudo);
  let text = contentText(content, (name) => {
    numbering.counters ??= countDocument();
    return numbering.counters.get(el)?.[pseudo]?.get(name) ?? [];
  });
  const place = placeOf(el, style, within);
  if (!/\S/.test(text) || !isLegible(box, style, place) || isPutAway(style)) return undefined;
  const facing = pseudo === '::before' ? 'InlineEnd' : 'InlineStart';
  const room = Number.parseFloat(style[`margin${facing}`]) + Number.parseFloat(style[`padding${facing}`]);
  // A sign belongs to its number, even where it is set off by a hair or is an item of a flex row.
  const apart = style.position === 'absolute' || (text.length > 1 && !style.display.startsWith('inline'));
  if (apart || room > Number.parseFloat(style.fontSize) / 4) text = pseudo === '::before' ? `${text} ` : ` ${text}`;
  return { text, box, place, style };
}

/** The number of an item in an ordered list. @param {Seen} seen @param {Numbering} numbering */
export function markerRun({ el, display, style, box, place }, numbering) {
  if (display !== 'list-item') return undefined;
  const list = el.parentElement;
  if (!(list instanceof HTMLOListElement) || !isLegible(box, style, place)) return undefined;
  numbering.items ??= new Map();
  if (!numbering.items.has(el)) {
    const items = childElementsOf(list).filter((item) => getComputedStyle(item).display === 'list-item');
    let next = list.reversed && !list.hasAttribute('start') ? items.length : list.start;
    for (const item of items) {
      if (item instanceof HTMLLIElement && item.hasAttribute('value')) next = item.value;
      numbering.items.set(item, next);
      next += list.reversed ? -1 : 1;
    }
  }
  const text = numeral(numbering.items.get(el) ?? 0, style.listStyleType);
  return text ? { text: `${text}. `, box, place, marker: true } : undefined;
}
