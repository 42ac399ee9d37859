// Views describe the page, and patch changes the document to match. Elements
// are kept from one patch to the next, so the focus, the selection and
// half-typed text are too. A string only ever becomes a text node or the value
// of an attribute: nothing here parses markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Props */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | false | null | undefined} Child */

const SVG_TAGS = new Set(['svg', 'path']);

/** The characters with which a page could make its text read backwards. */
const BIDI_OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;

/** @type {WeakMap<Node, View>} */
const drawnFrom = new WeakMap();

/**
 * Describes an element. Props are attributes, or listeners when they are
 * functions. An element whose `key` prop changes is replaced, not reused.
 * @param {string} selector a tag with its classes, such as "p.hint"
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  return { tag, props: { class: classes.join(' ') || undefined, ...props }, children: present(children.flat()) };
}

/**
 * Makes the children of parent match the views.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const views = present(children);
  const spare = [...parent.childNodes];
  const nodes = views.map((view) => {
    const i = spare.findIndex((node) => identity(drawnFrom.get(node) ?? '') === identity(view));
    return i < 0 ? create(view) : spare.splice(i, 1)[0];
  });
  // Removing first leaves the kept nodes in place; one that is moved loses the focus.
  for (const node of spare) node.remove();
  nodes.forEach((node, i) => {
    draw(node, views[i]);
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(View | string)[]} */ (children.filter(Boolean));
}

/** @param {View | string} view */
function identity(view) {
  return typeof view === 'string' ? '' : [view.tag, view.props.class, view.props.id, view.props.key].join('|');
}

/** @param {View | string} view */
function create(view) {
  if (typeof view === 'string') return document.createTextNode('');
  if (SVG_TAGS.has(view.tag)) return document.createElementNS('http://www.w3.org/2000/svg', view.tag);
  return document.createElement(view.tag);
}

/**
 * @param {Node} node
 * @param {View | string} view
 */
function draw(node, view) {
  if (typeof view === 'string') {
    const text = view.replace(BIDI_OVERRIDES, '');
    if (node.nodeValue !== text) node.nodeValue = text;
    return;
  }
  const element = /** @type {Element} */ (node);
  const before = drawnFrom.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (name === 'key' || value === before[name]) continue;
    if (name.startsWith('on')) Reflect.set(element, name, value);
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : String(value));
    // Once the person has used an input, its attributes no longer say what it shows.
    if (element instanceof HTMLInputElement && name === 'checked') element.checked = !!value;
    if (element instanceof HTMLInputElement && name === 'value') element.value = String(value ?? '');
  }
  drawnFrom.set(element, view);
  patch(element, view.children);
}
