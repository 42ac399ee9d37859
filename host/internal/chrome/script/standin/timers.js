// Has an action wait for the short timers that its input sets, since a request often goes out on one.

import { awaited, later, standInFor, timersAreAwaited } from './host.js';

const SHORT_TIMER = 1000;
const INPUT = /^(click|dblclick|(pointer|mouse)(down|up)|key(down|up)|input|change|submit|drop|dragend|blur|focusout)$/;

export function standInForTimers() {
  standInFor(window, 'setTimeout', (real, [, delay]) => {
    const cause = timersAreAwaited() ? window.event : undefined;
    if (cause?.isTrusted && INPUT.test(cause.type) && typeof delay === 'number' && delay > 0 && delay <= SHORT_TIMER) {
      awaited(new Promise((done) => later(done, delay + 1)));
    }
    return real();
  });
}
