// Helpers for asynchronous jobs: a pause, a retry and a queue.

/** How long one job may hold up those behind it. */
const JOB_TIMEOUT = 10_000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Tries a job again, ten times a second, while its error matches the pattern.
 * @template T @param {RegExp} pattern @param {number} tries @param {() => Promise<T>} job @returns {Promise<T>}
 */
export const retry = (pattern, tries, job) =>
  job().catch(async (error) => {
    if (!tries || !pattern.test(error.message)) throw error;
    await pause(100);
    return retry(pattern, tries - 1, job);
  });

/** Returns a function that runs jobs one after another. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  return (job) => {
    const result = last.then(job);
    last = last.then(() => Promise.race([Promise.allSettled([result]), pause(JOB_TIMEOUT)]));
    return result;
  };
}
