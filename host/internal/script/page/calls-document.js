// The functions that the host calls to keep its knowledge of a document in step with the script's.

import { adopt } from './nodes.js';
import { forgetSurvey, noteListeners } from './survey.js';
import { parsed } from './watch.js';

export const DOCUMENT_CALLS = {
  adopt,
  noteListeners,
  // A reading that the host gave up on may still be waiting for the parser, and has to come first.
  forgetSurvey: () => parsed.then(forgetSurvey),
};
