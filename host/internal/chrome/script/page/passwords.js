// Masks the document's passwords in texts that the page gave out, as by copying or logging them.

import { isConcealed, isInputOrTextArea } from './kinds.js';
import { findAll, focused } from './nodes.js';
import { MASK } from './value.js';

const MOST_PASSWORDS = 100;

/** What password fields held as actions began: a page may give one out, and then clear or remove it. @type {Set<string>} */
const passwordsBefore = new Set();
/** What was last typed into each of them, by anyone. @type {Map<EventTarget, string>} */
const passwordsTyped = new Map();

/** @param {(Element | null)[]} elements */
function passwordsIn(elements) {
  return elements.flatMap((el) => (isInputOrTextArea(el) && isConcealed(el) ? el.value || [] : []));
}

/** @template K @param {Set<K> | Map<K, string>} kept */
function forgetOldest(kept) {
  for (const key of [...kept.keys()].slice(0, -MOST_PASSWORDS)) kept.delete(key);
}

/** Looks only where it is cheap to, since every action pays for it. @param {Element} [target] */
export function notePasswords(target) {
  const roots = new Set([document, /** @type {Document | ShadowRoot} */ (target?.getRootNode() ?? document)]);
  const fields = [focused(), ...[...roots].flatMap((root) => [...root.querySelectorAll('input')])];
  for (const password of passwordsIn(fields)) passwordsBefore.add(password);
  forgetOldest(passwordsBefore);
}

/** @param {Event} event */
export function noteTypedPassword(event) {
  const [field] = event.composedPath();
  const [password] = field instanceof Element ? passwordsIn([field]) : [];
  if (password) forgetOldest(passwordsTyped.set(field, password));
}

/** As it is, and as an address, a form and JSON spell it. @param {string} password */
function spellingsOf(password) {
  const inForm = new URLSearchParams([['', password]]).toString().slice(1);
  const inAddress = [encodeURIComponent, encodeURI].map((encode) => encode(password.toWellFormed()));
  return [password, ...inAddress, inForm, JSON.stringify(password).slice(1, -1)];
}

/** @param {string[]} texts */
export function maskPasswords(texts) {
  const held = passwordsIn(findAll(document.documentElement, 'input,textarea'));
  const forms = new Set([...passwordsBefore, ...passwordsTyped.values(), ...held].flatMap(spellingsOf));
  const longestFirst = [...forms].sort((a, b) => b.length - a.length);
  return texts.map((text) => longestFirst.reduce((rest, form) => rest.replaceAll(form, MASK), text));
}
