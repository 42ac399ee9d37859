// Chrome closes the popup at any click outside it, so what was typed has to outlive the page.
// A key or a secret is never part of a draft.

/**
 * @template T
 * @param {string} name
 * @param {T} empty what it reads as until something is written
 */
export function draft(name, empty) {
  return {
    /** @returns {T} */
    read: () => JSON.parse(localStorage.getItem(name) ?? 'null') ?? empty,
    /** @param {T} value */
    write: (value) => localStorage.setItem(name, JSON.stringify(value)),
    clear: () => localStorage.removeItem(name),
  };
}

/** Whether the person left the settings in the middle of a change, so that the popup opens on them. */
export const midSettings = draft('mid-settings', false);
