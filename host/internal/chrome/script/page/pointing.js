// Lets the person point at words of the page. The page gets none of that input.

import { showOutline } from './banner.js';
import { cancel, pathOf } from './guard.js';
import { tidy } from './nodes.js';
import { shownText } from './pieces.js';
import { walk } from './walk.js';

const LONGEST_POINTED = 400;
/** How many pixels above or below a click its line may stand. */
const FURTHEST_POINTED = 30;

/** The words that a click meant, with the line that they stand in and the one before it. @param {MouseEvent} event */
function wordsAt(event) {
  const selection = getSelection();
  const selected = selection?.isCollapsed === false ? selection.getRangeAt(0).getClientRects()[0] : undefined;
  const [x, y] = selected ? [selected.x + 1, selected.y + selected.height / 2] : [event.clientX, event.clientY];
  const words = selected ? tidy(String(selection), LONGEST_POINTED) : shownText(pathOf(event)[0], LONGEST_POINTED);
  selection?.removeAllRanges();

  const { lines } = walk(document.documentElement);
  const gap = (/** @type {import('./lines.js').Line} */ { box }) =>
    Math.max(box.left - x, 0, x - box.right) / innerWidth + Math.max(box.top - y, 0, y - box.bottom);
  const folded = (/** @type {string} */ text) => text.replace(/\s/g, '').toLowerCase();
  const meant = lines.filter(
    ({ text }) => folded(text).includes(folded(words)) || folded(words).includes(folded(text)),
  );
  const [line] = meant.sort((a, b) => gap(a) - gap(b));
  if (!words || !line || gap(line) > FURTHEST_POINTED) return undefined;
  return { text: words, line: line.text, above: lines[lines.indexOf(line) - 1]?.text ?? '' };
}

/**
 * Takes one of the person's events while they point.
 * @param {Event} event
 * @returns {object | undefined} what they pointed at, which is empty if they gave up, once that is settled
 */
export function point(event) {
  const [target] = pathOf(event);
  if (event instanceof KeyboardEvent && event.key === 'Escape') {
    cancel(event);
    return {};
  }
  if (!(event instanceof MouseEvent) || !target) return undefined;
  if (event.type === 'pointerover') {
    showOutline(target.matches('html,body,iframe') ? undefined : target.getBoundingClientRect());
    return undefined;
  }
  // A press is left to select text, unless it would open a list or move a slider.
  if (/down|up/.test(event.type) && !target.matches('select,input')) event.stopImmediatePropagation();
  else cancel(event);
  return event.type === 'click' ? wordsAt(event) : undefined;
}
