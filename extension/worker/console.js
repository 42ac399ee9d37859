// Keeps a page that logs much from slowing the link, on which its messages stand in line with every answer.

/** How many errors of one tab pass in a second, and how many other messages. */
const MOST_A_SECOND = 50;
const LONGEST_VALUE = 10_000;

/** @type {Map<string, number>} */
const passed = new Map();
let second = 0;

/** @param {string} method */
export const isMessage = (method) => method === 'Runtime.consoleAPICalled' || method === 'Runtime.exceptionThrown';

/**
 * Returns the event to pass on for a message: the message cut down, the word that some are dropped, or none.
 * @param {number} tab @param {string} method @param {any} params
 * @returns {{method: string, params: object} | undefined}
 */
export function ration(tab, method, params) {
  const now = Math.floor(Date.now() / 1000);
  if (now !== second) passed.clear();
  second = now;
  const { type = 'error', args = [], exceptionDetails: details } = params;
  const kind = `${tab} ${type === 'error'}`;
  const count = passed.get(kind) ?? 0;
  passed.set(kind, count + 1);
  if (count >= MOST_A_SECOND) return count === MOST_A_SECOND ? { method: 'Runtime.flooded', params: {} } : undefined;

  for (const value of [...args, details?.exception ?? {}]) {
    for (const key of ['value', 'description']) {
      if (typeof value[key] === 'string') value[key] = value[key].slice(0, LONGEST_VALUE);
    }
  }
  const from = details ?? params;
  from.stackTrace &&= { callFrames: from.stackTrace.callFrames.slice(0, 1) };
  return { method, params };
}
