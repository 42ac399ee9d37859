// Masks the document's passwords in a text that the page gave out, as by copying it.

import { isConcealed, isInputOrTextArea } from './kinds.js';
import { findAll, focused } from './nodes.js';
import { MASK } from './value.js';

/** What the password fields held as the action began: a page may copy one and then clear or remove it. @type {string[]} */
let passwordsBefore = [];

/** @param {(Element | null)[]} elements */
function passwordsIn(elements) {
  return elements.flatMap((el) => (isInputOrTextArea(el) && isConcealed(el) ? el.value || [] : []));
}

/** Looks only where it is cheap to, since every action pays for it. @param {Element} [target] */
export function notePasswords(target) {
  const roots = new Set([document, /** @type {Document | ShadowRoot} */ (target?.getRootNode() ?? document)]);
  passwordsBefore = passwordsIn([focused(), ...[...roots].flatMap((root) => [...root.querySelectorAll('input')])]);
}

/** @param {string} text */
export function maskPasswords(text) {
  const passwords = [...passwordsBefore, ...passwordsIn(findAll(document.documentElement, 'input,textarea'))];
  const forms = passwords.flatMap((password) => [password, encodeURIComponent(password.toWellFormed())]);
  return forms.sort((a, b) => b.length - a.length).reduce((rest, form) => rest.replaceAll(form, MASK), text);
}
