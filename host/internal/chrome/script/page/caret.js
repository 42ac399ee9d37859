// Puts a field's caret or selection where an edit is to be made.

import { editContextOf, shellOf } from './drawn.js';
import { mapEditorText, rangeOfSpan } from './editor-text.js';
import { isEditor, isInputOrTextArea } from './kinds.js';
import { Refusal } from './nodes.js';

/** An offset in a text, given the offset in that text with each CRLF as one break. @param {string} text @param {number} offset */
function offsetWithReturns(text, offset) {
  let at = 0;
  for (let n = 0; n < offset && at < text.length; n++) at += text.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

/**
 * Selects a span of a field's text, if the field still holds what the span was found in.
 * It says whether the span is at the edge of a link, where the browser would type outside of the link.
 * @param {Element} el @param {string} text @param {number} start @param {number} end
 */
export function selectSpan(el, text, start, end) {
  /** @param {string} now */
  const requireUnchanged = (now) => {
    const plain = (/** @type {string} */ one) => one.replaceAll('\r\n', '\n').replaceAll('\u00a0', ' ').toWellFormed();
    if (plain(now) !== plain(text)) {
      throw new Refusal('stale', "the field's text changed as it was being edited; read it again");
    }
  };
  const context = editContextOf(el);
  if (context) {
    requireUnchanged(context.text);
    context.updateSelection(offsetWithReturns(context.text, start), offsetWithReturns(context.text, end));
    return false;
  }
  if (isInputOrTextArea(el)) {
    requireUnchanged(el.value);
    el.setSelectionRange(start, end);
    return false;
  }
  const map = mapEditorText(el);
  requireUnchanged(map.text);
  const range = rangeOfSpan(el, map, start, end);
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  const link = range.startContainer.parentElement?.closest('a[href]');
  if (!link || range.collapsed || !link.contains(range.endContainer)) return false;
  const [whole, part] = [link.textContent ?? '', range.toString()];
  return whole.startsWith(part) || whole.endsWith(part);
}

/** Puts the caret at the end of a field that has not had one, where focusing it leaves it at the start. @param {Element} el */
export function defaultCaretToEnd(el) {
  if (shellOf(el) || editContextOf(el)) return;
  if (isInputOrTextArea(el)) {
    if (el.selectionEnd === null) getSelection()?.modify('move', 'forward', 'documentboundary');
    else if (el.selectionEnd === 0) el.setSelectionRange(el.value.length, el.value.length);
    return;
  }
  const selection = getSelection();
  if (!isEditor(el) || !selection?.isCollapsed || !selection.anchorNode) return;
  const before = document.createRange();
  before.selectNodeContents(el);
  before.setEnd(selection.anchorNode, selection.anchorOffset);
  if (!before.toString().trim()) selection.modify('move', 'forward', 'documentboundary');
}
