// The text of the whole document or of one control, for reading it and for hiding secrets in a picture.

import { arrivedIn, noteRead } from './arrivals.js';
import { distance, plain, viewport } from './box.js';
import { mayHideShadow, showsFrame } from './candidates.js';
import { isConcealed } from './concealed.js';
import { declaredKind, FRAME } from './kinds.js';
import { childrenOf, findAll, idOf, Refusal, tidy } from './nodes.js';
import { sweptLines } from './sweep.js';
import { drawsAsItScrolls, largestGrid } from './undrawn.js';
import { rawValue, shownValue } from './value.js';
import { walk } from './walk.js';
import { heldText } from './whole-text.js';

/** @import {Line} from './lines.js' */
/** @import {Seen, Walk} from './walk.js' */

const MOST_ARRIVALS = 50;

/** @param {Seen[]} elements */
function ownersIn(elements) {
  return elements.filter(showsFrame).map(({ el, order, box }) => ({ id: idOf(el), order, box: plain(box) }));
}

/** The nodes that the host has to look into: frames, and what may have a closed shadow root. @param {Seen[]} elements */
function sealedIn(elements) {
  const all = elements.map(({ el }) => el);
  return [...all.filter((el) => el.matches(FRAME)), ...all.filter(mayHideShadow).slice(0, 2000)];
}

/**
 * Lines from a sweep, with the frames of a later walk placed among them.
 * @param {Line[]} swept @param {Walk} walked
 */
function withFrames(swept, walked) {
  const frames = ownersIn(walked.elements).map((frame) => {
    const before = walked.lines.findLast((line) => line.order < frame.order);
    const same = swept.findLastIndex((line) => line.first.holder === before?.first.holder && line.text === before.text);
    return { ...frame, order: 2 * (before && same < 0 ? swept.length : same) + 1 };
  });
  return { lines: swept.map((line, i) => ({ ...line, order: 2 * i })), frames };
}

/** @param {number} characters the most to return @param {boolean} whole whether to give what the last sweep found */
export function readAll(characters, whole) {
  const walked = walk(document.documentElement);
  const swept = whole ? sweptLines() : undefined;
  const found = swept ? withFrames(swept, walked) : { lines: walked.lines, frames: ownersIn(walked.elements) };
  const arrived = arrivedIn(walked).slice(0, MOST_ARRIVALS);
  noteRead(walked);
  let room = characters;
  const lines = found.lines.flatMap(({ text, order }) => {
    room -= text.length + 1;
    return room < 0 ? [] : [{ text, order }];
  });
  const { declared, drawn } = largestGrid(found.lines);
  const value = {
    ...{ url: location.href, title: tidy(document.title), lines, frames: found.frames, arrived },
    type: document.contentType,
    cut: walked.cut || room < 0,
    unscrolled: !swept && drawsAsItScrolls(walked),
    rows: Number.isFinite(declared) ? declared : 0,
    rowsRead: drawn,
  };
  return { value, nodes: sealedIn(walked.elements) };
}

/** The text and the fields in view, each with its box. The host decides which to paint over. */
export function inscriptions() {
  const walked = walk(document.documentElement);
  if (walked.late) throw new Refusal('timeout', 'the page is too large to search for passwords to paint over');
  const inView = (/** @type {{box: import('./box.js').Box}} */ { box }) => distance(box, viewport()) === 0;
  const elements = walked.elements.filter(inView);
  const fields = elements.filter(({ el }) => declaredKind(el) === 'field');
  const value = {
    type: document.contentType,
    view: viewport(),
    frames: ownersIn(elements),
    inscriptions: [
      ...walked.lines.filter(inView).map(({ text, box }) => ({ text, box, concealed: false })),
      ...fields.map(({ el, box }) => {
        const [text, concealed] = [rawValue(el), isConcealed(el)];
        return { text: concealed ? '' : text.slice(0, 20_000), box: plain(box), concealed: concealed && text !== '' };
      }),
    ],
  };
  return { value, nodes: sealedIn(elements) };
}

/** All the text that the document could draw in any layout, with the addresses of its links, and whether it holds a password. */
export function everything() {
  const walked = walk(document.documentElement);
  if (walked.late) throw new Refusal('timeout', 'the page is too large to search for passwords and secrets');
  const elements = findAll(document.documentElement, ':not(script,style,input[type=hidden])');
  const fields = elements.filter((el) => declaredKind(el) === 'field');
  const parts = [
    ...walked.lines.map((line) => line.text),
    ...elements.flatMap((el) => [...childrenOf(el)].flatMap((child) => (child instanceof Text ? child.data : []))),
    ...elements.flatMap((el) => (el instanceof HTMLAnchorElement ? el.href : [])),
    ...fields.flatMap((el) => (isConcealed(el) ? [] : rawValue(el))),
  ];
  const password = fields.some((el) => isConcealed(el) && rawValue(el) !== '');
  const value = { text: parts.join('\n'), password, type: document.contentType };
  return { value, nodes: elements.filter(mayHideShadow).slice(0, 2000) };
}

/** All that one control shows of what it holds: a field's value, a list's options or a pane's text. @param {Element} el @param {number} characters */
export function readControl(el, characters) {
  const { text, whole, ask = false } = contentsOf(el);
  const title = tidy(document.title);
  return { title, text: text.slice(0, characters + 1).toWellFormed(), whole: whole && text.length <= characters, ask };
}

/** @param {Element} el @returns {{text: string, whole: boolean, ask?: boolean}} */
function contentsOf(el) {
  if (isConcealed(el)) return { text: shownValue(el), whole: true };
  if (el instanceof HTMLInputElement) return { text: rawValue(el), whole: true };
  if (declaredKind(el) === 'field') return heldText(el);
  if (el instanceof HTMLSelectElement) {
    return { text: [...el.options].flatMap((o) => (o.hidden ? [] : tidy(o.label))).join('\n'), whole: true };
  }
  const { lines, cut } = walk(el);
  return { text: lines.map((line) => line.text).join('\n'), whole: !cut };
}
