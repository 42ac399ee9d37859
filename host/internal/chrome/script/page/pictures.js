// What a picture or an icon says, where it stands in the text.

import { hasSize, overlap } from './box.js';
import { iconOf } from './icons.js';
import { declaredKind, FRAME, isChecked, isDisabled } from './kinds.js';
import { closest, tidy } from './nodes.js';
import { pictured } from './notation.js';
import { piecesIn } from './pieces.js';

/** @import {Run, Seen} from './walk.js' */

const IMAGE = 'img,svg,[role=img]';
const LARGEST_ICON = 64;
// Nobody sees a picture's name, so there is no room in it for a message.
const LONGEST_PICTURE_NAME = 60;

/** @param {Seen} seen */
function isDrawn({ box, place, style }) {
  const inReach = !place.bounds.shut && hasSize(overlap(box, place.bounds.reach), 3);
  return inReach && place.opacity >= 0.1 && style.visibility === 'visible';
}

/** Whether an element that holds no text is a picture, or is small and paints something. @param {Seen} seen @returns {boolean} */
function isPicture(seen) {
  const { el, box, style, inside } = seen;
  if (el.matches(IMAGE)) return isDrawn(seen);
  if (el instanceof SVGElement || Math.max(box.right - box.left, box.bottom - box.top) > LARGEST_ICON) return false;
  const paints =
    style.backgroundImage !== 'none' ||
    style.backgroundColor !== 'rgba(0, 0, 0, 0)' ||
    getComputedStyle(el, '::before').content !== 'none';
  return isDrawn(seen) && (paints || inside.some((part) => part !== ' ' && 'el' in part && isPicture(part)));
}

/** @param {Seen} seen @param {string} text @returns {Run} */
function runOf({ box, place, order }, text) {
  return { text: ` ${text} `, box, place, order };
}

/** The name of an element that shows no text, if it is a picture that has one. @param {Seen} seen @param {boolean} inCell */
export function pictureRun(seen, inCell) {
  const { el } = seen;
  const title = el.localName === 'svg' ? el.querySelector(':scope > title')?.textContent : '';
  const name = el.getAttribute('aria-label') || el.getAttribute('alt') || title || el.getAttribute('title');
  if (!name?.trim() || declaredKind(el) || el.matches(FRAME) || !isPicture(seen)) return undefined;
  // A control is offered under its picture's name. Only in a row does a link's picture also say something of the row.
  if (closest(el, `button,[role=button],[role=tab],[role=menuitem]${inCell ? '' : ',a[href]'}`)) return undefined;
  return runOf(seen, pictured('image', tidy(name, LONGEST_PICTURE_NAME).replaceAll(']', ')')));
}

/** What a cell with no text or named picture says, by a tick box that cannot be changed or by an icon. @param {Seen} cell */
export function wordlessCellText(cell) {
  const shown = [];
  for (const pending = [cell]; pending.length && shown.length < 12; ) {
    const seen = /** @type {Seen} */ (pending.shift());
    shown.push(seen);
    for (const part of seen.inside) if (part !== ' ' && 'el' in part) pending.push(part);
  }
  const controls = shown.slice(1).filter(({ el }) => declaredKind(el));
  if (controls.length === 1 && declaredKind(controls[0].el) === 'toggle' && isDisabled(controls[0].el)) {
    return pictured('icon', isChecked(controls[0].el) ? 'checked' : 'unchecked');
  }
  if (controls.length || !shown.slice(1).some(isPicture)) return '';
  // An icon's name is often kept beside it, for screen readers.
  const spoken = piecesIn(cell.el, (inner) => !inner.checkVisibility()).map((piece) => piece.all);
  const name = tidy(spoken.join(' '), LONGEST_PICTURE_NAME / 2) || iconOf(cell.el);
  return name && pictured('icon', name.replaceAll(']', ')'));
}
