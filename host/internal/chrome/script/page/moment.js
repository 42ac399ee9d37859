// While the script runs without a break the page cannot change, so a reading asks the browser each question once.

/** The answers of the present moment. @type {Map<any, any>[] | undefined} */
let momentsAnswers;

/** Runs work that changes nothing in the page. @template T @param {() => T} work */
export function atOneMoment(work) {
  momentsAnswers = [];
  try {
    return work();
  } finally {
    for (const answers of momentsAnswers) answers.clear();
    momentsAnswers = undefined;
  }
}

/**
 * Returns a question whose answers are remembered within atOneMoment. Its callers share them, and must not change them.
 * @template K, V @param {(key: K) => V} question @returns {(key: K) => V}
 */
export function perMoment(question) {
  /** @type {Map<K, V>} */
  const answers = new Map();
  return (key) => {
    if (!momentsAnswers) return question(key);
    let answer = answers.get(key);
    if (answer === undefined && !answers.has(key)) {
      answer = question(key);
      if (!answers.size) momentsAnswers.push(answers);
      answers.set(key, answer);
    }
    return /** @type {V} */ (answer);
  };
}

export const styleOf = perMoment((/** @type {Element} */ el) => getComputedStyle(el));

/** The `content` of an element's ::before. */
export const drawnBefore = perMoment((/** @type {Element} */ el) => getComputedStyle(el, '::before').content);

/** The `content` of an element's ::after. */
export const drawnAfter = perMoment((/** @type {Element} */ el) => getComputedStyle(el, '::after').content);
