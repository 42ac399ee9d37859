// Keeps track of the document's passwords and card numbers, to mask them wherever the page repeats them.

import { forgetOldest, isConcealed, isPassword, lastConcealed, noteNeighbours } from './concealed.js';
import { isInputOrTextArea } from './kinds.js';
import { findAll, focused } from './nodes.js';
import { MASK } from './value.js';

/** A shorter value would be met by chance, in prices, ports and names. */
const SHORTEST_TELLING = 6;
const LONGEST_TELLING = 1000;

/** What concealed fields held as actions began: a page may give one out, and then clear or remove it. @type {Set<string>} */
const passwordsBefore = new Set();

/** @param {(Element | null)[]} elements */
function passwordsIn(elements) {
  return elements.flatMap((el) => (isInputOrTextArea(el) && isConcealed(el) && isSought(el, el.value) ? el.value : []));
}

/** A card's code is too short to look for in other text. @param {Element} field @param {string} value */
function isSought(field, value) {
  return value.length >= (isPassword(field) ? 1 : SHORTEST_TELLING);
}

/** Looks only where it is cheap to, since every action pays for it. @param {Element} [target] */
export function notePasswords(target) {
  const roots = new Set([document, /** @type {Document | ShadowRoot} */ (target?.getRootNode() ?? document)]);
  const fields = [...roots].flatMap((root) => [...root.querySelectorAll('input:not([type=checkbox],[type=radio])')]);
  for (const password of passwordsIn([focused(), ...fields])) passwordsBefore.add(password);
  forgetOldest(passwordsBefore);
  noteNeighbours(fields);
}

/** @param {Event} event */
export function noteTypedPassword(event) {
  const [field] = event.composedPath();
  if (field instanceof Element) isConcealed(field);
}

function passwordsMet() {
  const last = [...lastConcealed].flatMap(([field, value]) => (isSought(field, value) ? value : []));
  return new Set([...passwordsBefore, ...last]);
}

/** The values for the host to mask in all that it reads. One that is part of the site's own words would garble them, and give itself away. */
export function privateValues() {
  const isOwnWord = (/** @type {string} */ value) =>
    `password ${location.host}${location.pathname}`.toLowerCase().includes(value.toLowerCase());
  const values = [...passwordsMet()].filter(
    (value) => value.length >= SHORTEST_TELLING && value.length <= LONGEST_TELLING && !isOwnWord(value),
  );
  return values.length ? values : undefined;
}

/** As it is, and as an address, a form and JSON spell it. @param {string} password */
function spellingsOf(password) {
  const inForm = new URLSearchParams([['', password]]).toString().slice(1);
  const inAddress = [encodeURIComponent, encodeURI].map((encode) => encode(password.toWellFormed()));
  return [password, ...inAddress, inForm, JSON.stringify(password).slice(1, -1)];
}

/** Masks even short passwords, in texts that the page copied or logged. @param {string[]} texts */
export function maskPasswords(texts) {
  const held = passwordsIn(findAll(document.documentElement, 'input,textarea'));
  const forms = new Set([...passwordsMet(), ...held].flatMap(spellingsOf));
  const longestFirst = [...forms].sort((a, b) => b.length - a.length);
  return texts.map((text) => longestFirst.reduce((rest, form) => rest.replaceAll(form, MASK), text));
}
