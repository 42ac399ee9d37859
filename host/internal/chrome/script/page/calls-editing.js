// The functions that the host calls to read and change what a field holds.

import { selectSpan } from './caret.js';
import { readControl } from './contents.js';
import { concealField, planField, planFill, readBack, selectContents, setValue, takeFocus } from './field.js';
import { steppedValue } from './slider.js';
import { focusForTyping, keyTaker, planType } from './typing.js';
import { copySelected, heldText, markPlace, pasteText, restorePlace, weighCopy } from './whole-text.js';

export const EDITING_CALLS = {
  ...{ readControl, planField, planFill, takeFocus, concealField, selectContents, setValue, readBack },
  ...{ heldText, copySelected, weighCopy, pasteText, selectSpan, markPlace, restorePlace },
  ...{ planType, focusForTyping, keyTaker, steppedValue },
};
