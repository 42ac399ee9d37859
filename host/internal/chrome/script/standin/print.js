// Keeps the print dialog shut. It stops the page and takes all input until a person closes it.

import { awaited, hostDeclines, now, standInFor } from './host.js';

/** How long a new window's printing is its opener's doing. By then it has stand-ins of its own, or is the person's. */
const OPENER_SPELL = 10_000;

let printing = false;

/** Does for the page what a cancelled dialog does. @param {Window} view @param {() => unknown} real */
function cancelPrint(view, real) {
  if (printing) return;
  awaited(hostDeclines('print')).then((declined) => declined || real());
  printing = true;
  for (const type of ['beforeprint', 'afterprint']) view.dispatchEvent(new Event(type));
  printing = false;
}

export function standInForPrint() {
  standInFor(window, 'print', (real) => cancelPrint(window, real));
  standInFor(Document.prototype, 'execCommand', (real, [command]) => {
    if (String(command).toLowerCase() !== 'print') return real();
    cancelPrint(window, real);
    return true;
  });
  // A page writes into a new window and prints it at once, before the debugger can get there.
  standInFor(window, 'open', (open) => {
    const [opened, at] = [open(), now()];
    try {
      standInFor(opened, 'print', (real) => (now() - at < OPENER_SPELL ? cancelPrint(opened, real) : real()));
    } catch {
      // It is of another origin.
    }
    return opened;
  });
}
