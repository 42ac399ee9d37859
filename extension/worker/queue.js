// Waiting: for a moment, for a job to work, or for a turn.

/** How long one job may hold up those behind it. */
const PATIENCE = 10_000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Tries a job again, ten times a second, while it fails with the words.
 * @template T @param {RegExp} words @param {number} tries @param {() => Promise<T>} job @returns {Promise<T>}
 */
export const retry = (words, tries, job) =>
  job().catch(async (error) => {
    if (!tries || !words.test(error.message)) throw error;
    await pause(100);
    return retry(words, tries - 1, job);
  });

/** Returns a function that runs jobs one after another. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  return (job) => {
    const result = last.then(job);
    last = last.then(() => Promise.race([Promise.allSettled([result]), pause(PATIENCE)]));
    return result;
  };
}
