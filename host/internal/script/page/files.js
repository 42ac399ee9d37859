// The page's half of an upload.

import { elementOf, Refusal } from './nodes.js';

/** @type {Promise<string[]>} */
let received = Promise.resolve([]);

/** @param {number} id @param {number} count */
export function planUpload(id, count) {
  if (count > 1 && elementOf(id).matches('input[type=file]:not([multiple])')) {
    throw new Refusal('unsuitable', 'the control takes one file');
  }
}

/** Notes the files as they arrive: a page may take them and empty its input at once. @param {HTMLInputElement} input */
export function expectFiles(input) {
  received = new Promise((done) => {
    const note = () => done([...(input.files ?? [])].map((file) => file.name));
    input.addEventListener('input', note, { capture: true, once: true });
    setTimeout(note, 1000);
  });
}

export function filesReceived() {
  return received;
}
