// Numbers for elements, and the flat tree: the DOM as it is rendered, through shadow roots and slots.

import { perMoment } from './moment.js';

/** An expected failure, with one of the protocol's reasons. */
export class Refusal extends Error {
  /** @param {string} reason @param {string} detail */
  constructor(reason, detail) {
    super(detail);
    this.reason = reason;
  }
}

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const numbered = new Map();
/** The numbers of collected elements, which the host has yet to hear that it may forget. @type {number[]} */
export const gone = [];
const collected = new FinalizationRegistry((/** @type {number} */ id) => numbered.delete(id) && gone.push(id));
let lastNumber = 0;

/**
 * Reads a property as its prototype defines it. A form's fields hide the form's own properties by their
 * names, so that a field called "parentElement" would lead a walk round in a circle.
 * @template T @template {keyof T} K @param {T} prototype @param {K} name @returns {(node: T) => T[K]}
 */
function builtIn(prototype, name) {
  const { get } = /** @type {{get: () => T[K]}} */ (Object.getOwnPropertyDescriptor(prototype, name));
  return (node) => get.call(node);
}

const parentNodeOf = builtIn(Node.prototype, 'parentNode');
export const firstChildOf = builtIn(Node.prototype, 'firstChild');
export const nextSiblingOf = builtIn(Node.prototype, 'nextSibling');
const previousSiblingOf = builtIn(Node.prototype, 'previousSibling');
const openRootOf = builtIn(Element.prototype, 'shadowRoot');
const slotOfElement = builtIn(Element.prototype, 'assignedSlot');
export const attributesOf = builtIn(Element.prototype, 'attributes');
export const inlineStyleOf = builtIn(HTMLElement.prototype, 'style');
// The script's calls of these two are renamed as it is joined, for the same reason. This world's prototypes are its own.
Object.assign(Element.prototype, {
  builtIn_matches: Element.prototype.matches,
  builtIn_closest: Element.prototype.closest,
});

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @param {Element} el */
export function idOf(el) {
  let id = numbers.get(el);
  if (!id) {
    id = ++lastNumber;
    numbers.set(el, id);
    numbered.set(id, new WeakRef(el));
    collected.register(el, id);
  }
  return id;
}

/** @param {number} id */
export function lookUp(id) {
  const el = numbered.get(id)?.deref();
  return el?.isConnected && el.ownerDocument === document ? el : undefined;
}

/** @param {number} id */
export function elementOf(id) {
  const el = lookUp(id);
  if (!el) throw new Refusal('detached', 'the control is no longer on the page; observe again');
  return el;
}

/**
 * Takes in a node that only the debugger could find, and returns its number, or its host's.
 * @param {Element | ShadowRoot} node
 */
export function adopt(node) {
  const el = node instanceof ShadowRoot ? node.host : node;
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (root.mode === 'closed') closedRoots.set(root.host, root);
  }
  return idOf(el);
}

const rootsOfMoment = perMoment(() => /** @type {Set<ShadowRoot>} */ (new Set()));

/** The shadow roots that have been looked into at this moment. */
export function shadowRootsMet() {
  return rootsOfMoment(document);
}

export const shadowOf = perMoment((/** @type {Element} */ el) => {
  const root = openRootOf(el) ?? closedRoots.get(el);
  if (root) shadowRootsMet().add(root);
  return root;
});

/** @param {Element} el @param {number} most @returns {Node[]} */
export function childrenOf(el, most = Number.POSITIVE_INFINITY) {
  const assigned = el instanceof HTMLSlotElement ? el.assignedNodes() : [];
  if (assigned.length) return assigned;
  const children = [];
  for (let child = firstChildOf(shadowOf(el) ?? el); child && children.length < most; child = nextSiblingOf(child))
    children.push(child);
  return children;
}

/** Up to so many of the nodes just before or after an element, in order. @param {Element} el @param {boolean} before @param {number} most */
export function siblingsOf(el, before, most) {
  const parent = parentOf(el);
  if (parent instanceof HTMLSlotElement) {
    const all = childrenOf(parent);
    const index = all.indexOf(el);
    return before ? all.slice(Math.max(0, index - most), index) : all.slice(index + 1, index + 1 + most);
  }
  const step = before ? previousSiblingOf : nextSiblingOf;
  const near = [];
  for (let at = step(el); at && near.length < most; at = step(at)) near.push(at);
  return before ? near.reverse() : near;
}

/** The elements among an element's children. @param {Element} el @param {number} [most] how many nodes to look at */
export function childElementsOf(el, most) {
  return childrenOf(el, most).filter((child) => child instanceof Element);
}

export const parentOf = perMoment((/** @type {Element | Text} */ node) => {
  const parent = parentNodeOf(node);
  if (!(parent instanceof Element)) return parent instanceof ShadowRoot ? parent.host : null;
  const closed = closedRoots.get(parent);
  if (closed) return [...closed.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
  return (node instanceof Element ? slotOfElement(node) : node.assignedSlot) ?? parent;
});

/** A node if it is an element, or else its parent. @param {Node} node */
export function nearestElement(node) {
  return node instanceof Element ? node : node.parentElement;
}

/** The element and its ancestors, innermost first. @param {Element | null} el */
export function lineage(el) {
  const all = [];
  for (let at = el; at; at = parentOf(at)) all.push(at);
  return all;
}

/** The nearest ancestors of an element, innermost first. @param {Element} el @param {number} most */
export function ancestorsOf(el, most) {
  return lineage(el).slice(1, most + 1);
}

/** @param {Element | null} el @param {string} selector */
export function closest(el, selector) {
  let at = el;
  while (at && !at.matches(selector)) at = parentOf(at);
  return at;
}

/** @param {Element} outer @param {Element | null} el */
export function holds(outer, el) {
  let at = el;
  while (at && at !== outer) at = parentOf(at);
  return at === outer;
}

/** Whether all that an element shows is in its own markup, with no shadow root or slot. */
const isFlat = perMoment((/** @type {Element} */ root) => {
  const leadsElsewhere = (/** @type {Element} */ el) => el instanceof HTMLSlotElement || !!shadowOf(el);
  return !leadsElsewhere(root) && ![...Element.prototype.querySelectorAll.call(root, '*')].some(leadsElsewhere);
});

/** Every match below root, shadow roots included. @param {Element} root @param {string} selector */
export function findAll(root, selector) {
  if (isFlat(root)) return [...Element.prototype.querySelectorAll.call(root, selector)];
  const found = [];
  const pending = [root];
  for (let el = pending.pop(); el; el = pending.pop()) {
    if (el !== root && el.matches(selector)) found.push(el);
    for (const child of childElementsOf(el).reverse()) pending.push(child);
  }
  return found;
}

/** The elements that an attribute such as aria-controls points at. @param {Element} el @param {string} attribute */
export function referenced(el, attribute) {
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  return (el.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap((id) => root.getElementById(id) ?? []);
}

/** The focused element, looking through shadow roots. */
export function focused() {
  let el = document.activeElement;
  for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
  return el;
}

/** Folds white space and cuts to a length. @param {string | null | undefined} text */
export function tidy(text, most = 300) {
  if (!text) return '';
  const folded = text
    .slice(0, most * 20)
    .replace(/\s+/g, ' ')
    .trim();
  return shortened(folded, most);
}

/** @param {string} text @param {number} most */
export function shortened(text, most) {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
