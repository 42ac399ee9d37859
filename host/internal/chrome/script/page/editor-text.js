// The text of an editor's markup as it is rendered, and the place in the markup of each character.

import { nearestElement, Refusal } from './nodes.js';

/**
 * A stretch of the text that stands in one text node, or, with no length, a place beside an element.
 * @typedef {object} TextRun
 * @property {number} at where it starts in the text
 * @property {number} length
 * @property {Text | Element} node
 * @property {number} offset where it starts in a text node; beside an element, 0 is before it and 1 after
 *
 * @typedef {{text: string, runs: TextRun[], cut: boolean}} TextMap
 */

const MOST_EDITOR_NODES = 300_000;
const EDITOR_DECORATION = '[aria-hidden=true],[data-slate-placeholder],style,script';
export const EMBEDDED = 'img,svg,canvas,video,audio,iframe,object,embed,hr,input,select,textarea';
/** A line break, blanks, the marks that editors park a caret on, or anything else. */
const TEXT_TOKEN = /(\n)|([ \t\r]+)|([\ufeff\u200b]+)|[^\n \t\r\ufeff\u200b]+/g;

/** Builds a text line by line. A break or a collapsed blank counts only once something follows it. */
class TextMapper {
  text = '';
  /** @type {TextRun[]} */
  runs = [];
  lineIsOpen = false;
  breakIsDue = false;
  /** @type {{node: Text, offset: number} | undefined} */
  blank;

  /** @param {Text | Element} node @param {number} offset @param {string} characters */
  add(node, offset, characters) {
    const { blank } = this;
    this.blank = undefined;
    if (blank) this.add(blank.node, blank.offset, ' ');
    if (this.breakIsDue) this.text += '\n';
    this.breakIsDue = false;
    this.lineIsOpen = true;
    const last = this.runs.at(-1);
    const continues = last?.node === node && node instanceof Text && last.offset + last.length === offset;
    if (continues) last.length += characters.length;
    else this.runs.push({ at: this.text.length, length: characters.length, node, offset });
    this.text += characters;
  }

  endLine() {
    this.breakIsDue ||= this.lineIsOpen;
    this.lineIsOpen = false;
    this.blank = undefined;
  }

  /** @param {Text | Element} node @param {number} offset */
  addBreak(node, offset) {
    this.blank = undefined;
    this.add(node, offset, '');
    this.endLine();
  }

  /** @param {Text} node @param {string} collapse the value of white-space-collapse */
  addText(node, collapse) {
    const keepsBlanks = collapse === 'preserve' || collapse === 'break-spaces';
    for (const { 0: token, 1: newline, 2: blanks, 3: marks, index } of node.data.matchAll(TEXT_TOKEN)) {
      if (newline && collapse !== 'collapse') this.addBreak(node, index);
      else if (!newline && (!blanks || keepsBlanks)) this.add(node, index, marks ? '' : token);
      else if (this.lineIsOpen) this.blank ??= { node, offset: index };
    }
  }
}

/** An editor's text, a block to a line, without its placeholder and other decoration. @param {Element} el @returns {TextMap} */
export function mapEditorText(el) {
  const mapper = new TextMapper();
  /** @type {(() => void)[]} */
  const pending = [];
  /** @param {Element} parent @param {string} collapse */
  const descend = (parent, collapse) => {
    for (let child = parent.lastChild; child; child = child.previousSibling) {
      const node = child;
      if (node instanceof Text) pending.push(() => mapper.addText(node, collapse));
      else if (node instanceof Element) pending.push(() => visit(node));
    }
  };
  /** @param {Element} node */
  const visit = (node) => {
    const { display, whiteSpaceCollapse } = getComputedStyle(node);
    if (display === 'none' || node.matches(EDITOR_DECORATION)) return;
    if (node.localName === 'br') return mapper.addBreak(node, 0);
    if (!/^(inline|contents|ruby)/.test(display)) {
      mapper.endLine();
      pending.push(() => mapper.endLine());
    }
    const embedded = node.matches(EMBEDDED);
    if (embedded || (node.matches('[contenteditable=false]') && node.textContent)) {
      mapper.add(node, 0, '');
      pending.push(() => mapper.lineIsOpen && mapper.add(node, 1, ''));
    }
    if (!embedded) descend(node, whiteSpaceCollapse);
  };
  descend(el, getComputedStyle(el).whiteSpaceCollapse);
  for (let budget = MOST_EDITOR_NODES; pending.length && budget > 0; budget--) pending.pop()?.();
  return { text: mapper.text, runs: mapper.runs, cut: pending.length > 0 };
}

/** @param {TextRun} run @param {number} at @returns {[Node, number]} */
function pointInRun({ node, offset, at: start }, at) {
  if (node instanceof Text) return [node, offset + at - start];
  const parent = node.parentNode ?? node;
  return [parent, [...parent.childNodes].indexOf(node) + offset];
}

/**
 * The markup that holds a span of an editor's text. It is refused if more than that text would go with it.
 * @param {Element} el @param {TextMap} map @param {number} start @param {number} end
 */
export function rangeOfSpan(el, { text, runs }, start, end) {
  const range = document.createRange();
  range.selectNodeContents(el);
  if (!runs.length) return range;
  const endsAt = (/** @type {number} */ at) => runs.findLast((run) => run.at + run.length === at);
  const last =
    (start === text.length && endsAt(end)) ||
    (runs.find((run) => run.at < end && end <= run.at + run.length) ?? runs.findLast((run) => run.at === end));
  const first =
    start === end ? last : (runs.find((run) => run.at <= start && start < run.at + run.length) ?? endsAt(start));
  if (!first || !last) throw new Refusal('unsuitable', 'the editor has no place for a caret there');
  range.setStart(...pointInRun(first, start));
  range.setEnd(...pointInRun(last, end));

  const [from, to] = [range.startContainer, range.endContainer].map(nearestElement);
  if ([from, to].some((at) => at instanceof HTMLElement && !at.isContentEditable)) {
    throw new Refusal('read_only', 'that text is in a part of the editor that cannot be edited');
  }
  const embeds = runs.some(
    ({ node }) => node instanceof Element && node.matches(EMBEDDED) && range.intersectsNode(node),
  );
  if ((embeds && !range.collapsed) || from?.closest('td,th') !== to?.closest('td,th')) {
    throw new Refusal('unsuitable', "that text runs across a picture or a table's cells; replace it a part at a time");
  }
  return range;
}
