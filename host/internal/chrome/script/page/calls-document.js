// The functions that the host calls to keep its knowledge of a document in step with the script's.

import { adopt, lookUp } from './nodes.js';
import { maskPasswords, notePasswords } from './passwords.js';
import { forgetSurvey, noteListeners } from './survey.js';
import { parsed } from './watch.js';

export const DOCUMENT_CALLS = {
  adopt,
  noteListeners,
  maskPasswords,
  notePasswords: (/** @type {number} */ id) => notePasswords(lookUp(id)),
  // A reading that the host gave up on may still be waiting for the parser, and has to come first.
  forgetSurvey: () => parsed.then(forgetSurvey),
};
