// The fields whose values are not shown: passwords, and the numbers and codes of payment cards.

import { isInputOrTextArea } from './kinds.js';
import { isShown } from './pieces.js';

const MOST_REMEMBERED = 100;
/** The first digits and the lengths that the card networks use. The host's masker has the same. */
const ISSUED = /^(?:(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}(?:\d{3})?|3[47]\d{13}|3[0689]\d{12})$/;
const CARD_CODE = /(?:^|[^a-z])(?:cv[vcn]|csc)(?![a-z])|card.{0,12}(?:code|cv[vc])(?![a-z])/i;

/** A password field stays one after "show password". @type {WeakSet<Element>} */
const passwordFields = new WeakSet();
/** Fields that were drawn beside one, such as the user's name, and so cannot be what took its place. @type {WeakSet<Element>} */
const neighbours = new WeakSet();
/** What each concealed field held when it was last seen filled. @type {Map<Element, string>} */
export const lastConcealed = new Map();

/** Treats a field as a password field from now on. @param {Element} el */
export function conceal(el) {
  passwordFields.add(el);
}

/** @template K @param {Set<K> | Map<K, string>} kept */
export function forgetOldest(kept) {
  for (const key of [...kept.keys()].slice(0, -MOST_REMEMBERED)) kept.delete(key);
}

/** @param {Element} el */
function remember(el) {
  if (isInputOrTextArea(el) && el.value) forgetOldest(lastConcealed.set(el, el.value));
}

/** @param {Element[]} fields all those of a document */
export function noteNeighbours(fields) {
  if (!fields.some((el) => isPassword(el) && isShown(el))) return;
  for (const el of fields) if (isShown(el)) neighbours.add(el);
}

/** Whether a field holds what a password field that has gone out of sight held. @param {HTMLInputElement | HTMLTextAreaElement} el */
function replacesPassword(el) {
  if (neighbours.has(el) || el.matches('[autocomplete~=username],[type=email],[type=hidden]')) return false;
  return [...lastConcealed].some(([old, value]) => value === el.value && passwordFields.has(old) && !isShown(old));
}

/** @param {Element} el */
export function isPassword(el) {
  if (isInputOrTextArea(el) && !passwordFields.has(el)) {
    if (el.type === 'password' || /-password\b/.test(el.autocomplete) || replacesPassword(el)) conceal(el);
  }
  if (passwordFields.has(el)) remember(el);
  return passwordFields.has(el);
}

/** By its form and its check digit. @param {string} text */
export function isCardNumber(text) {
  const digits = text.length < 30 ? text.replace(/[\s-]/g, '') : '';
  const weighted = [...digits].reverse().map((digit, i) => Number(digit) << (i % 2));
  return ISSUED.test(digits) && weighted.reduce((sum, n) => sum + (n > 9 ? n - 9 : n), 0) % 10 === 0;
}

/** @param {Element} el */
function isCardField(el) {
  if (!(el instanceof HTMLInputElement) || !/^(text|tel|number)$/.test(el.type)) return false;
  if (/\bcc-(number|csc)\b/i.test(el.getAttribute('autocomplete') ?? '') || isCardNumber(el.value)) return true;
  if (!/^\d{0,4}$/.test(el.value)) return false;
  const names = [el.name, el.id, el.placeholder, el.ariaLabel, el.value && el.labels?.[0]?.textContent];
  return names.some((name) => name && CARD_CODE.test(name));
}

/** @param {Element} el */
export function isConcealed(el) {
  const card = isCardField(el);
  if (card) remember(el);
  // Some pages have a style draw the dots.
  const dotted = () =>
    isInputOrTextArea(el) &&
    !!el.value &&
    /^(disc|circle|square)$/.test(getComputedStyle(el).getPropertyValue('-webkit-text-security'));
  if (!card && dotted()) conceal(el);
  return isPassword(el) || card;
}
