// Whether what a field shows is all that it holds, and how to get the rest from an editor that draws only part.

import { drawnText, editContextOf, shellOf } from './drawn.js';
import { EMBEDDED, mapEditorText } from './editor-text.js';
import { boxesFrom } from './field.js';
import { focused, lineage } from './nodes.js';
import { rawValue } from './value.js';

/**
 * @typedef {object} Held
 * @property {string} text
 * @property {boolean} whole
 * @property {'value' | 'markup' | 'buffer' | 'keys'} by how a part of it is selected: in a native field's value, in
 *   the markup, in an EditContext, or with the editor's own keys
 * @property {boolean} ask whether selecting all and copying may give more
 * @property {boolean} code whether it is plain text in an editor that indents and closes brackets as it is typed in
 */

const LONGEST_HELD = 4 << 20;
/** A stretch of this many pixels with nothing in it stands for lines that are not drawn. */
const UNDRAWN_HEIGHT = 300;
const MOST_MEASURED = 50_000;

/** @param {string} text */
const countLetters = (text) => text.replace(/\P{L}+/gu, '').length;
/** @param {string} text */
const withoutBlanks = (text) => text.replace(/\s+/g, '');
/** @param {string} text */
const withPlainBreaks = (text) => text.replaceAll('\r\n', '\n').toWellFormed();

/** The nodes of an editor that show something, unless it has more than one that draws only its view would. @param {Element} face */
function inkOf(face) {
  const ink = [];
  const nodes = document.createTreeWalker(face, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let n = 0; nodes.nextNode(); n++) {
    if (n > MOST_MEASURED) return undefined;
    const node = nodes.currentNode;
    if (node instanceof Element ? node.matches(`${EMBEDDED},br`) : node.nodeValue?.trim()) ink.push(node);
  }
  return ink;
}

/** The box that an editor scrolls in by itself, if there is more in it than fits. @param {Element} face */
function ownScroller(face) {
  const scrolls = (/** @type {Element} */ at) =>
    at.scrollHeight > at.clientHeight + 1 && getComputedStyle(at).overflowY !== 'visible';
  const letters = countLetters(face.textContent ?? '');
  const around = lineage(face)
    .slice(0, 4)
    .filter((at) => !at.matches('html,body') && countLetters(at.textContent ?? '') === letters);
  return [...around, ...[...face.children].slice(0, 10)].find(scrolls);
}

/** How many pixels of an editor's height are tall stretches with nothing drawn in them. @param {Element} face */
function undrawnHeight(face) {
  const range = document.createRange();
  const spans = (inkOf(face) ?? []).flatMap((node) => {
    range.selectNode(node);
    const { top, bottom } = range.getBoundingClientRect();
    return bottom > top ? [{ top, bottom }] : [];
  });
  if (!spans.length) return 0;
  const scroller = ownScroller(face);
  range.selectNodeContents(face);
  const content = range.getBoundingClientRect();
  let reached = scroller ? scroller.getBoundingClientRect().top - scroller.scrollTop : content.top;
  const end = scroller ? reached + scroller.scrollHeight : content.bottom;
  let undrawn = 0;
  for (const { top, bottom } of [...spans.sort((a, b) => a.top - b.top), { top: end, bottom: end }]) {
    if (top - reached > UNDRAWN_HEIGHT) undrawn += top - reached;
    reached = Math.max(reached, bottom);
  }
  return undrawn;
}

/** @param {Element} el */
function isCodeEditor(el) {
  const font = getComputedStyle(el).fontFamily;
  return el.matches('[autocorrect=off][spellcheck=false]') || /mono|courier|consolas|menlo/i.test(font);
}

/** A terminal passes the keys that select text on to its program. @param {Element} el */
function isTerminal(el) {
  const names = `${el.getAttribute('aria-label')} ${el.getAttribute('class')}`;
  return !!shellOf(el) && /terminal|xterm|console|shell/i.test(names) && !copySelected(el).own;
}

/** @param {string} text @param {boolean} whole @param {Held['by']} by @param {boolean} code @returns {Held} */
function heldAs(text, whole, by, code, ask = false) {
  const fits = text.length <= LONGEST_HELD;
  return { text: withPlainBreaks(text.slice(0, LONGEST_HELD)), whole: whole && fits, by, ask, code };
}

