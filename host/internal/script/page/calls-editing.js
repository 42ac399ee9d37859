// The functions that the host calls to read and change what a field holds.

import { readControl } from './contents.js';
import { planFill, readBack, selectContents, setValue, takeFocus } from './field.js';

export const EDITING_CALLS = { readControl, planFill, takeFocus, selectContents, setValue, readBack };
