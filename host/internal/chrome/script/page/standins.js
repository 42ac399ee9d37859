// Speaks to the stand-ins, which live in the page's own world and so can be reached only by events.
// The events go through `performance`, whose listeners outlast document.open().

// The longest timer that the stand-ins wait for, and a little more.
const LONGEST_FINISH = 1200;

/** Returns whether they have more to say. @param {string} handle @param {string} word */
export function tellStandIns(handle, word) {
  return !performance.dispatchEvent(new Event(`${handle} ${word}`, { cancelable: true }));
}

/** Resolves once what the page has asked for or copied so far has been reported. @param {string} handle */
export function standInsFinished(handle) {
  if (!tellStandIns(handle, 'finish')) return undefined;
  return new Promise((done) => {
    performance.addEventListener(`${handle} finished`, done, { once: true });
    setTimeout(done, LONGEST_FINISH);
  });
}
