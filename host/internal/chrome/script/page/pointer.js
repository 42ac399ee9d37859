// Lets the host ask its questions about a move or a press along with it, and not a round trip later.

/** @import {Point} from './box.js' */

const LONGEST_POINTER_WAIT = 50;

/** The pointer's last event while the guard was armed, unless it has been waited for. @type {MouseEvent | undefined} */
let lastPointerEvent;
let onPointerEvent = () => {};

/** @param {Event} [event] nothing, to forget the last one */
export function notePointer(event) {
  lastPointerEvent = event instanceof MouseEvent ? event : undefined;
  onPointerEvent();
}

/**
 * Resolves with true once the page has handled an event at a point, and the work that it put off for no time has had its turn.
 * @param {'pointermove' | 'pointerdown'} type @param {Point} point
 */
export async function pointerEvent(type, { x, y }) {
  const came = await new Promise((done) => {
    onPointerEvent = () => {
      const event = lastPointerEvent;
      if (event?.type === type && Math.hypot(event.clientX - x, event.clientY - y) < 1) done(true);
    };
    onPointerEvent();
    setTimeout(done, LONGEST_POINTER_WAIT, false);
  });
  lastPointerEvent = undefined;
  // The first timer is set before the page's own listeners run, and the second after them.
  for (let turn = 0; turn < 2; turn++) await new Promise((done) => setTimeout(done));
  return came;
}
