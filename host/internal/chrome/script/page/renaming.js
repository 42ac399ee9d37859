// Tells a field that renames itself as it is typed in from one that the page has put to another use.

import { ROW } from './kinds.js';
import { givenName } from './label.js';
import { closest, lineage } from './nodes.js';
import { rawValue } from './value.js';

const SEARCHING = '[type=search],[role=searchbox],[role=combobox],[aria-autocomplete],[aria-controls]';

/** @param {string} text @returns {string[]} */
const nameTokens = (text) => text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];

/** @param {string} one @param {string} other */
function shareAToken(one, other) {
  const tokens = new Set(nameTokens(one));
  return nameTokens(other).some((token) => tokens.has(token));
}

/** Whether a field stands in a row, or in one of several like blocks, which a list may recycle. @param {Element} el */
function isRepeatedField(el) {
  const hasLikeSibling = (/** @type {Element} */ at) =>
    [at.previousElementSibling, at.nextElementSibling].some((peer) => {
      const alike = peer?.localName === at.localName && peer.classList[0] === at.classList[0];
      return alike && (at === el || !!peer.querySelector(el.localName));
    });
  return !!closest(el, ROW) || lineage(el).slice(0, 5).some(hasLikeSibling);
}

/** Follows one field's name and value through the keys that it is sent. */
export class NameTrail {
  /** @param {Element} el */
  constructor(el) {
    this.el = el;
    this.name = givenName(el);
    this.first = this.value();
    /** The value that the name was last seen with. */
    this.named = this.first;
    /** What the last key left in the field, before the page answered. @type {string | undefined} */
    this.typed = undefined;
  }

  value() {
    return this.el.matches('input,textarea,[role=slider],[role=spinbutton]') ? rawValue(this.el).slice(0, 500) : '';
  }

  noteInput() {
    this.typed = this.value();
  }

  /** Whether a piece of the field's context has changed only where it shows the value. @param {string} then @param {string} now */
  echoes(then, now) {
    const stepped = this.el.matches('[role=slider],[role=spinbutton]');
    return stepped && !!this.first && then.replace(this.first, this.value()) === now;
  }

  /** Whether the field's name is the one that it had, or follows from what was typed. @param {boolean} anchored whether a context still vouches for it */
  follows(anchored) {
    const [name, value] = [givenName(this.el), this.value()];
    const firstWord = (/** @type {string} */ text) => text.match(/\p{L}+/u)?.[0];
    const follows = firstWord(name) === firstWord(this.name) || this.explains(name, value, anchored);
    if (follows) [this.name, this.named] = [name, value];
    return follows;
  }

  /** @param {string} name @param {string} value @param {boolean} anchored */
  explains(name, value, anchored) {
    // A field that is put to another use gets that use's value.
    if (this.typed !== undefined && nameTokens(value).join('') !== nameTokens(this.typed).join('')) return false;
    const echoed = shareAToken(name, value) || (!value && shareAToken(this.name, this.named));
    if (isRepeatedField(this.el)) return echoed && anchored;
    return echoed || (this.typed !== undefined && (shareAToken(name, this.name) || this.el.matches(SEARCHING)));
  }
}