/** What a field holds, as far as that can be told without input. @param {Element} el @returns {Held} */
export function heldText(el) {
  const shell = shellOf(el);
  const code = isCodeEditor(el);
  if (shell) return heldAs(drawnText(shell), false, 'keys', code, !isTerminal(el));
  if (editContextOf(el)) return heldAs(mapEditorText(el).text, false, 'keys', code, true);
  if (el.matches('input,textarea')) return heldAs(boxesFrom(el).map(rawValue).join(''), true, 'value', false);
  const { text, cut } = mapEditorText(el);
  // In code, what cannot be edited stands for folded lines, or for those out of view.
  const doubt = (code && !!el.querySelector('[contenteditable=false]')) || undrawnHeight(el) > 0;
  return heldAs(text, !doubt && !cut, 'markup', code, doubt);
}

/** @param {Element} el @param {'copy' | 'paste'} type @param {DataTransfer} clipboardData */
function dispatchClipboard(el, type, clipboardData) {
  return !el.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

/** What an editor says is selected. The event carries data of its own, so the clipboard is not touched. @param {Element} el */
export function copySelected(el) {
  const data = new DataTransfer();
  const own = dispatchClipboard(el, 'copy', data) && data.types.includes('text/plain');
  // Some editors put the selection in their text area, for the browser to copy.
  const staged = el instanceof HTMLTextAreaElement ? el.value.slice(el.selectionStart, el.selectionEnd) : '';
  const text = withPlainBreaks((own ? data.getData('text/plain') : staged).slice(0, LONGEST_HELD + 1));
  return { text, own, rich: data.types.includes('text/html') };
}

/**
 * Hands a code editor text that it takes as it is, and says whether it took it. An editor that
 * keeps formatting would give pasted text none, so it is not asked.
 * @param {Element} el @param {string} text
 */
export function pasteText(el, text) {
  if (el instanceof HTMLElement && el.isContentEditable && copySelected(el).rich) return false;
  const data = new DataTransfer();
  data.setData('text/plain', text);
  return dispatchClipboard(el, 'paste', data);
}

/** Whether a text covers what an editor has drawn, and has the lines for what it has not. @param {Element} el @param {string} text */
function accountsFor(el, text) {
  const face = shellOf(el) ?? el;
  const drawn = face === el ? mapEditorText(el).text : drawnText(face);
  const packed = withoutBlanks(text);
  const lines = drawn.split('\n').filter((line) => /\p{L}/u.test(line));
  if (!lines.slice(0, 500).every((line) => packed.includes(withoutBlanks(line).replace(/^\d+/, '')))) return false;
  const undrawn = undrawnHeight(face);
  const pitch = 2 * Number.parseFloat(getComputedStyle(face).fontSize);
  return (text.split('\n').length - lines.length) * pitch >= undrawn;
}

/**
 * What an editor holds, given what it copied with everything selected.
 * @param {Element} el @param {ReturnType<typeof copySelected>} copied
 * @param {boolean} unmoved whether it copied the same whatever the keys selected
 * @returns {Held}
 */
export function weighCopy(el, { text, own, rich }, unmoved) {
  const seen = heldText(el);
  if (seen.by === 'markup') {
    if (!own) return { ...seen, whole: undrawnHeight(el) === 0 && !mapEditorText(el).cut };
    const plain = seen.code && !rich;
    if (!plain && countLetters(text) <= countLetters(seen.text)) return { ...seen, whole: true };
    return heldAs(text, !unmoved || !text || accountsFor(el, text), 'keys', plain);
  }
  const buffer = editContextOf(el)?.text ?? (el instanceof HTMLTextAreaElement ? el.value : '');
  if (!own) {
    const by = editContextOf(el) ? 'buffer' : 'keys';
    const all = by === 'buffer' ? buffer : text;
    return accountsFor(el, all) && (all !== '' || seen.text.trim() === '') ? heldAs(all, true, by, seen.code) : seen;
  }
  // With nothing to select, editors copy the caret's line and a break.
  if (text === '\n' && !buffer) return heldAs('', true, 'keys', seen.code);
  return heldAs(text, !unmoved || accountsFor(el, text), 'keys', seen.code);
}

/** @type {(() => void) | undefined} */
let returnToPlace;

/** Notes the focus and the scrolling around an editor, which asking it for its text disturbs. @param {Element} el */
export function markPlace(el) {
  const active = focused();
  const scrolled = lineage(el).map((at) => ({ at, top: at.scrollTop, left: at.scrollLeft }));
  returnToPlace = () => {
    if (active !== el && el instanceof HTMLElement) el.blur();
    if (active !== el && active instanceof HTMLElement) active.focus({ preventScroll: true });
    for (const { at, top, left } of scrolled) at.scrollTo({ top, left, behavior: 'instant' });
  };
}

export function restorePlace() {
  returnToPlace?.();
  returnToPlace = undefined;
}
