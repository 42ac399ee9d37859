// How long the press of a drag stays still. Many lists start a drag only after a delay, and give up if the pointer
// moves first. Nothing declares that, so the press is held unless the control is of a kind that never waits.

import { OPENER } from './kinds.js';
import { findAll, lineage, lookUp } from './nodes.js';
import { isShown } from './pieces.js';

/** A little over the longest delay in common use, which is a second. */
const FULL_HOLD = 1150;
/** Longer than the usual delay of a drag, and shorter than the half second of a long press. */
const BRIEF_HOLD = 320;
/** A change this soon after the press answers the press itself. */
const PRESS_ECHO = 90;
/** A change that is followed by no other for this long is the pick-up, and not a ring that fills. */
const LIFT_CALM = 80;
const NEVER_WAITS = 'canvas,input,textarea,[role=slider],[role=scrollbar],[role=separator]';
const ALREADY_LIFTED = '[aria-grabbed=true],.dragging,.is-dragging,.grabbing';
const LONG_PRESS_POPUP = '[role=menu],[role=dialog],[role=alertdialog],dialog';

/** Set once a hold has opened a menu in this document. */
let holdOpensMenus = false;

/** @param {Element} el @param {boolean} surface */
function longestHoldOn(el, surface) {
  const around = lineage(el).slice(0, 4);
  const native = around.some((at) => at.getAttribute('draggable') === 'true');
  const resizes = getComputedStyle(el).cursor.endsWith('-resize');
  const lifted = around.some((at) => at.matches(ALREADY_LIFTED));
  if (holdOpensMenus || lifted || native || resizes || el.matches(NEVER_WAITS)) return 0;
  const offersMenu = around.some((at) => at.matches(`${OPENER},[oncontextmenu]`));
  return surface || offersMenu ? BRIEF_HOLD : FULL_HOLD;
}

/**
 * Resolves when the pointer may move: once the page has picked the control up, or has had its time.
 * @param {number} id @param {boolean} surface
 */
export async function holdStill(id, surface) {
  const el = lookUp(id);
  const longest = el ? longestHoldOn(el, surface) : 0;
  if (!el || !longest) return { millis: 0, menu: false };
  const start = performance.now();
  const popups = () => findAll(document.documentElement, LONG_PRESS_POPUP).filter(isShown);
  const before = longest === FULL_HOLD ? popups() : undefined;
  let lifted = Number.POSITIVE_INFINITY;
  const observer = new MutationObserver(() => {
    if (performance.now() - start > PRESS_ECHO) lifted = performance.now();
  });
  for (const at of lineage(el).slice(0, 4)) if (!at.matches('body,html')) observer.observe(at, { attributes: true });
  while (performance.now() < Math.min(start + longest, lifted + LIFT_CALM) && el.isConnected)
    await new Promise((done) => setTimeout(done, 20));
  observer.disconnect();
  const menu = !!before && popups().some((popup) => !before.includes(popup));
  holdOpensMenus ||= menu;
  return { millis: Math.round(performance.now() - start), menu };
}
