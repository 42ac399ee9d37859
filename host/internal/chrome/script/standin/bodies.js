// Tells the host which answers the page reads, since an action waits for the bodies of those alone.

import { standInFor, standInForGetter, tellReading } from './host.js';

export function standInForBodies() {
  /** @param {() => unknown} real @param {unknown[]} _args @param {Response} response */
  const read = (real, _args, response) => {
    const result = real();
    if (response instanceof Response && response.url) tellReading(response.url);
    return result;
  };
  for (const name of ['json', 'text', 'blob', 'bytes', 'arrayBuffer', 'formData']) {
    standInFor(Response.prototype, name, read);
  }
  standInForGetter(Response.prototype, 'body', read);
}
