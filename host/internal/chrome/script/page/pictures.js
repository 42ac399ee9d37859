// What a picture or an icon says, where it stands in the text.

import { hasSize, overlap } from './box.js';
import { iconOf } from './icons.js';
import { declaredKind, FRAME, isChecked, isDisabled } from './kinds.js';
import { closest, tidy } from './nodes.js';
import { pictured } from './notation.js';
import { piecesIn } from './pieces.js';
import { isElementPart } from './walk.js';

/** @import {Run, Seen} from './walk.js' */

const IMAGE = 'img,svg,[role=img]';
const LARGEST_ICON = 64;
const MOST_CELL_PARTS = 11;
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
  return isDrawn(seen) && (paints || inside.filter(isElementPart).some(isPicture));
}

/** The name of an element that shows no text, if it is a picture that has one. @param {Seen} seen @param {boolean} inCell @returns {Run | undefined} */
export function pictureRun(seen, inCell) {
  const { el, box, place, order } = seen;
  const title = el.localName === 'svg' ? el.querySelector(':scope > title')?.textContent : '';
  const name = el.getAttribute('aria-label') || el.getAttribute('alt') || title || el.getAttribute('title');
  if (!name?.trim() || declaredKind(el) || el.matches(FRAME) || !isPicture(seen)) return undefined;
  // A control is offered under its picture's name. Only in a row does a link's picture also say something of the row.
  if (closest(el, `button,[role=button],[role=tab],[role=menuitem]${inCell ? '' : ',a[href]'}`)) return undefined;
  return { text: ` ${pictured('image', tidy(name, LONGEST_PICTURE_NAME))} `, box, place, order };
}

/** What a cell with no text or named picture says, by a tick box that cannot be changed or by an icon. @param {Seen} cell */
export function wordlessCellText(cell) {
  const inner = cell.inside.filter(isElementPart).slice(0, MOST_CELL_PARTS);
  for (const { inside } of inner) inner.push(...inside.filter(isElementPart).slice(0, MOST_CELL_PARTS - inner.length));
  const controls = inner.filter(({ el }) => declaredKind(el));
  if (controls.length === 1 && declaredKind(controls[0].el) === 'toggle' && isDisabled(controls[0].el)) {
    return pictured('icon', isChecked(controls[0].el) ? 'checked' : 'unchecked');
  }
  if (controls.length || !inner.some(isPicture)) return '';
  // An icon's name is often kept beside it, for screen readers.
  const spoken = piecesIn(cell.el, (inner) => !inner.checkVisibility()).map((piece) => piece.all);
  const name = tidy(spoken.join(' '), LONGEST_PICTURE_NAME / 2) || iconOf(cell.el);
  return name && pictured('icon', name);
}
