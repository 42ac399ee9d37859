// The text of the whole document, for reading it and for hiding secrets in a picture.

import { distance, hasSize, plain, viewport } from './box.js';
import { isRendered, mayHideShadow } from './candidates.js';
import { declaredKind, FRAME, isConcealed } from './kinds.js';
import { idOf, tidy } from './nodes.js';
import { outermost } from './place.js';
import { rawValue } from './value.js';
import { walk } from './walk.js';

/** @import {Walk} from './walk.js' */

/** @param {Walk} walked */
function ownersIn({ elements }) {
  return elements
    .filter((seen) => seen.el.matches(FRAME) && isRendered(seen) && seen.place.opacity > 0 && hasSize(seen.box, 2))
    .map(({ el, order, box }) => ({ id: idOf(el), order, box: plain(box) }));
}

/** The nodes that the host has to look into: frames, and what may have a closed shadow root. @param {Walk} walked */
function sealedIn({ elements }) {
  const all = elements.map(({ el }) => el);
  return [...all.filter((el) => el.matches(FRAME)), ...all.filter(mayHideShadow).slice(0, 2000)];
}

/** @param {number} characters the most to return */
export function readAll(characters) {
  const walked = walk(document.documentElement, outermost());
  let room = characters;
  const lines = walked.lines.flatMap(({ text, order }) => {
    room -= text.length + 1;
    return room < 0 ? [] : [{ text, order }];
  });
  const cut = walked.cut || room < 0;
  return {
    value: { url: location.href, title: tidy(document.title), lines, frames: ownersIn(walked), cut },
    nodes: sealedIn(walked),
  };
}

/** The text and the fields in view, each with its box. The host decides which to paint over. */
export function inscriptions() {
  const walked = walk(document.documentElement, outermost());
  const inView = (/** @type {{box: import('./box.js').Box}} */ { box }) => distance(box, viewport()) === 0;
  const fields = walked.elements.filter((seen) => inView(seen) && declaredKind(seen.el) === 'field');
  const value = {
    frames: ownersIn({ ...walked, elements: walked.elements.filter(inView) }),
    inscriptions: [
      ...walked.lines.filter(inView).map(({ text, box }) => ({ text, box, concealed: false })),
      ...fields.map(({ el, box }) => {
        const [text, concealed] = [rawValue(el), isConcealed(el)];
        return { text: concealed ? '' : text.slice(0, 20_000), box: plain(box), concealed: concealed && text !== '' };
      }),
    ],
  };
  return { value, nodes: sealedIn({ ...walked, elements: walked.elements.filter(inView) }) };
}
