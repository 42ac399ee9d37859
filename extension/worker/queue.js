/** How long one job may hold up those behind it. */
const PATIENCE = 10_000;

/** Returns a function that runs jobs one after another. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  return (job) => {
    const turn = last;
    const result = turn.then(job);
    last = turn.then(
      () =>
        new Promise((next) => {
          const timer = setTimeout(next, PATIENCE);
          const done = () => next(clearTimeout(timer));
          result.then(done, done);
        }),
    );
    return result;
  };
}
