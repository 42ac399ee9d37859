// The functions that the host calls to keep its knowledge of a document in step with the script's.

import { adopt } from './nodes.js';
import { noteListeners } from './survey.js';

export const DOCUMENT_CALLS = { adopt, noteListeners };
